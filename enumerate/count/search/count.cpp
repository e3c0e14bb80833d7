#include <algorithm>
#include <cmath>
#include <limits>

#include "enumerate/count/search/cycle_model.hpp"
#include "enumerate/count/search/engine.hpp"
#include "enumerate/count/search/symmetry_plan.hpp"
#include "enumerate/count/search/table_keeper.hpp"
#include "enumerate/drive.hpp"
#include "enumerate/stored.hpp"
#include "enumerate/symmetries.hpp"
#include "graph/orders/vertex_order.hpp"
#include "runtime/notes.hpp"
#include "runtime/tallied_tasks.hpp"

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

  /// A long run follows the plan that it began with.
  Strategy(runtime::Run& run, const Graph& graph, NodeLimit node_limit)
      : Strategy(graph, node_limit) {
    if (limit) return;
    auto plan = std::tie(order, rule, log2_states);
    if (auto kept = runtime::recall<std::tuple<std::vector<Vertex>, BranchRule, double>>(
            run, "search plan"))
      plan = std::move(*kept);
    runtime::note(run, "search plan", plan);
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

/// A subproblem, and the root whose count it adds to.
struct CountTask {
  WeightedSubproblem work;
  std::size_t root = 0;

  friend auto stored_fields(const CountTask& task) {
    return std::tie(task.work.subproblem.partner, task.work.weight, task.root);
  }
};

class Counting {
 public:
  Counting(runtime::Run& run, const CycleModel& model, const Strategy& strategy)
      : run_(run),
        graph_(model.graph()),
        strategy_(strategy),
        counter_(make_counter(run, graph_, strategy)) {}

  /// The number of cycles from each root, where `root_of` gives a root unless it has none.
  template <class RootOf>
  std::optional<std::vector<mpz_class>> count_roots(std::size_t root_count, RootOf root_of) {
    // Among very many roots hardly any is symmetric, and a list of them all would be large.
    constexpr std::size_t most_roots_to_reduce = 1000;
    if (root_count > most_roots_to_reduce) {
      return count_tasks(root_count, root_count, {}, [&](std::size_t index) {
        auto root = root_of(index);
        return root ? std::optional(CountTask{{std::move(*root), 1}, index}) : std::nullopt;
      });
    }
    std::vector<CountTask> tasks;
    const double effort = strategy_.planning_effort() / static_cast<double>(root_count);
    for (std::size_t index = 0; index < root_count; ++index) {
      const auto root = root_of(index);
      if (!root) continue;
      auto reduced = reduce_by_symmetry(run_, graph_, *counter_, *root, effort, is_kept());
      if (is_kept() && !strategy_.is_small()) {
        constexpr std::size_t enough_to_share = 4096;
        reduced = subdivided(run_, *counter_, std::move(reduced), enough_to_share / root_count);
      }
      for (WeightedSubproblem& work : reduced) tasks.push_back({std::move(work), index});
    }
    // The reduction may have been cut short, and the tasks are then not the plan's.
    if (run_.is_stopped()) return std::nullopt;
    run_.add_to_counter("tasks", tasks.size());
    return count_tasks(root_count, tasks.size(), is_kept() ? runtime::fingerprint(tasks) : "",
                       [&](std::size_t index) { return std::optional(tasks[index]); });
  }

 private:
  /// A trial is too short to keep or share.
  [[nodiscard]] bool is_kept() const { return run_.is_long() && !strategy_.limit; }

  std::optional<std::vector<mpz_class>> count_tasks(
      std::size_t root_count, std::size_t task_count, const std::string& fingerprint,
      const std::function<std::optional<CountTask>(std::size_t)>& task_at) {
    runtime::Tally tally =
        is_kept() ? runtime::Tally(run_, "search", graph_) : runtime::Tally(run_);
    tally.lay_out(task_count, fingerprint);
    const auto run_task = [&](std::size_t index, runtime::Subtask& subtask,
                              const auto& contribute) {
      if (const auto task = task_at(index)) count_task(*task, subtask, contribute);
    };
    const auto count_share = [&](runtime::Share share) {
      if (is_kept() && !keeper_) {
        keeper_.emplace(runtime::Snapshot(run_, tally.name(), run_.sequence()->rank()),
                        counter_->shared_table());
      }
      if (!runtime::run_tallied(run_, tally, share.of(task_count), run_task) && keeper_)
        keeper_->save_if_due();
      return true;
    };
    tally.for_each_share(count_share, strategy_.is_small() ? 1 : task_count);
    auto sums = tally.total();
    if (!sums || (strategy_.limit && nodes_ > *strategy_.limit)) return std::nullopt;
    return runtime::in_order(std::move(*sums), root_count);
  }

  void count_task(const CountTask& task, runtime::Subtask& subtask,
                  const runtime::Contribute& contribute) {
    drive(run_, subtask, *counter_->search(task.work.subproblem),
          [this, contribute, root = task.root, weight = task.work.weight](
              kernels::CountSearch& search, runtime::Subtask& own, bool finished) {
            search.vary_order(own.thread_index() * std::uint64_t{0xff51'afd7'ed55'8ccd});
            if (finished) contribute(root, weight * search.count());
            if (keeper_) keeper_->save_if_due();
            if (!finished) heed_memory(search);
            // A search's last slice may be short.
            const std::uint64_t slice = counter_->nodes_per_slice();
            if (strategy_.limit &&
                (nodes_ += finished ? search.work().nodes % slice : slice) > *strategy_.limit)
              own.settle_phase();
          });
  }

  /// A trial only gives up, since another engine may fit.
  void heed_memory(const kernels::CountSearch& search) {
    std::string lack = lack_of_room_for_stacks(run_, search.stack_bytes());
    if (lack.empty()) return;
    if (strategy_.limit) nodes_ += *strategy_.limit;
    if (!strategy_.limit) run_.refuse(std::move(lack));
  }

  runtime::Run& run_;
  const Graph& graph_;
  const Strategy& strategy_;
  std::unique_ptr<TourCounter> counter_;
  std::optional<TableKeeper> keeper_;
  std::atomic<std::uint64_t> nodes_ = 0;
};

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
  if (!accepts(run, instance.graph)) return std::nullopt;
  const Strategy strategy(run, instance.graph, limit);
  CycleModel model = CycleModel::of_tours(instance, strategy.order);
  if (strategy.rule == BranchRule::grow_path && !model.has_fragment()) {
    const bool take_last = instance.open || strategy.is_small();
    model.split(take_last ? model.graph().vertex_count() - 1
                          : most_symmetric_vertex(run, model.graph()));
  }
  const auto cycles =
      Counting(run, model, strategy).count_roots(1, [&](std::size_t) { return model.root(); });
  if (!cycles) return std::nullopt;
  return cycles->front() / model.cycles_per_tour();
}

std::optional<std::vector<mpz_class>> count_paths(runtime::Run& run, const Instance& instance,
                                                  const std::vector<Edge>& pairs, NodeLimit limit) {
  if (!accepts(run, instance.graph)) return std::nullopt;
  const Strategy strategy(run, instance.graph, limit);
  const CycleModel model = CycleModel::of_pairs(instance, strategy.order);
  return Counting(run, model, strategy).count_roots(pairs.size(), [&](std::size_t pair) {
    return model.root(pairs[pair]);
  });
}

}  // namespace destrier::enumerate::search
