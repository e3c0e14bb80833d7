#include "enumerate/induced/plan.hpp"

#include <algorithm>

#include "enumerate/induced/pass.hpp"
#include "graph/orders/beam_order.hpp"
#include "graph/orders/spectral_order.hpp"
#include "graph/orders/vertex_order.hpp"
#include "kernels/induced/coverage.hpp"
#include "runtime/encoding.hpp"

namespace destrier::enumerate::induced {
namespace {

using Symmetries = std::vector<graph::Permutation>;

/// How many places a symmetry swaps between the two ends of the order, in each way that it does.
std::vector<Vertex> swapped_halves(const graph::Permutation& symmetry) {
  const auto n = static_cast<Vertex>(symmetry.size());
  std::vector<Vertex> halves;
  // How far in from the far end the images of the outermost places reach.
  Vertex depth = 0;
  for (Vertex half = 1; 2 * half <= n; ++half) {
    depth = std::max({depth, n - symmetry[half - 1], symmetry[n - half] + 1});
    if (depth == half) halves.push_back(half);
  }
  return halves;
}

/// For each place, whether a symmetry keeps all before it among themselves.
std::vector<bool> kept_beginnings(const graph::Permutation& symmetry) {
  std::vector<bool> is_kept(symmetry.size() + 1, true);
  Vertex reach = 0;
  for (Vertex place = 1; place < symmetry.size(); ++place) {
    reach = std::max(reach, symmetry[place - 1] + 1);
    is_kept[place] = reach == place;
  }
  return is_kept;
}

/// A symmetry that keeps much of the order's beginning.
struct Mirror {
  const graph::Permutation* element;
  std::vector<bool> is_kept;

