#pragma once

#include <ostream>

#include "formats/line_reader.hpp"
#include "formats/listed_graph.hpp"

namespace destrier::formats {

/// What to do about a line that could be a header, and a label that could be a slip.
enum class Doubts { refuse, take_as_written };

/// Reads two labels a line, up to the end; nothing if only comments are left.
[[nodiscard]] std::optional<ListedGraph> read_edge_list(LineReader& lines, Doubts doubts);

/// Throws InputError if a vertex has no edge, since the list would lose it.
void write_edge_list(std::ostream& output, const Graph& graph);

}  // namespace destrier::formats
