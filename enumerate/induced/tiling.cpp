#include "enumerate/induced/tiling.hpp"

#include <algorithm>

#include "enumerate/induced/pass.hpp"

namespace destrier::enumerate::induced {

Tiling::Tiling(runtime::Run& run, const Graph& graph, Shape::Kind kind, unsigned side)
    : run_(run),
      team_(run),
      graph_(graph),
      squares_(graph),
      is_path_(kind == Shape::Kind::path),
      coverage_(graph::NeighbourLists(graph), is_path_),
      side_(side) {
  lay_tiles();
}

Tiling::Tile Tiling::tile_of(const std::vector<Vertex>& vertices) const {
  Tile tile;
  for (const Vertex v : vertices) {
    std::vector<Vertex>& places = tile.emplace_back();
    for (const Vertex w : graph_.neighbours(v)) {
      const auto found = std::ranges::lower_bound(vertices, w);
      const bool is_inside = found != vertices.end() && *found == w;
      places.push_back(
          static_cast<Vertex>((is_inside ? found : vertices.end()) - vertices.begin()));
    }
    std::ranges::sort(places);
  }
  return tile;
}

void Tiling::lay_tiles() {
  const Board board = *graph_.board();
  const std::size_t bands = (board.rows + side_ - 1) / side_;
  const std::size_t stacks = (board.columns + side_ - 1) / side_;
  kinds_.clear();
  for (std::size_t i = 0; i < bands * stacks; ++i) {
    if (run_.must_stop()) throw runtime::Stopped();
    const std::size_t band = i / stacks;
    const std::size_t stack = i % stacks;
    std::vector<Vertex> vertices;
    for (std::size_t row = band * board.rows / bands; row < (band + 1) * board.rows / bands;
         ++row) {
      for (std::size_t column = stack * board.columns / stacks;
           column < (stack + 1) * board.columns / stacks; ++column)
        vertices.push_back(squares_.at(row, column));
    }
    std::erase(vertices, SquareIndex::hole);
    if (!vertices.empty()) ++kinds_[tile_of(vertices)].copies;
  }
}

bool Tiling::sweep(const Tile& tile, Kind& kind, std::uint64_t& states) {
  const auto size = static_cast<Vertex>(tile.size());
  graph::NeighbourLists lists;
  for (const std::vector<Vertex>& places : tile) {
    for (const Vertex place : places) lists.add(place);
    lists.close_list();
  }
  // The outside has the board's greatest degree, so that the tile has the board's stubs.
  for (unsigned i = 0; i < coverage_.degree(); ++i) lists.add(size);
  lists.close_list();
  const kernels::induced::Coverage coverage(lists, false);
  const std::vector<unsigned> most_from(size + 1, coverage.total());
  constexpr std::size_t most_states = 200'000;
  const Pass pass{{},
                  {&lists, 0, size, false},
                  {coverage.total() - kind.least_waste, most_from, {}, &coverage},
                  most_states};
  const PassResult result = run_pass(run_, team_, pass, std::max(64U, std::bit_ceil(size)), {});
  states += result.states + 16 * std::uint64_t{size};
  kind.is_solved = !result.is_exact || result.findings.worth > 0;
  if (!kind.is_solved) ++kind.least_waste;
  return result.is_exact;
}

std::size_t Tiling::least_waste() const {
  std::size_t waste = 0;
  std::size_t worst = 0;
  for (const auto& [tile, kind] : kinds_) {
    waste += kind.copies * kind.least_waste;
    worst = std::max<std::size_t>(worst, kind.least_waste);
  }
  // Two tiles may hold a terminal, and then waste less.
  return is_path_ ? waste - std::min(waste, 2 * worst) : waste;
}

bool Tiling::improve(Record& record, std::uint64_t& states) {
  const auto next = std::ranges::max_element(kinds_, {}, [](const auto& entry) {
    return entry.second.is_solved ? 0 : entry.second.copies;
  });
  if (next != kinds_.end() && !next->second.is_solved) {
    was_too_hard_ = !sweep(next->first, next->second, states) || was_too_hard_;
    record.rule_out(coverage_.length_within(coverage_.total() - least_waste()) + 1);
    return true;
  }
  if (was_too_hard_ || (side_ + 1) * (side_ + 1) > widest_window) return false;
  ++side_;
  lay_tiles();
  states += graph_.vertex_count();
  return true;
}

}  // namespace destrier::enumerate::induced