  [[nodiscard]] bool keeps_halves(Vertex half) const {
    return is_kept[half] && is_kept[element->size() - half];
  }
};

std::vector<Mirror> mirrors_among(const Symmetries& symmetries) {
  // Each costs time for every state that it is tried on.
  constexpr std::size_t most_mirrors = 128;
  std::vector<Mirror> mirrors;
  for (const graph::Permutation& symmetry : symmetries) {
    if (mirrors.size() == most_mirrors || std::ranges::is_sorted(symmetry)) continue;
    std::vector<bool> is_kept = kept_beginnings(symmetry);
    const auto quarter = static_cast<std::ptrdiff_t>(symmetry.size() / 4 + 1);
    if (symmetry.size() > 3 &&
        std::count(is_kept.begin() + quarter, is_kept.end() - quarter, true) > 0)
      mirrors.push_back({&symmetry, std::move(is_kept)});
  }
  return mirrors;
}

/// The largest halves that most mirrors keep.
void choose_halves(Plan& plan, const Symmetries& symmetries, const std::vector<Mirror>& mirrors) {
  const Vertex n = plan.graph.vertex_count();
  std::pair<std::ptrdiff_t, Vertex> best{0, 0};
  for (const graph::Permutation& symmetry : symmetries) {
    for (const Vertex half : swapped_halves(symmetry)) {
      // A long middle would leave the rule nothing to cut. It also adds to a state's tilt, whose 12
      // bits must hold that and twice a window.
      constexpr Vertex longest_middle = 2048;
      if (n - 2 * half > std::min(half, longest_middle)) continue;
      const std::pair rating{
          std::ranges::count_if(mirrors, [&](const Mirror& one) { return one.keeps_halves(half); }),
          half};
      if (rating <= best) continue;
      best = rating;
      plan.half = half;
      plan.swap = symmetry;
    }
  }
  if (plan.half == 0) return;
  plan.settled = n - plan.half;
  for (Vertex v = 0; v < n - plan.half; ++v) {
    for (const Vertex w : plan.graph[v]) plan.settled = std::max(plan.settled, w + 1);
  }
}

/// Whether it moves most of the undecided vertices that touch a decided one. If not, it would merge
/// too few states to repay its time.
bool stirs_frontier(const Plan& plan, const graph::Permutation& symmetry, Vertex place) {
  int balance = 0;
  for (Vertex v = place; v < std::min(place + plan.width, plan.graph.vertex_count()); ++v) {
    if (std::ranges::any_of(plan.graph[v], [&](Vertex w) { return w < place; }))
      balance += symmetry[v] != v ? 1 : -1;
  }
  return balance > 0;
}

void place_mirrors(Plan& plan, const std::vector<Mirror>& mirrors) {
  for (const Mirror& mirror : mirrors) {
    const Vertex first = mirror.keeps_halves(plan.half) ? 1 : plan.settled;
    for (Vertex place = first; place < plan.graph.vertex_count(); ++place) {
      if (mirror.is_kept[place] && stirs_frontier(plan, *mirror.element, place))
        plan.mirrors.at_place[place].push_back(plan.mirrors.elements.size());
    }
    plan.mirrors.elements.push_back(*mirror.element);
  }
}

/// Coverage tells little where most vertices have stubs, and in a clique waste is no sign of loss.
bool suits_coverage(const Graph& graph, const Plan& plan) {
  const Vertex n = graph.vertex_count();
  const kernels::induced::Coverage coverage(plan.graph, false);
  const unsigned near_the_middle = coverage.degree() * (n - 2 * plan.half + 2 * plan.width);
  const bool fits_a_state =
      coverage.total() <= 0xffffU &&
      (plan.half == 0 || 2 * std::min(coverage.total(), near_the_middle) <= 0xfffU);
  if (!fits_a_state || 4 * graph.edge_count() < std::size_t{coverage.degree()} * n) return false;
  std::size_t in_triangles = 0;
  for (const auto& [u, v] : graph.edges()) {
    const auto around = graph.neighbours(u);
    if (std::ranges::find_first_of(around, graph.neighbours(v)) != around.end()) ++in_triangles;
  }
  return 2 * in_triangles < graph.edge_count();
}

/// If neighbours are within half a window, then so many steps reach only so many vertices.
bool may_fit_a_window(const Graph& graph) {
  if (graph.vertex_count() <= widest_window) return true;
  std::vector<bool> is_reached(graph.vertex_count());
  std::vector<Vertex> reached{0};
  is_reached[0] = true;
  for (std::size_t next = 0, steps = 1; next < reached.size(); ++steps) {
    for (const std::size_t last = reached.size(); next < last; ++next) {
      for (const Vertex w : graph.neighbours(reached[next])) {
        if (!is_reached[w]) reached.push_back(w);
        is_reached[w] = true;
      }
    }
    if (reached.size() > steps * widest_window) return false;
  }
  return true;
}

}  // namespace

std::optional<Plan> plan_for(const Graph& graph, const std::vector<Vertex>& order,
                             const std::vector<graph::Permutation>& symmetries, Edition edition) {
  const Vertex n = graph.vertex_count();
  Plan plan{order, graph::inverse(order), {}};
  Vertex reach = 0;
  for (const Vertex v : order) {
    for (const Vertex w : graph.neighbours(v)) {
      plan.graph.add(plan.place[w]);
      reach = std::max(reach, plan.place[w] - std::min(plan.place[w], plan.place[v]));
    }
    plan.graph.close_list();
  }
  plan.width = std::max(64U, std::bit_ceil(std::min(n, 2 * reach + 1)));
  if (plan.width > widest_window) return std::nullopt;
  // A state is known from either side of the cut.
  std::vector<Vertex> backwards = graph::identity(n);
  std::ranges::reverse(backwards);
  plan.border = std::min(graph::measure_border(plan.graph, graph::identity(n)).width,
                         graph::measure_border(plan.graph, backwards).width);

  Symmetries on_places;
  for (const graph::Permutation& symmetry : symmetries)
    on_places.push_back(graph::compose(plan.place, graph::compose(symmetry, order)));
  const bool is_first = edition == Edition::first;
  const std::vector<Mirror> mirrors = is_first ? std::vector<Mirror>() : mirrors_among(on_places);
  choose_halves(plan, on_places, mirrors);
  place_mirrors(plan, mirrors);
  plan.measures_coverage = !is_first && suits_coverage(graph, plan);
  plan.is_thorough = is_first;
  // Shards divide the states, so any change to those, their hash or the steps needs a new version.
  plan.name = runtime::fingerprint(plan.order, plan.swap, plan.half, plan.width);
  if (!is_first)
    plan.name = runtime::under_rules(
        2, runtime::fingerprint(plan.name, plan.measures_coverage, plan.mirrors.elements));
  return plan;
}

std::optional<Plan> plan_sweep(const Graph& graph,
                               const std::vector<graph::Permutation>& symmetries, Edition edition) {
  // A length must fit a state.
  constexpr Vertex most_vertices = 65'535;
  if (graph.vertex_count() > most_vertices || !may_fit_a_window(graph)) return std::nullopt;
  std::vector<std::vector<Vertex>> orders = graph::natural_orders(graph);
  const std::size_t natural_count = orders.size();
  if (!graph.board() || graph.board()->surface != Surface::flat) {
    constexpr unsigned tries = 8;
    std::ranges::move(graph::greedy_orders(graph, tries), std::back_inserter(orders));
    std::ranges::move(graph::spectral_orders(graph, tries), std::back_inserter(orders));
  }

  std::optional<Plan> best;
  double least_cost = 0;
  for (std::size_t i = 0; i < orders.size(); ++i) {
    auto plan = plan_for(graph, orders[i], symmetries, edition);
    if (!plan) continue;
    // In vertices of the border: halves are worth several, and a regular order has better bounds.
    const double cost =
        plan->border + plan->width / 64.0 + (plan->half > 0 ? 0 : 3) + (i < natural_count ? 0 : 2);
    if (best && cost >= least_cost) continue;
    best = std::move(plan);
    least_cost = cost;
  }
  return best;
}

}  // namespace destrier::enumerate::induced
