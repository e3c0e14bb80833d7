#pragma once

#include <array>
#include <limits>
#include <vector>

#include "enumerate/sweep/layout.hpp"

namespace destrier::enumerate::sweep {

/// The slots of a frontier, by the degrees that their vertices can have.
struct FrontierShape {
  /// Certainly an end; an end or one other degree; any degree; certainly no end.
  int ends = 0;
  int two_way = 0;
  int three_way = 0;
  int settled = 0;

  /// Adds `count` slots, which may be -1, whose degree is from `least` to `most`.
  void add(int least, int most, int count);
  [[nodiscard]] int width() const { return ends + two_way + three_way + settled; }
};

struct FrontierSize {
  double patterns = 0;
  double states = 0;
  /// The states if every pairing were possible, and the work of joining them, in the same unit.
  double pairings = 0;
  double join_work = 0;
};

/// A guess at a sweep, good to a small factor on boards.
struct Cost {
  /// Infinite if the frontier is too wide for the kernels.
  double seconds = std::numeric_limits<double>::infinity();
  /// Of `seconds`: each step's, and the join's.
  std::array<std::vector<double>, 2> step_seconds{};
  double join_seconds = 0;
  /// In the largest layer.
  double states = 0;
  /// To run in one pass, and with any number of passes.
  double bytes = 0;
  double least_bytes = 0;
  /// Of the two last layers.
  double last_bytes = 0;
  int width = 0;
};

/// Predicts sweeps of one model from the shapes of their frontiers, in linear time.
class CostModel {
 public:
  explicit CostModel(const Model& model);

  [[nodiscard]] FrontierSize size_of(const FrontierShape& shape);
  /// In seconds on one core.
  [[nodiscard]] Cost cost_of(const Layout& layout);

 private:
  class Front;
  struct HalfCost;

  [[nodiscard]] FrontierSize count_states(const FrontierShape& shape) const;
  [[nodiscard]] HalfCost cost_of_half(const std::vector<Stage>& stages, const Layout& layout);

  const Model& model_;
  bool is_bipartite_;
  /// Whether the graph seems to lie on a plane or torus, where fragments cannot cross.
  bool is_flat_;
  std::vector<double> edge_entropies_;
  /// For each vertex, what each further edge adds to the entropy of its edges so far.
  std::vector<std::vector<double>> entropy_gains_;

  static constexpr int most_slots = 40;
  /// By the numbers of ends and two-way slots, and then of three-way ones.
  std::vector<std::vector<FrontierSize>> sizes_;
};

}  // namespace destrier::enumerate::sweep
