#pragma once

// The choices at one vertex of a trivial tour, and all that they force.

#include <utility>

#include "kernels/induced/pairing.hpp"
#include "kernels/induced/window.hpp"

namespace destrier::kernels::induced {

/// All that matters to what can still be chosen. It faces forwards: of the chosen vertices it knows
/// only the *ends*, which lack a neighbour.
template <unsigned Width>
struct Outline {
  /// The ends, and the *free* vertices, which may yet be chosen.
  Bitset<Width> live;
  Bitset<Width> ends;
  /// Which two ends belong to one fragment. Once both terminals of a path are placed, their
  /// fragments count as one, so that the path closes like a cycle.
  std::uint64_t pairing = 0;

  bool operator==(const Outline&) const = default;
};

/// How many terminals of a path are not yet placed.
struct Unplaced {
  std::uint8_t free : 2;
  std::uint8_t fixed : 2;

  [[nodiscard]] unsigned total() const { return unsigned{free} + fixed; }
  bool operator==(const Unplaced&) const = default;
};

/// An Outline, unpacked to be worked on.
template <unsigned Width>
class Draft {
 public:
  using Set = Bitset<Width>;
  enum class Verdict : std::uint8_t { open, dead, closed };

  Draft() = default;
  Draft(const Window<Width>& window, bool is_connected, const Outline<Width>& outline,
        Unplaced unplaced)
      : window_(&window),
        live_(outline.live),
        ends_(outline.ends),
        unplaced_(unplaced),
        is_connected_(is_connected) {
    if (is_connected) pairing_.unpack(ends_, outline.pairing);
  }

  [[nodiscard]] Verdict verdict() const { return verdict_; }
  [[nodiscard]] const Set& live() const { return live_; }
  [[nodiscard]] const Set& ends() const { return ends_; }
  [[nodiscard]] Unplaced unplaced() const { return unplaced_; }
  /// Since it was unpacked.
  [[nodiscard]] const Set& chosen() const { return chosen_; }
  [[nodiscard]] Set moves(Vertex vertex) const {
    return window_->neighbours[vertex] & (live_ - ends_);
  }

  [[nodiscard]] bool has_lone_end() const { return !lone_.empty(); }

  /// For an outline that no draft has left.
  void doubt_all() { changed_ = live_; }

  void drop(const Set& vertices) {
    if (!(vertices & window_->terminals).empty()) verdict_ = Verdict::dead;
    live_ -= vertices;
    vertices.for_each([&](Vertex v) { deprived_ |= window_->neighbours[v]; });
  }

  /// The tour is induced, so the vertex joins every end beside it.
  void choose(Vertex vertex) {
    const Set beside = window_->neighbours[vertex] & ends_;
    const bool is_terminal = window_->terminals.contains(vertex);
    if (beside.size() > (is_terminal ? 1 : 2)) {
      verdict_ = Verdict::dead;
      return;
    }
    chosen_.insert(vertex);
    ends_.insert(vertex);
    lone_.insert(vertex);
    pairing_.pair_up(vertex, vertex);
    changed_ |= window_->neighbours[vertex];
    changed_.insert(vertex);
    if (is_terminal) {
      --unplaced_.fixed;
      make_terminal(vertex);
    }
    beside.for_each([&](Vertex end) { link(end, vertex); });
  }

  /// Lets an end that has no moves go without the neighbours that it lacks, if it may.
  void let_go(Vertex end) {
    const unsigned lacking = lone_.contains(end) ? 2 : 1;
    const unsigned terminals =
        lacking - std::min<unsigned>(lacking, window_->outside_neighbours[end]);
    // A path of one vertex is left to the caller.
    if (terminals > unplaced_.free || (is_connected_ && lacking == 2)) {
      verdict_ = Verdict::dead;
      return;
    }
    unplaced_.free = (unplaced_.free - terminals) & 3U;
    if (terminals > 0 && unplaced_.free == 0) deprived_ = live_;
    lone_.erase(end);
    make_terminal(end);
  }

  /// Draws the consequences of the changes so far. None loses a tour: see `examine`.
  void propagate() {
    while (verdict_ == Verdict::open) {
      if (!deprived_.empty())
        changed_ |=
            std::exchange(deprived_, {}) & (ends_ | window_->at_risk(live_, unplaced_.free));
      if ((changed_ &= live_).empty()) break;
      examine(changed_.pop_first());
    }
    // A closed tour with ends left over would not be one tour.
    if (verdict_ == Verdict::closed && (!ends_.empty() || unplaced_.total() > 0))
      verdict_ = Verdict::dead;
  }

