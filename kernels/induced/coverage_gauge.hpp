#pragma once

// Measures a state by the most that it can still cover: all, less its waste.

#include "kernels/induced/coverage.hpp"
#include "kernels/induced/state.hpp"

namespace destrier::kernels::induced {

/// Waste that the ends force. An end takes one of its moves, so the others are wasted, each with at
/// least its `price`: its stubs, and its edges to vertices that are wasted already. A move of
/// several ends goes with the first, so nothing counts twice. Takes the moves out of `free`.
template <unsigned Width, class Price>
[[nodiscard]] int forced_waste(const Window<Width>& window, const Bitset<Width>& ends,
                               Bitset<Width>& free, Price price) {
  int waste = 0;
  ends.for_each([&](Vertex end) {
    const Bitset<Width> moves = window.neighbours[end] & free;
    free -= moves;
    int dearest = 0;
    moves.for_each([&](Vertex move) {
      const int own = price(move);
      waste += own;
      dearest = std::max(dearest, own);
    });
    waste -= dearest;
  });
  return waste;
}

/// For the score, waste in the first half counts twice, and that in the second not at all. Each
/// half has the edges with both ends in it.
template <unsigned Width>
class CoverageGauge {
 public:
  using Set = Bitset<Width>;

  /// `goal` must outlive this.
  CoverageGauge(const Rules& rules, const Goal& goal, const Window<Width>& window)
      : goal_(goal), base_(window.base), total_(static_cast<int>(goal.coverage->total())) {
    const Halves halves = goal.halves.value_or(Halves{});
    has_score_ = base_ < halves.settled;
    is_led_by_score_ = base_ < halves.second;
    settles_ = base_ + 1 == halves.settled;
    const Vertex window_end = base_ + window.present.size();
    beyond_.waste =
        static_cast<int>(goal.coverage->from(window_end) - goal.coverage->from(rules.end));
    if (has_score_) beyond_.score = score_from(rules, window_end);
    for (Vertex v = base_; v < window_end; ++v) {
      Prices& prices = prices_[v - base_];
      const auto neighbours = (*rules.graph)[v];
      prices.alone.waste = static_cast<int>(goal.coverage->degree() - neighbours.size());
      prices.alone.score = prices.alone.waste * weight(v, v);
      for (const Vertex w : neighbours) {
        if (w < rules.begin || w >= window_end) continue;
        prices.alone += {1, weight(v, w)};
        if (w >= base_ && weight(v, w) > 0) prices.scored.insert(w - base_);
        if (w >= base_ && weight(v, w) > 1) prices.scored_twice.insert(w - base_);
      }
    }
  }

  /// Whether the score is final after this step.
  [[nodiscard]] bool settles() const { return settles_; }

  /// As for a LengthGauge.
  bool measure(const Window<Width>& window, const Draft<Width>& draft, Child<Width>& child) const {
    State<Width>& state = child.state;
    // A free vertex has no finished neighbour, so those that are not live are wasted.
    Set live = state.outline.live;
    Set wasted = live - state.outline.ends - draft.chosen();
    if (!child.is_tour) wasted -= draft.live();
    Waste lost{total_ - state.worth, 2 * (total_ - state.worth) - state.tilt};
    if (child.is_tour) lost += beyond_;
    wasted.for_each([&](Vertex v) {
      lost += {waste_price(window, v, live), has_score_ ? score_price(v, live) : 0};
      live.erase(v);
    });

    const int budget = total_ - static_cast<int>(goal_.target);
    if (lost.waste > budget || (has_score_ && lost.score > budget)) return false;
    if (!child.is_tour && least_in_the_end(window, draft, lost) > budget) return false;
    state.worth = static_cast<std::uint16_t>(total_ - lost.waste);
    const bool is_final = child.is_tour || settles_;
    state.tilt =
        has_score_ && !is_final ? static_cast<unsigned>(2 * lost.waste - lost.score) & 0xfffU : 0;
    child.outscores_image = has_score_ && is_final && lost.score < budget;
    return true;
  }

  /// How good a state looks, for a beam. A live vertex has its waste yet to come, which is taken to
  /// be `quarters` / 4.
  [[nodiscard]] static unsigned promise(const State<Width>& state, unsigned quarters) {
    return 4U * state.worth + quarters * (Width - state.outline.live.size());
  }

 private:
  struct Waste {
    int waste = 0;
    int score = 0;

    void operator+=(Waste more) {
      waste += more.waste;
      score += more.score;
    }
  };

  /// Of wasting a vertex.
  struct Prices {
    /// If nothing else in the window is live.
    Waste alone;
    /// The neighbours whose edges count for the score.
    Set scored;
    Set scored_twice;
  };

  /// Of the edge between two places, or of the stubs at one.
  [[nodiscard]] int weight(Vertex first, Vertex second) const {
    if (!has_score_ || std::min(first, second) >= goal_.halves->second) return 0;
    return std::max(first, second) < goal_.halves->middle ? 2 : 1;
  }

  /// If all from this place on is wasted, with every neighbour.
  [[nodiscard]] int score_from(const Rules& rules, Vertex place) const {
    const Coverage& coverage = *goal_.coverage;
    int score = 0;
    if (place < goal_.halves->middle)
      score = 2 * static_cast<int>(coverage.from(place) - coverage.from(goal_.halves->middle));
    for (Vertex v = std::max(place, goal_.halves->middle); v < goal_.halves->settled; ++v) {
      const auto neighbours = (*rules.graph)[v];
      score += weight(v, v) * static_cast<int>(coverage.degree() - neighbours.size());
      for (const Vertex w : neighbours) score += w < v ? weight(v, w) : 0;
    }
    return score;
  }

  [[nodiscard]] int waste_price(const Window<Width>& window, Vertex v, const Set& live) const {
    return prices_[v].alone.waste - static_cast<int>((window.neighbours[v] & live).size());
  }

  [[nodiscard]] int score_price(Vertex v, const Set& live) const {
    const Prices& prices = prices_[v];
    return prices.alone.score -
           static_cast<int>((prices.scored & live).size() + (prices.scored_twice & live).size());
  }

  /// Of the waste, or of its score while that is nearer the budget: what is known, what the ends
  /// force, and the least past all of that.
  [[nodiscard]] int least_in_the_end(const Window<Width>& window, const Draft<Width>& draft,
                                     Waste lost) const {
    const Set& live = draft.live();
    Set untouched = live - draft.ends();
    const int forced = is_led_by_score_
                           ? forced_waste(window, draft.ends(), untouched,
                                          [&](Vertex v) { return score_price(v, live); })
                           : forced_waste(window, draft.ends(), untouched,
                                          [&](Vertex v) { return waste_price(window, v, live); });
    const Vertex cut = base_ + (window.present - untouched).last() + 1;
    if (!is_led_by_score_)
      return lost.waste + forced + total_ - static_cast<int>(goal_.most_from[cut]);
    const unsigned most = goal_.halves->most_from[std::min(cut, goal_.halves->middle)];
    return lost.score + forced + 2 * (total_ - static_cast<int>(most));
  }

  const Goal& goal_;
  Vertex base_;
  int total_;
  bool has_score_;
  bool is_led_by_score_;
  bool settles_;
  /// If all past the window is wasted.
  Waste beyond_;
  std::array<Prices, Width> prices_{};
};

}  // namespace destrier::kernels::induced
