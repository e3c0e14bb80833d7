#pragma once

// A sweep for trivial tours sees only the next few words of vertices.

#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include "graph/neighbour_lists.hpp"
#include "kernels/bitset.hpp"

namespace destrier::kernels::induced {

/// What a sweep chooses: vertices of a stretch of the order, each with two chosen neighbours.
///
/// A neighbour outside the stretch may be chosen or not, so a sweep of a stretch gives an upper
/// bound on what any tour has there.
struct Rules {
  /// Numbered in the order of the sweep.
  const graph::NeighbourLists* graph = nullptr;
  Vertex begin = 0;
  Vertex end = 0;
  /// One cycle or path, and not any number of cycles.
  bool is_connected = true;
  /// The ends of a path, which have one chosen neighbour: so many anywhere, and these.
  unsigned free_terminals = 0;
  std::vector<Vertex> fixed_terminals{};
  /// For the jobs of Destrier 0.1.0, whose shards need its very states: whether to look again at
  /// every vertex that loses a neighbour.
  bool is_thorough = false;
};

/// The next vertices of a stretch, as bits that count from the first undecided one.
template <unsigned Width>
struct Window {
  using Set = Bitset<Width>;

  Window(const Rules& rules, Vertex first) : base(first), is_thorough(rules.is_thorough) {
    const Vertex size = std::min(Width, rules.end - base);
    for (Vertex i = 0; i < size; ++i) {
      present.insert(i);
      bool is_all_seen = true;
      for (const Vertex w : (*rules.graph)[base + i]) {
        if (w < rules.begin || w >= rules.end) {
          outside_neighbours[i] = outside_neighbours[i] == 0 ? 1 : 2;
        } else if (w >= base + size) {
          is_all_seen = false;
        } else if (w >= base) {
          neighbours[i].insert(w - base);
        }
      }
      if (is_all_seen) seen_whole.insert(i);
    }
    for (const Vertex v : rules.fixed_terminals) {
      if (v >= base && v < base + size) terminals.insert(v - base);
    }
    seen_whole.for_each([&](Vertex v) {
      Set others = neighbours[v];
      if (!others.empty()) others.erase(others.last());
      short_of_neighbours[others.empty() ? 0 : others.last() + 1].insert(v);
    });
    for (Vertex i = 1; i <= Width; ++i) short_of_neighbours[i] |= short_of_neighbours[i - 1];
  }

  /// Includes the free vertices that have too few live neighbours to be on a tour.
  [[nodiscard]] Set at_risk(const Set& live, unsigned free_terminals) const {
    if (is_thorough) return live;
    const Set decided = present - live;
    return free_terminals == 2 ? Set()
                               : short_of_neighbours[decided.empty() ? 0 : decided.last() + 1];
  }

  Vertex base;
  bool is_thorough;
  Set present;
  /// Those whose later neighbours are all in the window. No other may be chosen yet.
  Set seen_whole;
  Set terminals;
  std::array<Set, Width> neighbours{};
  /// Up to 2.
  std::array<std::uint8_t, Width> outside_neighbours{};
  /// For each index, those that are seen whole and have under two neighbours from there on.
  std::array<Set, Width + 1> short_of_neighbours{};
};

}  // namespace destrier::kernels::induced
