#include "destrier/lace.hpp"

#include <algorithm>

#include "enumerate/search/engine.hpp"
#include "solve/common.hpp"
#include "solve/engine_choice.hpp"
#include "solve/pair_classes.hpp"

namespace destrier {
namespace {

class LaceSolver {
 public:
  LaceSolver(const Graph& graph, const LaceProblem& problem, const Options& options)
      : run_(options),
        graph_(graph),
        instance_(graph, {.open = true}),
        all_failures_(problem.all_failures),
        property_(problem.property.value_or(
            instance_.structure.bipartite() ? Property::laceable : Property::hamilton_connected)) {}

  LaceResult solve() {
    using Kind = Obstacle::Kind;
    const graph::Structure& structure = instance_.structure;
    if (property_ == Property::laceable && !structure.bipartite()) {
      return fails_by_inspection({}, Obstacle{Kind::not_bipartite});
    }
    if (auto obstacle = instance_.obstacle()) return all_pairs_fail(*obstacle);
    if (graph_.vertex_count() == 1)
      return {run_.outcome(solve::by_inspection, true), property_, true};
    if (property_ == Property::laceable && !structure.parity_permits_cycle()) {
      return all_pairs_fail({Kind::colour_imbalance});
    }
    if (const auto pair = first_pair_against_parity(); pair && !all_failures_) {
      return fails_by_inspection({*pair}, Obstacle{Kind::colour_imbalance});
    }
    return search_pairs();
  }

 private:
  /// Whether the property asks for a path between the two. Between components, some colouring
  /// makes any two vertices opposite.
  [[nodiscard]] bool needs_path(Vertex u, Vertex v) const {
    const graph::Structure& structure = instance_.structure;
    return property_ == Property::hamilton_connected ||
           structure.colour(u) != structure.colour(v) ||
           structure.component(u) != structure.component(v);
  }

  [[nodiscard]] std::vector<Edge> needed_pairs() const {
    return solve::pairs_where(graph_, [&](Vertex u, Vertex v) { return needs_path(u, v); });
  }

  /// If parity rules out any needed pair, it rules out one that holds vertex 0 or 1.
  [[nodiscard]] std::optional<Edge> first_pair_against_parity() const {
    for (Vertex u = 0; u < std::min(graph_.vertex_count(), 2U); ++u) {
      for (Vertex v = u + 1; v < graph_.vertex_count(); ++v) {
        if (needs_path(u, v) && !instance_.structure.parity_permits_ends(u, v)) return Edge{u, v};
      }
    }
    return std::nullopt;
  }

  LaceResult fails_by_inspection(std::vector<Edge> pairs, Obstacle obstacle) {
    return {run_.outcome(solve::by_inspection, true), property_, false, std::move(pairs),
            std::move(obstacle)};
  }

  LaceResult stopped() { return {run_.outcome(enumerate::search::method, false), property_}; }

  LaceResult all_pairs_fail(const Obstacle& obstacle) {
    if (all_failures_) {
      if (!solve::accepts_pairs(run_, graph_)) return stopped();
      return fails_by_inspection(needed_pairs(), obstacle);
    }
    for (Vertex v = 1; v < graph_.vertex_count(); ++v) {
      if (needs_path(0, v)) return fails_by_inspection({{0, v}}, obstacle);
    }
    return fails_by_inspection({}, obstacle);
  }

  LaceResult search_pairs() {
    using enumerate::search::Wanted;
    if (!enumerate::search::accepts(run_, graph_)) return stopped();
    const graph::Structure& structure = instance_.structure;
    std::vector<Edge> open_pairs;
    std::vector<Edge> failing;
    for (const Edge& pair : needed_pairs()) {
      (structure.parity_permits_ends(pair.first, pair.second) ? open_pairs : failing)
          .push_back(pair);
    }
    const auto classes = solve::classify(run_, graph_, {}, std::move(open_pairs));
    if (!classes) return stopped();

    const auto check = [&](Edge ends, const Tour& path) {
      solve::require_valid(
          verify::check_hamiltonian(graph_, {.from = ends.first, .to = ends.second}, path));
    };
    const auto failing_orbits =
        enumerate::search::pairs_without_path(run_, instance_, classes->representatives(),
                                              all_failures_ ? Wanted::all : Wanted::first, check);
    if (!failing_orbits) return stopped();
    for (std::size_t i = 0; i < classes->pairs.size() && (all_failures_ || failing.empty()); ++i) {
      if (std::ranges::binary_search(*failing_orbits, classes->orbits.orbit_of[i])) {
        failing.push_back(classes->pairs[i]);
      }
    }
    std::ranges::sort(failing);
    const bool holds = failing.empty();
    return {run_.outcome(enumerate::search::method, true), property_, holds, std::move(failing)};
  }

  runtime::Run run_;
  const Graph& graph_;
  enumerate::Instance instance_;
  bool all_failures_;
  Property property_;
};

}  // namespace

LaceResult decide_lacing(const Graph& graph, const LaceProblem& problem, const Options& options) {
  solve::require_search(options);
  return LaceSolver(graph, problem, options).solve();
}

}  // namespace destrier