  [[nodiscard]] std::uint64_t pairing() const { return is_connected_ ? pairing_.packed(ends_) : 0; }

 private:
  static constexpr Vertex outside = Pairing<Width>::outside;

  /// Joins two fragments at these ends.
  void join_fragments(Vertex first, Vertex second) {
    if (!is_connected_) return;
    if (pairing_.partner(first) != second)
      return pairing_.pair_up(pairing_.partner(first), pairing_.partner(second));
    if (verdict_ == Verdict::open) verdict_ = Verdict::closed;
  }

  void link(Vertex first, Vertex second) {
    join_fragments(first, second);
    count_neighbour(first);
    count_neighbour(second);
  }

  void make_terminal(Vertex vertex) {
    if (unplaced_.total() == 1) pairing_.pair_up(outside, outside);
    join_fragments(vertex, outside);
    count_neighbour(vertex);
  }

  /// With its second neighbour a vertex is done, and a third would make a chord.
  void count_neighbour(Vertex vertex) {
    if (lone_.contains(vertex)) return lone_.erase(vertex);
    ends_.erase(vertex);
    live_.erase(vertex);
    drop(moves(vertex));
  }

  /// A chosen vertex has two chosen neighbours, less those that it is spared. So a free one is on
  /// no tour if it has too few live neighbours, is beside three ends, or would close a fragment
  /// early; and an end with just enough moves takes them in every tour.
  void examine(Vertex vertex) {
    const Set around = window_->neighbours[vertex] & live_;
    const bool is_seen_whole = window_->seen_whole.contains(vertex);
    // How many neighbours it could do without.
    const unsigned spared = window_->outside_neighbours[vertex] + unplaced_.free;
    if (!ends_.contains(vertex)) {
      const unsigned ends_beside = (around & ends_).size();
      const unsigned own = window_->terminals.contains(vertex) ? 1 : 0;
      const bool is_starved = is_seen_whole && around.size() + spared + own < 2;
      if (ends_beside > 2 || is_starved || (ends_beside == 2 && would_close_early(around & ends_)))
        drop(Set::of(vertex));
      return;
    }
    const Set options = around - ends_;
    if (options.empty()) return let_go(vertex);
    const bool needs_all = options.size() + spared <= (lone_.contains(vertex) ? 2 : 1);
    if (needs_all && window_->seen_whole.contains(options.first())) choose(options.first());
  }

  [[nodiscard]] bool would_close_early(const Set& two_ends) const {
    return is_connected_ && pairing_.partner(two_ends.first()) == two_ends.last() &&
           (ends_.size() > 2 || unplaced_.total() > 0);
  }

  const Window<Width>* window_ = nullptr;
  Set live_;
  Set ends_;
  /// Ends that have no chosen neighbour yet. None outlasts its turn.
  Set lone_;
  Set chosen_;
  /// Vertices to examine.
  Set changed_;
  /// More of them, which have only lost a way to get neighbours.
  Set deprived_;
  Unplaced unplaced_{};
  bool is_connected_ = true;
  Verdict verdict_ = Verdict::open;
  Pairing<Width> pairing_;
};

/// Calls `emit` with each way to decide the first vertex of the window: a draft that is
/// closed, or else open and with that vertex no longer live. Every set that extends `draft` extends
/// exactly one. `stack` is working space.
template <unsigned Width, class Emit>
void expand(Draft<Width> draft, std::vector<Draft<Width>>& stack, Emit emit) {
  using Verdict = typename Draft<Width>::Verdict;
  for (;;) {
    draft.propagate();
    if (draft.verdict() == Verdict::open && draft.live().contains(0)) {
      // An end takes or spurns its first move, and any other vertex is chosen or not.
      const Vertex vertex = draft.ends().contains(0) ? draft.moves(0).first() : 0;
      stack.emplace_back(draft).drop(Bitset<Width>::of(vertex));
      draft.choose(vertex);
      continue;
    }
    if (draft.verdict() != Verdict::dead) emit(draft);
    if (stack.empty()) return;
    draft = stack.back();
    stack.pop_back();
  }
}

}  // namespace destrier::kernels::induced
