#include "enumerate/sweep/sifting.hpp"

#include <algorithm>
#include <cmath>

namespace destrier::enumerate::sweep {
namespace {

/// A set of finished vertices, and the shape of its frontier.
class FinishedSet {
 public:
  FinishedSet(const Graph& graph, CostModel& costs) : costs_(costs) {
    for (Vertex v = 0; v < graph.vertex_count(); ++v) vertices_.push_back({graph.neighbours(v)});
  }

  void toggle(Vertex v) {
    VertexState& own = vertices_[v];
    own.is_finished = !own.is_finished;
    update(own);
    for (const Vertex w : own.neighbours) {
      vertices_[w].touches += own.is_finished ? 1 : -1;
      update(vertices_[w]);
    }
  }

  [[nodiscard]] double states() { return costs_.size_of({slots_[1], slots_[2], slots_[3]}).states; }

 private:
  struct VertexState {
    std::span<const Vertex> neighbours;
    int touches = 0;
    bool is_finished = false;
    /// How many degrees it can have, if it is on the frontier and may be an end; otherwise 0.
    std::size_t ways = 0;
  };

  void update(VertexState& vertex) {
    const int left = static_cast<int>(vertex.neighbours.size()) - vertex.touches;
    const int ways = std::min(vertex.touches, 2) + std::min(left, 2) - 1;
    const bool may_be_end = !vertex.is_finished && vertex.touches > 0 && left > 0;
    --slots_[vertex.ways];
    vertex.ways = may_be_end ? static_cast<std::size_t>(ways) : 0;
    ++slots_[vertex.ways];
  }

  CostModel& costs_;
  std::vector<VertexState> vertices_;
  /// By their ways.
  std::array<int, 4> slots_{};
};

/// The best place for window[own], with all before the window in `set`, which is left as it was.
std::size_t best_place(FinishedSet& set, std::span<const Vertex> window, std::size_t own) {
  // The cost of each place, relative to the first: one place later, one layer lacks the vertex and
  // has the next of the others instead.
  std::vector<double> costs{0};
  for (std::size_t i = 0; i < window.size(); ++i) {
    if (i == own) continue;
    set.toggle(window[own]);
    const double with_own = set.states();
    set.toggle(window[own]);
    set.toggle(window[i]);
    costs.push_back(costs.back() + set.states() - with_own);
  }
  for (std::size_t i = 0; i < window.size(); ++i) {
    if (i != own) set.toggle(window[i]);
  }
  const auto best = std::ranges::min_element(costs);
  const bool gains = *best < costs[own] - 1e-9 * (1 + std::abs(costs[own]));
  return gains ? static_cast<std::size_t>(best - costs.begin()) : own;
}

}  // namespace

void sift(const Graph& graph, CostModel& costs, std::vector<Vertex>& order) {
  const std::size_t count = order.size();
  constexpr std::size_t reach = 20;
  constexpr int most_rounds = 12;
  bool moved = true;
  for (int round = 0; moved && round < most_rounds; ++round) {
    moved = false;
    FinishedSet set(graph, costs);
    for (std::size_t place = 0, first = 0; place < count; ++place) {
      if (place > reach) set.toggle(order[first++]);
      const auto window =
          std::span(order).subspan(first, std::min(count, place + reach + 1) - first);
      const std::size_t best = best_place(set, window, place - first);
      moved = moved || best != place - first;
      for (std::size_t i = place - first; i < best; ++i) std::swap(window[i], window[i + 1]);
      for (std::size_t i = place - first; i > best; --i) std::swap(window[i], window[i - 1]);
    }
  }
}

}  // namespace destrier::enumerate::sweep
