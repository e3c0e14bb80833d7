#include "enumerate/induced/starts.hpp"

#include <algorithm>
#include <deque>

#include "graph/automorphisms.hpp"
#include "graph/orbits.hpp"
#include "graph/random.hpp"
#include "runtime/encoding.hpp"
#include "runtime/stop_check.hpp"

namespace destrier::enumerate::induced {
namespace {

using Ranks = kernels::LeastStart::Ranks;

/// The path, and what would make a chord with it, if it grows from its last vertex.
std::vector<bool> blocked_by(const Graph& graph, const Tour& path, bool grows_from_first) {
  std::vector<bool> is_blocked(graph.vertex_count());
  for (std::size_t i = 0; i < path.size(); ++i) {
    is_blocked[path[i]] = true;
    if (i + 1 == path.size() || (i == 0 && grows_from_first)) continue;
    for (const Vertex w : graph.neighbours(path[i])) is_blocked[w] = true;
  }
  return is_blocked;
}

kernels::InducedStart one_arm(const Graph& graph, const Shape& shape, const Start& start) {
  kernels::InducedStart arms{.path = start.path, .must_meet = shape.ends.size() == 2};
  if (shape.ends.empty()) arms.finishes.emplace();
  const std::vector<bool> is_blocked = blocked_by(graph, start.path, false);
  for (Vertex v = 0; v < graph.vertex_count(); ++v) {
    if (is_blocked[v]) continue;
    (arms.must_meet && v == shape.ends[1] ? arms.others : arms.free).push_back(v);
    if (arms.finishes && (*start.ranks)[v] >= (*start.ranks)[start.path[0]])
      arms.finishes->push_back(v);
  }
  return arms;
}

class StartPlanner {
 public:
  StartPlanner(runtime::Run& run, const Graph& graph, const Shape& shape, Scheme scheme)
      : run_(run),
        graph_(graph),
        shape_(shape),
        scheme_(scheme),
        has_two_arms_(shape.kind == Shape::Kind::cycle ||
                      (shape.ends.empty() && scheme.grows_both_ways)) {
    if (scheme.is_fine) enough_starts_ = graph.vertex_count() <= 32 ? 64 : 8192;
    deepenings_left_ = 4 * enough_starts_;
  }

  Starts plan() && {
    const Ranks ranks = begin();
    runtime::StopCheck check(run_);
    for (; !pending_.empty(); pending_.pop_front()) {
      deepen(pending_.front());
      check.spend(graph_.vertex_count());
      // Without symmetry, each edge is a start.
      constexpr double bytes_per_start = 200;
      const std::size_t count = starts_.list.size() + pending_.size() + starts_.short_tours.size();
      if (!run_.has_room_for(static_cast<double>(count) * bytes_per_start,
                             "the search's list of starts"))
        throw runtime::Stopped();
    }
    if (!scheme_.is_fine) return std::move(starts_);
    // The first starts are by far the longest.
    graph::Random(0).shuffle(starts_.list);
    runtime::Encoder paths;
    for (const Start& start : starts_.list) paths(start.path);
    starts_.name =
        runtime::under_rules(has_two_arms_ && shape_.kind == Shape::Kind::path ? 2 : 1,
                             runtime::fingerprint(scheme_.uses_symmetry, *ranks, paths.bytes));
    return std::move(starts_);
  }

 private:
  struct Symmetry {
    graph::Automorphisms group;
    graph::Orbits orbits;
    std::vector<std::size_t> sizes;

    [[nodiscard]] bool is_left_after(std::size_t vertex) const {
      return group.order > sizes[orbits.orbit_of[vertex]];
    }
  };

  struct Pending {
    Start start;
    bool is_symmetric;
  };

  Ranks begin() {
    const Symmetry whole = symmetry_fixing(shape_.ends, scheme_.uses_symmetry);
    std::vector<std::size_t> firsts = whole.orbits.first_members;
    if (scheme_.puts_hubs_first) {
      std::ranges::stable_sort(firsts, std::greater<>(), [&](std::size_t v) {
        return graph_.neighbours(static_cast<Vertex>(v)).size();
      });
    }
    std::vector<std::size_t> by_orbit(firsts.size());
    for (std::size_t rank = 0; rank < firsts.size(); ++rank)
      by_orbit[whole.orbits.orbit_of[firsts[rank]]] = rank;
    auto ranks = std::make_shared<std::vector<std::size_t>>(whole.orbits.orbit_of);
    for (std::size_t& rank : *ranks) rank = by_orbit[rank];

    if (!shape_.ends.empty()) {
      pending_.push_back({{{shape_.ends[0]}, ranks}, whole.group.order > 1});
      return ranks;
    }
    // Comparing readings takes an element of the group for each vertex.
    constexpr Vertex most_compared = 1024;
    for (const std::size_t first : firsts) {
      Start start{{static_cast<Vertex>(first)}, ranks};
      if (has_two_arms_ && whole.group.order > 1 && graph_.vertex_count() <= most_compared)
        start.least.emplace().extend(start.path[0], ranks, whole.group.generators);
      pending_.push_back({std::move(start), whole.is_left_after(first)});
    }
    return ranks;
  }

