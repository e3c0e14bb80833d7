#include "graph/board_symmetries.hpp"

#include <algorithm>

#include "graph/board.hpp"

namespace destrier::graph {
namespace {

/// The ways to map a row or a column of places to itself.
std::vector<Permutation> axis_symmetries(std::uint32_t length, bool wraps) {
  std::vector<Permutation> all;
  for (std::uint32_t shift = 0; shift < (wraps ? length : 1); ++shift) {
    Permutation places = identity(length);
    std::rotate(places.begin(), places.begin() + shift, places.end());
    all.push_back(places);
    all.emplace_back(places.rbegin(), places.rend());
  }
  return all;
}

bool can_be_transposed(const Board& board) {
  return board.rows == board.columns && rows_wrap(board.surface) == columns_wrap(board.surface);
}

}  // namespace

double surface_symmetry_count(const Board& board) {
  return (can_be_transposed(board) ? 8.0 : 4.0) * (rows_wrap(board.surface) ? board.rows : 1) *
         (columns_wrap(board.surface) ? board.columns : 1);
}

std::vector<Permutation> board_symmetries(const Graph& graph) {
  constexpr Vertex removed = ~Vertex{0};
  const Board board = graph.board().value();
  std::vector<Vertex> vertex_at(std::size_t{board.rows} * board.columns, removed);
  for (Vertex v = 0; v < graph.vertex_count(); ++v) {
    vertex_at[(graph.square(v).row - 1) * board.columns + graph.square(v).column - 1] = v;
  }
  std::vector<Permutation> all;
  const auto add = [&](const Permutation& rows, const Permutation& columns, bool transposes) {
    Permutation images(graph.vertex_count());
    for (Vertex v = 0; v < images.size(); ++v) {
      const Vertex row = rows[graph.square(v).row - 1];
      const Vertex column = columns[graph.square(v).column - 1];
      images[v] =
          vertex_at[transposes ? column * board.columns + row : row * board.columns + column];
    }
    if (std::ranges::count(images, removed) == 0) all.push_back(std::move(images));
  };
  const auto column_symmetries = axis_symmetries(board.columns, columns_wrap(board.surface));
  for (const Permutation& rows : axis_symmetries(board.rows, rows_wrap(board.surface))) {
    for (const Permutation& columns : column_symmetries) {
      add(rows, columns, false);
      if (can_be_transposed(board)) add(rows, columns, true);
    }
  }
  std::ranges::sort(all);
  all.erase(std::unique(all.begin(), all.end()), all.end());
  return all;
}

}  // namespace destrier::graph
