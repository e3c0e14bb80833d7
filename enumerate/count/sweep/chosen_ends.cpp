#include "enumerate/count/sweep/chosen_ends.hpp"

#include <algorithm>
#include <cmath>

#include "enumerate/count/sweep/annealing.hpp"
#include "runtime/team.hpp"

namespace destrier::enumerate::sweep {
namespace {

struct TimedLayout {
  Layout layout;
  double seconds = no_limit;

  void admit(TimedLayout other) {
    if (other.seconds < seconds) *this = std::move(other);
  }
};

Model without_hub(Model model) {
  std::erase_if(model.edges, [&](const ModelEdge& edge) { return edge.second == model.hub(); });
  model.has_hub = false;
  return model;
}

Layout without_hub(Layout layout, Vertex hub) {
  std::erase(layout.separator, hub);
  const auto is_at_hub = [&](const auto& entry) { return entry.first.second == hub; };
  std::erase_if(layout.owners, is_at_hub);
  std::erase_if(layout.times, is_at_hub);
  return layout;
}

Layout with_hub(Layout layout, Vertex hub) {
  layout.separator.push_back(hub);
  return layout;
}

double seconds_with_ends_in_halves(Model model, const Layout& layout) {
  std::erase_if(model.edges, [&](const ModelEdge& edge) {
    return edge.second == model.hub() && std::ranges::count(layout.separator, edge.first) != 0;
  });
  return CostModel(model).cost_of(layout).seconds;
}

TimedLayout reshaped_once(runtime::Run& run, const Model& closed, const Goal& goal,
                          const Layout& start, std::size_t moves, std::uint64_t seed) {
  const Vertex hub = closed.graph.vertex_count();
  const auto seconds_of = [&](const Layout& layout, double /*more_memory*/) {
    if (run.must_stop()) throw runtime::Stopped();
    return goal.seconds_with_ends(with_hub(layout, hub));
  };
  const Layout layout =
      reshaped(closed, without_hub(start, hub), Start::reshaped, moves, seed, seconds_of);
  return {with_hub(layout, hub), seconds_of(layout, 1)};
}

/// Each round is twice as long as the last and saves about half as much, so it comes only if that
/// half would pay for it.
void reshape_in_rounds(runtime::Run& run, const Model& closed, const Goal& goal,
                       TimedLayout& best) {
  // The load grows with the pairs, and so do the batches that a move must plan.
  const double seconds_per_move = 0.5e-6 * goal.load * static_cast<double>(closed.edges.size());
  constexpr double part_of_job = 0.03;
  constexpr double longest_first_round = 2.5;
  constexpr unsigned most_rounds = 5;
  constexpr unsigned walks = 2;
  double seconds = std::min(part_of_job * best.seconds / goal.processes, longest_first_round);
  runtime::Team team(run);
  for (unsigned round = 0; round < most_rounds; ++round) {
    const auto moves = static_cast<std::size_t>(seconds / seconds_per_move / walks);
    std::array<TimedLayout, walks> found;
    team.for_each(walks, [&](std::size_t i, unsigned /*member*/) {
      const std::uint64_t seed = (goal.seed * most_rounds + round) * walks + i;
      found.at(i) = reshaped_once(run, closed, goal, best.layout, moves, seed);
    });
    const double before = best.seconds;
    for (TimedLayout& walk : found) best.admit(std::move(walk));
    seconds *= 2;
    const double likely_saving = std::min((before - best.seconds) / 2, best.seconds / 4);
    if (!(likely_saving > seconds * goal.processes)) return;
  }
}

}  // namespace

Layout layout_for_chosen_ends(runtime::Run& run, const Model& model, const Goal& goal,
                              const GroupSource& group_source) {
  // Ends in the separator mislead the planner, and so do the edges that a closed tour is forced to
  // take. So it plans with ends and without.
  const Model closed = without_hub(model);
  std::array lists{find_layouts(run, closed, goal, group_source),
                   find_layouts(run, model, goal, group_source)};
  for (Layout& layout : lists[0]) layout = with_hub(std::move(layout), model.hub());
  for (std::vector<Layout>& list : lists) {
    for (Layout& layout : list) layout.boundary = {};
  }

  TimedLayout best{lists[0].front()};
  for (const std::vector<Layout>& list : lists)
    best.admit({list.front(), seconds_with_ends_in_halves(model, list.front())});
  // A forecast plans every batch, which a short job does not repay.
  constexpr double least_seconds = 1;
  if (goal.load * best.seconds < least_seconds || std::isinf(best.seconds)) return best.layout;

  try {
    best.seconds = goal.seconds_with_ends(best.layout);
    for (const std::vector<Layout>& list : lists) {
      for (const Layout& layout : list) {
        if (run.must_stop()) throw runtime::Stopped();
        best.admit({layout, goal.seconds_with_ends(layout)});
      }
    }
    if (!best.layout.is_plain() && can_be_reshaped(closed))
      reshape_in_rounds(run, closed, goal, best);
  } catch (const runtime::Stopped&) {
    // The sweep will see that too.
  }
  return best.layout;
}

}  // namespace destrier::enumerate::sweep
