#include "enumerate/count/engine_choice.hpp"

#include <algorithm>
#include <cmath>

#include "destrier/text.hpp"
#include "runtime/job_sequence.hpp"
#include "runtime/notes.hpp"
#include "runtime/team.hpp"

namespace destrier::enumerate {
namespace {

/// The note by which a long run stays with its choice.
constexpr const char* chosen_engine = "engine.";
/// The longest job that is started without an engine being named: 30 days of one core.
constexpr double ceiling_seconds = 30.0 * 24 * 60 * 60;
/// A job this short is over before another engine has planned it.
constexpr double instant_seconds = 0.002;
/// What a first join tree takes to find, or a graph's cuts.
constexpr double first_look_per_edge = 10e-6;

/// A forecast as it is to be held against that of a rival.
EngineChoice doubted(EngineChoice choice, Engine rival) {
  // The sweep's model is fitted to sparse graphs, and is this much too low on dense ones.
  if (choice.is_sweep() && rival == Engine::dense) choice.seconds *= 6;
  // An engine that has the whole job knows all its symmetries.
  if (choice.engine == Engine::cuts) choice.seconds *= 2;
  return choice;
}

}  // namespace

ChosenEngine::ChosenEngine(runtime::Run& run, const Graph& graph, Engine wanted, Engines engines)
    : run_(run), engines_(std::move(engines)) {
  const auto begun = runtime::recall<Engine>(run, chosen_engine);
  wanted = begun.value_or(wanted);
  sweep_ = engines_.sweep(wanted);
  try {
    if (wanted == Engine::automatic) {
      choose(graph);
    } else {
      choice_.engine = wanted;
      choice_ = wanted == Engine::search ? search_choice() : counter_for(wanted)->forecast({});
    }
  } catch (const runtime::Stopped&) {
    choice_ = EngineChoice::refused(choice_.engine, "the plan was cut short");
  }
  if (begun && wanted != Engine::search && !choice_.refusal.empty())
    choice_.refusal += "; a checkpoint keeps the engine that it began with";
}

Counter* ChosenEngine::counter_for(Engine engine) const {
  if (engine == Engine::tree) return engines_.tree.get();
  if (engine == Engine::dense) return engines_.dense.get();
  if (engine == Engine::cuts) return engines_.cuts.get();
  return engine == Engine::search ? nullptr : sweep_.get();
}

EngineChoice ChosenEngine::search_choice() const {
  const search::Forecast forecast = engines_.forecast_search();
  EngineChoice choice{Engine::search, forecast.seconds, forecast.states, forecast.bytes,
                      forecast.refusal};
  if (forecast.seconds > instant_seconds) {
    // What a full table forgets is computed again, many times over.
    const double limit =
        run_.is_shared() ? runtime::shared_job_bytes : static_cast<double>(run_.memory_limit());
    choice.seconds *= std::pow(std::max(1.0, forecast.bytes / limit), 2);
  }
  return choice;
}

EngineChoice ChosenEngine::consider(Counter& counter, double handicap) {
  double rival = choice_.refusal.empty() ? choice_.seconds : ceiling_seconds;
  // A join tree's forecast falls as the work goes on.
  if (choice_.engine == Engine::tree && &counter != engines_.tree.get()) rival /= 10;
  EngineChoice own = counter.forecast(rival / handicap);
  apply_ceiling(run_, own);
  own.wastes_symmetry = choice_.wastes_symmetry = own.wastes_symmetry || choice_.wastes_symmetry;
  if (doubted(own, choice_.engine).beats(doubted(choice_, own.engine))) choice_ = own;
  return own;
}

void ChosenEngine::choose(const Graph& graph) {
  const auto takes_over = [&](double seconds) {
    return !choice_.refusal.empty() || choice_.seconds > std::max(seconds, instant_seconds);
  };
  const double first_look = first_look_per_edge * static_cast<double>(graph.edge_count());
  // A large graph that branches is counted before a search for orders could fail.
  constexpr Vertex few_vertices = 64;
  if (!graph.board() && graph.vertex_count() > few_vertices) {
    choice_ = engines_.tree->forecast(100 * first_look);
    if (!takes_over(10 * first_look)) return;
  }
  EngineChoice by_search = search_choice();
  const bool search_can_try = by_search.refusal.empty();
  apply_ceiling(run_, by_search);
  if (choice_.engine == Engine::search || !choice_.beats(by_search)) choice_ = by_search;
  if (!takes_over(0)) return;

  const auto n = static_cast<double>(graph.vertex_count());
  const bool is_dense = 8 * static_cast<double>(graph.edge_count()) >= n * n;
  if (is_dense) consider(*engines_.dense);
  // Where there are cuts, the others would plan at length for nothing.
  const auto may_cut = [&] { return engines_.cuts && takes_over(20 * first_look); };
  const bool cuts_first = !graph.board() && may_cut();
  if (cuts_first) consider(*engines_.cuts);
  const EngineChoice by_sweep = takes_over(0) ? consider(*sweep_) : EngineChoice{};
  // The sweep knows the symmetries and the rim of a board, and is seldom beaten on one.
  if (takes_over(20 * first_look)) consider(*engines_.tree, graph.board() ? 100 : 1);
  if (takes_over(20 * first_look) && !is_dense) consider(*engines_.dense);
  if (!cuts_first && may_cut()) consider(*engines_.cuts);

  if (!choice_.refusal.empty()) {
    const bool is_other = choice_.engine != Engine::search && !choice_.is_sweep();
    choice_.refusal = "too large for the sweep (" + by_sweep.refusal + ") and for the search (" +
                      by_search.refusal + ")" +
                      (is_other ? ", and for the " + std::string(name_of(choice_.engine)) +
                                      " engine (" + choice_.refusal + ")"
                                : "");
  }
  if (search_can_try) allow_a_trial(by_search);
}

// A few hundredths of the job's time, or far less where the search seems hopeless.
void ChosenEngine::allow_a_trial(const EngineChoice& by_search) {
  if (choice_.engine == Engine::search && choice_.refusal.empty()) return;
  // Every process that shares a job would repeat it.
  double least_seconds = choice_.is_sweep() ? 0.02 : 1;
  if (choice_.wastes_symmetry) least_seconds = 0.2;
  if (run_.is_shared()) least_seconds = 60;
  const double seconds = choice_.refusal.empty() ? choice_.seconds : ceiling_seconds;
  if (seconds <= least_seconds) return;
  const bool has_a_chance =
      by_search.seconds < 1e4 * choice_.seconds && choice_.engine != Engine::dense;
  const double nodes = choice_.wastes_symmetry
                           ? std::min(seconds * 2e6, 5e6)
                           : std::clamp(seconds * (has_a_chance ? 50'000 : 4'000), 1e4, 1e6);
  choice_.trial_nodes = static_cast<std::uint64_t>(nodes);
}

EngineChoice ChosenEngine::corrected_choice() {
  EngineChoice choice = choice_;
  if (Counter* const counter = counter_for(choice.engine);
      counter != nullptr && choice.refusal.empty())
    counter->correct(choice);
  return choice;
}

std::optional<Counts> ChosenEngine::count() try {
  run_.rewind_progress(0);
  if (choice_.trial_nodes > 0) {
    auto counts = engines_.search(choice_.trial_nodes);
    if (counts || run_.must_stop()) {
      choice_.engine = Engine::search;
      return counts;
    }
    run_.rewind_progress(0);
  }
  if (!choice_.refusal.empty()) {
    run_.refuse(choice_.refusal);
    return std::nullopt;
  }
  // A choice from a plan that was cut short should not bind the next sitting.
  if (!run_.is_stopped()) runtime::note(run_, chosen_engine, choice_.engine);
  Counter* const counter = counter_for(choice_.engine);
  return counter == nullptr ? engines_.search(std::nullopt) : counter->count();
} catch (const runtime::Stopped&) {
  return std::nullopt;
}

void apply_ceiling(const runtime::Run& run, EngineChoice& choice) {
  const unsigned processes = run.is_shared() ? run.sequence()->processes() : 1;
  if (!choice.refusal.empty() || choice.seconds <= ceiling_seconds * processes) return;
  choice.refusal = "it would take about " + text::seconds_in_words(choice.seconds) +
                   " on one core, and past " + text::seconds_in_words(ceiling_seconds) +
                   " a job starts only if an engine is named";
}

Estimate estimate_from(runtime::Run& run, const EngineChoice& choice) {
  if (run.must_stop()) return {run.outcome("estimate", false)};
  const bool has_trial = !choice.refusal.empty() && choice.trial_nodes > 0;
  return {run.outcome("estimate", true),
          choice.engine,
          choice.states,
          choice.bytes,
          choice.bytes > static_cast<double>(run.memory_limit()),
          choice.seconds / run.threads(),
          choice.refusal + (has_trial ? ", unless a short trial of the search settles it" : ""),
          memory_doubt * choice.bytes > static_cast<double>(run.memory_limit())};
}

std::vector<Engine> counting_rivals() {
  using enum Engine;
  return {join, sweep, dense, tree, search};
}

}  // namespace destrier::enumerate
