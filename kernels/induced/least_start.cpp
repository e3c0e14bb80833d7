#include "kernels/induced/least_start.hpp"

#include <algorithm>
#include <array>

namespace destrier::kernels {

void LeastStart::extend(Vertex vertex, Ranks ranks,
                        const std::vector<graph::Permutation>& generators) {
  if (levels_.size() == most_levels) return;
  Level level{vertex, std::move(ranks), {}};
  std::vector<Vertex> orbit{vertex};
  for (std::size_t next = 0; next < orbit.size(); ++next) {
    const Vertex known = orbit[next];
    for (const graph::Permutation& generator : generators) {
      const Vertex member = generator[known];
      if (member == vertex) continue;
      level.onto_vertex.resize(generator.size());
      if (!level.onto_vertex[member].empty()) continue;
      const graph::Permutation back = graph::inverse(generator);
      level.onto_vertex[member] =
          known == vertex ? back : graph::compose(level.onto_vertex[known], back);
      orbit.push_back(member);
    }
  }
  levels_.push_back(std::make_shared<const Level>(std::move(level)));
}

bool LeastStart::is_undercut(std::span<const Vertex> path, bool is_new_at_front) const {
  const std::ptrdiff_t inwards = is_new_at_front ? 1 : -1;
  const Vertex* from = is_new_at_front ? &path.front() : &path.back();
  if (reads_less(from, inwards, path.size())) return true;
  for (std::size_t count = 2; count <= std::min(path.size(), levels_.size() + 1); ++count) {
    from += inwards;
    if (reads_less(from, -inwards, count)) return true;
  }
  return false;
}

bool LeastStart::reads_less(const Vertex* from, std::ptrdiff_t stride, std::size_t count) const {
  // Together they take the reading so far onto the start.
  std::array<const Vertex*, most_levels> elements;
  std::size_t element_count = 0;
  for (std::size_t i = 0; i < std::min(count, levels_.size()); ++i) {
    const Level& level = *levels_[i];
    Vertex image = from[stride * static_cast<std::ptrdiff_t>(i)];
    for (const Vertex* element : std::span(elements).first(element_count)) image = element[image];
    if (image == level.vertex) continue;
    const std::vector<std::size_t>& ranks = *level.ranks;
    if (ranks[image] != ranks[level.vertex]) return ranks[image] < ranks[level.vertex];
    elements[element_count++] = level.onto_vertex[image].data();
  }
  return is_ended_ && count > levels_.size() && levels_.size() < most_levels;
}

}  // namespace destrier::kernels
