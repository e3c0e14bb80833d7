#include <thread>

#include <benchmark/benchmark.h>

#include "bench/baseline.hpp"
#include "bench/peer.hpp"
#include "bench/workloads.hpp"

namespace destrier::bench {
namespace {

void report_rates(benchmark::State& state, double nodes, double tours) {
  using benchmark::Counter;
  state.counters["nodes"] = Counter(nodes, Counter::kIsIterationInvariantRate);
  if (tours > 0) state.counters["tours"] = Counter(tours, Counter::kIsIterationInvariantRate);
}

template <class Body>
void add_benchmark(const std::string& name, Body body) {
  benchmark::RegisterBenchmark(name.c_str(), body)
      ->UseRealTime()
      ->MeasureProcessCPUTime()
      ->Unit(benchmark::kMillisecond);
}

void add_workload(const std::string& name, const Workload& workload, unsigned threads) {
  add_benchmark(name, [=](benchmark::State& state) {
    Measurement measurement;
    for ([[maybe_unused]] auto iteration : state) measurement = workload.run(threads);
    auto& work = measurement.outcome.stats.work;
    report_rates(state, static_cast<double>(work["nodes"] + work["states"]), measurement.tours);
  });
}

void add_baseline(const std::string& name) {
  add_benchmark("baseline/pairs/" + name, [=](benchmark::State& state) {
    const Graph graph = Graph::named(name);
    BaselineResult result;
    for ([[maybe_unused]] auto iteration : state) result = baseline_pairs(graph);
    if (count_pairs(graph).count != result.paths) state.SkipWithError("the counts differ");
    report_rates(state, static_cast<double>(result.nodes), static_cast<double>(result.paths));
  });
}

/// Both sides count the same board. The peer gets it turned so that its rows are the short side,
/// which is the order that a sweep without a planner needs.
void add_race(const std::string& peer_command, const std::string& name,
              const std::string& turned_name, bool pairs) {
  const std::string race = "race/" + std::string(pairs ? "pairs/" : "cycles/") + name;
  add_benchmark(race + "/destrier", [=](benchmark::State& state) {
    for ([[maybe_unused]] auto iteration : state) {
      const Graph graph = Graph::named(name);
      benchmark::DoNotOptimize(pairs ? count_pairs(graph).count : count_tours(graph).count);
    }
  });
  if (peer_command.empty()) return;
  add_benchmark(race + (pairs ? "/peer-one-pair" : "/peer"), [=](benchmark::State& state) {
    const Graph graph = Graph::named(turned_name);
    const Problem problem = pairs ? Problem{.from = 0, .to = graph.vertex_count() - 1} : Problem{};
    std::string output;
    for ([[maybe_unused]] auto iteration : state) output = run_peer(peer_command, graph, problem);
    if (output.find(count_tours(graph, problem).count.value().get_str()) == std::string::npos) {
      state.SkipWithError("the peer did not print the count");
    }
  });
}

void add_all(const std::string& peer_command) {
  add_race(peer_command, "knight:6x12", "knight:12x6", false);
  add_race(peer_command, "knight:7x8", "knight:8x7", false);
  add_race(peer_command, "grid:14x14", "grid:14x14", false);
  add_race(peer_command, "knight:7x7", "knight:7x7", true);
  for (const Workload& workload : tracked_workloads()) {
    add_workload("tracked/" + workload.name, workload, 1);
  }
  add_baseline("knight:6x6");
  for (const Workload& workload : scaling_workloads()) {
    for (unsigned threads = 1; threads <= std::thread::hardware_concurrency(); threads *= 2) {
      add_workload("scaling/" + workload.name + "/threads:" + std::to_string(threads), workload,
                   threads);
    }
  }
}

}  // namespace
}  // namespace destrier::bench

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  std::string peer_command;
  if (constexpr std::string_view flag = "--peer=";
      argc == 2 && std::string_view(argv[1]).starts_with(flag)) {
    peer_command = argv[--argc] + flag.size();
  }
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
  destrier::bench::add_all(peer_command);
  benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();
}
