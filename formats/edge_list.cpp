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

/// What is read as an edge or a label by mistake would silently change every answer.
[[noreturn]] void reject_as_doubtful(std::string_view doubt) {
  throw InputError(
      fmt::format("{}: mend it, or pass --input-format edges to take it as it stands", doubt));
}

void reject_doubtful_label(std::string_view label) {
  const auto count_of = [&](std::string_view letters) {
    return std::ranges::count_if(
        label, [&](char letter) { return letters.find(letter) != std::string_view::npos; });
  };
  const bool has_stray_mark = label.find_first_of(",;:") == 0 ||
                              label.find_last_of(",;:") == label.size() - 1 ||
                              count_of("([{") != count_of(")]}");
  if (has_stray_mark) {
    reject_as_doubtful(fmt::format("the label {} has stray punctuation", text::in_quotes(label)));
  }
}

void reject_header(const ListedGraph& listed, const Numbers& numbers) {
  if (listed.edges.size() < 2) return;
  const auto [first, second] = listed.edges.front();
  const std::vector<Edge> rest(listed.edges.begin() + 1, listed.edges.end());
  std::uint64_t largest = 0;
  bool recurs = false;
  for (const auto& [u, v] : rest) {
    largest = std::max({largest, numbers[u].value_or(0), numbers[v].value_or(0)});
    recurs = recurs || u == first || u == second || v == first || v == second;
  }
  if (!numbers[first] && !numbers[second] && !recurs) {
    reject_as_doubtful("this may be a title and not an edge");
  }
  if (numbers[first] >= largest &&
      (numbers[second] == rest.size() ||
       numbers[second] == Graph::from_edges(listed.vertex_count, rest).edge_count())) {
    reject_as_doubtful("this may be the numbers of vertices and edges, and not an edge");
  }
}

/// Checks the line `words`. `spellings` holds each number so far, as it was written.
void reject_doubtful_line(const std::vector<std::string_view>& words,
                          std::unordered_map<std::uint64_t, std::string>& spellings) {
  if (words[0] == "-1" && words[1] == "-1") reject_as_doubtful("this may end the list");
  for (const std::string_view label : words) {
    reject_doubtful_label(label);
    const auto number = text::to_number(label);
    if (number && spellings.try_emplace(*number, label).first->second != label) {
      reject_as_doubtful(fmt::format("{} is also spelled {}", label, spellings[*number]));
    }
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

std::optional<ListedGraph> read_edge_list(LineReader& lines, Doubts doubts) {
  ListedGraph listed;
  std::unordered_map<std::string, Vertex> vertices;
  const auto vertex = [&](std::string_view label) {
    const auto [found, is_new] = vertices.try_emplace(std::string(label), listed.labels.size());
    if (is_new) listed.labels.emplace_back(label);
    return found->second;
  };
  std::unordered_map<std::uint64_t, std::string> spellings;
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
    if (doubts == Doubts::refuse) reject_doubtful_line(words, spellings);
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
  if (doubts == Doubts::refuse) reject_header(listed, numbers);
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
