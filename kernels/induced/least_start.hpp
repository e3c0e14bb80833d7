#pragma once

// Rejects isomorphs deep in a search: a tour is wanted only from the start that reads least.

#include <memory>
#include <span>
#include <vector>

#include "graph/permutation_group.hpp"

namespace destrier::kernels {

/// A tour can be read from any vertex, in either direction, and under any automorphism. A search
/// whose starts include the lexicographically least reading of every tour may drop a path as soon
/// as some reading of it is less than the start. So a tour of k vertices is met once, and not 2k
/// times.
class LeastStart {
 public:
  using Ranks = std::shared_ptr<const std::vector<std::size_t>>;

  /// The start goes on to `vertex`, which is the first of its orbit under `generators`. Those fix
  /// the start so far, and `ranks` order their orbits.
  void extend(Vertex vertex, Ranks ranks, const std::vector<graph::Permutation>& generators);
  /// The tour ends where the start does. A reading that goes on counts as less.
  void end_here() { is_ended_ = true; }

  /// Whether a reading that takes in the last vertex of `path`, or else its first, is less.
  [[nodiscard]] bool is_undercut(std::span<const Vertex> path, bool is_new_at_front) const;

 private:
  /// Longer starts are compared only this far.
  static constexpr std::size_t most_levels = 24;

  struct Level {
    Vertex vertex = 0;
    Ranks ranks;
    /// For each other member of its orbit, an element that takes that member to `vertex`.
    std::vector<graph::Permutation> onto_vertex;
  };

  [[nodiscard]] bool reads_less(const Vertex* from, std::ptrdiff_t stride, std::size_t count) const;

  std::vector<std::shared_ptr<const Level>> levels_;
  bool is_ended_ = false;
};

}  // namespace destrier::kernels
