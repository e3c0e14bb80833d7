#pragma once

#include "graph/blueprint.hpp"

namespace destrier::graph {

/// The graph of a piece on a board, from the lower-case "ROWSxCOLUMNS[:SURFACE]" after its name.
[[nodiscard]] Blueprint board_blueprint(std::string_view piece, std::string_view board);

[[nodiscard]] std::string_view surface_name(Surface surface);

}  // namespace destrier::graph
