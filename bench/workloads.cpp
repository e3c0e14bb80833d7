#include "bench/workloads.hpp"

namespace destrier::bench {
namespace {

/// `solve` takes the graph and the options.
template <class Solve>
Workload workload(const std::string& kind, const std::string& name, Solve solve) {
  return {"search/" + kind + "/" + name, [name, solve](unsigned threads) -> Measurement {
            // A fixed limit keeps the work counters the same on every machine.
            constexpr std::size_t memory_limit = std::size_t{4} << 30U;
            return solve(Graph::named(name), Options{.threads = threads,
                                                     .memory_limit = memory_limit,
                                                     .engine = Engine::search});
          }};
}

Measurement of_count(const CountResult& result) {
  return {result, result.count.value().get_str(), result.count.value().get_d()};
}

Measurement cycles(const Graph& graph, const Options& options) {
  return of_count(count_tours(graph, {}, options));
}

Measurement paths(const Graph& graph, const Options& options) {
  return of_count(count_tours(graph, {.open = true}, options));
}

Measurement pairs(const Graph& graph, const Options& options) {
  return of_count(count_pairs(graph, options));
}

Measurement list(const Graph& graph, const Options& options) {
  const ListResult result = for_each_tour(
      graph, {}, [](const Tour&) { return true; }, options);
  return {result, std::to_string(result.visited), static_cast<double>(result.visited)};
}

Measurement tour(const Graph& graph, const Options& options) {
  const TourResult result = find_tour(graph, {}, options);
  return {result, result.tour ? "yes" : "no"};
}

Measurement lace(const Graph& graph, const Options& options) {
  const LaceResult result = decide_lacing(graph, {.all_failures = true}, options);
  return {result, std::to_string(result.failing_pairs.size())};
}

Measurement trivial(const Graph& graph, const Options& options) {
  const TrivialResult result = longest_trivial_tour(graph, {}, options);
  return {result, std::to_string(result.tour.size())};
}

}  // namespace

std::vector<Workload> tracked_workloads() {
  return {
      workload("pairs", "knight:6x6", pairs),     workload("cycles", "knight:6x7", cycles),
      workload("cycles", "grid:10x10", cycles),   workload("cycles", "knight:3x100", cycles),
      workload("cycles", "queen:3x6", cycles),    workload("cycles", "complete:40", cycles),
      workload("paths", "knight:5x7", paths),     workload("paths", "queen:4x4", paths),
      workload("list", "king:4x5", list),         workload("tour", "petersen:101,2", tour),
      workload("lace", "knight:10x10", lace),     workload("lace", "knight:4x8", lace),
      workload("trivial", "knight:8x8", trivial), workload("trivial", "queen:9x9", trivial),
      workload("trivial", "grid:9x9", trivial),
  };
}

std::vector<Workload> scaling_workloads() {
  return {
      workload("pairs", "knight:6x6", pairs),
      workload("pairs", "knight:6x8", pairs),
      workload("cycles", "queen:3x7", cycles),
      workload("trivial", "knight:9x10", trivial),
  };
}

}  // namespace destrier::bench
