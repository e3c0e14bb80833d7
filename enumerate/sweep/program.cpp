#include "enumerate/sweep/program.hpp"

#include <algorithm>
#include <set>
#include <stdexcept>

namespace destrier::enumerate::sweep {
namespace {

using kernels::Choice;
using kernels::LaneMap;
using kernels::Pattern;
using kernels::unit;

constexpr unsigned no_slot = kernels::max_slots;

/// Gives each vertex a slot for its time on the frontier. This goes backwards, from the separator's
/// slots. A vertex takes over the slot of one that it brings in where it can, so that a fragment
/// that just runs on changes no rank.
std::vector<unsigned> assign_slots(const Model& model, const std::vector<Stage>& stages,
                                   const std::vector<Vertex>& separator) {
  std::vector<std::size_t> first_touch(model.vertex_count(), stages.size());
  for (std::size_t stage = stages.size(); stage-- > 0;) {
    for (const std::uint32_t index : stages[stage].edges) {
      first_touch[model.edges[index].first] = first_touch[model.edges[index].second] = stage;
    }
  }
  std::vector<unsigned> slots(model.vertex_count(), no_slot);
  std::uint64_t taken = 0;
  for (unsigned slot = 0; slot < separator.size(); ++slot) {
    slots[separator[slot]] = slot;
    if (first_touch[separator[slot]] < stages.size()) taken |= std::uint64_t{1} << slot;
  }
  for (std::size_t stage = stages.size(); stage-- > 0;) {
    const std::optional<Vertex> finished = stages[stage].vertex;
    std::uint64_t freed = 0;
    for (const std::uint32_t index : stages[stage].edges) {
      for (const Vertex v : {model.edges[index].first, model.edges[index].second}) {
        if (v != finished && first_touch[v] == stage) freed |= std::uint64_t{1} << slots[v];
      }
    }
    taken &= ~freed;
    if (!finished || first_touch[*finished] >= stage) continue;
    slots[*finished] = static_cast<unsigned>(std::countr_zero(freed != 0 ? freed : ~taken));
    if (slots[*finished] >= kernels::max_slots) throw std::logic_error("the layout is too wide");
    taken |= std::uint64_t{1} << slots[*finished];
  }
  return slots;
}

/// Nothing if no lane gets through both.
std::optional<LaneMap> one_after_another(const LaneMap& first, const LaneMap& second) {
  if (first.empty() || second.empty()) return first.empty() ? second : first;
  LaneMap both;
  for (const kernels::LaneMove move : first) {
    const auto onward = std::ranges::find(second, move.to, &kernels::LaneMove::from);
    if (onward != second.end()) both.push_back({move.from, onward->to});
  }
  if (both.empty()) return std::nullopt;
  return both;
}

class StepMaker {
 public:
  StepMaker(const Model& model, std::vector<unsigned> slots)
      : model_(model), slots_(std::move(slots)), bounds_(model) {}

  /// Takes the stages in order.
  kernels::Step make(const Stage& stage) {
    step_ = {};
    stage_ = &stage;
    const std::vector<std::uint32_t>& edges = stage.edges;
    add_choice({});
    for (std::size_t i = 0; i < edges.size(); ++i) {
      add_choice({edges[i]});
      for (std::size_t j = 0; j < i; ++j) add_choice({edges[j], edges[i]});
    }
    for (const std::uint32_t index : edges) bounds_.decide(model_.edges[index]);
    for (const Vertex v : frontier_ends(edges)) add_bounds(v);
    return std::move(step_);
  }

 private:
  /// The vertices of `edges`, but for the one that is being finished.
  [[nodiscard]] std::vector<Vertex> frontier_ends(const std::vector<std::uint32_t>& edges) const {
    std::vector<Vertex> ends;
    for (const std::uint32_t index : edges) {
      for (const Vertex v : {model_.edges[index].first, model_.edges[index].second}) {
        if (v != stage_->vertex) ends.push_back(v);
      }
    }
    return ends;
  }

  void add_choice(const std::vector<std::uint32_t>& chosen) {
    const auto is_left_out = [&](std::uint32_t index) {
      return model_.edges[index].required && std::ranges::count(chosen, index) == 0;
    };
    const std::vector<Vertex> ends = frontier_ends(chosen);
    const bool is_two_cycle = ends.size() == 2 && ends[0] == ends[1];
    if (is_two_cycle || std::ranges::any_of(stage_->edges, is_left_out)) return;

    Choice choice{.edges = chosen};
    std::vector<Pattern> linked;
    for (const Vertex v : ends) {
      linked.push_back(unit(slots_[v]));
      choice.added += linked.back();
      choice.mask |= 2 * linked.back();
    }
    if (const auto finished = stage_->vertex) {
      const std::size_t degree = 2 - chosen.size();
      if (slots_[*finished] == no_slot && degree != 0) return;
      const Pattern own = slots_[*finished] == no_slot ? 0 : unit(slots_[*finished]);
      choice.mask |= 3 * own;
      choice.value = choice.removed = degree * own;
      if (degree == 1) linked.push_back(own);
    }
    if (!linked.empty()) std::tie(choice.first, choice.second) = std::minmax(linked[0], linked[1]);
    if (add_lanes(choice)) step_.choices.push_back(std::move(choice));
  }

