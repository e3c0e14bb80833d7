#include "formats/edge_list.hpp"

#include <algorithm>
#include <unordered_map>

#include <fmt/format.h>

#include "destrier/error.hpp"
#include "graph/limits.hpp"
#include "graph/permutation_group.hpp"
#include "text/words.hpp"

namespace destrier::formats {
namespace {

using Numbers = std::vector<std::optional<std::uint64_t>>;

/// A header that is read as an edge would silently change every answer.
void reject_header(const ListedGraph& listed, const Numbers& numbers) {
  if (listed.edges.size() < 2) return;
  const auto [first, second] = listed.edges.front();
  std::uint64_t largest = 0;
  for (const auto& [u, v] : std::span(listed.edges).subspan(1)) {
    if (!numbers[u] || !numbers[v]) return;
    largest = std::max({largest, *numbers[u], *numbers[v]});
  }
  const bool is_title = !numbers[first] && !numbers[second];
  const bool is_size = numbers[second] == listed.edges.size() - 1 && numbers[first] >= largest;
  if (is_title || is_size) {
    throw InputError(fmt::format(
        "this may be {} and not an edge: remove it, or pass --input-format edges to keep it",
        is_title ? "a title" : "the numbers of vertices and edges,"));
  }
}

void sort_by_number(ListedGraph& listed, const Numbers& numbers) {
  graph::Permutation order = graph::identity(listed.vertex_count);
  std::ranges::stable_sort(order, {}, [&](Vertex v) { return *numbers[v]; });
  const graph::Permutation place = graph::inverse(order);
  for (Edge& edge : listed.edges) edge = {place[edge.first], place[edge.second]};
  std::vector<std::string> labels;
  for (const Vertex v : order) labels.push_back(std::move(listed.labels[v]));
  listed.labels = std::move(labels);
}

}  // namespace

std::optional<ListedGraph> read_edge_list(LineReader& lines, FirstLine first_line) {
  ListedGraph listed;
  std::unordered_map<std::string, Vertex> vertices;
  const auto vertex = [&](std::string_view label) {
    const auto [found, is_new] = vertices.try_emplace(std::string(label), listed.labels.size());
    if (is_new) listed.labels.emplace_back(label);
    return found->second;
  };
  std::size_t first_line_number = 0;
  while (const auto line = lines.next()) {
    auto words = words_of(*line);
    const auto opens_comment = [](std::string_view word) { return word[0] == '#' || word == "%"; };
    if (opens_comment(words[0]) || words[0][0] == '%') continue;
    if (words.size() > 2 && opens_comment(words[2])) words.resize(2);
    if (words.size() != 2) {
      throw InputError(
          fmt::format("{} is not two labels, and the file is not graph6, sparse6 or DIMACS",
                      text::in_quotes(*line)));
    }
    if (listed.edges.empty()) first_line_number = lines.line_number();
    const Vertex from = vertex(words[0]);
    listed.edges.emplace_back(from, vertex(words[1]));
    graph::require_within_limits("the graph", static_cast<double>(listed.labels.size()),
                                 static_cast<double>(listed.edges.size()));
  }
  if (listed.edges.empty()) return std::nullopt;
  listed.vertex_count = listed.labels.size();

  Numbers numbers(listed.vertex_count);
  std::ranges::transform(listed.labels, numbers.begin(), text::to_number);
  lines.blame(first_line_number);
  if (first_line == FirstLine::in_doubt) reject_header(listed, numbers);
  if (std::count(numbers.begin(), numbers.end(), std::nullopt) == 0)
    sort_by_number(listed, numbers);
  return listed;
}

void write_edge_list(std::ostream& output, const Graph& graph) {
  for (Vertex v = 0; v < graph.vertex_count(); ++v) {
    if (graph.neighbours(v).empty()) {
      throw InputError(fmt::format("an edge list would lose vertex {}, which has no edge",
                                   text::in_quotes(graph.label(v))));
    }
  }
  for (const auto& [u, v] : graph.edges())
    output << graph.label(u) << ' ' << graph.label(v) << '\n';
}

}  // namespace destrier::formats
