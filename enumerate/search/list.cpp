#include <utility>

#include "enumerate/search/cycle_model.hpp"
#include "enumerate/search/drive.hpp"
#include "enumerate/search/engine.hpp"
#include "graph/vertex_order.hpp"
#include "kernels/search/tour_lister.hpp"
#include "runtime/phase.hpp"

namespace destrier::enumerate::search {
namespace {

using kernels::BranchRule;
using kernels::ListSearch;

/// Starts searches for tours on one model, which share what they learn of dead ends.
class Hunter {
 public:
  Hunter(runtime::Run& run, const CycleModel& model, const graph::VertexOrder& order,
         std::size_t table_bytes)
      : run_(run),
        lister_(kernels::TourLister::make(model.graph(), run.memory_limit(table_bytes))),
        probe_nodes_(4 * std::uint64_t{model.graph().vertex_count()}),
        last_rule_(order.log2_states < narrow_log2_states ? BranchRule::frontier
                                                          : BranchRule::most_constrained) {}

  /// A complete search of `root`, which has often found its first tour already.
  ///
  /// One early bad choice can bury a search for ages in a graph that is full of tours, so short
  /// probes with different tie-breaks come first. Each is a complete search too: the first to get
  /// anywhere is simply kept. After the last, a narrow graph is searched along its frontier, where
  /// the table makes the time linear in the graph's length.
  std::unique_ptr<ListSearch> start(const kernels::Subproblem& root, runtime::Piece& piece) {
    for (std::uint64_t probe = 0; probe < probes; ++probe) {
      auto search = lister_->search(root, BranchRule::most_constrained, salt(probe));
      do {
        const std::uint64_t before = search->work().nodes;
        if (!search->advance() || !search->found().empty()) return search;
        if (!piece.proceed(search->work().nodes - before, 0)) return search;
      } while (search->work().nodes < probe_nodes_);
      record(run_, search->work());
    }
    return lister_->search(root, last_rule_, salt(probes));
  }

 private:
  static constexpr std::uint64_t probes = 32;
  static constexpr double narrow_log2_states = 32;

  [[nodiscard]] std::uint64_t salt(std::uint64_t probe) const {
    return ((run_.seed() * (probes + 1) + probe + 1) * 0x9e37'79b9'7f4a'7c15) | 1U;
  }

  runtime::Run& run_;
  std::unique_ptr<kernels::TourLister> lister_;
  std::uint64_t probe_nodes_;
  BranchRule last_rule_;
};

/// Enough for the dead ends that recur, and so little that a listing of any length stays small.
constexpr std::size_t listing_table_bytes = std::size_t{16} << 20U;
constexpr std::size_t deciding_table_bytes = std::size_t{1} << 30U;

std::size_t table_bytes_to_decide(const Graph& graph) {
  constexpr Vertex tiny = 24;
  return graph.vertex_count() <= tiny ? listing_table_bytes : deciding_table_bytes;
}

}  // namespace

bool list_tours(runtime::Run& run, const Instance& instance, Wanted wanted,
                const std::function<bool(const Tour&)>& visit) {
  const graph::VertexOrder order = graph::narrow_order(instance.graph);
  const CycleModel model = CycleModel::of_tours(instance, order.vertices);
  const auto root = model.root();
  if (!root) return true;
  Hunter hunter(
      run, model, order,
      wanted == Wanted::all ? listing_table_bytes : table_bytes_to_decide(instance.graph));
  const auto start = instance.ends.empty() ? std::nullopt : std::optional(instance.ends[0]);

  bool wants_more = true;
  const auto deliver = [&](ListSearch& search, runtime::Piece& piece, bool /*finished*/) {
    if (search.found().empty()) return;
    std::vector<Tour> tours;
    for (const auto& edges : search.found()) tours.push_back(model.tour(edges, start));
    search.found().clear();
    const auto lock = run.callback_lock();
    for (const Tour& tour : tours) {
      // Cleared first, so that a visitor that has thrown is not called again.
      if (std::exchange(wants_more, false)) wants_more = visit(tour) && wanted == Wanted::all;
    }
    if (!wants_more) piece.settle_phase();
  };
  return runtime::run_tasks(run, 1, [&](std::size_t /*task*/, runtime::Piece& piece) {
    drive(run, piece, *hunter.start(*root, piece), deliver);
  });
}

std::optional<std::vector<std::size_t>> pairs_without_path(
    runtime::Run& run, const Instance& instance, const std::vector<Edge>& pairs, Wanted wanted,
    const std::function<void(Edge, const Tour&)>& on_path) {
  const graph::VertexOrder order = graph::narrow_order(instance.graph);
  const CycleModel model = CycleModel::of_pairs(instance, order.vertices);
  Hunter hunter(run, model, order, table_bytes_to_decide(instance.graph));

  using Paths = std::size_t;
  const runtime::Phase<Paths> phase{
      .task_count = pairs.size(),
      .run =
          [&](std::size_t task, runtime::Piece& piece, const auto& contribute) {
            const Edge ends = pairs[task];
            const auto root = model.root(ends);
            if (!root) return;
            drive(run, piece, *hunter.start(*root, piece),
                  [&, ends, contribute](ListSearch& search, runtime::Piece& own, bool) {
                    if (search.found().empty()) return;
                    on_path(ends, model.tour(search.found().front(), ends.first));
                    contribute(1);
                    own.settle_task();
                  });
          },
      .combine = [](Paths& total, Paths part) { total += part; },
      .is_decisive = [&](Paths found) { return wanted == Wanted::first && found == 0; }};
  const auto results = runtime::execute(run, phase);
  if (results.decisive_task) return std::vector{*results.decisive_task};
  if (!results.complete) return std::nullopt;
  std::vector<std::size_t> failing;
  for (std::size_t task = 0; task < pairs.size(); ++task) {
    if (results.by_task[task] == 0) failing.push_back(task);
  }
  return failing;
}

}  // namespace destrier::enumerate::search
