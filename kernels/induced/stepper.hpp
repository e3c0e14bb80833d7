#pragma once

// Takes the states of a sweep for trivial tours from one place in the order to the next.

#include "kernels/induced/coverage_gauge.hpp"
#include "kernels/induced/length_gauge.hpp"
#include "kernels/induced/mirrors.hpp"

namespace destrier::kernels::induced {

/// The vertices that some steps have chosen.
class Trail {
 public:
  /// A place as the mirrors so far have left it.
  void add(Vertex place) { places_.push_back(original_.empty() ? place : original_[place]); }
  void reflect(const graph::Permutation& element) {
    const graph::Permutation back = graph::inverse(element);
    original_ = original_.empty() ? back : graph::compose(original_, back);
  }

  [[nodiscard]] std::vector<Vertex> places() && { return std::move(places_); }

 private:
  std::vector<Vertex> places_;
  graph::Permutation original_;
};

template <unsigned Width>
class Stepper {
 public:
  using Set = Bitset<Width>;

  /// `rules` and `goal` must outlive this.
  Stepper(const Rules& rules, const Goal& goal, Vertex base)
      : rules_(rules), goal_(goal), window_(rules, base) {
    if (base + Width < rules.end) arrival_.insert(Width - 1);
    if (goal.coverage != nullptr) {
      by_coverage_.emplace(rules, goal, window_);
    } else {
      by_length_.emplace(goal, base);
    }
    if (goal.mirrors != nullptr && goal.mirrors->at_place.contains(base + 1))
      reflector_.emplace(rules, *goal.mirrors, base + 1);
    is_plain_ = !reflector_ && base + 1 < rules.end &&
                !(by_length_ ? by_length_->settles() : by_coverage_->settles());
  }

  [[nodiscard]] State<Width> first_state() const {
    State<Width> state{};
    state.outline.live = window_.present;
    state.free_terminals = rules_.free_terminals & 3U;
    state.fixed_terminals = rules_.fixed_terminals.size() & 3U;
    if (by_coverage_) state.worth = static_cast<std::uint16_t>(goal_.coverage->total());
    return state;
  }

  template <class Emit>
  void step(const State<Width>& state, std::vector<Draft<Width>>& stack, Emit emit) const {
    // Most vertices are decided before their turn, and then the window only moves on.
    if (is_plain_ && !state.outline.live.contains(0)) {
      Child<Width> child{state};
      child.state.outline.live = state.outline.live.shifted_down() | arrival_;
      child.state.outline.ends = state.outline.ends.shifted_down();
      return emit(child);
    }
    std::uint32_t ordinal = 0;
    expand(draft_of(state), stack, [&](const Draft<Width>& draft) {
      Child<Width> child{state, ordinal++};
      if (!measure(draft, child)) return;
      if (!child.is_tour) move_on(draft, child.state);
      emit(child);
    });
  }

  /// Gives the child of a state that has this ordinal, and adds the vertices that it chooses.
  Child<Width> replay(const State<Width>& state, std::uint32_t ordinal, Trail& trail) const {
    std::vector<Draft<Width>> stack;
    Child<Width> child{state, ordinal};
    expand(draft_of(state), stack, [&](const Draft<Width>& draft) {
      if (ordinal-- != 0) return;
      measure(draft, child);
      draft.chosen().for_each([&](Vertex v) { trail.add(window_.base + v); });
      if (child.is_tour) return;
      if (const graph::Permutation* element = move_on(draft, child.state)) trail.reflect(*element);
    });
    return child;
  }

 private:
  [[nodiscard]] Draft<Width> draft_of(const State<Width>& state) const {
    return {window_,
            rules_.is_connected,
            state.outline,
            {static_cast<std::uint8_t>(state.free_terminals & 3U),
             static_cast<std::uint8_t>(state.fixed_terminals & 3U)}};
  }

  /// Returns whether the child matters.
  bool measure(const Draft<Width>& draft, Child<Width>& child) const {
    const bool is_last = window_.base + 1 == rules_.end;
    child.is_tour =
        draft.verdict() == Draft<Width>::Verdict::closed || (is_last && !rules_.is_connected);
    if (is_last && !child.is_tour) return false;
    return by_length_ ? by_length_->measure(window_, draft, arrival_, child)
                      : by_coverage_->measure(window_, draft, child);
  }

  /// Gives the mirror that it applies, if any.
  const graph::Permutation* move_on(const Draft<Width>& draft, State<Width>& state) const {
    state.outline = {draft.live().shifted_down() | arrival_, draft.ends().shifted_down(),
                     draft.pairing()};
    state.free_terminals = draft.unplaced().free & 3U;
    state.fixed_terminals = draft.unplaced().fixed & 3U;
    return reflector_ ? reflector_->reduce(state.outline) : nullptr;
  }

  const Rules& rules_;
  const Goal& goal_;
  Window<Width> window_;
  /// The vertex that the next window has and this has not, if any.
  Set arrival_;
  /// One of these two.
  std::optional<LengthGauge<Width>> by_length_;
  std::optional<CoverageGauge<Width>> by_coverage_;
  std::optional<Reflector<Width>> reflector_;
  /// Whether the step does nothing but decide a vertex.
  bool is_plain_;
};

}  // namespace destrier::kernels::induced
