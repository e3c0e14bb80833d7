#pragma once

// Compact sets of vertices, at random, in which a tour can change.

#include <vector>

#include "destrier/graph.hpp"
#include "graph/random.hpp"

namespace destrier::enumerate::induced {

/// Whether it is a board whose moves are few, so that they are short too.
[[nodiscard]] bool is_leapers_board(const Graph& graph);

/// Threads may share it.
class SquareIndex {
 public:
  static constexpr Vertex hole = ~Vertex{0};

  /// Empty unless the graph is a leaper's board.
  explicit SquareIndex(const Graph& graph);

  [[nodiscard]] bool empty() const { return vertices_.empty(); }
  /// Both count from 0, and wrap round.
  [[nodiscard]] Vertex at(std::size_t row, std::size_t column) const {
    return vertices_[row % board_.rows * board_.columns + column % board_.columns];
  }

 private:
  Board board_;
  std::vector<Vertex> vertices_;
};

/// For one thread. The graph and the index must outlive it.
class WindowPicker {
 public:
  WindowPicker(const Graph& graph, const SquareIndex& squares)
      : graph_(graph), squares_(squares), links_(squares.empty() ? graph.vertex_count() : 0) {}

  /// About `size` vertices, with `vertex` among them.
  [[nodiscard]] std::vector<Vertex> around(Vertex vertex, unsigned size, graph::Random& random);

 private:
  [[nodiscard]] std::vector<Vertex> rectangle(Vertex vertex, unsigned size,
                                              graph::Random& random) const;
  [[nodiscard]] std::vector<Vertex> cluster(Vertex vertex, unsigned size, graph::Random& random);

  const Graph& graph_;
  const SquareIndex& squares_;
  /// Of each vertex to the cluster so far; negative for its members.
  std::vector<int> links_;
};

}  // namespace destrier::enumerate::induced
