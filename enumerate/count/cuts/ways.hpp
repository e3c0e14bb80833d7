#pragma once

// The cuts engine's two ways to count the cycles of a contraction, which must outlive them.

#include "enumerate/count/cuts/engine.hpp"
#include "enumerate/decide/contraction.hpp"

namespace destrier::enumerate::cuts {

/// By the pieces that small cuts leave.
[[nodiscard]] std::unique_ptr<Counter> by_pieces(runtime::Run& run,
                                                 const decide::Contraction& contraction,
                                                 const Tuning& tuning);
/// By the few edges that a cycle can have away from a large independent set.
[[nodiscard]] std::unique_ptr<Counter> by_tight_set(runtime::Run& run,
                                                    const decide::Contraction& contraction);

/// Of an easier count, which is part `number` of the run, and so much of its work.
[[nodiscard]] EngineChoice forecast_part(runtime::Run& run, std::size_t number, const Graph& graph,
                                         const Problem& problem);
[[nodiscard]] std::optional<mpz_class> count_part(runtime::Run& run, std::size_t number,
                                                  double weight, const Graph& graph,
                                                  const Problem& problem);

/// Adds so many parts that are each like `part`, one after another.
void add_parts(EngineChoice& total, const EngineChoice& part, double count);

}  // namespace destrier::enumerate::cuts
