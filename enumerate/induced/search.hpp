#pragma once

#include <memory>
#include <optional>

#include "enumerate/induced/record.hpp"
#include "kernels/search/induced_search.hpp"
#include "runtime/run.hpp"

namespace destrier::enumerate::induced {

/// Longest induced cycles, or paths of at least two vertices, by branch and bound. The graph must
/// fit the bitset kernels, and outlive this.
class Search {
 public:
  Search(runtime::Run& run, const Graph& graph, Shape shape);
  Search(const Search&) = delete;
  Search& operator=(const Search&) = delete;
  ~Search();

  /// Tries to improve the record and prove it, in about this many nodes if there is a limit.
  void improve(Record& record, std::optional<std::uint64_t> most_nodes);

  /// Visits the tours of the longest length. Returns false if the run was stopped.
  [[nodiscard]] bool list(std::size_t length, const VisitSet& visit);

 private:
  struct Task;
  class Planner;

  /// Returns whether it went through all, unless `visit` wanted no more.
  bool explore(const std::vector<Task>& tasks, std::optional<std::uint64_t> most_nodes,
               const VisitSet& visit);

  runtime::Run& run_;
  const Graph& graph_;
  Shape shape_;
  std::unique_ptr<kernels::InducedFinder> finder_;
  std::unique_ptr<Planner> plan_;
};

}  // namespace destrier::enumerate::induced
