#pragma once

#include <optional>
#include <ostream>
#include <span>
#include <string_view>

#include "destrier/graph.hpp"

namespace destrier::formats {

/// Those that can be written come first.
enum class GraphFormat {
  graph6,
  sparse6,
  dimacs,
  edges,
  digraph6,
  tsplib,
  pajek,
  /// An edge list under a header.
  csv,
  /// An edge list under the numbers of vertices and edges.
  counted_edges,
  adjacency,
  matrix,
};

/// In the order of GraphFormat.
[[nodiscard]] std::span<const std::string_view> readable_format_names();
[[nodiscard]] std::span<const std::string_view> writable_format_names();
[[nodiscard]] std::optional<GraphFormat> format_named(std::string_view name,
                                                      std::span<const std::string_view> names);

void write_graph(std::ostream& output, const Graph& graph, GraphFormat format);

}  // namespace destrier::formats
