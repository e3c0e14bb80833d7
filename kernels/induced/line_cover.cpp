#include "kernels/induced/line_cover.hpp"

#include "kernels/width.hpp"

namespace destrier::kernels {
namespace {

constexpr unsigned most_covered_vertices = 512;
using Members = Bitset<most_covered_vertices>;

/// Always takes the vertex that leaves the most others.
Members clique_through(const std::vector<Members>& unused_edges, Edge edge) {
  Members clique = Members::of(edge.first) | Members::of(edge.second);
  for (Members others = unused_edges[edge.first] & unused_edges[edge.second]; !others.empty();) {
    std::pair<unsigned, Vertex> best{0, others.first()};
    others.for_each([&](Vertex v) {
      best = std::max(best, {(others & unused_edges[v]).size(), v});
    });
    clique.insert(best.second);
    others &= unused_edges[best.second];
  }
  return clique;
}

/// The longest first, since a short clique across long ones would break them all.
std::vector<Members> find_lines(const Graph& graph, std::size_t most) {
  std::vector<Members> unused_edges = adjacency_of<most_covered_vertices>(graph);
  const std::vector<Edge> edges = graph.edges();
  std::vector<Members> lines;
  std::size_t tries = 0;
  for (unsigned wanted = graph.vertex_count(); wanted >= 3 && lines.size() <= most;) {
    unsigned longest_left = 0;
    // An edge of a clique that was too short would only give it again.
    std::vector<Members> untried = unused_edges;
    for (const Edge& edge : edges) {
      if (!(untried[edge.first] & unused_edges[edge.first]).contains(edge.second)) continue;
      const Members clique = clique_through(unused_edges, edge);
      // A graph of few lines does not have this many cliques to try.
      if (++tries > 64 * most) return {};
      const bool is_line = clique.size() >= wanted;
      clique.for_each([&](Vertex v) { (is_line ? unused_edges : untried)[v] -= clique; });
      if (is_line) {
        lines.push_back(clique);
      } else {
        longest_left = std::max(longest_left, clique.size());
      }
    }
    wanted = longest_left;
  }
  return lines;
}

}  // namespace

LineCover::LineCover(const Graph& graph) {
  const Vertex n = graph.vertex_count();
  // A smaller graph is searched before its lines are found.
  constexpr Vertex least_vertices = 16;
  if (n < least_vertices || n > most_covered_vertices) return;
  const std::vector<Members> lines = find_lines(graph, most_lines);
  if (lines.size() > most_lines) return;
  using LineSet = Bitset<most_lines>;
  std::vector<LineSet> lines_of(n);
  unsigned count = 0;
  for (const Members& line : lines) {
    line.for_each([&](Vertex v) { lines_of[v].insert(count); });
    ++count;
  }
  const unsigned each = std::ranges::max(lines_of, {}, &LineSet::size).size();
  for (LineSet& own : lines_of) {
    for (; own.size() < each; ++count) {
      if (count == most_lines) return;
      own.insert(count);
    }
  }
  if (each < 2 || 2 * count > n * (each - 1)) return;
  line_count_ = count;
  lines_of_.resize(std::size_t{8} * ((n + 63) / 64));
  for (Vertex v = 0; v < n; ++v) {
    auto& by_value = lines_of_[v / 8];
    const unsigned bit = 1U << v % 8;
    for (unsigned lower = 0; lower < bit; ++lower)
      by_value[bit + lower] = by_value[lower] | Lines{lines_of[v].word(0), lines_of[v].word(1)};
  }
  for (unsigned met = 1; met <= most_lines; ++met) {
    most_by_lines_[met] = static_cast<std::uint8_t>((met - 1) / (each - 1));
  }
}

}  // namespace destrier::kernels
