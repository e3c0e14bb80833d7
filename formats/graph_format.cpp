#include "formats/graph_format.hpp"

#include <algorithm>
#include <array>

#include "formats/dimacs.hpp"
#include "formats/edge_list.hpp"
#include "formats/graph6.hpp"

namespace destrier::formats {

std::span<const std::string_view> graph_format_names() {
  static constexpr auto names =
      std::to_array<std::string_view>({"graph6", "sparse6", "dimacs", "edges"});
  return names;
}

std::optional<GraphFormat> graph_format_named(std::string_view name) {
  const auto names = graph_format_names();
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) return std::nullopt;
  return static_cast<GraphFormat>(found - names.begin());
}

void write_graph(std::ostream& output, const Graph& graph, GraphFormat format) {
  switch (format) {
    case GraphFormat::graph6: return write_graph6(output, graph);
    case GraphFormat::sparse6: return write_sparse6(output, graph);
    case GraphFormat::dimacs: return write_dimacs(output, graph);
    case GraphFormat::edges: return write_edge_list(output, graph);
  }
}

}  // namespace destrier::formats
