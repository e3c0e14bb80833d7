#pragma once

#include <optional>
#include <ostream>
#include <span>
#include <string_view>

#include "destrier/graph.hpp"

namespace destrier::formats {

enum class GraphFormat { graph6, sparse6, dimacs, edges };

/// In the order of GraphFormat.
[[nodiscard]] std::span<const std::string_view> graph_format_names();
[[nodiscard]] std::optional<GraphFormat> graph_format_named(std::string_view name);

void write_graph(std::ostream& output, const Graph& graph, GraphFormat format);

}  // namespace destrier::formats
