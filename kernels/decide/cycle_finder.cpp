#include "kernels/decide/cycle_finder.hpp"

#include <algorithm>

namespace destrier::kernels {
namespace {

/// How many rotations in vain, for each vertex, show that the path is stuck.
constexpr std::uint64_t first_patience = 20;

}  // namespace

CycleFinder::CycleFinder(const CycleProblem& problem, std::uint64_t seed)
    : problem_(problem),
      rotator_(problem, seed),
      exits_(problem.vertex_count()),
      patience_(first_patience * problem.vertex_count()) {
  const Vertex start = rotator_.random.below(problem.vertex_count());
  start_from({&start, 1});
}

bool CycleFinder::advance(std::uint64_t steps) {
  for (const std::uint64_t last = steps_ + steps; steps_ < last; ++steps_) {
    if (is_whole() && ends_meet()) return true;
    if (extend(1) || extend(0) || reopen()) {
      idle_steps_ = 0;
    } else if (++idle_steps_ > patience_) {
      shorten();
    } else {
      rotate();
    }
  }
  return false;
}

bool CycleFinder::ends_meet() const {
  return std::ranges::binary_search(problem_.graph[rotator_.path.end(0)], rotator_.path.end(1));
}

void CycleFinder::start_from(std::span<const Vertex> vertices) {
  rotator_.path.assign(vertices);
  for (Vertex v = 0; v < problem_.vertex_count(); ++v) {
    exits_[v] = static_cast<std::uint32_t>(std::ranges::count_if(
        problem_.graph[v], [&](Vertex w) { return !rotator_.path.contains(w); }));
  }
  follow_forced_edges(1);
  follow_forced_edges(0);
  idle_steps_ = 0;
  steps_ += problem_.graph.size() / 32;
}

void CycleFinder::visit(Side side, Vertex vertex) {
  rotator_.path.extend(side, vertex);
  for (const Vertex w : problem_.graph[vertex]) --exits_[w];
}

// So a chain of forced edges is on the path whole or not at all, and no rotation breaks it.
void CycleFinder::follow_forced_edges(Side side) {
  for (unsigned tried = 0; tried < 2;) {
    const Vertex next = problem_.forced[rotator_.path.end(side)][tried++];
    if (next == no_vertex || rotator_.path.contains(next)) continue;
    visit(side, next);
    tried = 0;
  }
}

// Warnsdorff's rule: go where the fewest exits are left, before that vertex is stranded.
bool CycleFinder::extend(Side side) {
  const Vertex end = rotator_.path.end(side);
  if (exits_[end] == 0) return false;
  std::uint64_t least = ~std::uint64_t{0};
  Vertex next = no_vertex;
  for (const Vertex w : problem_.graph[end]) {
    if (rotator_.path.contains(w)) continue;
    const std::uint64_t rank = std::uint64_t{exits_[w]} << 32U | rotator_.random.next() >> 32U;
    if (rank >= least) continue;
    least = rank;
    next = w;
  }
  visit(side, next);
  follow_forced_edges(side);
  return true;
}

/// If the path closes into a cycle, opens that at a vertex with an exit.
bool CycleFinder::reopen() {
  if (is_whole() || !ends_meet()) return false;
  std::vector<Vertex> cycle = rotator_.path.vertices();
  const auto exit = std::ranges::find_if(cycle, [&](Vertex v) { return exits_[v] > 0; });
  if (exit == cycle.end()) return false;
  std::rotate(cycle.begin(), exit, cycle.end());
  // A vertex with an exit has at most one forced edge.
  if (problem_.forced[cycle.front()].contains(cycle.back()))
    std::reverse(cycle.begin() + 1, cycle.end());
  rotator_.path.assign(cycle);
  steps_ += cycle.size() / 32;
  return true;
}

void CycleFinder::rotate() {
  const RotatingPath& path = rotator_.path;
  const bool is_closing = is_whole();
  // Measuring distances costs as much as this many steps, so it never takes over half the time.
  const std::uint64_t steps_per_aim = 1 + problem_.graph.size() / 16;
  const bool is_steered = idle_steps_ >= steps_per_aim;
  if (idle_steps_ % steps_per_aim == 0) {
    // Both ends make for the vertices that are missing, or else for where one of them is now.
    distances_.measure(problem_.graph, [&, goal = path.end(rotator_.random.below(2))](Vertex v) {
      return is_closing ? v == goal : !path.contains(v);
    });
    steps_ += steps_per_aim / 4;
  }
  const auto rotation = rotator_.step([&](Side side, Vertex new_end) {
    if (is_closing ? std::ranges::binary_search(problem_.graph[new_end], path.end(1 - side))
                   : exits_[new_end] > 0) {
      return Rotator::prize;
    }
    return is_steered ? Rotator::pull * distances_.gain(path.end(side), new_end) : 0;
  });
  if (!rotation) shorten();
}

/// Rotations reach only some of the paths on their vertices, so this gives some vertices up.
void CycleFinder::shorten() {
  const std::vector<Vertex> vertices = rotator_.path.vertices();
  graph::Random& random = rotator_.random;
  const std::size_t dropped = (vertices.size() - 1) >> random.below(8);
  start_from(std::span(vertices).subspan(random.below(dropped + 1), vertices.size() - dropped));
  patience_ += patience_ / 16;
}

}  // namespace destrier::kernels
