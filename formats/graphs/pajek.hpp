#pragma once

#include "formats/graphs/line_reader.hpp"
#include "formats/graphs/listed_graph.hpp"

namespace destrier::formats {

[[nodiscard]] bool opens_pajek(std::string_view line);

/// Reads one network. Arcs must come in opposite pairs. The vertices' names are the labels if
/// every vertex has its own; otherwise their numbers are.
[[nodiscard]] std::optional<ListedGraph> read_pajek(LineReader& lines);

}  // namespace destrier::formats
