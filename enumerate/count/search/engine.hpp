#pragma once

// The search engine: depth-first search in bitsets, on any graph that `accepts` allows.
// A function that returns nothing, or false, was cut short by one of the run's limits.

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <gmpxx.h>

#include "enumerate/instance.hpp"
#include "enumerate/search_limits.hpp"
#include "runtime/run.hpp"

namespace destrier::enumerate::search {

/// A guess at a count, which takes no account of symmetry or forced moves.
struct Forecast {
  /// On one core, with a table that holds everything.
  double seconds = 0;
  double states = 0;
  double bytes = 0;
  /// Why the kernels cannot hold the graph; empty if they can.
  std::string refusal{};
};

/// For the tours of an instance, or for the paths of so many of its pairs.
[[nodiscard]] Forecast forecast(const Instance& instance, std::size_t pairs);

/// A count gives up after about this many nodes, without stopping the run.
using NodeLimit = std::optional<std::uint64_t>;

[[nodiscard]] std::optional<mpz_class> count_tours(runtime::Run& run, const Instance& instance,
                                                   NodeLimit limit);

/// The number of paths between each of `pairs`. The instance's own ends are ignored.
[[nodiscard]] std::optional<std::vector<mpz_class>> count_paths(runtime::Run& run,
                                                                const Instance& instance,
                                                                const std::vector<Edge>& pairs,
                                                                NodeLimit limit);

/// Visits tours, one call at a time, until there are no more or `visit` returns false.
[[nodiscard]] bool list_tours(runtime::Run& run, const Instance& instance,
                              const std::function<bool(const Tour&)>& visit);

}  // namespace destrier::enumerate::search
