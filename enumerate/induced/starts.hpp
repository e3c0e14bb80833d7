#pragma once

// Divides the search for trivial tours into starts, one of each orbit.

#include <string>

#include "enumerate/induced/shape.hpp"
#include "kernels/induced/induced_search.hpp"
#include "runtime/run.hpp"

namespace destrier::enumerate::induced {

/// How tours are assigned to starts.
struct Scheme {
  /// Without it, the starts meet each tour once.
  bool uses_symmetry = true;
  /// Work that is kept, shared or paused needs many small starts.
  bool is_fine = false;
  /// Hubs rank first, so that the later starts, which avoid them, have a sparse graph.
  bool puts_hubs_first = false;
  /// A path with no fixed end grows both ways from its earliest vertex, and not from its earlier
  /// end.
  bool grows_both_ways = false;
};

/// The tours that begin with `path`. Vertices are ranked by orbit, under the whole group and under
/// the stabiliser of the first vertex.
struct Start {
  Tour path;
  kernels::LeastStart::Ranks ranks;
  /// Only if an arm grows from the first vertex too.
  kernels::LeastStart::Ranks ranks_at_first{};
  /// Whether that is the only arm to grow.
  bool is_turned = false;
  std::optional<kernels::LeastStart> least{};

  /// The result refers to this.
  [[nodiscard]] kernels::InducedStart arms(const Graph& graph, const Shape& shape) const;
};

struct Starts {
  std::vector<Start> list;
  /// Those that end before the starts that their beginnings were split into.
  std::vector<Tour> short_tours;
  /// A fingerprint of the list; empty unless it is fine.
  std::string name;
};

/// Starts that between them meet an image of each tour. Throws runtime::Stopped.
///
/// Of the orbits that a cycle meets, take the first: an automorphism moves the cycle onto that
/// orbit's first member, and it still avoids all earlier orbits. The same holds of the first
/// vertex's two neighbours, under its stabiliser. After that, a path's stabiliser may move the next
/// vertex to the first of its orbit. So the starts include the least reading of each cycle. Paths
/// go likewise, or by the orbits of their two ends.
[[nodiscard]] Starts plan_starts(runtime::Run& run, const Graph& graph, const Shape& shape,
                                 Scheme scheme);

}  // namespace destrier::enumerate::induced
