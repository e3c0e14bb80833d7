#pragma once

#include <ostream>

#include "formats/line_reader.hpp"
#include "formats/listed_graph.hpp"

namespace destrier::formats {

[[nodiscard]] bool looks_like_dimacs(LineReader& lines);

/// Reads a "p" line and its edges; nothing if only comments are left.
[[nodiscard]] std::optional<ListedGraph> read_dimacs(LineReader& lines);

void write_dimacs(std::ostream& output, const Graph& graph);

}  // namespace destrier::formats
