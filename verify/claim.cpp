#include "verify/claim.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "verify/obstacle.hpp"
#include "verify/witness.hpp"

namespace destrier::verify {
namespace {

/// The one spelling of a tour, whichever way round it goes and wherever a cycle starts.
Tour standard_form(Tour tour, bool is_closed) {
  if (is_closed) std::ranges::rotate(tour, std::ranges::min_element(tour));
  const auto free_part = tour.begin() + (is_closed ? 1 : 0);
  if (*free_part > tour.back()) std::reverse(free_part, tour.end());
  return tour;
}

}  // namespace

Report check(const Graph& graph, const TourClaim& claim) {
  if (claim.exists != claim.tour.has_value() || claim.exists == claim.obstacle.has_value())
    return {"a yes needs a tour and no reason, and a no a reason and no tour"};
  if (claim.tour) {
    const Fault fault = check_hamiltonian(graph, claim.problem, *claim.tour);
    return fault ? Report{"the tour is wrong: " + *fault} : Report{{}, {"the tour"}};
  }
  if (!is_checkable(*claim.obstacle))
    return {.unchecked = {"that there is no tour, which rests on a complete search"}};
  const Fault fault = check_obstacle(graph, claim.problem, *claim.obstacle);
  return fault ? Report{"the reason is wrong: " + *fault}
               : Report{{}, {"the reason why there is no tour"}};
}

Report check(const Graph& graph, const ListClaim& claim) {
  std::set<Tour> seen;
  for (std::size_t i = 0; i < claim.tours.size(); ++i) {
    if (const Fault fault = check_hamiltonian(graph, claim.problem, claim.tours[i]))
      return {fmt::format("tour {} is wrong: {}", i + 1, *fault)};
    if (claim.are_distinct &&
        !seen.insert(standard_form(claim.tours[i], !claim.problem.asks_for_paths())).second)
      return {fmt::format("tour {} repeats an earlier one", i + 1)};
  }
  Report report{
      {},
      {fmt::format("{} {}tour{}", claim.tours.size(), claim.are_distinct ? "different " : "",
                   claim.tours.size() == 1 ? "" : "s")}};
  if (claim.is_complete) report.unchecked.emplace_back("that there are no other tours");
  return report;
}

Report check(const Graph& graph, const TrivialClaim& claim) {
  if (claim.length != claim.tour.size()) return {"the length is not the tour's"};
  if (claim.upper_bound < claim.length || (claim.is_optimal && claim.upper_bound != claim.length))
    return {"the upper bound contradicts the length"};
  Report report;
  if (!claim.tour.empty()) {
    if (const Fault fault = check_trivial(graph, claim.problem, claim.tour))
      return {"the trivial tour is wrong: " + *fault};
    report.checked.push_back(fmt::format("the trivial tour of length {}", claim.length));
  }
  if (claim.upper_bound < graph.vertex_count())
    report.unchecked.push_back(
        fmt::format("that no trivial tour is longer than {}", claim.upper_bound));
  return report;
}

}  // namespace destrier::verify
