#include <algorithm>

#include "destrier/count.hpp"
#include "destrier/error.hpp"
#include "enumerate/census/small_answer.hpp"
#include "enumerate/count/dense/engine.hpp"
#include "enumerate/count/engine_choice.hpp"
#include "enumerate/count/sweep/counter.hpp"
#include "enumerate/count/tree/tours.hpp"
#include "enumerate/double_check.hpp"
#include "enumerate/long_job.hpp"
#include "enumerate/pair_classes.hpp"
#include "enumerate/requirements.hpp"

namespace destrier {

auto stored_fields(Is<PairsResult> auto& result) {
  return std::tie(result.count, result.pairs);
}

namespace {

/// The pairs that the table shows. A fixed end stands where the problem puts it.
std::optional<std::vector<Edge>> pairs_to_show(runtime::Run& run, const Graph& graph,
                                               const Problem& problem) {
  const graph::Structure structure(graph);
  const std::optional<Vertex> end = problem.from ? problem.from : problem.to;
  auto pairs = enumerate::pairs_where(
      run, graph, enumerate::bytes_per_counted_pair, [&](Vertex u, Vertex v) {
        return (!end || u == end || v == end) && structure.parity_permits_ends(u, v);
      });
  if (!pairs) return std::nullopt;
  for (auto& [from, to] : *pairs) {
    if (to == problem.from || from == problem.to) std::swap(from, to);
  }
  return pairs;
}

Problem as_paths(Problem problem) {
  if (problem.from && problem.to) throw InputError("a table of pairs takes at most one fixed end");
  problem.open = true;
  return problem;
}

/// Making one only plans.
class PairsJob {
 public:
  PairsJob(const Graph& graph, const Problem& problem, const Options& options)
      : run_(options), instance_(graph, as_paths(problem)) {
    using enum Engine;
    enumerate::require_engine(options, "count for every pair", {search, sweep, join, tree, dense});
    run_.heed_scratch();
    auto pairs = pairs_to_show(run_, graph, problem);
    if (!pairs) return;
    classes_ =
        enumerate::classify(run_, graph, enumerate::marks_of_table(problem), std::move(*pairs));
    if (!classes_ || instance_.obstacle()) return;
    find_possible_orbits();
    is_small_ = !orbits_.empty() && enumerate::census::is_counted_by_ends(graph, problem, options);
    if (!orbits_.empty() && !is_small_)
      engine_.emplace(run_, instance_.graph, options.engine, engines());
  }

  Estimate rough_estimate() { return enumerate::estimate_from(run_, choice()); }
  Estimate sampled_estimate(const Options& options) {
    run_.ignore("double_check", options.double_check);
    if (is_small_) engine_.emplace(run_, instance_.graph, options.engine, engines());
    return enumerate::estimate_from(run_, engine_ ? engine_->corrected_choice() : choice());
  }

  PairsResult count() {
    const auto counts = counts_of_orbits();
    if (!counts) return {{run_.outcome(method(), false)}};

    std::vector<mpz_class> by_orbit(classes_->orbits.count());
    for (std::size_t i = 0; i < counts->size(); ++i) by_orbit[orbit_numbers_[i]] = (*counts)[i];
    // A single vertex is the one path that joins no pair.
    mpz_class total = instance_.graph.vertex_count() == 1 ? 1 : 0;
    std::vector<PairCount> table;
    table.reserve(classes_->pairs.size());
    for (const auto& [from, to] : classes_->pairs) {
      const std::size_t orbit = classes_->orbits.orbit_of[table.size()];
      table.push_back({from, to, by_orbit[orbit], orbit});
      total += table.back().count;
    }
    return {{run_.outcome(method(), true), total}, std::move(table)};
  }

