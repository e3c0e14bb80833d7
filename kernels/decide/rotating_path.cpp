#include "kernels/decide/rotating_path.hpp"

#include <algorithm>
#include <cmath>

namespace destrier::kernels {

RotatingPath::RotatingPath(Vertex capacity)
    : max_runs_(8 + static_cast<std::size_t>(1.5 * std::sqrt(capacity))),
      slots_(capacity),
      spare_slots_(capacity),
      slot_of_(capacity, no_vertex),
      run_at_(capacity),
      order_(2 * max_runs_ + 1) {
  runs_.reserve(max_runs_);
}

void RotatingPath::assign(std::span<const Vertex> vertices) {
  for (Vertex slot = 0; slot < size_; ++slot) slot_of_[slots_[slot]] = no_vertex;
  std::ranges::copy(vertices, slots_.begin());
  size_ = static_cast<Vertex>(vertices.size());
  ends_ = {vertices.front(), vertices.back()};
  index_slots();
}

std::vector<Vertex> RotatingPath::vertices() const {
  std::vector<Vertex> all(size_);
  write_out(all.data());
  return all;
}

void RotatingPath::write_out(Vertex* output) const {
  const Vertex* const slots = slots_.data();
  for (std::uint32_t rank = bounds_[0]; rank <= bounds_[1]; ++rank) {
    const auto [first, last] = runs_[order_[rank]].tips;
    output = first <= last ? std::copy(slots + first, slots + last + 1, output)
                           : std::reverse_copy(slots + last, slots + first + 1, output);
  }
}

void RotatingPath::index_slots() {
  const Vertex size = size_;
  for (Vertex slot = 0; slot < size; ++slot) slot_of_[slots_[slot]] = slot;
  std::fill_n(run_at_.begin(), size, 0);
  const auto middle = static_cast<std::uint32_t>(max_runs_);
  runs_.assign(1, {{0, size - 1}, middle});
  order_[middle] = 0;
  bounds_ = {middle, middle};
}

void RotatingPath::make_room_for_a_run() {
  if (runs_.size() < max_runs_) return;
  write_out(spare_slots_.data());
  std::swap(slots_, spare_slots_);
  index_slots();
}

void RotatingPath::append(Side side, RunId run) {
  bounds_[side] = outwards(side, bounds_[side]);
  order_[bounds_[side]] = run;
  runs_[run].rank = bounds_[side];
}

void RotatingPath::extend(Side side, Vertex vertex) {
  make_room_for_a_run();
  const std::uint32_t slot = size_++;
  if (Run& last = runs_[order_[bounds_[side]]]; last.tips[side] + 1 == slot) {
    last.tips[side] = slot;
  } else {
    runs_.push_back({{slot, slot}, 0});
    append(side, static_cast<RunId>(runs_.size() - 1));
  }
  slots_[slot] = vertex;
  slot_of_[vertex] = slot;
  run_at_[slot] = order_[bounds_[side]];
  ends_[side] = vertex;
}

/// Takes the part of a run beyond `slot` out of the order, and returns it.
RotatingPath::RunId RotatingPath::cut_after(Side side, std::uint32_t slot) {
  RunId inner_id = run_at_[slot];
  auto outer_id = static_cast<RunId>(runs_.size());
  Run inner = runs_[inner_id];
  Run outer = inner;
  inner.tips[side] = slot;
  outer.tips[1 - side] = slot < outer.tips[side] ? slot + 1 : slot - 1;

  // The shorter part takes the new number.
  const auto [inner_low, inner_high] = std::minmax(inner.tips[0], inner.tips[1]);
  const auto [outer_low, outer_high] = std::minmax(outer.tips[0], outer.tips[1]);
  if (inner_high - inner_low < outer_high - outer_low) {
    std::swap(inner_id, outer_id);
    std::fill(&run_at_[inner_low], &run_at_[inner_high] + 1, inner_id);
  } else {
    std::fill(&run_at_[outer_low], &run_at_[outer_high] + 1, outer_id);
  }
  runs_.emplace_back();
  runs_[inner_id] = inner;
  runs_[outer_id] = outer;
  order_[inner.rank] = inner_id;
  return outer_id;
}

void RotatingPath::rotate(Side side, Vertex pivot) {
  make_room_for_a_run();
  ends_[side] = towards(side, pivot);
  const std::uint32_t slot = slot_of_[pivot];
  const Run holder = runs_[run_at_[slot]];

  const std::uint32_t first = side == 0 ? bounds_[0] : holder.rank + 1;
  const std::uint32_t last = side == 0 ? holder.rank : bounds_[1] + 1;
  std::reverse(order_.begin() + first, order_.begin() + last);
  for (std::uint32_t rank = first; rank < last; ++rank) {
    Run& run = runs_[order_[rank]];
    run = {{run.tips[1], run.tips[0]}, rank};
  }
  if (slot == holder.tips[side]) return;
  const RunId outer = cut_after(side, slot);
  std::swap(runs_[outer].tips[0], runs_[outer].tips[1]);
  append(side, outer);
}

}  // namespace destrier::kernels
