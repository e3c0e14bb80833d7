#include "enumerate/induced/helpers.hpp"

#include <algorithm>

#include "enumerate/induced/pass.hpp"
#include "enumerate/induced/patching/first_tour.hpp"
#include "enumerate/induced/patching/patcher.hpp"
#include "enumerate/induced/relaxation.hpp"
#include "enumerate/induced/tiling.hpp"

namespace destrier::enumerate::induced {

using runtime::Lap;

Helpers::Helpers(runtime::Run& run, const Graph& graph, const Shape& shape)
    : run_(run), graph_(graph), shape_(shape) {}

Helpers::~Helpers() = default;

void Helpers::take_first_look(Record& record) {
  graph::Random random(run_.seed());
  record.offer(first_tour(graph::NeighbourLists(graph_), shape_, random));
  // The second step brings in the cliques.
  for (int step = 0; step < 2; ++step) {
    double clock = 0;
    (void)relax(record, 0, clock);
  }
}

Lap Helpers::relax(Record& record, double lag, double& clock) {
  // On a leaper's board its first bound is nearly its last.
  const double share = is_leapers_board(graph_) ? 1.0 / 128 : 1.0 / 8;
  if (!relaxation_ && !run_.lack_of_room(Relaxation::bytes_for(graph_), "").empty())
    return Lap::retired;
  if (!relaxation_) relaxation_ = std::make_unique<Relaxation>(run_, graph_, shape_.kind);
  const std::size_t before = record.upper_bound();
  bool goes_on = true;
  for (const double end = clock + lag; clock <= end && goes_on && !record.is_proved();) {
    clock += relaxation_->step_seconds() / share;
    goes_on = relaxation_->improve(record);
  }
  if (!goes_on) relaxation_.reset();
  return after_bounding(record, before, goes_on);
}

Lap Helpers::tile(Record& record, double& clock) {
  // A board that is narrower than two tiles is the sweep's.
  constexpr std::uint32_t least_side = 16;
  if (!is_leapers_board(graph_) ||
      std::min(graph_.board()->rows, graph_.board()->columns) < least_side)
    return Lap::retired;
  if (!tiling_) tiling_ = std::make_unique<Tiling>(run_, graph_, shape_.kind, least_side / 4);
  const std::size_t before = record.upper_bound();
  std::uint64_t states = 0;
  const bool goes_on = tiling_->improve(record, states);
  constexpr double share = 1.0 / 2;
  clock += state_seconds * static_cast<double>(states) / run_.threads() / share;
  return after_bounding(record, before, goes_on);
}

Lap Helpers::after_bounding(const Record& record, std::size_t bound_before, bool goes_on) {
  if (record.upper_bound() < bound_before) bound_ = record.upper_bound();
  if (record.is_proved()) return Lap::last;
  return goes_on ? Lap::paused : Lap::retired;
}

Lap Helpers::patch(Record& record, double lag, double& clock) {
  if (!patcher_ && !run_.lack_of_room(Patcher::bytes_for(graph_, run_.threads()), "").empty())
    return Lap::retired;
  if (!patcher_) patcher_ = std::make_unique<Patcher>(run_, graph_, shape_);
  // The further the tour is from its bound, and the larger, the less likely is a proof.
  const auto gap = static_cast<double>(record.upper_bound() - record.best().size());
  // On a leaper's board, the sweep's beams do as well for as long as they fit.
  const double least_share = is_leapers_board(graph_) ? 1.0 / 64 : 1.0 / 8;
  const bool is_gaining = 2 * last_gain_ > seconds_patched_;
  const double share = std::clamp(gap * gap / 32'000, least_share, 4.0) * (is_gaining ? 2 : 1);
  // Short laps, so that a better tour is soon known.
  const double seconds =
      std::clamp(lag * share, 1e-4 + seconds_patched_ / 16, 1e-3 + seconds_patched_ / 4);
  const std::size_t before = record.best().size();
  patcher_->improve(record, seconds);
  seconds_patched_ += seconds;
  if (record.best().size() > before) last_gain_ = seconds_patched_;
  clock += seconds / share;
  return record.is_proved() ? Lap::last : Lap::paused;
}

}  // namespace destrier::enumerate::induced