  /// Returns whether the choice is of any use.
  bool add_lanes(Choice& choice) const {
    for (const std::uint32_t index : choice.edges) {
      const ModelEdge& edge = model_.edges[index];
      auto lanes = one_after_another(choice.lanes, edge.lanes);
      if (!lanes) return false;
      choice.lanes = std::move(*lanes);
      if (!edge.hub_degree) continue;
      // Until the hub is touched, its degree is 0 and its slot may be another vertex's.
      if (!bounds_.is_touched(model_.hub())) {
        if (edge.hub_degree != 0U) return false;
      } else {
        choice.mask |= unit(slots_[model_.hub()]);
        choice.value |= *edge.hub_degree * unit(slots_[model_.hub()]);
      }
    }
    return true;
  }

  void add_bounds(Vertex v) {
    const Pattern one = unit(slots_[v]);
    if (bounds_.least(v) >= 1) step_.nonzero |= one;
    if (bounds_.least(v) >= 2) step_.set |= 2 * one;
    if (bounds_.most(v) <= 1) step_.clear |= 2 * one;
    if (bounds_.most(v) <= 0) step_.clear |= one;
  }

  const Model& model_;
  std::vector<unsigned> slots_;
  DegreeBounds bounds_;
  const Stage* stage_ = nullptr;
  kernels::Step step_;
};

}  // namespace

Program::Program(const Model& model, const Layout& layout) {
  const Schedule schedule = schedule_of(model, layout);
  const std::array settled{settling_times(model, schedule[0]), settling_times(model, schedule[1])};
  std::vector<Vertex> separator = layout.separator;
  std::ranges::stable_sort(separator, {}, [&](Vertex v) {
    return std::min(schedule[0].size() - settled[0][v], schedule[1].size() - settled[1][v]);
  });

  for (const unsigned half : {0U, 1U}) {
    StepMaker maker(model, assign_slots(model, schedule.at(half), separator));
    Half& made = halves.at(half);
    for (const Stage& stage : schedule.at(half)) {
      made.word_steps.emplace_back(made.steps.emplace_back(maker.make(stage)));
    }
    for (const Vertex v : separator) made.settled.push_back(settled.at(half)[v]);
  }

  std::vector<unsigned> slots(model.vertex_count());
  for (unsigned slot = 0; slot < separator.size(); ++slot) {
    slots[separator[slot]] = slot;
    all_finished += 2 * unit(slot);
  }
  bytes_ = (separator.size() + 3) / 4;
  for (const auto& [images, swaps] : layout.symmetries) {
    swaps_halves_.push_back(swaps);
    const std::size_t first_byte = byte_images_.size();
    byte_images_.resize(first_byte + bytes_);
    for (unsigned slot = 0; slot < separator.size(); ++slot) {
      for (unsigned value = 0; value < 256; ++value) {
        byte_images_[first_byte + slot / 4][value] +=
            ((value >> (2 * (slot % 4))) & 3U) * unit(slots[images[separator[slot]]]);
      }
    }
  }
}

Pattern Program::image(std::size_t symmetry, Pattern pattern) const {
  Pattern moved = 0;
  for (std::size_t byte = 0; byte < bytes_; ++byte) {
    moved += byte_images_[symmetry * bytes_ + byte][(pattern >> (8 * byte)) & 255U];
  }
  return swaps_halves_[symmetry] ? complement(moved) : moved;
}

std::vector<std::size_t> Program::orbit(Pattern pattern) const {
  std::vector<std::size_t> symmetries;
  std::set<Pattern> images;
  for (std::size_t symmetry = 0; symmetry < swaps_halves_.size(); ++symmetry) {
    if (images.insert(image(symmetry, pattern)).second) symmetries.push_back(symmetry);
  }
  return symmetries;
}

unsigned Program::weight(Pattern pattern) const {
  unsigned fixing = 0;
  for (std::size_t symmetry = 0; symmetry < swaps_halves_.size(); ++symmetry) {
    const Pattern moved = image(symmetry, pattern);
    if (moved < pattern) return 0;
    fixing += moved == pattern ? 1 : 0;
  }
  return fixing == 0 ? 1 : static_cast<unsigned>(swaps_halves_.size()) / fixing;
}

}  // namespace destrier::enumerate::sweep
