#pragma once

#include <string>

#include "destrier/problem.hpp"

namespace destrier::bench {

/// Runs another counter through the shell, and returns what it prints. `command` gets the path of
/// the graph in DIMACS form and then, for a path, the numbers of its two ends.
[[nodiscard]] std::string run_peer(const std::string& command, const Graph& graph,
                                   const Problem& problem);

}  // namespace destrier::bench
