#include "formats/dimacs.hpp"

#include <fmt/format.h>

#include "destrier/error.hpp"
#include "graph/limits.hpp"
#include "text/words.hpp"

namespace destrier::formats {
namespace {

bool has_tag(std::string_view line, char tag) {
  return line[0] == tag && (line.size() == 1 || line[1] == ' ' || line[1] == '\t');
}

Vertex parse_dimacs_vertex(std::string_view word, std::size_t vertex_count) {
  const std::uint64_t number = text::parse_number(word, "a vertex");
  if (number < 1 || number > vertex_count) {
    throw InputError(fmt::format("vertex {} is outside 1..{}", number, vertex_count));
  }
  return static_cast<Vertex>(number - 1);
}

/// Files that list each edge in both directions count it either once or twice.
void require_declared_edges(const ListedGraph& listed, std::uint64_t declared) {
  if (listed.edges.size() == declared) return;
  const std::size_t distinct = Graph::from_edges(listed.vertex_count, listed.edges).edge_count();
  if (distinct == declared) return;
  throw InputError(
      fmt::format("the p line declares {} edges, but {} follow", declared, listed.edges.size()));
}

}  // namespace

bool looks_like_dimacs(LineReader& lines) {
  std::size_t ahead = 0;
  while (lines.peek(ahead) && has_tag(*lines.peek(ahead), 'c')) ++ahead;
  const auto line = lines.peek(ahead);
  return line && has_tag(*line, 'p') && words_of(*line).size() > 2;
}

std::optional<ListedGraph> read_dimacs(LineReader& lines) {
  auto line = lines.next();
  while (line && has_tag(*line, 'c')) line = lines.next();
  if (!line) return std::nullopt;
  const auto header = words_of(*line);
  if (header[0] != "p" || header.size() < 3 || header.size() > 4) {
    throw InputError("expected the DIMACS line 'p edge VERTICES EDGES'");
  }
  if (header.size() == 4 && header[1] != "edge" && header[1] != "edges" && header[1] != "col") {
    throw InputError(fmt::format("DIMACS of the kind {} is not an undirected graph",
                                 text::in_quotes(header[1])));
  }
  const std::size_t header_line = lines.line_number();
  ListedGraph listed{text::parse_number(header[header.size() - 2], "the number of vertices")};
  const std::uint64_t declared = text::parse_number(header.back(), "the number of edges");
  graph::require_within_limits("the graph", static_cast<double>(listed.vertex_count),
                               static_cast<double>(declared));

  while (lines.peek() && !has_tag(*lines.peek(), 'p')) {
    const auto words = words_of(*lines.next());
    if (words[0] == "c") continue;
    if (words[0] != "e" || words.size() != 3) throw InputError("expected an edge, as 'e 1 2'");
    listed.edges.emplace_back(parse_dimacs_vertex(words[1], listed.vertex_count),
                              parse_dimacs_vertex(words[2], listed.vertex_count));
  }
  lines.blame(header_line);
  require_declared_edges(listed, declared);
  for (std::size_t v = 1; v <= listed.vertex_count; ++v) listed.labels.push_back(std::to_string(v));
  return listed;
}

void write_dimacs(std::ostream& output, const Graph& graph) {
  output << "p edge " << graph.vertex_count() << ' ' << graph.edge_count() << '\n';
  for (const auto& [u, v] : graph.edges()) output << "e " << u + 1 << ' ' << v + 1 << '\n';
}

}  // namespace destrier::formats
