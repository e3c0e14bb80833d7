#include <algorithm>

#include "enumerate/search/drive.hpp"
#include "enumerate/search/engine.hpp"
#include "graph/automorphisms.hpp"
#include "graph/orbits.hpp"
#include "kernels/search/induced_search.hpp"
#include "runtime/phase.hpp"

namespace destrier::enumerate::search {
namespace {

using kernels::InducedStart;

/// The tasks of a search for a longest induced tour, which between them meet an image of each.
///
/// Of the orbits that a cycle meets, take the first: an automorphism moves the cycle onto that
/// orbit's first member, and it still avoids all earlier orbits. For a path, the same holds of the
/// orbits of its two ends.
class InducedPlan {
 public:
  InducedPlan(const Graph& graph, bool open, std::vector<Vertex> ends, graph::Orbits orbits)
      : graph_(graph), open_(open), ends_(std::move(ends)), orbits_(std::move(orbits)) {
    for (const std::size_t member : orbits_.first_members) {
      if (!ends_.empty()) break;
      const auto first = static_cast<Vertex>(member);
      if (open) {
        paths_.push_back({first});
        continue;
      }
      for (const Vertex second : graph.neighbours(first)) {
        if (is_not_before(second, first)) paths_.push_back({first, second});
      }
    }
    if (!ends_.empty()) paths_.push_back({ends_[0]});
  }

  [[nodiscard]] std::size_t task_count() const { return paths_.size(); }

  [[nodiscard]] InducedStart start(std::size_t task) const {
    InducedStart start{paths_[task], {}, {}};
    const Vertex first = start.path.front();
    for (Vertex v = 0; v < graph_.vertex_count(); ++v) {
      if (v == first || v == start.path.back()) continue;
      if (open_) {
        if (ends_.size() < 2 || v != ends_[1]) start.free.push_back(v);
        if (may_end_path(v, first)) start.goals.push_back(v);
      } else if (is_not_before(v, first)) {
        // Of the first vertex's two neighbours on the cycle, the lesser comes second.
        if (!graph_.adjacent(first, v)) {
          start.free.push_back(v);
        } else if (v > start.path.back()) {
          start.goals.push_back(v);
        }
      }
    }
    return start;
  }

 private:
  [[nodiscard]] bool is_not_before(Vertex vertex, Vertex first) const {
    return orbits_.orbit_of[vertex] >= orbits_.orbit_of[first];
  }

  [[nodiscard]] bool may_end_path(Vertex vertex, Vertex first) const {
    if (ends_.empty()) return is_not_before(vertex, first);
    return ends_.size() == 1 || vertex == ends_[1];
  }

  const Graph& graph_;
  bool open_;
  std::vector<Vertex> ends_;
  graph::Orbits orbits_;
  std::vector<Tour> paths_;
};

void keep_longer(Tour& best, Tour other) {
  if (other.size() > best.size()) best = std::move(other);
}

}  // namespace

LongestInduced longest_induced(runtime::Run& run, const Graph& graph, bool open,
                               const std::vector<Vertex>& ends) {
  // The kernel finds paths of at least one edge.
  Tour best;
  if (open && ends.size() < 2 && graph.vertex_count() > 0) best = {ends.empty() ? 0 : ends[0]};

  std::optional<graph::Automorphisms> group = graph::Automorphisms{};
  if (ends.empty()) group = graph::automorphisms(graph, {}, [&] { return run.must_stop(); });
  if (!group) return {best, false};
  const InducedPlan plan(graph, open, ends,
                         graph::vertex_orbits(group->generators, graph.vertex_count()));
  const unsigned step = !open && graph::Structure(graph).bipartite() ? 2 : 1;
  const auto finder = kernels::InducedFinder::make(graph);

  const runtime::Phase<Tour> phase{
      plan.task_count(),
      [&](std::size_t task, runtime::Piece& piece, const auto& contribute) {
        drive(run, piece, *finder->search(plan.start(task), step),
              [contribute](kernels::InducedSearch& search, runtime::Piece&, bool) {
                if (Tour record = search.take_record(); !record.empty()) {
                  contribute(std::move(record));
                }
              });
      },
      keep_longer};
  auto results = runtime::execute(run, phase);
  for (Tour& tour : results.by_task) keep_longer(best, std::move(tour));
  return {best, results.complete};
}

}  // namespace destrier::enumerate::search
