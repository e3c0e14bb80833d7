#include "enumerate/sweep/cost.hpp"

#include <algorithm>
#include <cmath>

namespace destrier::enumerate::sweep {
namespace {

// Fitted to knight's, king's and grid boards on the machine of docs/performance.md.
constexpr double seconds_per_step = 10e-6;
constexpr double seconds_per_pattern = 100e-9;
constexpr double seconds_per_explored_pattern = 10e-9;
constexpr double seconds_per_state = 5e-9;
constexpr double seconds_per_joined_pairing = 4e-9;
constexpr double bytes_per_pattern = 24;
constexpr double route_bytes_per_pattern = 4;

/// The length of a shortest cycle through the edge, or `longest` if none is shorter.
int shortest_cycle(const Graph& graph, Edge edge, std::vector<int>& distances) {
  constexpr int longest = 8;
  constexpr std::size_t most_visits = 500;
  std::vector<Vertex> queue{edge.first};
  distances[edge.first] = 1;
  for (std::size_t next = 0; next < queue.size() && queue.size() < most_visits; ++next) {
    const Vertex v = queue[next];
    if (distances[edge.second] != 0 || distances[v] >= longest) break;
    for (const Vertex w : graph.neighbours(v)) {
      if (distances[w] != 0 || (next == 0 && w == edge.second)) continue;
      distances[w] = distances[v] + 1;
      queue.push_back(w);
    }
  }
  const int length = distances[edge.second] == 0 ? longest : distances[edge.second];
  for (const Vertex v : queue) distances[v] = 0;
  return length;
}

/// By Euler's formula, a graph on a plane or torus has at least as many faces as it has more edges
/// than vertices. Each side of an edge is a face no shorter than its shortest cycle.
bool seems_flat(const Graph& graph) {
  const std::vector<Edge> edges = graph.edges();
  if (edges.size() > 3 * std::size_t{graph.vertex_count()}) return false;
  std::vector<int> distances(graph.vertex_count());
  double faces = 0.01;
  for (const Edge& edge : edges) faces += 2.0 / shortest_cycle(graph, edge, distances);
  return faces + graph.vertex_count() >= static_cast<double>(edges.size());
}

/// The entropy of `seen` of a vertex's edges, if a tour takes two of all `degree` at random.
double entropy(std::size_t degree, std::size_t seen) {
  const auto pairs = [](double count) { return count * (count - 1) / 2; };
  const auto shown = static_cast<double>(seen);
  const auto hidden = static_cast<double>(degree - seen);
  const auto term = [&](double outcomes, double ways) {
    const double chance = ways / pairs(shown + hidden);
    return chance > 0 ? -outcomes * chance * std::log(chance) : 0;
  };
  return term(1, pairs(hidden)) + term(shown, hidden) + term(pairs(shown), 1);
}

double catalan(int pairs) {
  double number = 1;
  for (int i = 0; i < pairs; ++i) number *= 2.0 * (2 * i + 1) / (i + 2);
  return number;
}

}  // namespace

void FrontierShape::add(int least, int most, int count) {
  least = std::max(least, 0);
  if (least > 1 || most < 1) {
    settled += count;
  } else if (least == most) {
    ends += count;
  } else {
    (least == 0 && most >= 2 ? three_way : two_way) += count;
  }
}

CostModel::CostModel(const Model& model)
    : model_(model),
      is_bipartite_(graph::Structure(model.graph).bipartite()),
      is_flat_(seems_flat(model.graph)),
      sizes_(std::size_t{most_slots} * most_slots) {
  const auto degree = [&](Vertex v) {
    return std::max<std::size_t>(2, model.graph.neighbours(v).size());
  };
  for (const ModelEdge& edge : model.edges) {
    const bool counts = edge.second != model.hub();
    edge_entropies_.push_back(
        counts ? (entropy(degree(edge.first), 1) + entropy(degree(edge.second), 1)) / 2 : 0);
  }
  for (Vertex v = 0; v < model.graph.vertex_count(); ++v) {
    std::vector<double>& gains = entropy_gains_.emplace_back();
    for (std::size_t seen = 0; seen < degree(v); ++seen) {
      gains.push_back(entropy(degree(v), seen + 1) - entropy(degree(v), seen));
    }
  }
}

FrontierSize CostModel::size_of(const FrontierShape& shape) {
  // Far past any frontier that can be swept, all that matters is that wider is worse.
  if (const int slots = shape.ends + shape.two_way + shape.three_way; slots >= most_slots) {
    const double huge = 1e35 * slots;
    return {huge, huge, huge, huge};
  }
  auto& row = sizes_.at(static_cast<std::size_t>(shape.ends) * most_slots +
                        static_cast<std::size_t>(shape.two_way));
  while (std::ssize(row) <= shape.three_way) {
    row.push_back(count_states({shape.ends, shape.two_way, static_cast<int>(row.size())}));
  }
  return row[static_cast<std::size_t>(shape.three_way)];
}

FrontierSize CostModel::count_states(const FrontierShape& shape) const {
  std::vector<double> by_ends(static_cast<std::size_t>(shape.ends) + 1);
  by_ends.back() = 1;
  for (int slot = 0; slot < shape.two_way + shape.three_way; ++slot) {
    by_ends.push_back(0);
    for (std::size_t k = by_ends.size(); k-- > 0;) {
      by_ends[k] = by_ends[k] * (slot < shape.two_way ? 1 : 2) + (k > 0 ? by_ends[k - 1] : 0);
    }
  }
  // In a bipartite graph the degrees of the two colours must balance, which few patterns do.
  const double spread = std::sqrt(2 * 3.14 * (0.25 * shape.two_way + 0.5 * shape.three_way));
  const double balanced = is_bipartite_ ? std::min(1.0, 2 / spread) : 1;

  FrontierSize size;
  double pairings = 1;
  for (std::size_t k = 0; k < by_ends.size(); k += 2) {
    if (k > 2) pairings *= static_cast<double>(k - 1);
    const double patterns = by_ends[k] * balanced;
    const double hub_crossings = model_.has_hub ? 1 + static_cast<double>(k) / 2 : 1;
    const double states =
        is_flat_ ? std::min(pairings, catalan(static_cast<int>(k / 2)) * hub_crossings) : pairings;
    size.patterns += patterns;
    size.states += patterns * states;
    size.pairings += patterns * pairings;
    size.join_work += patterns * std::min(pairings * (k > 14 ? 20 : 1), states * states);
  }
  return size;
}

/// The frontier of one half as its stages go by.
class CostModel::Front {
 public:
  explicit Front(const CostModel& costs)
      : costs_(costs), bounds_(costs.model_), seen_(costs.model_.vertex_count()) {}

