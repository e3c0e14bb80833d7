#include "enumerate/count/tree/tours.hpp"

#include <algorithm>
#include <cmath>

#include "destrier/text.hpp"
#include "enumerate/decide/closed_graph.hpp"

namespace destrier::enumerate::tree {
namespace {

EngineChoice choice_of(const Forecast& forecast) {
  return {Engine::tree, forecast.seconds, forecast.entries, forecast.bytes, forecast.refusal};
}

}  // namespace

EngineChoice forecast_of(runtime::Run& run, Solver& solver, std::optional<double> rival_seconds) {
  if (rival_seconds) {
    solver.try_to_beat(*rival_seconds);
  } else {
    solver.make_ready();
  }
  EngineChoice choice = choice_of(solver.forecast());
  if (!rival_seconds || !choice.refusal.empty() || solver.is_solved()) return choice;
  const double limit = run.is_shared()
                           ? runtime::shared_job_bytes
                           : static_cast<double>(run.memory_limit(
                                 static_cast<std::size_t>(std::min(choice.bytes + 1, 1e18))));
  constexpr double most_overestimate = 30;
  if (choice.bytes > most_overestimate * limit) {
    choice.refusal = "its tables would take about " + text::bytes_in_words(choice.bytes) +
                     ", and the memory limit is " + text::bytes_in_words(limit);
  }
  choice.seconds *= std::pow(std::max(1.0, choice.bytes / limit), 2);
  return choice;
}

TourTree::TourTree(runtime::Run& run, const Instance& instance, const Settings& settings)
    : run_(run), instance_(instance), settings_(settings) {}

std::string TourTree::prepare() {
  if (contraction_) return {};
  const Graph& graph = instance_.graph;
  std::string refusal = refusal_by_size(run_, graph.vertex_count(), graph.edge_count());
  if (!refusal.empty()) return refusal;
  contraction_ = decide::contract(instance_, instance_.ends);
  if (!contraction_->known_count) {
    solver_.emplace(
        run_, tours_question(contraction_->vertex_count(), contraction_->links, Wanted::count),
        settings_);
  }
  return {};
}

EngineChoice TourTree::forecast(std::optional<double> rival_seconds) {
  if (std::string refusal = prepare(); !refusal.empty())
    return EngineChoice::refused(Engine::tree, std::move(refusal));
  return solver_ ? forecast_of(run_, *solver_, rival_seconds) : EngineChoice{Engine::tree};
}

EngineChoice TourTree::quick_forecast() {
  if (!prepare().empty() || !solver_) return forecast({});
  constexpr double seconds_per_edge = 2e-3;
  solver_->try_to_beat(seconds_per_edge * static_cast<double>(instance_.graph.edge_count()));
  return choice_of(solver_->forecast());
}

void TourTree::correct(EngineChoice& forecast) {
  if (!solver_) return;
  constexpr double most_seconds = 2;
  solver_->advance(std::min(most_seconds, forecast.seconds));
  forecast = forecast_of(run_, *solver_, {});
  forecast.seconds += solver_->seconds_spent();
}

std::optional<Counts> TourTree::count() {
  if (!solver_) return Counts{*contraction_->known_count};
  auto sums = solver_->finish();
  return sums ? std::optional(Counts{(*sums)[0]}) : std::nullopt;
}

std::optional<mpz_class> TourTree::sample(
    std::uint64_t draws, const std::function<mpz_class(const mpz_class&)>& next_number,
    const std::function<bool(const Tour&)>& visit) try {
  auto sums = solver_ ? solver_->finish_whole() : runtime::Sums{{0, *contraction_->known_count}};
  if (!sums) return std::nullopt;
  const mpz_class total = (*sums)[0];
  const decide::ClosedGraph closed(instance_, instance_.ends);
  const auto visit_links = [&](const std::vector<Node>& taken) {
    return visit(closed.tour_of(contraction_->cycle_of(taken)));
  };
  if (total == 0) return total;
  if (solver_)
    solver_->visit(
        0, draws, [&] { return next_number(total); }, visit_links);
  for (; !solver_ && draws > 0 && visit_links({}); --draws) {
    if (run_.must_stop()) return std::nullopt;
  }
  return total;
} catch (const runtime::Stopped&) {
  return std::nullopt;
}

}  // namespace destrier::enumerate::tree