  Symmetry symmetry_fixing(const std::vector<Vertex>& fixed, bool is_wanted) {
    // On a large graph, nauty would cost more than any search that could finish.
    const std::size_t most_calls =
        std::clamp<std::size_t>(500'000 / (graph_.edge_count() + 1), 1, 300);
    graph::Automorphisms group;
    if (is_wanted && calls_++ < most_calls && !run_.must_stop()) {
      group =
          graph::automorphisms(graph_, {fixed}, [&] { return run_.must_stop(); }).value_or(group);
    }
    graph::Orbits orbits = graph::vertex_orbits(group.generators, graph_.vertex_count());
    std::vector<std::size_t> sizes = orbits.sizes();
    return {std::move(group), std::move(orbits), std::move(sizes)};
  }

  /// Most starts of a large graph have no symmetry, and share one table.
  Ranks ranks_of(const Symmetry& symmetry) {
    if (symmetry.group.order == 1 && plain_ranks_) return plain_ranks_;
    auto ranks = std::make_shared<const std::vector<std::size_t>>(symmetry.orbits.orbit_of);
    if (symmetry.group.order == 1) plain_ranks_ = ranks;
    return ranks;
  }

  void deepen(const Pending& pending) {
    const Start& start = pending.start;
    const bool needs_second = has_two_arms_ && start.path.size() == 1;
    const bool wants_more =
        deepenings_left_ > 0 && starts_.list.size() + pending_.size() < enough_starts_;
    if (wants_more) --deepenings_left_;
    if (!needs_second && !wants_more && !pending.is_symmetric) return starts_.list.push_back(start);

    std::vector<Vertex> fixed = shape_.ends;
    fixed.insert(fixed.end(), start.path.begin(), start.path.end());
    const Symmetry symmetry = symmetry_fixing(fixed, pending.is_symmetric);
    if (!needs_second && !wants_more && symmetry.group.order == 1)
      return starts_.list.push_back(start);
    const Ranks ranks = ranks_of(symmetry);
    for (const Vertex v : needs_second ? second_vertices(start) : split(start)) {
      if (symmetry.orbits.first_members[symmetry.orbits.orbit_of[v]] != v) continue;
      Start longer = start;
      longer.path.push_back(v);
      if (needs_second) longer.ranks_at_first = ranks;
      if (longer.least) longer.least->extend(v, ranks, symmetry.group.generators);
      pending_.push_back({std::move(longer), symmetry.is_left_after(v)});
    }
  }

  std::vector<Vertex> second_vertices(const Start& start) {
    const Vertex first = start.path[0];
    std::vector<Vertex> seconds;
    for (const Vertex v : graph_.neighbours(first)) {
      if ((*start.ranks)[v] < (*start.ranks)[first]) continue;
      seconds.push_back(v);
      if (shape_.kind == Shape::Kind::path) starts_.short_tours.push_back({first, v});
    }
    return seconds;
  }

  /// Gives the moves from the last vertex, and sees to the tours that end there or one move on.
  std::vector<Vertex> split(const Start& start) {
    const kernels::InducedStart arms = start.arms(graph_, shape_);
    const auto is_next = [&](Vertex v) { return graph_.adjacent(start.path.back(), v); };
    for (const Vertex last : arms.must_meet ? arms.others : arms.finishes.value_or(arms.free)) {
      if (is_next(last)) starts_.short_tours.emplace_back(start.path).push_back(last);
    }
    if (has_two_arms_ && !arms.must_meet) {
      Start& turned = starts_.list.emplace_back(start);
      turned.is_turned = true;
      if (turned.least) turned.least->end_here();
    }
    std::vector<Vertex> moves;
    std::ranges::copy_if(arms.free, std::back_inserter(moves), is_next);
    return moves;
  }

  runtime::Run& run_;
  const Graph& graph_;
  const Shape& shape_;
  Scheme scheme_;
  bool has_two_arms_;
  Starts starts_;
  std::deque<Pending> pending_;
  Ranks plain_ranks_;
  unsigned calls_ = 0;
  std::size_t enough_starts_ = 0;
  std::size_t deepenings_left_ = 0;
};

}  // namespace

kernels::InducedStart Start::arms(const Graph& graph, const Shape& shape) const {
  if (!ranks_at_first) return one_arm(graph, shape, *this);
  kernels::InducedStart arms{.path = path, .must_meet = shape.kind == Shape::Kind::cycle};
  if (least) arms.least = &*least;
  const std::vector<bool> is_blocked = blocked_by(graph, path, true);
  for (Vertex v = 0; v < graph.vertex_count(); ++v) {
    if (is_blocked[v] || (*ranks)[v] < (*ranks)[path[0]]) continue;
    if (graph.adjacent(path[0], v)) {
      if ((*ranks_at_first)[v] >= (*ranks_at_first)[path[1]]) arms.others.push_back(v);
    } else if (!is_turned || !graph.adjacent(path.back(), v)) {
      arms.free.push_back(v);
    }
  }
  return arms;
}

Starts plan_starts(runtime::Run& run, const Graph& graph, const Shape& shape, Scheme scheme) {
  return StartPlanner(run, graph, shape, scheme).plan();
}

}  // namespace destrier::enumerate::induced
