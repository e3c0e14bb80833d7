#pragma once

#include <optional>
#include <vector>

#include "destrier/graph.hpp"

namespace destrier {

/// Which tours are meant. They are undirected: a tour and its reverse are one.
struct Problem {
  /// Paths instead of cycles. Either end implies it.
  bool open = false;
  std::optional<Vertex> from{};
  std::optional<Vertex> to{};
  /// Edges of the graph that every tour must use, and must not use.
  std::vector<Edge> required{};
  std::vector<Edge> forbidden{};

  [[nodiscard]] bool asks_for_paths() const { return open || from || to; }
};

/// Vertices in the order visited. A cycle does not repeat its first vertex.
using Tour = std::vector<Vertex>;

/// Why there is no tour.
struct Obstacle {
  enum class Kind {
    /// A cycle needs three vertices, and a path one.
    too_few_vertices,
    /// No usable edges lead from the first of `vertices` to the second.
    disconnected,
    /// `vertices` have too few usable edges to be passed through, and cannot all be ends.
    low_degree,
    /// The graph is bipartite, and the sizes of its colours do not suit the tour or its ends.
    colour_imbalance,
    /// Laceability was asked of a graph with an odd cycle.
    not_bipartite,
    /// A complete search found none.
    exhaustion,
  };
  Kind kind = Kind::exhaustion;
  std::vector<Vertex> vertices{};
};

}  // namespace destrier
