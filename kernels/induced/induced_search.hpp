#pragma once

// Branch and bound for longest induced cycles and paths, in bitsets.

#include <atomic>
#include <memory>
#include <optional>
#include <vector>

#include "destrier/problem.hpp"
#include "kernels/induced/least_start.hpp"
#include "kernels/instruction_set.hpp"
#include "kernels/search.hpp"

namespace destrier::kernels {

/// An induced path with two arms. One goes on from its last vertex, and the other from one of
/// `others`; both then take `free` vertices. No vertex of the path is in either set, and a free one
/// is beside none of it but the last.
struct InducedStart {
  Tour path;
  std::vector<Vertex> free{};
  std::vector<Vertex> others{};
  /// Whether the arms must meet. If not they may not touch, and either may stay empty.
  bool must_meet = true;
  /// If given, where arms that do not meet may end.
  std::optional<std::vector<Vertex>> finishes{};
  /// If given, it must outlive the search.
  const LeastStart* least = nullptr;
};

/// Branch and bound for the tours that extend one start, and are longer than it.
class InducedSearch : public ResumableSearch<InducedSearch> {
 public:
  /// The vertices of each tour that it has found since the last call.
  [[nodiscard]] virtual std::vector<Tour> take_found() = 0;
};

/// A graph made ready for induced searches, with the least length that they want. It must outlive
/// them. Threads may share it.
class InducedFinder {
 public:
  [[nodiscard]] static std::unique_ptr<InducedFinder> make(
      const Graph& graph, InstructionSet instructions = best_instruction_set());

  InducedFinder() = default;
  InducedFinder(const InducedFinder&) = delete;
  InducedFinder& operator=(const InducedFinder&) = delete;
  virtual ~InducedFinder() = default;

  /// An upper bound that needs no search.
  [[nodiscard]] virtual std::size_t most_on_a_tour() const = 0;
  /// Whether the graph is covered by few cliques, as a rider's is.
  [[nodiscard]] virtual bool has_lines() const = 0;

  /// Each tour that is found raises the length wanted to `step` above its own: 2 where all have one
  /// parity, and 0 to list those of the longest length.
  virtual void want(std::size_t length, unsigned step) = 0;

  [[nodiscard]] virtual std::unique_ptr<InducedSearch> search(const InducedStart& start) = 0;
};

}  // namespace destrier::kernels
