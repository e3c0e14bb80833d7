#pragma once

// Hamiltonian tours by the tree engine. The arguments must outlive what is made of them.

#include <memory>

#include "enumerate/count/counter.hpp"
#include "enumerate/decide/contraction.hpp"
#include "enumerate/tree/solver.hpp"

namespace destrier::enumerate::tree {

/// Plans as a Counter's forecast does. Tables that may well not fit make the job seem longer.
[[nodiscard]] EngineChoice forecast_of(runtime::Run& run, Solver& solver,
                                       std::optional<double> rival_seconds);

class TourTree final : public Counter {
 public:
  TourTree(runtime::Run& run, const Instance& instance, const Settings& settings = {});

  EngineChoice forecast(std::optional<double> rival_seconds) override;
  /// From a short search for a plan, whatever the memory limit.
  [[nodiscard]] EngineChoice quick_forecast();
  /// Makes the first tables.
  void correct(EngineChoice& forecast) override;
  std::optional<Counts> count() override;

  /// As a TourSweep's, after a forecast. Needs kept tables.
  [[nodiscard]] std::optional<mpz_class> sample(
      std::uint64_t draws, const std::function<mpz_class(const mpz_class&)>& next_number,
      const std::function<bool(const Tour&)>& visit);

 private:
  /// Returns why there can be no solver; empty if there is one, or none is needed.
  std::string prepare();

  runtime::Run& run_;
  const Instance& instance_;
  Settings settings_;
  std::optional<decide::Contraction> contraction_;
  /// Empty if forced edges settle the count.
  std::optional<Solver> solver_;
};

/// The instance's own ends are ignored.
[[nodiscard]] std::unique_ptr<Counter> pair_counter(runtime::Run& run, const Instance& instance,
                                                    const PairOrbits& orbits);

}  // namespace destrier::enumerate::tree
