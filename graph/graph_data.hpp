#pragma once

#include "destrier/graph.hpp"

namespace destrier {

struct Graph::Data {
  /// The neighbours of v are neighbours[first_neighbour[v]] up to first_neighbour[v + 1].
  std::vector<std::uint32_t> first_neighbour;
  std::vector<Vertex> neighbours;

  std::string name;
  std::optional<Board> board;
  /// Indexed by original number. Empty if labels are squares or numbers.
  std::vector<std::string> labels;
  /// Each vertex's number before any were removed, increasing. Empty if none were.
  std::vector<Vertex> originals;

  Data(std::size_t vertex_count, const std::vector<Edge>& edges);

  [[nodiscard]] Vertex original(Vertex vertex) const {
    return originals.empty() ? vertex : originals[vertex];
  }
};

}  // namespace destrier
