#pragma once

#include "destrier/problem.hpp"
#include "verify/fault.hpp"

namespace destrier::verify {

[[nodiscard]] Fault check_hamiltonian(const Graph& graph, const Problem& problem, const Tour& tour);

/// That the tour is an induced cycle or path with the right ends; not that it is a longest one.
[[nodiscard]] Fault check_trivial(const Graph& graph, const Problem& problem, const Tour& tour);

}  // namespace destrier::verify
