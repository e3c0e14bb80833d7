#pragma once

// Fills a small window of a trivial tour anew, by branch and bound, while the rest of it stays.

#include <optional>

#include "graph/random.hpp"
#include "kernels/induced/pairing.hpp"
#include "kernels/induced/window.hpp"

namespace destrier::kernels::induced {

/// The vertices of the window that the rest leaves free, after the ends of the rest.
struct Patch {
  static constexpr unsigned most_vertices = 128;
  using Set = Bitset<most_vertices>;

  /// With no edge between two ends.
  graph::NeighbourLists graph;
  /// The rest joins the first to the second, and so on. An odd one out leads to a terminal.
  unsigned ends = 0;
  /// As in Rules.
  bool is_connected = true;
  unsigned free_terminals = 0;
  std::vector<Vertex> fixed_terminals{};
  /// What the tour has there now.
  Set present{};
};

struct Refill {
  std::optional<Patch::Set> chosen{};
  std::uint64_t nodes = 0;
};

/// The longest other filling of at least `least` vertices that is met within `most_nodes`. Ties go
/// by chance.
[[nodiscard]] Refill refill(const Patch& patch, int least, std::uint64_t most_nodes,
                            graph::Random& random);

}  // namespace destrier::kernels::induced