  void take(const Stage& stage) {
    for (const std::uint32_t index : stage.edges) decide(index);
    if (stage.vertex) count_slot(*stage.vertex, -1);
  }

  [[nodiscard]] const FrontierShape& shape() const { return shape_; }
  /// Bethe's guess at the number of partial tours: the entropies of the vertices, less those of the
  /// edges, which two vertices share.
  [[nodiscard]] double log_tours() const { return log_tours_; }

 private:
  void decide(std::uint32_t index) {
    const ModelEdge& edge = costs_.model_.edges[index];
    for (const Vertex v : {edge.first, edge.second}) count_slot(v, -1);
    bounds_.decide(edge);
    for (const Vertex v : {edge.first, edge.second}) count_slot(v, 1);
    if (edge.second == costs_.model_.hub()) return;
    log_tours_ -= costs_.edge_entropies_[index];
    for (const Vertex v : {edge.first, edge.second}) {
      if (seen_[v] < costs_.entropy_gains_[v].size())
        log_tours_ += costs_.entropy_gains_[v][seen_[v]++];
    }
  }

  void count_slot(Vertex v, int count) {
    if (bounds_.is_touched(v)) shape_.add(bounds_.least(v), bounds_.most(v), count);
  }

  const CostModel& costs_;
  DegreeBounds bounds_;
  FrontierShape shape_;
  std::vector<std::size_t> seen_;
  double log_tours_ = 0;
};

struct CostModel::HalfCost {
  std::vector<double> seconds;
  std::vector<double> bytes;
  double route_bytes = 0;
  double most_states = 0;
  int width = 0;
  double join_work = 0;
  double last_limbs = 1;
};

CostModel::HalfCost CostModel::cost_of_half(const std::vector<Stage>& stages,
                                            const Layout& layout) {
  HalfCost cost;
  Front front(*this);
  const double symmetry = std::clamp(static_cast<double>(layout.symmetries.size()), 1.0, 8.0);
  const auto tail = static_cast<double>(layout.separator.size() + 1);
  for (const Stage& stage : stages) {
    front.take(stage);
    cost.width = std::max(cost.width, front.shape().width());

    // The symmetries of the separator thin out the last layers.
    const auto steps_left = static_cast<double>(stages.size() - cost.seconds.size() - 1);
    const double kept = std::pow(symmetry, -std::max(0.0, 1 - steps_left / tail));
    const FrontierSize full = size_of(front.shape());
    // Tours crowd into the likelier states, so the states fall short of both their bounds.
    constexpr double crowding = 0.85;
    const double reached =
        std::exp(std::min(crowding * front.log_tours() + (model_.has_hub ? 5 : 2), 200.0));
    const double states =
        kept / std::pow(std::pow(reached, -0.7) + std::pow(full.states + 1, -0.7), 1 / 0.7);
    const double patterns = std::min(states, kept * full.patterns);
    const double explored = std::min(reached, full.patterns);
    const double count_bytes =
        std::max(1.0, (front.log_tours() - std::log(states + 1)) / std::log(256.0) + 1);
    cost.last_limbs = std::ceil(count_bytes / 4);

    // The constants are for a vertex with up to five edges left; more give more choices.
    const double choices = std::max(1.0, std::pow(static_cast<double>(stage.edges.size()) / 5, 2));
    const double state_seconds = seconds_per_state * (is_flat_ ? 3 : 1) * (1 + cost.last_limbs) / 2;
    cost.seconds.push_back(choices * (seconds_per_step + explored * seconds_per_explored_pattern +
                                      patterns * seconds_per_pattern + states * state_seconds));
    const double rank_bytes =
        std::clamp(count_bytes * (kept * full.pairings / states - 1), 0.0, 3.0);
    cost.bytes.push_back(patterns * bytes_per_pattern + states * (count_bytes + rank_bytes));
    cost.route_bytes += explored * route_bytes_per_pattern;
    cost.most_states = std::max(cost.most_states, states);
    cost.join_work = kept * full.join_work;
  }
  return cost;
}

Cost CostModel::cost_of(const Layout& layout) {
  const Schedule schedule = schedule_of(model_, layout);
  std::array halves{cost_of_half(schedule[0], layout), cost_of_half(schedule[1], layout)};
  Cost cost{.width = std::max(
                {halves[0].width, halves[1].width, static_cast<int>(layout.separator.size())})};
  if (cost.width > static_cast<int>(kernels::max_slots)) return cost;

  cost.join_seconds = seconds_per_joined_pairing * halves[0].last_limbs *
                      std::min(halves[0].join_work, halves[1].join_work);
  cost.seconds = cost.join_seconds;
  double most_bytes = 0;
  for (const HalfCost& half : halves) {
    for (std::size_t step = 0; step < half.seconds.size(); ++step) {
      cost.seconds += half.seconds[step];
      most_bytes = std::max(most_bytes, half.bytes[step]);
      // Passes hardly thin out a layer that is over a frontier's width from the end.
      if (step + layout.separator.size() < half.seconds.size()) {
        cost.least_bytes = std::max(cost.least_bytes, 2 * half.bytes[step]);
      }
    }
    cost.states = std::max(cost.states, half.most_states);
    cost.last_bytes += half.bytes.empty() ? 0 : half.bytes.back();
  }
  const double route_bytes = halves[0].route_bytes + halves[1].route_bytes;
  cost.least_bytes += route_bytes;
  cost.bytes = route_bytes + 2 * most_bytes + cost.last_bytes / 2;
  cost.step_seconds = {std::move(halves[0].seconds), std::move(halves[1].seconds)};
  return cost;
}

}  // namespace destrier::enumerate::sweep
