#include "graph/limits.hpp"

#include <fmt/format.h>

#include "destrier/error.hpp"

namespace destrier::graph {

void require_within_limits(std::string_view subject, double vertices, double edges) {
  if (vertices > max_vertices) {
    throw InputError(fmt::format("{} is past the limit of {} vertices", subject, max_vertices));
  }
  if (edges > max_edges) {
    throw InputError(fmt::format("{} is past the limit of {} edges", subject, max_edges));
  }
}

}  // namespace destrier::graph
