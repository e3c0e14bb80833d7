#pragma once

// Chooses among the engines that count by their forecasts, and refuses what is hopeless.

#include <functional>
#include <memory>

#include "destrier/count.hpp"
#include "enumerate/count/counter.hpp"
#include "enumerate/count/search/engine.hpp"
#include "enumerate/requirements.hpp"

namespace destrier::enumerate {

/// An estimate of memory may be too high by this much, so only past it is a job refused untried.
inline constexpr double memory_doubt = 4;

/// The ways to do one job.
struct Engines {
  std::function<search::Forecast()> forecast_search;
  std::function<std::optional<Counts>(search::NodeLimit)> search;
  /// Is given the engine that was named, if any.
  std::function<std::unique_ptr<Counter>(Engine)> sweep;
  std::unique_ptr<Counter> tree;
  std::unique_ptr<Counter> dense;
  /// May be null, unless it is named.
  std::unique_ptr<Counter> cuts{};
};

/// Making one only plans. Each engine plans for a small part of what the best so far would take, so
/// the likeliest comes first.
class ChosenEngine {
 public:
  ChosenEngine(runtime::Run& run, const Graph& graph, Engine wanted, Engines engines);

  /// After a count, its engine is the one that ran last.
  [[nodiscard]] const EngineChoice& choice() const { return choice_; }
  /// By a sample of the work.
  [[nodiscard]] EngineChoice corrected_choice();
  /// Nothing if it was cut short or refused, or other processes have the rest.
  [[nodiscard]] std::optional<Counts> count();

 private:
  /// Null for the search.
  [[nodiscard]] Counter* counter_for(Engine engine) const;
  [[nodiscard]] EngineChoice search_choice() const;
  void choose(const Graph& graph);
  /// Returns what that engine forecasts.
  EngineChoice consider(Counter& counter, double handicap = 1);
  void allow_a_trial(const EngineChoice& by_search);

  runtime::Run& run_;
  Engines engines_;
  std::unique_ptr<Counter> sweep_;
  EngineChoice choice_;
};

/// For a job that starts without an engine being named: refuses it if it would take too long.
void apply_ceiling(const runtime::Run& run, EngineChoice& choice);

[[nodiscard]] Estimate estimate_from(runtime::Run& run, const EngineChoice& choice);

/// For a double check, best first.
[[nodiscard]] std::vector<Engine> counting_rivals();

}  // namespace destrier::enumerate
