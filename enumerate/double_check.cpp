#include "enumerate/double_check.hpp"

#include <algorithm>
#include <stdexcept>

#include "destrier/error.hpp"
#include "graph/random.hpp"

namespace destrier::enumerate {
namespace {

using Seconds = std::chrono::duration<double>;

Renumbered renumbered(const Graph& graph, Problem problem, std::uint64_t seed) {
  graph::Permutation numbers = graph::identity(graph.vertex_count());
  graph::Random(seed).shuffle(numbers);
  std::vector<Edge> edges = graph.edges();
  for (std::vector<Edge>* list : {&edges, &problem.required, &problem.forbidden}) {
    for (Edge& edge : *list) edge = {numbers[edge.first], numbers[edge.second]};
  }
  for (std::optional<Vertex>* end : {&problem.from, &problem.to}) {
    if (*end) *end = numbers[**end];
  }
  return {Graph::from_edges(graph.vertex_count(), edges), std::move(problem), std::move(numbers)};
}

/// Another engine shares less with the first run, and is worth some more time. But a long job must
/// not lose many times its length to each rival that fails, as one without an estimate often does.
Seconds patience_after(const Outcome& first, const Repeat& repeat) {
  const double seconds = first.stats.seconds;
  return Seconds(std::clamp(8 * seconds, 1.0, 10 + (repeat.estimate ? 2 : 0.25) * seconds));
}

}  // namespace

void require_agreement(const Outcome& second, bool agrees) {
  if (second.status != Status::done || agrees) return;
  throw DoubleCheckError("the double check by " + second.method +
                         " gave another answer, so this machine or Destrier has a fault");
}

Outcome second_opinion(const Outcome& first, const Graph& graph, const Problem& problem,
                       const Options& options, const Repeat& repeat) {
  const auto start = std::chrono::steady_clock::now();
  const auto spent = [&] {
    return Seconds(first.stats.seconds) + Seconds(std::chrono::steady_clock::now() - start);
  };
  const Renumbered job = renumbered(graph, problem, options.seed);
  const auto options_for = [&](Engine engine, Seconds limit) {
    Options again = options;
    again.engine = engine;
    again.double_check = false;
    ++again.seed;
    again.time_limit =
        std::clamp(options.time_limit.value_or(Seconds::max()) - spent(), Seconds(0), limit);
    return again;
  };

  const Seconds patience = patience_after(first, repeat);
  std::optional<Outcome> second;
  for (const Engine rival : repeat.rivals) {
    if (first.method.find(name_of(rival)) != std::string::npos) continue;
    const Options again = options_for(rival, patience);
    if (repeat.estimate &&
        repeat.estimate(job.graph, job.problem, again).seconds > patience.count())
      continue;
    second = repeat.run(job, again);
    if (second->status == Status::done) break;
  }
  if (!second || second->status != Status::done) {
    second = repeat.run(job, options_for(options.engine, Seconds::max()));
  }

  Outcome both = first;
  both.stats.seconds = spent().count();
  if (second->status == Status::done) {
    both.confirmed_by = second->method;
  } else {
    both.status = Status::stopped;
    both.stop_reason = second->stop_reason;
    both.message = "in the double check, " + second->message;
  }
  return both;
}

}  // namespace destrier::enumerate
