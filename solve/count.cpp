#include "destrier/count.hpp"

#include <algorithm>

#include "destrier/error.hpp"
#include "enumerate/search/engine.hpp"
#include "solve/common.hpp"
#include "solve/pair_classes.hpp"

namespace destrier {
namespace {

namespace search = enumerate::search;

/// The pairs that the table shows. A fixed end stands where the problem puts it.
std::vector<Edge> pairs_to_show(const Graph& graph, const Problem& problem) {
  const graph::Structure structure(graph);
  const std::optional<Vertex> end = problem.from ? problem.from : problem.to;
  std::vector<Edge> pairs = solve::pairs_where(graph, [&](Vertex u, Vertex v) {
    return (!end || u == end || v == end) && structure.parity_permits_ends(u, v);
  });
  for (auto& [from, to] : pairs) {
    if (to == problem.from || from == problem.to) std::swap(from, to);
  }
  return pairs;
}

/// Forbidden edges can leave a graph whose colours rule out more pairs than the table's own do.
std::optional<std::vector<mpz_class>> count_possible_pairs(runtime::Run& run,
                                                           const enumerate::Instance& instance,
                                                           const std::vector<Edge>& pairs) {
  const auto is_possible = [&, hopeless = instance.obstacle().has_value()](Edge pair) {
    return !hopeless && instance.structure.parity_permits_ends(pair.first, pair.second);
  };
  std::vector<Edge> possible;
  std::ranges::copy_if(pairs, std::back_inserter(possible), is_possible);
  std::vector<mpz_class> counts(pairs.size());
  if (possible.empty()) return counts;
  auto found = search::count_paths(run, instance, possible);
  if (!found) return std::nullopt;
  auto next = found->begin();
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    if (is_possible(pairs[i])) counts[i] = std::move(*next++);
  }
  return counts;
}

}  // namespace

CountResult count_tours(const Graph& graph, const Problem& problem, const Options& options) {
  runtime::Run run(options);
  const enumerate::Instance instance(graph, problem);
  if (instance.obstacle()) return {run.outcome(solve::by_inspection, true), 0};
  if (graph.vertex_count() == 1) return {run.outcome(solve::by_inspection, true), 1};
  std::optional<mpz_class> count;
  if (search::accepts(run, graph)) count = search::count_tours(run, instance);
  return {run.outcome(search::method, count.has_value()), count};
}

PairsResult count_pairs(const Graph& graph, const Options& options) {
  return count_pairs(graph, {}, options);
}

PairsResult count_pairs(const Graph& graph, const Problem& problem, const Options& options) {
  runtime::Run run(options);
  if (problem.from && problem.to) {
    throw InputError("a table of pairs takes at most one fixed end");
  }
  Problem paths = problem;
  paths.open = true;
  const enumerate::Instance instance(graph, paths);
  // The one path that joins no pair.
  if (graph.vertex_count() == 1) return {{run.outcome(solve::by_inspection, true), 1}};
  const auto stopped = [&] { return PairsResult{{run.outcome(search::method, false)}}; };
  if (!search::accepts(run, graph)) return stopped();

  const graph::Marks marks{instance.ends,
                           {instance.required, enumerate::distinct(problem.forbidden)}};
  const auto classes = solve::classify(run, graph, marks, pairs_to_show(graph, problem));
  if (!classes) return stopped();
  const auto counts = count_possible_pairs(run, instance, classes->representatives());
  if (!counts) return stopped();

  mpz_class total;
  std::vector<PairCount> table;
  table.reserve(classes->pairs.size());
  for (const auto& [from, to] : classes->pairs) {
    const std::size_t orbit = classes->orbits.orbit_of[table.size()];
    table.push_back({from, to, (*counts)[orbit], orbit});
    total += table.back().count;
  }
  return {{run.outcome(search::method, true), total}, std::move(table)};
}

}  // namespace destrier
