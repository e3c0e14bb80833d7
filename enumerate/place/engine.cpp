#include "enumerate/place/engine.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "destrier/text.hpp"
#include "enumerate/drive.hpp"
#include "enumerate/stored.hpp"
#include "runtime/notes.hpp"
#include "runtime/tallied_tasks.hpp"

namespace destrier::enumerate::place {

/// What is free follows from these.
inline auto stored_fields(const Opening& opening) {
  return std::tie(opening.placed, opening.pieces, opening.weight);
}

Placements::Placements(runtime::Run& run, Weighted problem,
                       std::vector<graph::Permutation> symmetries, Engine wanted)
    : run_(run),
      problem_(std::move(problem)),
      symmetries_(std::move(symmetries)),
      wanted_(wanted),
      lines_(find_lines(run, problem_.graph)) {
  // No tree is without leaves.
  if (wanted == Engine::tree && problem_.graph.vertex_count() == 0) wanted_ = Engine::sweep;
  if (wanted_ == Engine::automatic || wanted_ == Engine::sweep)
    sweep_.emplace(run, problem_, lines_);
}

void Placements::plan_the_tree() {
  const Graph& graph = problem_.graph;
  const bool is_named = wanted_ == Engine::tree;
  // Processes that share a job cannot share laps, and the sweep has bounds that suit a board.
  if (!is_named && (wanted_ != Engine::automatic || graph.board() || run_.is_shared() ||
                    graph.vertex_count() == 0))
    return;
  std::string refusal = tree::refusal_by_size(run_, graph.vertex_count(), graph.edge_count());
  if (refusal.empty()) tree_.emplace(run_, problem_);
  if (!is_named && tree_ && !tree_->solver().has_a_chance()) tree_.reset();
  if (!is_named) return;
  engine_ = Engine::tree;
  if (tree_) return;
  run_.refuse(std::move(refusal));
  throw runtime::Stopped();
}

runtime::Lap Placements::tree_lap(bool counts, bool is_alone, double& clock) {
  constexpr double nodes_per_second = 2e7;
  if (!is_alone) clock += nodes_per_second * tree_->solver().take_lap();
  if (is_alone || (tree_->solver().is_solved() && !(counts && tree_->turn_to_count()))) {
    engine_ = Engine::tree;
    return runtime::Lap::last;
  }
  return tree_->solver().has_a_chance() ? runtime::Lap::paused : runtime::Lap::retired;
}

void Placements::prepare_search(bool merges) {
  if (problem_.graph.vertex_count() > kernels::Placer::max_vertices) return;
  openings_ = find_openings(problem_, lines_, symmetries_, merges);
  placer_ = kernels::Placer::make(problem_.graph, lines_);
}

void Placements::prepare_race() {
  plan_the_tree();
  if (wanted_ == Engine::automatic || wanted_ == Engine::search) prepare_search(true);
}

void Placements::refuse() {
  if (run_.must_stop()) return;
  const std::string for_search =
      problem_.graph.vertex_count() > kernels::Placer::max_vertices
          ? fmt::format("the search takes at most {} vertices", kernels::Placer::max_vertices)
          : "the search has too many symmetric starts";
  const std::string for_sweep = "the sweep needs more than the memory limit of " +
                                text::bytes_in_words(static_cast<double>(run_.memory_limit()));
  if (wanted_ == Engine::automatic) return run_.refuse(for_search + ", and " + for_sweep);
  run_.refuse(wanted_ == Engine::search ? for_search : for_sweep);
}

std::optional<mpz_class> Placements::try_sweep() {
  engine_ = Engine::sweep;
  auto count = sweep_->count(most_states_);
  if (!count) most_states_ *= 4;
  return count;
}

runtime::Lap Placements::search(runtime::Tally& tally, runtime::Range range, const Visit& visit,
                                std::optional<double> most_nodes) {
  engine_ = Engine::search;
  std::atomic<std::uint64_t> nodes = 0;
  bool wants_more = true;
  const auto report = [&](const Opening& opening, Placement found, runtime::Subtask& subtask) {
    found.insert(found.end(), opening.placed.begin(), opening.placed.end());
    std::ranges::sort(found);
    const auto lock = run_.callback_lock();
    // Cleared first, so that a visitor that has thrown is not called again.
    if (std::exchange(wants_more, false)) wants_more = visit(found);
    if (!wants_more) subtask.settle_phase();
  };
  const auto run_task = [&](std::size_t task, runtime::Subtask& subtask,
                            const runtime::Contribute& contribute) {
    const Opening& opening = (*openings_)[task];
    if (opening.pieces == 0) {
      if (visit) report(opening, {}, subtask);
      return contribute(0, opening.weight);
    }
    search::drive(
        run_, subtask, *placer_->search(opening.free, opening.pieces, visit != nullptr),
        [&, contribute](kernels::PlacementSearch& search, runtime::Subtask& own, bool) {
          contribute(0, opening.weight * search.take_count());
          for (Placement& found : search.take_found()) report(opening, std::move(found), own);
          if (most_nodes && static_cast<double>(nodes += search.take_new_nodes()) > *most_nodes)
            own.settle_phase();
        });
  };
  run_.rewind_progress(0);
  (void)runtime::run_tallied(run_, tally, range, run_task);
  is_search_ended_ = !wants_more || run_.is_stopped();
  return is_search_ended_ || tally.open_in(range).empty() ? runtime::Lap::last
                                                          : runtime::Lap::paused;
}

// The clocks count the search's nodes.
std::optional<mpz_class> Placements::race_for(runtime::Tally& tally, runtime::Share share,
                                              const Visit& visit) {
  runtime::Race<Engine> race;
  if (tree_) race.lanes.push_back({Engine::tree});
  if (sweep_ && !sweep_->is_too_large()) race.lanes.push_back({Engine::sweep});
  if (openings_) race.lanes.push_back({Engine::search});
  std::optional<mpz_class> count;
  race.run_laps([&](auto& lane, std::optional<double> lag) {
    if (lane.entrant == Engine::tree) return tree_lap(!visit, !lag, lane.clock);
    if (lane.entrant == Engine::search) {
      lane.clock += lag.value_or(0);
      return search(tally, share.of(openings_->size()), visit, lag);
    }
    count = try_sweep();
    if (count || run_.is_stopped()) return runtime::Lap::last;
    // A state takes as long as some 10 nodes, so the likelier engine gets most of the time.
    lane.clock += static_cast<double>(sweep_->states()) * (sweep_->is_wide() ? 400 : 2);
    return sweep_->is_too_large() ? runtime::Lap::retired : runtime::Lap::paused;
  });
  if (race.lanes.empty()) refuse();
  return count;
}

// The tally keeps the openings that the search has finished, so its laps add up.
std::optional<mpz_class> Placements::race(runtime::Tally& tally, const Visit& visit) {
  if (openings_)
    tally.lay_out(openings_->size(), run_.is_long() ? runtime::fingerprint(*openings_) : "");
  std::optional<mpz_class> count;
  const bool is_through = tally.for_each_share([&](runtime::Share share) {
    count = race_for(tally, share, visit);
    return !count && engine_ != Engine::tree && !is_search_ended_ && !run_.is_stopped();
  });
  if (!is_through) return count;
  auto sums = tally.total();
  return sums ? std::optional((*sums)[0]) : std::nullopt;
}

std::optional<mpz_class> Placements::count() {
  runtime::Tally tally(run_, "placements", problem_.graph, problem_.weights, problem_.total);
  const std::string name = "count of " + tally.name();
  if (auto known = runtime::recall<mpz_class>(run_, name)) return known;
  // A sweep this small is over before the search could start.
  auto count = sweep_ && !run_.is_assembling() ? try_sweep() : std::nullopt;
  if (!count) prepare_race();
  if (!count && engine_ != Engine::tree) count = race(tally, {});
  if (engine_ == Engine::tree) count = tree_->count();
  if (count) runtime::note(run_, name, *count);
  return count;
}

std::optional<bool> Placements::find(Placement& found) {
  prepare_race();
  runtime::Tally tally(run_);
  bool is_found = false;
  const auto count = race(tally, [&](const Placement& placement) {
    found = placement;
    is_found = true;
    return false;
  });
  if (engine_ == Engine::tree) {
    auto heaviest = tree_->heaviest();
    if (!heaviest) return std::nullopt;
    if (heaviest->size() < problem_.total) return false;
    found = std::move(*heaviest);
    return true;
  }
  if (is_found || count == 0) return is_found;
  auto by_sweeps = count ? find_by_sweeps() : std::nullopt;
  if (!by_sweeps) return std::nullopt;
  found = std::move(*by_sweeps);
  return true;
}

// Leaves out each vertex that some placement can do without, so that just one placement is left.
std::optional<Placement> Placements::find_by_sweeps() {
  Placement needed;
  for (Vertex v = 0; v < problem_.weights.size(); ++v) {
    const unsigned weight = std::exchange(problem_.weights[v], 0);
    const auto count = sweep_->count(most_states_);
    if (!count) return std::nullopt;
    if (*count > 0) continue;
    problem_.weights[v] = weight;
    needed.push_back(v);
  }
  return needed;
}

bool Placements::list(const std::function<bool(const Placement&)>& visit) {
  sweep_.reset();
  wanted_ = Engine::search;
  prepare_search(false);
  runtime::Tally tally(run_);
  return race(tally, visit) || !run_.is_stopped();
}

}  // namespace destrier::enumerate::place
