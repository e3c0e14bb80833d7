#pragma once

// Checks of witnesses, which share no code with the engines. Each returns what is wrong, if
// anything is.

#include <optional>
#include <string>

#include "destrier/problem.hpp"

namespace destrier::verify {

using Fault = std::optional<std::string>;

[[nodiscard]] Fault check_hamiltonian(const Graph& graph, const Problem& problem, const Tour& tour);

/// That the tour is an induced cycle or path with the right ends; not that it is a longest one.
[[nodiscard]] Fault check_trivial(const Graph& graph, const Problem& problem, const Tour& tour);

}  // namespace destrier::verify
