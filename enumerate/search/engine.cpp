#include "enumerate/search/engine.hpp"

#include <fmt/format.h>

#include "kernels/width.hpp"

namespace destrier::enumerate::search {

bool accepts(runtime::Run& run, const Graph& graph) {
  if (graph.vertex_count() <= kernels::max_search_vertices) return true;
  run.refuse(fmt::format("the graph has {} vertices, and the search engine takes at most {}",
                         graph.vertex_count(), kernels::max_search_vertices));
  return false;
}

}  // namespace destrier::enumerate::search
