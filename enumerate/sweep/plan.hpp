#pragma once

#include <functional>
#include <vector>

#include "enumerate/sweep/cost.hpp"
#include "enumerate/sweep/engine.hpp"

namespace destrier::enumerate::sweep {

/// It depends on the model alone: not on threads, memory or time.
struct Plan {
  Model model;
  Layout layout;
  Cost cost;
};

[[nodiscard]] Forecast forecast_of(const Plan& plan);

/// Lists a group of automorphisms of the model. Only a job that is worth the search asks.
using GroupSource = std::function<std::vector<graph::Permutation>()>;

/// The cheapest layout of the given kind that a search in proportion to the job finds. If a join is
/// asked of a graph that has no two halves, the layout is plain.
[[nodiscard]] Plan plan_sweep(runtime::Run& run, Model model, Kind kind,
                              const GroupSource& group_source = {});

/// As large a group of the automorphisms of Model::of_tours as is quick to list.
[[nodiscard]] GroupSource symmetries_of_tours(runtime::Run& run, const Instance& instance);

}  // namespace destrier::enumerate::sweep
