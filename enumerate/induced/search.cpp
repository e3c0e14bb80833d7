#include "enumerate/induced/search.hpp"

#include "enumerate/drive.hpp"
#include "runtime/team.hpp"

namespace destrier::enumerate::induced {

TrivialSearch::Agenda::Agenda(runtime::Run& run, Starts planned)
    : starts(std::move(planned)),
      tally(starts.name.empty() ? runtime::Tally(run)
                                : runtime::Tally(run, "search", starts.name)) {
  // The plan may have been cut short.
  if (run.is_stopped()) throw runtime::Stopped();
  tally.lay_out(starts.list.size());
}

TrivialSearch::TrivialSearch(runtime::Run& run, const Graph& graph, Shape shape, Edition edition)
    : run_(run),
      graph_(graph),
      shape_(std::move(shape)),
      edition_(edition),
      finder_(kernels::InducedFinder::make(graph)) {}

// Where there are lines, the vertices on the shortest are the ones to be rid of.
Starts TrivialSearch::plan(bool uses_symmetry, bool is_fine) const {
  const bool is_current = edition_ != Edition::first;
  return plan_starts(run_, graph_, shape_,
                     {uses_symmetry, is_fine, is_current && !finder_->has_lines(), is_current});
}

double TrivialSearch::node_seconds() const {
  return finder_->has_lines() ? 200e-9 : 2e-9 * std::max(32U, graph_.vertex_count());
}

void TrivialSearch::improve(Record& record, std::optional<std::uint64_t> most_nodes) {
  // A lap loses the starts that it leaves unfinished, and a shared job has no laps that count.
  constexpr double long_lap_seconds = 0.1;
  const bool is_fine =
      most_nodes ? static_cast<double>(*most_nodes) * node_seconds() >= long_lap_seconds &&
                       !run_.is_shared()
                 : run_.is_long();
  record.rule_out(finder_->most_on_a_tour() + 1);
  std::optional<Agenda>& agenda = agendas_.at(is_fine ? 1 : 0);
  if (!agenda) agenda.emplace(run_, plan(true, is_fine));
  const auto offer = [&](const Tour& tour, const runtime::Contribute& /*contribute*/) {
    record.offer(tour);
    return !record.is_proved();
  };
  const auto aim_past_the_best = [&] {
    catch_up(run_, record);
    finder_->want(record.target(), shape_.step);
  };
  for (const Tour& tour : agenda->starts.short_tours) record.offer(tour);
  if (!explore(*agenda, most_nodes, offer, aim_past_the_best)) return;
  // A finished start holds no tour longer than one that was noted, here or elsewhere.
  catch_up(run_, record);
  record.rule_out(record.target());
}

bool TrivialSearch::list(std::size_t length, const VisitSet& visit) {
  finder_->want(length, 0);
  Agenda agenda(run_, plan(false, false));
  for (const Tour& tour : agenda.starts.short_tours) {
    if (tour.size() == length && !visit(tour)) return true;
  }
  const auto pass_on = [&](const Tour& tour, const runtime::Contribute&) { return visit(tour); };
  return explore(agenda, std::nullopt, pass_on) || !run_.is_stopped();
}

std::optional<runtime::Sums> TrivialSearch::count(std::size_t length, const VisitSet& is_wanted) {
  finder_->want(length, 0);
  Agenda agenda(run_, plan(false, run_.is_long()));
  auto sums = explore(agenda, std::nullopt, [&](const Tour& tour, const auto& contribute) {
    if (!is_wanted || is_wanted(tour)) contribute(tour.size(), 1);
    return true;
  });
  for (const Tour& tour : agenda.starts.short_tours) {
    if (sums && tour.size() >= length && (!is_wanted || is_wanted(tour))) ++(*sums)[tour.size()];
  }
  return sums;
}

std::optional<runtime::Sums> TrivialSearch::explore(Agenda& agenda,
                                                    std::optional<std::uint64_t> most_nodes,
                                                    const Visit& visit,
                                                    const std::function<void()>& before_share) {
  const std::vector<Start>& starts = agenda.starts.list;
  runtime::Tally& tally = agenda.tally;
  std::atomic<std::uint64_t> nodes = 0;
  std::atomic<bool> is_spent = false;
  bool wants_more = true;
  const auto run_task = [&](std::size_t task, runtime::Subtask& subtask, const auto& contribute) {
    search::drive(run_, subtask, *finder_->search(starts[task].arms(graph_, shape_)),
                  [&, contribute](kernels::InducedSearch& search, runtime::Subtask& own, bool) {
                    for (const Tour& tour : search.take_found()) {
                      const auto lock = run_.callback_lock();
                      // Cleared first, so that a visitor that has thrown is not called again.
                      if (std::exchange(wants_more, false)) wants_more = visit(tour, contribute);
                      if (!wants_more) own.settle_phase();
                    }
                    if (!most_nodes || (nodes += search.take_new_nodes()) <= *most_nodes) return;
                    is_spent = true;
                    own.settle_phase();
                  });
  };
  const bool is_through = tally.for_each_share([&](runtime::Share share) {
    if (before_share) before_share();
    (void)runtime::run_tallied(run_, tally, share.of(starts.size()), run_task);
    return !is_spent && wants_more;
  });
  return is_through ? tally.total() : std::nullopt;
}

}  // namespace destrier::enumerate::induced
