#pragma once

#include <ostream>

#include "formats/line_reader.hpp"
#include "formats/listed_graph.hpp"

namespace destrier::formats {

/// Whether the first line may be something else than an edge: a title, or the graph's size.
enum class FirstLine { in_doubt, is_an_edge };

/// Reads two labels a line, up to the end; nothing if only comments are left.
[[nodiscard]] std::optional<ListedGraph> read_edge_list(LineReader& lines, FirstLine first_line);

/// Throws InputError if a vertex has no edge, since the list would lose it.
void write_edge_list(std::ostream& output, const Graph& graph);

}  // namespace destrier::formats
