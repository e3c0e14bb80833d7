#include "enumerate/induced/patching/weaver.hpp"

#include "graph/board.hpp"

namespace destrier::enumerate::induced {
namespace {

constexpr unsigned least_window = 40;
constexpr unsigned window_spread = 64;

/// In ever larger windows.
bool tie_end(Loom& loom, Vertex end) {
  const Patchwork::Terms any_loss{
      .loss = kernels::induced::Patch::most_vertices, .is_joined = false, .most_nodes = 2000};
  for (unsigned size = least_window; size < least_window + window_spread; size += 2) {
    if (loom.refill_around(end, size, any_loss).changed_at) return true;
  }
  return false;
}

}  // namespace

void lay_pattern(Loom& loom, const Graph& graph, const Pattern& pattern) {
  // The strands need room to turn, and how much suits the board is a matter of luck.
  const unsigned margin = loom.random.below(4);
  const Board board = *graph.board();
  const unsigned down = loom.random.below(12);
  const unsigned across = loom.random.below(12);
  std::vector<Vertex> laid;
  for (Vertex v = 0; v < graph.vertex_count(); ++v) {
    const auto [row, column] = graph.square(v);
    const bool is_inside =
        std::min({row, column, board.rows + 1 - row, board.columns + 1 - column}) > margin;
    if (is_inside && pattern.contains(row + down, column + across)) laid.push_back(v);
  }
  loom.work.assign(laid);
  // An end that cannot be tied is cut back, after all others have had their turn.
  for (std::size_t next = 0; next < laid.size(); ++next) {
    const Vertex v = laid[next];
    const auto is_loose = [&] { return loom.work.contains(v) && loom.work.degree(v) < 2; };
    if (!is_loose() || tie_end(loom, v)) continue;
    loom.work.remove(v);
    const auto neighbours = graph.neighbours(v);
    laid.insert(laid.end(), neighbours.begin(), neighbours.end());
  }
}

Tour join_cycles(Loom& loom, const Graph& graph) {
  constexpr int dearest_join = 32;
  const Vertex n = graph.vertex_count();
  loom.work.trace_strands();
  for (int loss = 0; loss <= dearest_join; loss += 1 + loss / 2) {
    for (Vertex tries = n / 8; tries > 0 && loom.work.strand_count() > 1; --tries) {
      const unsigned size = least_window + loom.random.below(window_spread);
      (void)loom.refill_around(loom.random.below(n), size,
                               {.loss_per_join = loss, .must_join = true, .most_nodes = 2000});
    }
  }
  return loom.work.strand_count() > 0 ? loom.work.longest_strand() : Tour();
}

}  // namespace destrier::enumerate::induced
