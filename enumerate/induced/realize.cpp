#include "destrier/realize.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "destrier/error.hpp"
#include "enumerate/double_check.hpp"
#include "enumerate/induced/realizations.hpp"
#include "enumerate/long_job.hpp"
#include "enumerate/requirements.hpp"
#include "enumerate/search_limits.hpp"
#include "graph/structure.hpp"
#include "verify/witness.hpp"

namespace destrier {

auto stored_fields(Is<RealizeResult> auto& result) {
  return std::tie(result.exists, result.vertices, result.count);
}

namespace {

/// `members` are in increasing order, and induce a cycle.
Tour in_cycle_order(const Graph& graph, const std::vector<Vertex>& members) {
  Tour cycle{members[0]};
  for (Vertex previous = members[0]; cycle.size() < members.size();) {
    const auto next = std::ranges::find_if(graph.neighbours(cycle.back()), [&](Vertex v) {
      return v != previous && std::ranges::binary_search(members, v);
    });
    previous = cycle.back();
    cycle.push_back(*next);
  }
  return cycle;
}

/// The angles add up to a whole number of turns, so rounding cannot change it.
std::optional<unsigned> turns_of(const Graph& board, const Tour& cycle) {
  const auto move_from = [&](std::size_t i) {
    const Square from = board.square(cycle[i % cycle.size()]);
    const Square to = board.square(cycle[(i + 1) % cycle.size()]);
    return std::pair(std::int64_t{to.row} - from.row, std::int64_t{to.column} - from.column);
  };
  double angle = 0;
  auto before = move_from(0);
  for (std::size_t i = 1; i <= cycle.size(); ++i) {
    const auto after = move_from(i);
    const std::int64_t cross = before.first * after.second - before.second * after.first;
    const std::int64_t dot = before.first * after.first + before.second * after.second;
    if (cross == 0 && dot < 0) return std::nullopt;
    angle += std::atan2(static_cast<double>(cross), static_cast<double>(dot));
    before = after;
  }
  return static_cast<unsigned>(std::lround(std::abs(angle) / (2 * std::numbers::pi)));
}

/// `job` is searched, and turns are measured on the board as given.
RealizeResult realize_once(const Graph& board, const enumerate::Renumbered& job,
                           const Figure& figure, const Options& options) {
  runtime::Run run(options);
  const Graph& graph = job.graph;
  RealizeResult result;
  const auto answer = [&](std::string_view method, const enumerate::induced::Realizations& found) {
    static_cast<Outcome&>(result) = run.outcome(method, true);
    result.exists = found.first.has_value();
    result.vertices = found.first.value_or(Tour{});
    if (figure.count) result.count = found.count;
    return result;
  };
  if (figure.graph) {
    const Vertex size = figure.graph->vertex_count();
    if (size > graph.vertex_count() || size < figure.min_vertices)
      return answer(enumerate::by_inspection, {});
    if (graph::Structure(graph).bipartite() && !graph::Structure(*figure.graph).bipartite())
      return answer(enumerate::by_inspection, {});
    if (size == 0) return answer(enumerate::by_inspection, {Tour{}, 1});
  }

  const graph::Permutation originals = graph::inverse(job.numbers);
  const auto accepts = [&](const std::vector<Vertex>& members) {
    if (members.size() < figure.min_vertices) return false;
    if (!figure.winding) return true;
    Tour cycle = in_cycle_order(graph, members);
    for (Vertex& v : cycle) v = originals[v];
    return turns_of(board, cycle) == figure.winding;
  };
  auto found = enumerate::search::accepts(run, graph)
                   ? enumerate::induced::find_realizations(run, graph, figure, accepts)
                   : std::nullopt;
  if (!found) return {run.outcome(enumerate::search::method, false)};
  if (found->first) {
    if (figure.winding) found->first = in_cycle_order(graph, *found->first);
    enumerate::require_valid(verify::check_figure(graph, figure, *found->first));
  }
  return answer(enumerate::search::method, *found);
}

RealizeResult checked_realization(const Graph& graph, const Figure& figure,
                                  const Options& options) {
  if ((figure.graph ? 1 : 0) + (figure.degree ? 1 : 0) + (figure.winding ? 1 : 0) != 1)
    throw InputError("a figure is exactly one of a graph, a degree and a winding number");
  // On a wrapped board, a move may have several directions.
  if (figure.winding && (!graph.board() || graph.board()->surface != Surface::flat))
    throw InputError("only a cycle on a flat board has a winding number");
  enumerate::require_engine(options, "realize figures", {Engine::search});
  const RealizeResult result =
      realize_once(graph, {graph, {}, graph::identity(graph.vertex_count())}, figure, options);
  const auto repeat = [&](const enumerate::Renumbered& job, const Options& again) -> Outcome {
    RealizeResult second = realize_once(graph, job, figure, again);
    enumerate::require_agreement(second,
                                 second.exists == result.exists && second.count == result.count);
    return second;
  };
  return enumerate::double_checked(result, graph, {}, options, {{}, repeat});
}

}  // namespace

RealizeResult realize(const Graph& graph, const Figure& figure, const Options& options) {
  return enumerate::as_long_job<RealizeResult>(
      options, graph, enumerate::Work::whole, std::forward_as_tuple("realize", figure),
      [&](const Options& used) { return checked_realization(graph, figure, used); });
}

}  // namespace destrier
