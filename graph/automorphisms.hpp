#pragma once

// The automorphisms of a graph that keep its marks.

#include <functional>
#include <optional>
#include <vector>

#include <gmpxx.h>

#include "destrier/graph.hpp"
#include "graph/permutation_group.hpp"

namespace destrier::graph {

/// What a symmetry must preserve besides adjacency.
struct Marks {
  /// Each stays where it is.
  std::vector<Vertex> fixed{};
  /// Each set of unordered pairs, edges or not, maps to itself.
  std::vector<std::vector<Edge>> pair_sets{};
};

struct Automorphisms {
  std::vector<Permutation> generators;
  mpz_class order = 1;
  /// If asked for: equal for two marked graphs exactly when they are isomorphic.
  std::vector<int> canonical_form;
};

enum class CanonicalForm { skip, compute };

/// From nauty, or in a shared object from bliss. `should_stop` is polled throughout, and
/// `has_room`, if given, is asked before the search grows to so many bytes. There is no result if
/// either objects, or if the search is too deep for the thread's stack.
[[nodiscard]] std::optional<Automorphisms> automorphisms(
    const Graph& graph, const Marks& marks, const std::function<bool()>& should_stop,
    CanonicalForm form = CanonicalForm::skip, const std::function<bool(double)>& has_room = {});

/// Twins have the same neighbours, apart from each other. These are the whole classes of at least
/// `least` unmarked ones, or with a tiny chance none. Each is a clique or has no edge.
[[nodiscard]] std::vector<std::vector<Vertex>> twin_classes(const Graph& graph, const Marks& marks,
                                                            std::size_t least);

}  // namespace destrier::graph
