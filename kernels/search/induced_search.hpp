#pragma once

#include <atomic>
#include <memory>
#include <vector>

#include "destrier/problem.hpp"
#include "kernels/instruction_set.hpp"
#include "kernels/search/search.hpp"

namespace destrier::kernels {

/// An induced path, to be extended from its last vertex through `free` vertices to one of `goals`.
/// Neither set holds a vertex of the path, or a neighbour of any but its last, with one exception:
/// goals beside the first vertex make the result an induced cycle.
struct InducedStart {
  Tour path;
  std::vector<Vertex> free;
  std::vector<Vertex> goals;
};

/// Branch and bound for the longest extension of one start.
class InducedSearch : public Search<InducedSearch> {
 public:
  /// The last tour with which this search raised the record since the last call, if it did.
  [[nodiscard]] virtual Tour take_record() = 0;
};

/// A graph made ready for induced searches, with the record length that they share and only ever
/// raise. It must outlive them. Threads may share it.
class InducedFinder {
 public:
  [[nodiscard]] static std::unique_ptr<InducedFinder> make(
      const Graph& graph, InstructionSet instructions = best_instruction_set());

  InducedFinder() = default;
  InducedFinder(const InducedFinder&) = delete;
  InducedFinder& operator=(const InducedFinder&) = delete;
  virtual ~InducedFinder() = default;

  /// Lengths go up in steps of `step`: 2 where all have one parity, as a bipartite graph's cycles
  /// do.
  [[nodiscard]] virtual std::unique_ptr<InducedSearch> search(const InducedStart& start,
                                                              unsigned step) = 0;
};

}  // namespace destrier::kernels
