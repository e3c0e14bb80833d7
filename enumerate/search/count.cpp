#include <algorithm>
#include <cmath>
#include <limits>

#include "enumerate/search/cycle_model.hpp"
#include "enumerate/search/drive.hpp"
#include "enumerate/search/engine.hpp"
#include "enumerate/search/symmetry_plan.hpp"
#include "graph/automorphisms.hpp"
#include "graph/orbits.hpp"
#include "graph/vertex_order.hpp"
#include "runtime/phase.hpp"

namespace destrier::enumerate::search {
namespace {

using kernels::BranchRule;
using kernels::TourCounter;

/// How to branch, chosen by which rule could meet fewer distinct subproblems.
struct Strategy {
  std::vector<Vertex> order;
  BranchRule rule = BranchRule::frontier;
  double log2_states = 0;

  NodeLimit limit;

  Strategy(const Graph& graph, NodeLimit node_limit) : limit(node_limit) {
    graph::VertexOrder narrow = graph::narrow_order(graph);
    order = std::move(narrow.vertices);
    log2_states = narrow.log2_states;
    // A growing path is a set of vertices and a last one.
    const double n = graph.vertex_count();
    if (const double growing = n - 2 + std::log2(n); growing + 2 < log2_states) {
      rule = BranchRule::grow_path;
      log2_states = growing;
    }
  }

  /// A small job is over before nauty, or a look at the machine's memory, could pay.
  [[nodiscard]] bool is_small() const { return log2_states < 16 && order.size() <= 64; }

