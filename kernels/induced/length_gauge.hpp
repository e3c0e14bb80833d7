#pragma once

// Measures a state by its chosen vertices, and bounds those to come.

#include "kernels/induced/state.hpp"

namespace destrier::kernels::induced {

/// An upper bound on how many more vertices can be chosen before some place in the order: for any
/// cut, the free ones before the cut and the most that fit between the cut and that place.
template <unsigned Width>
class RemainderBound {
 public:
  using Set = Bitset<Width>;

  /// `most_from[v]` bounds the chosen vertices from v up to that place, which is its last index.
  RemainderBound(std::span<const unsigned> most_from, Vertex base) {
    const auto size =
        static_cast<Vertex>(std::min<std::size_t>(Width, most_from.size() - 1 - base));
    for (Vertex i = 0; i < size; ++i) horizon_.insert(i);
    Set before = horizon_;
    Vertex last_cut = size;
    cuts_.push_back({before, most_from[base + size]});
    for (Vertex cut = size; cut-- > 0;) {
      before.erase(cut);
      // A cut is of no use unless it beats counting every vertex up to the next.
      if (cut % spacing != 0 || most_from[base + cut] >= cuts_.back().most + last_cut - cut)
        continue;
      cuts_.push_back({before, most_from[base + cut]});
      last_cut = cut;
    }
  }

  /// `ends` are chosen already.
  [[nodiscard]] int most(const Set& free, const Set& ends) const {
    unsigned least = ~0U;
    for (const Cut& cut : cuts_)
      least = std::min(least, ((free | ends) & cut.before).size() + cut.most);
    return static_cast<int>(least) - static_cast<int>((ends & horizon_).size());
  }

 private:
  static constexpr Vertex spacing = Width / 16;

  struct Cut {
    Set before;
    unsigned most;
  };

  Set horizon_;
  std::vector<Cut> cuts_;
};

template <unsigned Width>
class LengthGauge {
 public:
  using Set = Bitset<Width>;

  /// `goal` must outlive this.
  LengthGauge(const Goal& goal, Vertex base)
      : goal_(goal),
        bound_(goal.most_from, base + 1),
        settles_(goal.halves && base + 1 == goal.halves->second) {
    if (!goal.halves || base >= goal.halves->second) return;
    half_bound_.emplace(goal.halves->most_from, base + 1);
    for (Vertex i = 0; i < Width; ++i) {
      if (base + i >= goal.halves->middle) past_first_half_.insert(i);
      if (base + i >= goal.halves->second) in_second_half_.insert(i);
    }
  }

  /// Whether the score is final after this step.
  [[nodiscard]] bool settles() const { return settles_; }

  /// Brings the worth and score of `child`, a copy of its parent, up to the draft. Returns whether
  /// it matters. `arrival` is what the next window has and this has not.
  bool measure(const Window<Width>& window, const Draft<Width>& draft, const Set& arrival,
               Child<Width>& child) const {
    State<Width>& state = child.state;
    const Set& chosen = draft.chosen();
    const int length = state.worth + static_cast<int>(chosen.size());
    const int tilt = state.tilt + static_cast<int>((chosen & past_first_half_).size() +
                                                   (chosen & in_second_half_).size());
    const Set free = thinned(window, draft).shifted_down() | arrival;
    const Set ends = draft.ends().shifted_down();
    const auto target = static_cast<int>(goal_.target);
    if (length + (child.is_tour ? 0 : bound_.most(free, ends)) < target) return false;

    state.worth = static_cast<std::uint16_t>(length);
    state.tilt = static_cast<unsigned>(tilt) & 0xfffU;
    if (!half_bound_) return true;
    const int score = 2 * (length + (child.is_tour ? 0 : half_bound_->most(free, ends))) - tilt;
    if (child.is_tour || settles_) {
      child.outscores_image = score > target;
      state.tilt = 0;
    }
    return score >= target;
  }

  /// How good a state looks, for a beam. A free vertex is worth a part of a chosen one.
  [[nodiscard]] static unsigned promise(const State<Width>& state) {
    const Outline<Width>& outline = state.outline;
    return 8U * state.worth + 3 * (outline.live - outline.ends).size() + 2 * outline.ends.size();
  }

 private:
  /// The free vertices, but of those beside an end only one: the end takes no more than that.
  [[nodiscard]] static Set thinned(const Window<Width>& window, const Draft<Width>& draft) {
    Set free = draft.live() - draft.ends();
    Set kept;
    draft.ends().for_each([&](Vertex end) {
      const Set moves = window.neighbours[end] & free;
      free -= moves;
      kept |= moves.only_first();
    });
    return free | kept;
  }

  const Goal& goal_;
  RemainderBound<Width> bound_;
  bool settles_;
  std::optional<RemainderBound<Width>> half_bound_;
  Set past_first_half_;
  Set in_second_half_;
};

}  // namespace destrier::kernels::induced
