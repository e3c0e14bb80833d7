#pragma once

// A path of forced edges is as good as one required edge between its ends.

#include "enumerate/instance.hpp"
#include "graph/link.hpp"
#include "kernels/decide/cycle_problem.hpp"

namespace destrier::enumerate::decide {

/// A simple graph whose Hamiltonian cycles through its required links are a problem's tours.
struct Contraction {
  /// 0 or 1 if forced edges leave no choice. There are no links then.
  std::optional<unsigned> known_count{};
  std::vector<graph::Link> links{};
  /// What each vertex was.
  std::vector<Vertex> originals{};
  /// The problem's own.
  std::vector<kernels::TourNeighbours> forced{};

  [[nodiscard]] Vertex vertex_count() const { return static_cast<Vertex>(originals.size()); }
  /// A graph with as many Hamiltonian cycles, and nothing required.
  [[nodiscard]] Graph subdivided() const;
  /// The problem's cycle that takes these links, each named once.
  [[nodiscard]] std::vector<Vertex> cycle_of(const std::vector<std::uint32_t>& taken) const;
};

[[nodiscard]] Contraction contract(const kernels::CycleProblem& problem);
/// `ends` take the place of the instance's own.
[[nodiscard]] Contraction contract(const Instance& instance, const std::vector<Vertex>& ends);

/// With a new vertex in the middle of each of `edges`, so that a tour has to pass along them.
[[nodiscard]] Graph subdivided(const Graph& graph, const std::vector<Edge>& edges);

}  // namespace destrier::enumerate::decide