  /// What symmetry reduction may spend: little beside the search, and seconds at most.
  [[nodiscard]] double planning_effort() const {
    constexpr double effort_per_node = 1000;
    const double most = limit ? effort_per_node * static_cast<double>(*limit) : 0x1p32;
    return is_small() ? 0 : std::min(std::exp2(log2_states - 3), most);
  }
};

/// The vertex with the largest stabiliser.
Vertex most_symmetric_vertex(runtime::Run& run, const Graph& graph) {
  const auto group = graph::automorphisms(graph, {}, [&] { return run.must_stop(); });
  if (!group) return 0;
  const graph::Orbits orbits = graph::vertex_orbits(group->generators, graph.vertex_count());
  const std::vector<std::size_t> sizes = orbits.sizes();
  const auto smallest = static_cast<std::size_t>(std::ranges::min_element(sizes) - sizes.begin());
  return static_cast<Vertex>(orbits.first_members[smallest]);
}

/// A growing path ends at the last vertex, so automorphisms that fix it map the search's
/// subproblems to each other. This is as large a group of those as the kernel takes.
std::vector<graph::Permutation> table_symmetries(runtime::Run& run, const Graph& graph) {
  const Vertex n = graph.vertex_count();
  if (n > TourCounter::max_vertices_for_symmetries) return {};
  const auto group =
      graph::automorphisms(graph, {.fixed = {n - 1}}, [&] { return run.must_stop(); });
  if (!group) return {};
  return graph::subgroup_elements(group->generators, n, TourCounter::max_symmetries);
}

std::unique_ptr<TourCounter> make_counter(runtime::Run& run, const Graph& graph,
                                          const Strategy& strategy) {
  constexpr std::size_t small_table_bytes = std::size_t{16} << 20U;
  TourCounter::Settings settings{.rule = strategy.rule};
  settings.table_bytes = strategy.is_small() || strategy.limit ? run.memory_limit(small_table_bytes)
                                                               : run.memory_limit();
  if (strategy.rule == BranchRule::grow_path && !strategy.is_small()) {
    settings.symmetries = table_symmetries(run, graph);
  }
  return TourCounter::make(graph, settings);
}

/// The count of each task, where `subproblem_of` gives a task's subproblem, if it has one.
template <class SubproblemOf>
std::optional<std::vector<mpz_class>> count_each(runtime::Run& run, TourCounter& counter,
                                                 std::size_t task_count, NodeLimit limit,
                                                 SubproblemOf subproblem_of) {
  std::atomic<std::uint64_t> nodes = 0;
  const runtime::Phase<mpz_class> phase{
      task_count,
      [&](std::size_t task, runtime::Piece& piece, const auto& contribute) {
        const std::optional<kernels::Subproblem> subproblem = subproblem_of(task);
        if (!subproblem) return;
        drive(run, piece, *counter.search(*subproblem),
              [&, contribute](kernels::CountSearch& search, runtime::Piece& own, bool finished) {
                search.vary_order(own.thread_index() * std::uint64_t{0xff51'afd7'ed55'8ccd});
                if (finished) contribute(search.count());
                // A search's last slice may be short.
                if (limit && (nodes += finished ? search.work().nodes % counter.nodes_per_slice()
                                                : counter.nodes_per_slice()) > *limit)
                  own.settle_phase();
              });
      },
      [](mpz_class& total, const mpz_class& part) { total += part; }};
  auto results = runtime::execute(run, phase);
  if (!results.complete || (limit && nodes > *limit)) return std::nullopt;
  return std::move(results.by_task);
}

/// The number of cycles from each root, where `root_of` gives a root unless it has none.
template <class RootOf>
std::optional<std::vector<mpz_class>> count_roots(runtime::Run& run, const CycleModel& model,
                                                  const Strategy& strategy, std::size_t root_count,
                                                  RootOf root_of) {
  const auto counter = make_counter(run, model.graph(), strategy);
  // Among very many roots hardly any is symmetric, and a list of them all would be large.
  constexpr std::size_t most_roots_to_reduce = 1000;
  if (root_count > most_roots_to_reduce)
    return count_each(run, *counter, root_count, strategy.limit, root_of);

  std::vector<WeightedSubproblem> tasks;
  std::vector<std::size_t> root_of_task;
  const double effort = strategy.planning_effort() / static_cast<double>(root_count);
  for (std::size_t index = 0; index < root_count; ++index) {
    if (const auto root = root_of(index)) {
      std::ranges::move(reduce_by_symmetry(run, model.graph(), *counter, *root, effort),
                        std::back_inserter(tasks));
      root_of_task.resize(tasks.size(), index);
    }
  }
  run.add_to_counter("tasks", tasks.size());

  const auto counts = count_each(run, *counter, tasks.size(), strategy.limit,
                                 [&](std::size_t task) { return tasks[task].subproblem; });
  if (!counts) return std::nullopt;
  std::vector<mpz_class> totals(root_count);
  for (std::size_t task = 0; task < tasks.size(); ++task) {
    totals[root_of_task[task]] += tasks[task].weight * (*counts)[task];
  }
  return totals;
}

}  // namespace

Forecast forecast(const Instance& instance, std::size_t pairs) {
  if (std::string refusal = refusal_for(instance.graph); !refusal.empty()) {
    constexpr double infinity = std::numeric_limits<double>::infinity();
    return {infinity, infinity, infinity, std::move(refusal)};
  }
  const Strategy strategy(instance.graph, {});
  // Fitted to boards. Colour balance and propagation leave few of a bipartite frontier's states.
  const bool grows = strategy.rule == BranchRule::grow_path;
  double states = std::exp2(std::min(strategy.log2_states, 900.0)) *
                  (instance.structure.bipartite() ? 0.01 : 0.3);
  if (instance.open) states *= grows ? 2 : (pairs > 1 ? 1 : 8);
  states *= static_cast<double>(pairs);
  const double words = 1 + instance.graph.vertex_count() / 64.0;
  return {states * (grows ? 800e-9 : 250e-9 * words), states, states * 50 * words};
}

std::optional<mpz_class> count_tours(runtime::Run& run, const Instance& instance, NodeLimit limit) {
  const Strategy strategy(instance.graph, limit);
  CycleModel model = CycleModel::of_tours(instance, strategy.order);
  if (strategy.rule == BranchRule::grow_path && !model.has_fragment()) {
    const bool take_last = instance.open || strategy.is_small();
    model.split(take_last ? model.graph().vertex_count() - 1
                          : most_symmetric_vertex(run, model.graph()));
  }
  const auto cycles =
      count_roots(run, model, strategy, 1, [&](std::size_t) { return model.root(); });
  if (!cycles) return std::nullopt;
  return cycles->front() / model.cycles_per_tour();
}

std::optional<std::vector<mpz_class>> count_paths(runtime::Run& run, const Instance& instance,
                                                  const std::vector<Edge>& pairs, NodeLimit limit) {
  const Strategy strategy(instance.graph, limit);
  const CycleModel model = CycleModel::of_pairs(instance, strategy.order);
  return count_roots(run, model, strategy, pairs.size(),
                     [&](std::size_t pair) { return model.root(pairs[pair]); });
}

}  // namespace destrier::enumerate::search
