// A vertex under a piece is apart, and no edge has two such ends. The first links are loops, one
// for each vertex, at which its weight is added.

#include "enumerate/place/tree.hpp"

#include <algorithm>
#include <numeric>

namespace destrier::enumerate::place {

PlacementTree::PlacementTree(runtime::Run& run, const Weighted& problem)
    : run_(run), problem_(problem) {
  const unsigned all = std::reduce(problem.weights.begin(), problem.weights.end());
  solver_.emplace(run, question({.counts = false, .most_length = all, .slack = 0}),
                  tree::Settings{.tables = tree::Tables::kept});
}

tree::Question PlacementTree::question(kernels::tree::Rules rules) const {
  using kernels::tree::Role;
  rules.states = {false, true, graph::StateModel::Pairings::none};
  std::vector<graph::Link> links;
  for (Vertex v = 0; v < problem_.graph.vertex_count(); ++v) links.push_back({v, v});
  for (const auto& [u, v] : problem_.graph.edges()) links.push_back({u, v});
  return {problem_.graph.vertex_count(), std::move(links), rules,
          [weights = problem_.weights](tree::Node leaf, const graph::Link& link,
                                       std::vector<kernels::tree::Choice>& choices) {
            choices.emplace_back();
            if (link.first != link.second) {
              choices.push_back({Role::apart, Role::bare});
              choices.push_back({Role::bare, Role::apart});
            } else if (weights[leaf] > 0) {
              choices.push_back({Role::apart, Role::apart, true, weights[leaf]});
            }
          }};
}

std::optional<Placement> PlacementTree::heaviest() {
  const auto sums = solver_->finish_whole();
  if (!sums) return std::nullopt;
  Placement placement = solver_->witness(sums->rbegin()->first);
  std::ranges::sort(placement);
  return placement;
}

bool PlacementTree::turn_to_count() {
  if (std::exchange(is_counting_, true)) return false;
  const auto sums = solver_->finish_whole();
  if (!sums) throw runtime::Stopped();
  const std::uint64_t most = sums->rbegin()->first;
  const std::uint64_t total = std::min<std::uint64_t>(problem_.total, most);
  solver_.emplace(run_,
                  question({.most_length = static_cast<std::uint32_t>(total),
                            .slack = static_cast<std::uint32_t>(most - total)}),
                  tree::Settings{});
  return true;
}

std::optional<mpz_class> PlacementTree::count() {
  turn_to_count();
  auto sums = solver_->finish();
  return sums ? std::optional((*sums)[problem_.total]) : std::nullopt;
}

}  // namespace destrier::enumerate::place
