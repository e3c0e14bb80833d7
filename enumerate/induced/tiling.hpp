#pragma once

// Upper bounds on trivial tours of a leaper's board, from tiles that are solved exactly.

#include <map>

#include "enumerate/induced/patching/windows.hpp"
#include "enumerate/induced/record.hpp"
#include "enumerate/induced/shape.hpp"
#include "kernels/induced/coverage.hpp"
#include "runtime/team.hpp"

namespace destrier::enumerate::induced {

/// No edge or stub lies in two tiles, so a tour wastes at least the sum of what each tile must,
/// whatever is around it; see Coverage. A board has few kinds of tile, and a sweep solves each.
class Tiling {
 public:
  /// `graph` is a leaper's board, and must outlive this. The tiles begin with sides of up to
  /// `side`.
  Tiling(runtime::Run& run, const Graph& graph, Shape::Kind kind, unsigned side);

  /// Makes one sweep, and adds its states. Returns false once tiles would be too large. Throws
  /// runtime::Stopped if the run must stop.
  bool improve(Record& record, std::uint64_t& states);

 private:
  /// The neighbours of each vertex by their place in it, where its size stands for any outside.
  using Tile = std::vector<std::vector<Vertex>>;

  struct Kind {
    std::size_t copies = 0;
    /// With no terminal.
    unsigned least_waste = 0;
    bool is_solved = false;
  };

  [[nodiscard]] Tile tile_of(const std::vector<Vertex>& vertices) const;
  void lay_tiles();
  /// Tries its least waste so far. Returns false if that is too hard.
  bool sweep(const Tile& tile, Kind& kind, std::uint64_t& states);
  [[nodiscard]] std::size_t least_waste() const;

  runtime::Run& run_;
  runtime::Team team_;
  const Graph& graph_;
  SquareIndex squares_;
  bool is_path_;
  kernels::induced::Coverage coverage_;
  unsigned side_;
  std::map<Tile, Kind> kinds_;
  bool was_too_hard_ = false;
};

}  // namespace destrier::enumerate::induced