 private:
  /// Forbidden edges can leave a graph whose colours rule out more pairs than the table's own do.
  void find_possible_orbits() {
    std::vector<std::vector<Edge>> all(classes_->orbits.count());
    for (std::size_t i = 0; i < classes_->pairs.size(); ++i) {
      all[classes_->orbits.orbit_of[i]].push_back(classes_->pairs[i]);
    }
    for (std::size_t orbit = 0; orbit < all.size(); ++orbit) {
      const auto [u, v] = all[orbit].front();
      if (!instance_.structure.parity_permits_ends(u, v)) continue;
      orbit_numbers_.push_back(orbit);
      orbits_.push_back(std::move(all[orbit]));
    }
  }

  [[nodiscard]] std::vector<Edge> first_pairs() const {
    std::vector<Edge> firsts;
    for (const std::vector<Edge>& orbit : orbits_) firsts.push_back(orbit.front());
    return firsts;
  }

  std::optional<std::vector<mpz_class>> counts_of_orbits() {
    if (is_small_) return enumerate::census::paths_between(instance_.graph, first_pairs());
    if (engine_) return engine_->count();
    return classes_ ? std::optional(std::vector<mpz_class>{}) : std::nullopt;
  }

  [[nodiscard]] std::string_view method() const {
    if (is_small_) return enumerate::census::method;
    return classes_ && orbits_.empty() ? enumerate::by_inspection : name_of(choice().engine);
  }

  [[nodiscard]] enumerate::EngineChoice choice() const {
    return engine_ ? engine_->choice() : enumerate::EngineChoice{};
  }

  enumerate::Engines engines() {
    const auto search = [this](enumerate::search::NodeLimit limit) {
      return enumerate::search::count_paths(run_, instance_, first_pairs(), limit);
    };
    return {[this] { return enumerate::search::forecast(instance_, orbits_.size()); }, search,
            enumerate::sweep_counter<enumerate::sweep::PairSweep>(run_, instance_, orbits_),
            enumerate::tree::pair_counter(run_, instance_, orbits_),
            enumerate::dense::pair_counter(run_, instance_, orbits_)};
  }

  runtime::Run run_;
  enumerate::Instance instance_;
  /// Empty if the run was stopped before they were known.
  std::optional<enumerate::PairClasses> classes_;
  /// The orbits that may have paths, and their numbers among all.
  std::vector<std::vector<Edge>> orbits_;
  std::vector<std::size_t> orbit_numbers_;
  bool is_small_ = false;
  /// Empty if there are none, or the graph is small.
  std::optional<enumerate::ChosenEngine> engine_;
};

std::map<Edge, mpz_class> table_of(const PairsResult& result, const graph::Permutation& numbers) {
  std::map<Edge, mpz_class> table;
  for (const PairCount& pair : result.pairs) {
    table[graph::ordered({numbers[pair.from], numbers[pair.to]})] = pair.count;
  }
  return table;
}

PairsResult checked_pairs(const Graph& graph, const Problem& problem, const Options& options) {
  const PairsResult result = PairsJob(graph, problem, options).count();
  const auto repeat = [&](const enumerate::Renumbered& job, const Options& again) -> Outcome {
    PairsResult second = PairsJob(job.graph, job.problem, again).count();
    enumerate::require_agreement(
        second,
        table_of(result, job.numbers) == table_of(second, graph::identity(graph.vertex_count())));
    return second;
  };
  const auto estimate = [](const Graph& renumbered, const Problem& same, const Options& again) {
    return PairsJob(renumbered, same, again).rough_estimate();
  };
  return enumerate::double_checked(result, graph, problem, options,
                                   {enumerate::counting_rivals(), repeat, estimate});
}

}  // namespace

PairsResult count_pairs(const Graph& graph, const Options& options) {
  return count_pairs(graph, {}, options);
}

PairsResult count_pairs(const Graph& graph, const Problem& problem, const Options& options) {
  return enumerate::as_long_job<PairsResult>(
      options, graph, enumerate::Work::divisible, std::forward_as_tuple("pairs", as_paths(problem)),
      [&](const Options& used) { return checked_pairs(graph, problem, used); });
}

Estimate estimate_pairs(const Graph& graph, const Problem& problem, const Options& options) {
  return PairsJob(graph, problem, options).sampled_estimate(options);
}

}  // namespace destrier
