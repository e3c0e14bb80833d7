#include "kernels/decide/harvester.hpp"

namespace destrier::kernels {

void Harvester::start_from(std::span<const Vertex> path) {
  rotator_.path.assign(path);
  has_arrived_ = true;
}

std::optional<std::span<const Rotation>> Harvester::trail() const {
  if (trail_.size() < idle_steps_) return std::nullopt;
  return trail_;
}

bool Harvester::advance(std::uint64_t steps) {
  if (std::exchange(has_arrived_, false)) {
    trail_.clear();
    idle_steps_ = 0;
  }
  // Aiming costs about as much as this many steps, so it never takes over half the time.
  const std::uint64_t steps_per_aim = 16 + graph_.graph.size() / 4;
  for (const std::uint64_t last = steps_ + steps; steps_ < last && !has_arrived_;) {
    const bool is_steered = idle_steps_ >= steps_per_aim;
    if (is_steered && idle_steps_ % steps_per_aim == 0) aim();
    ++steps_;
    const auto rotation = rotator_.step([&](Side side, Vertex new_end) {
      if (open_.contains(path().end(1 - side), new_end)) {
        has_arrived_ = true;
        return Rotator::prize;
      }
      return is_steered ? Rotator::pull * distances_[side].gain(path().end(side), new_end) : 0;
    });
    if (!rotation) continue;
    if (++idle_steps_ <= graph_.vertex_count()) trail_.push_back(*rotation);
  }
  return has_arrived_;
}

/// Sends one end to the nearest vertex that is in an open pair, and the other to its partners.
void Harvester::aim() {
  const graph::NeighbourLists& lists = graph_.graph;
  const Side side = rotator_.random.below(2);
  const std::size_t words = PairSet::words_for(lists.vertex_count());
  const auto has_partner = [&](Vertex v) {
    for (std::size_t i = 0; i < words; ++i) {
      if (open_.word(v, i) != 0) return true;
    }
    return false;
  };
  Vertex anchor = path().end(side);
  constexpr unsigned most_tries = 64;
  for (unsigned tries = 0; tries < most_tries && !has_partner(anchor); ++tries) {
    anchor = rotator_.random.below(lists.vertex_count());
  }
  distances_[side].measure(lists, [&](Vertex v) { return v == anchor; });
  distances_[1 - side].measure(lists, [&](Vertex v) { return open_.contains(anchor, v); });
}

}  // namespace destrier::kernels
