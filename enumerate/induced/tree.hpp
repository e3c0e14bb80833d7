#pragma once

// Longest trivial tours of at least two vertices, by the tree engine.

#include "enumerate/induced/record.hpp"
#include "enumerate/induced/shape.hpp"
#include "enumerate/tree/solver.hpp"

namespace destrier::enumerate::induced {

/// Every function throws runtime::Stopped if the run must stop. Where one gives nothing, or false,
/// the run is refused or other processes have the rest.
class TrivialTree {
 public:
  /// The graph must have an edge.
  TrivialTree(runtime::Run& run, const Graph& graph, Shape shape);

  /// That of the longest length, for laps of a race.
  [[nodiscard]] tree::Solver& solver() { return *longest_; }
  /// With no limit on the work that is left.
  void prove(Record& record);

  /// By length. Only the longest are all there.
  [[nodiscard]] std::optional<runtime::Sums> count();
  /// For the longest length.
  [[nodiscard]] bool list(std::size_t length, const VisitSet& visit);

 private:
  [[nodiscard]] tree::Question question(bool counts) const;
  [[nodiscard]] std::vector<Vertex> vertices_of(const std::vector<tree::Node>& taken) const;

  runtime::Run& run_;
  Vertex hub_;
  Shape shape_;
  std::vector<graph::Link> links_;
  /// A solution's length counts edges, and a path has one vertex more.
  std::size_t more_vertices_;
  std::optional<tree::Solver> longest_;
};

}  // namespace destrier::enumerate::induced
