#include "enumerate/induced/patching/windows.hpp"

#include <algorithm>
#include <cmath>

#include "graph/board.hpp"

namespace destrier::enumerate::induced {

bool is_leapers_board(const Graph& graph) {
  constexpr std::size_t most_leaps = 16;
  return graph.board() && 2 * graph.edge_count() <= most_leaps * graph.vertex_count();
}

SquareIndex::SquareIndex(const Graph& graph) {
  if (!is_leapers_board(graph)) return;
  board_ = *graph.board();
  vertices_.assign(std::size_t{board_.rows} * board_.columns, hole);
  for (Vertex v = 0; v < graph.vertex_count(); ++v) {
    const Square square = graph.square(v);
    vertices_[std::size_t{square.row - 1} * board_.columns + square.column - 1] = v;
  }
}

std::vector<Vertex> WindowPicker::around(Vertex vertex, unsigned size, graph::Random& random) {
  return squares_.empty() ? cluster(vertex, size, random) : rectangle(vertex, size, random);
}

std::vector<Vertex> WindowPicker::rectangle(Vertex vertex, unsigned size,
                                            graph::Random& random) const {
  const Board board = *graph_.board();
  const auto side = static_cast<unsigned>(std::sqrt(size));
  const unsigned wished =
      std::max({side - side / 4 + random.below(side / 2 + 1), size / board.columns, 1U});
  const unsigned height = std::min(wished, board.rows);
  const unsigned width = std::clamp(size / height, 1U, board.columns);
  const auto first_of = [&](unsigned member, unsigned count, unsigned all, bool wraps) {
    const unsigned back = random.below(count);
    return wraps ? member + all - back : std::min(member - std::min(member, back), all - count);
  };
  const Square square = graph_.square(vertex);
  const unsigned top =
      first_of(square.row - 1, height, board.rows, graph::rows_wrap(board.surface));
  const unsigned left =
      first_of(square.column - 1, width, board.columns, graph::columns_wrap(board.surface));
  std::vector<Vertex> window;
  for (unsigned i = 0; i < height * width; ++i)
    window.push_back(squares_.at(top + i / width, left + i % width));
  std::erase(window, SquareIndex::hole);
  return window;
}

// A vertex is drawn once for each of its links, so those that the cluster surrounds come first.
std::vector<Vertex> WindowPicker::cluster(Vertex vertex, unsigned size, graph::Random& random) {
  std::vector<Vertex> window;
  std::vector<Vertex> fringe{vertex};
  std::vector<Vertex> touched{vertex};
  while (window.size() < size && !fringe.empty()) {
    std::size_t best = random.below(fringe.size());
    const std::size_t rival = random.below(fringe.size());
    if (links_[fringe[rival]] > links_[fringe[best]]) best = rival;
    const Vertex next = std::exchange(fringe[best], fringe.back());
    fringe.pop_back();
    if (std::exchange(links_[next], -1) < 0) continue;
    window.push_back(next);
    for (const Vertex w : graph_.neighbours(next)) {
      if (links_[w] < 0) continue;
      if (links_[w]++ == 0) touched.push_back(w);
      fringe.push_back(w);
    }
  }
  for (const Vertex v : touched) links_[v] = 0;
  return window;
}

}  // namespace destrier::enumerate::induced
