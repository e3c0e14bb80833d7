#pragma once

// Branch and bound over induced paths, from one start of each orbit.

#include <array>
#include <memory>
#include <optional>

#include "enumerate/induced/edition.hpp"
#include "enumerate/induced/record.hpp"
#include "enumerate/induced/shape.hpp"
#include "enumerate/induced/starts.hpp"
#include "runtime/tallied_tasks.hpp"

namespace destrier::enumerate::induced {

/// Longest induced cycles, or paths of at least two vertices, by branch and bound. The graph must
/// fit the bitset kernels, and outlive this.
class TrivialSearch {
 public:
  TrivialSearch(runtime::Run& run, const Graph& graph, Shape shape, Edition edition);

  /// Tries to improve the record and prove it, in about this many nodes if there is a limit. It
  /// skips the starts that an earlier call has finished.
  void improve(Record& record, std::optional<std::uint64_t> most_nodes);

  /// Visits the tours of the longest length. Returns false if the run was stopped.
  [[nodiscard]] bool list(std::size_t length, const VisitSet& visit);

  /// How many tours of each length, from this one up, `is_wanted`. Only the longest are all there.
  [[nodiscard]] std::optional<runtime::Sums> count(std::size_t length, const VisitSet& is_wanted);

  /// About how long a node takes on one thread.
  [[nodiscard]] double node_seconds() const;

 private:
  /// Some starts, and which of them are finished.
  struct Agenda {
    Agenda(runtime::Run& run, Starts planned);

    Starts starts;
    runtime::Tally tally;
  };

  using Visit = std::function<bool(const Tour&, const runtime::Contribute&)>;

  [[nodiscard]] Starts plan(bool uses_symmetry, bool is_fine) const;
  /// The sums, unless it was cut short, `visit` wanted no more, or other processes have the rest.
  std::optional<runtime::Sums> explore(Agenda& agenda, std::optional<std::uint64_t> most_nodes,
                                       const Visit& visit,
                                       const std::function<void()>& before_share = {});

  runtime::Run& run_;
  const Graph& graph_;
  Shape shape_;
  Edition edition_;
  std::unique_ptr<kernels::InducedFinder> finder_;
  /// Coarse, and fine.
  std::array<std::optional<Agenda>, 2> agendas_;
};

}  // namespace destrier::enumerate::induced
