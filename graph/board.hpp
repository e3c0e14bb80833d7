#pragma once

#include "graph/blueprint.hpp"

namespace destrier::graph {

/// The graph of a piece on a board, from the lower-case "ROWSxCOLUMNS[:SURFACE]" after its name.
[[nodiscard]] Blueprint board_blueprint(std::string_view piece, std::string_view board);

[[nodiscard]] std::string_view surface_name(Surface surface);

/// Whether the last row is followed by the first, and the last column by the first.
[[nodiscard]] inline bool rows_wrap(Surface surface) {
  return surface == Surface::horizontal_cylinder || surface == Surface::torus;
}
[[nodiscard]] inline bool columns_wrap(Surface surface) {
  return surface == Surface::cylinder || surface == Surface::torus;
}

}  // namespace destrier::graph
