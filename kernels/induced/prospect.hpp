#pragma once

// What is left for the two arms of an induced path, and how much of it they can take.

#include "kernels/width.hpp"

namespace destrier::kernels {

template <unsigned Width>
struct Prospect {
  using Set = Bitset<Width>;

  /// The choices for the next vertex of one arm, and of the other.
  Set moves;
  Set others;
  /// For the vertices after those.
  Set free;

  /// Drops what no walk from a move arrives at, which no arm can use.
  void keep_reachable(const Adjacency<Width>& adjacency) {
    Set reached;
    for (Set newest = moves | others; !newest.empty();) {
      const Set around = beside(adjacency, newest);
      newest = (around - reached) & free;
      reached |= around;
    }
    free &= reached;
  }

  /// Whether `wanted` free vertices may fit on the arms, of which `loose_arms` end anywhere.
  ///
  /// A vertex with under two neighbours left can only be the tip of a loose arm. So each round of
  /// peeling such vertices off takes at most one from each loose arm, and none from any other.
  [[nodiscard]] bool has_room(const Adjacency<Width>& adjacency, int wanted, unsigned loose_arms) {
    // An arm takes just one of its moves, so together they are one neighbour.
    const Set by_moves = beside(adjacency, moves);
    const Set by_others = beside(adjacency, others);
    Set once = by_moves | by_others;
    Set twice = by_moves & by_others;
    free.for_each([&](Vertex v) {
      twice |= once & adjacency[v];
      once |= adjacency[v];
    });
    Set core = free;
    for (Set peeled = core - twice; !peeled.empty();) {
      core -= peeled;
      wanted -= static_cast<int>(std::min(loose_arms, peeled.size()));
      if (static_cast<int>(core.size()) < wanted) return false;
      const Set suspects = beside(adjacency, std::exchange(peeled, {})) & core;
      suspects.for_each([&](Vertex v) {
        const unsigned on_arms =
            (by_moves.contains(v) ? 1U : 0U) + (by_others.contains(v) ? 1U : 0U);
        if ((adjacency[v] & core).size() + on_arms < 2) peeled.insert(v);
      });
    }
    if (loose_arms == 0) free = core;
    return !has_stars(adjacency, core, static_cast<int>(core.size()) - wanted + 1);
  }

 private:
  static Set beside(const Adjacency<Width>& adjacency, const Set& vertices) {
    Set around;
    vertices.for_each([&](Vertex v) { around |= adjacency[v]; });
    return around;
  }

  /// A tour misses one of any vertex and three of its neighbours. This looks for so many such stars
  /// that share no vertex.
  static bool has_stars(const Adjacency<Width>& adjacency, Set left, int wanted) {
    if (4 * wanted > static_cast<int>(left.size())) return false;
    for (Set centres = left; wanted > 0 && !(centres &= left).empty();) {
      const Vertex centre = centres.pop_first();
      Set rays = adjacency[centre] & left;
      if (rays.size() < 3) continue;
      left.erase(centre);
      for (int ray = 0; ray < 3; ++ray) left.erase(rays.pop_first());
      --wanted;
    }
    return wanted <= 0;
  }
};

}  // namespace destrier::kernels
