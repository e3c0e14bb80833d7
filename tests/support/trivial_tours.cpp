#include "tests/support/trivial_tours.hpp"

#include <bit>
#include <bitset>

#include <gtest/gtest.h>

#include "enumerate/instance.hpp"
#include "graph/structure.hpp"

namespace destrier::testing {
namespace {

bool is_tour(const std::vector<unsigned>& rows, unsigned set, const Problem& problem,
             bool disjoint) {
  const auto n = static_cast<Vertex>(rows.size());
  std::array<unsigned, 4> by_degree{};
  for (Vertex v = 0; v < n; ++v)
    by_degree.at(std::min<std::size_t>(3, std::bitset<32>(rows[v] & set).count())) |= set & 1U << v;
  if (by_degree[3] != 0) return false;
  unsigned reached = set & -set;
  for (Vertex step = 0; step < n * n; ++step)
    reached |= (reached >> step % n & 1U) != 0 ? rows[step % n] & set : 0;
  const unsigned ends = by_degree[0] | by_degree[1];
  const unsigned fixed =
      (problem.from ? 1U << *problem.from : 0) | (problem.to ? 1U << *problem.to : 0);
  return (disjoint || reached == set) && (ends != 0) == problem.asks_for_paths() &&
         (fixed & ~ends) == 0;
}

}  // namespace

Sets longest_sets(const Graph& graph, const Problem& problem, bool disjoint) {
  const Vertex n = graph.vertex_count();
  std::vector<unsigned> rows(n);
  for (const auto& [u, v] : graph.edges()) {
    rows[u] |= 1U << v;
    rows[v] |= 1U << u;
  }
  Sets longest;
  for (unsigned set = 1; set < 1U << n; ++set) {
    const auto size = static_cast<std::size_t>(std::popcount(set));
    if (!longest.empty() && size < longest.begin()->size()) continue;
    if (!is_tour(rows, set, problem, disjoint)) continue;
    if (!longest.empty() && size > longest.begin()->size()) longest.clear();
    std::set<Vertex> members;
    for (unsigned rest = set; rest != 0; rest &= rest - 1)
      members.insert(static_cast<Vertex>(std::countr_zero(rest)));
    longest.insert(members);
  }
  return longest;
}

Sets listed_sets(const Graph& graph, const Problem& problem, TrivialRequest request,
                 const Options& options) {
  Sets sets;
  request.visit = [&](const std::vector<Tour>& tours) {
    std::set<Vertex> members;
    for (const Tour& tour : tours) members.insert(tour.begin(), tour.end());
    return sets.insert(members).second;
  };
  const TrivialResult result = survey_trivial_tours(graph, problem, request, options);
  EXPECT_EQ(result.count, sets.size());
  return sets;
}

Graph shaped_board(Cases& cases, Vertex rows, Vertex columns) {
  const std::array pieces{"knight", "king", "grid", "queen", "1,0+2,0", "sparkler"};
  const std::array surfaces{"flat", "flat", "cylinder", "torus"};
  const Graph board =
      Graph::named(std::string(pieces.at(cases.below(6))) + ":" + std::to_string(rows) + "x" +
                   std::to_string(columns) + ":" + surfaces.at(cases.below(4)));
  // Half of the holes keep the half turn, which the sweep then uses.
  std::vector<Vertex> holes;
  for (Vertex count = cases.below(3); count > 0; --count) {
    holes.push_back(cases.below(board.vertex_count()));
    if (cases.below(2) == 0) holes.push_back(board.vertex_count() - 1 - holes.back());
  }
  return board.without(holes);
}

enumerate::induced::Shape shape_for(const Graph& graph, const Problem& problem, bool disjoint) {
  using Kind = enumerate::induced::Shape::Kind;
  if (problem.asks_for_paths()) return {Kind::path, enumerate::fixed_ends(problem)};
  return {disjoint ? Kind::disjoint_cycles : Kind::cycle,
          {},
          graph::Structure(graph).bipartite() ? 2U : 1U};
}

}  // namespace destrier::testing
