#include "enumerate/tree/planner.hpp"

#include <algorithm>
#include <limits>

namespace destrier::enumerate::tree {
namespace {

using graph::Boundaries;

/// Both kinds of greed come first, and then annealing.
constexpr unsigned greedy_steps = 2;

}  // namespace

Plan::Plan(const Boundaries& boundaries, const graph::RatedTree& rated,
           const kernels::tree::Rules& rules)
    : layout(boundaries, rated), entries(tree().root() + 1, 2), work(entries.size()) {
  const double lengths = 1 + std::min(rules.slack.value_or(rules.most_length), rules.most_length);
  std::vector<double> leaves(entries.size(), 1);
  std::vector<double> bytes(entries.size());
  double waiting = 0;
  for (Node fork = tree().leaf_count(); fork <= tree().root(); ++fork) {
    const auto [one, other] = tree().children(fork);
    leaves[fork] = leaves[one] + leaves[other];
    // A count grows by up to a bit for each link, and a length by up to one.
    const auto limbs = [&](Node node) { return rules.counts ? 1 + leaves[node] / 200 : 0; };
    const auto spread = [&](Node node) { return std::min(lengths, 1 + leaves[node] / 4); };
    entries[fork] = rated.boundary(fork).entries * spread(fork);
    work[fork] =
        rated.cost(fork).work * spread(one) * spread(other) * (1 + limbs(one) * limbs(other) / 16);
    total_work += work[fork];
    width = std::max(width, static_cast<unsigned>(rated.boundary(fork).members.size()));
    bytes[fork] = entries[fork] * (24 + 8 * limbs(fork)) + 64;
    all_bytes += bytes[fork];
    // The index of a join is as large as its blocks.
    peak_bytes = std::max(peak_bytes, waiting + bytes[fork] + (bytes[one] + bytes[other]) / 2);
    waiting += bytes[fork] - bytes[one] - bytes[other];
  }
}

Planner::Planner(const Question& question, std::uint64_t seed)
    : question_(question),
      boundaries_(question.vertex_count, question.links, question.rules.states),
      random_(seed),
      rating_(std::numeric_limits<double>::infinity()) {}

void Planner::consider(graph::JoinTree tree) {
  graph::RatedTree rated(boundaries_, std::move(tree));
  const auto rank = [](const graph::RatedTree& some) {
    return std::pair(some.widest_bag() > Boundaries::widest_bag, some.work());
  };
  if (best_ && rank(rated) >= rank(*best_)) return;
  rating_ = rated.work();
  best_ = std::move(rated);
}

void Planner::take_step(const kernels::tree::Spend& spend) {
  const graph::SpendOnTree count = [&](std::size_t work) {
    work_done_ += static_cast<double>(work);
    spend(work);
  };
  const unsigned step = steps_++;
  count(8 * question_.links.size());
  if (step < greedy_steps) {
    const auto greed = step == 0 ? graph::Greed::least_fill : graph::Greed::least_degree;
    auto tree =
        tree_by_elimination(boundaries_, greed, Boundaries::widest_rated, random_.next(), count);
    if (tree) consider(std::move(*tree));
  } else {
    constexpr double heat = 0.3;
    const std::size_t rounds = std::size_t{8} << (step - greedy_steps);
    consider(graph::RatedTree(*best_).annealed(rounds, heat, random_, count));
  }
}

bool Planner::has_plan() const {
  return best_ && best_->widest_bag() <= Boundaries::widest_bag;
}

bool Planner::is_hopeless() const {
  constexpr unsigned steps_to_fit = 8;
  return (!best_ && steps_ >= greedy_steps) || (!has_plan() && steps_ >= steps_to_fit);
}

std::unique_ptr<Plan> Planner::plan() const {
  return std::make_unique<Plan>(boundaries_, *best_, question_.rules);
}

std::unique_ptr<Plan> Planner::plan_for(graph::JoinTree tree) const {
  return std::make_unique<Plan>(boundaries_, graph::RatedTree(boundaries_, std::move(tree)),
                                question_.rules);
}

}  // namespace destrier::enumerate::tree
