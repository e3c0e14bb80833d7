#pragma once

// Measures a trivial tour by the edges that it touches, which shows a loss as soon as it is made.

#include <vector>

#include "graph/neighbour_lists.hpp"

namespace destrier::kernels::induced {

/// Give each vertex stubs, up to the greatest degree D. A vertex of a tour *covers* D edges and
/// stubs, and only the tour's own edges are covered twice. So a cycle of k vertices covers
/// (D - 1)k, and a path one more. The rest is *waste*: the stubs of the other vertices, and the
/// edges between them.
///
/// Filling the rows before a cut gains vertices but no coverage, since it empties those behind. So
/// far fewer states look good by this measure than by their length.
class Coverage {
 public:
  /// `graph` is numbered in the order of the sweep.
  Coverage(const graph::NeighbourLists& graph, bool is_path);

  [[nodiscard]] unsigned degree() const { return degree_; }
  [[nodiscard]] unsigned of_length(std::size_t length) const;
  /// The greatest length that covers no more.
  [[nodiscard]] std::size_t length_within(std::size_t covered) const;

  /// All edges and stubs.
  [[nodiscard]] unsigned total() const { return from_.front(); }
  /// Those that touch a vertex from this place on.
  [[nodiscard]] unsigned from(Vertex place) const { return from_[place]; }

 private:
  unsigned degree_ = 2;
  unsigned for_terminals_;
  std::vector<unsigned> from_;
};

}  // namespace destrier::kernels::induced
