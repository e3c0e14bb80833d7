#pragma once

// nauty's one-line formats, as its formats.txt defines them. Its own readers end the process on a
// damaged line, so they are of no use to a library.

#include <ostream>
#include <string_view>

#include "formats/listed_graph.hpp"

namespace destrier::formats {

[[nodiscard]] bool looks_like_graph6_or_sparse6(std::string_view line);

/// Reads a line in graph6, sparse6 or incremental sparse6, which changes `previous`. Gives nothing
/// for a line that is only a header.
[[nodiscard]] std::optional<ListedGraph> parse_graph6_or_sparse6(
    std::string_view line, const std::optional<Graph>& previous);

void write_graph6(std::ostream& output, const Graph& graph);
void write_sparse6(std::ostream& output, const Graph& graph);

}  // namespace destrier::formats
