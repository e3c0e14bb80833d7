#pragma once

// One count, from its plan to its number, for the questions that need one on their way.

#include "enumerate/count/engine_choice.hpp"
#include "enumerate/double_check.hpp"

namespace destrier::enumerate {

/// The count of an instance's tours, by whichever engine suits. Making one only plans.
class TourCount {
 public:
  /// A piece that cuts have left is not cut again.
  enum class Cuts { tried, untried };

  /// `instance` must outlive this.
  TourCount(runtime::Run& run, const Instance& instance, Engine wanted, Cuts cuts = Cuts::tried);

  [[nodiscard]] EngineChoice choice() const { return engine_ ? engine_->choice() : EngineChoice{}; }
  [[nodiscard]] Estimate sampled_estimate();
  /// Nothing if it was cut short or refused.
  [[nodiscard]] std::optional<mpz_class> count();
  [[nodiscard]] std::string_view method() const;

 private:
  runtime::Run& run_;
  std::optional<mpz_class> by_inspection_;
  std::optional<ChosenEngine> engine_;
};

/// From the plan alone.
[[nodiscard]] Estimate rough_estimate(const Graph& graph, const Problem& problem,
                                      const Options& options);

/// Checks a count of tours by another.
[[nodiscard]] Repeat recount(const std::optional<mpz_class>& count);

}  // namespace destrier::enumerate
