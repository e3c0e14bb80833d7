#include "enumerate/induced/relaxation.hpp"

#include <algorithm>
#include <cmath>

#include "graph/neighbour_lists.hpp"
#include "graph/random.hpp"
#include "graph/structure.hpp"

namespace destrier::enumerate::induced {
namespace {

/// A maximal one, at random.
std::vector<Vertex> clique_around(const Graph& graph, Edge edge, graph::Random& random) {
  std::vector<Vertex> members{edge.first};
  const auto neighbours = graph.neighbours(edge.first);
  std::vector<Vertex> others(neighbours.begin(), neighbours.end());
  for (Vertex next = edge.second;; next = others[random.below(others.size())]) {
    members.push_back(next);
    std::erase_if(others, [&](Vertex v) { return !graph.adjacent(next, v); });
    if (others.empty()) break;
  }
  std::ranges::sort(members);
  return members;
}

}  // namespace

Relaxation::Relaxation(runtime::Run& run, const Graph& graph, Shape::Kind kind)
    : graph_(graph),
      check_(run),
      kind_(kind),
      edges_(graph.edges()),
      arc_edges_(2 * edges_.size()),
      region_of_(graph.vertex_count()),
      regions_(1),
      transfers_(edges_.size()),
      usual_vertices_(graph.vertex_count()),
      usual_edges_(edges_.size()),
      edge_rewards_(edges_.size()),
      choices_(graph.vertex_count()),
      best_places_(graph.vertex_count()) {
  const Vertex n = graph.vertex_count();
  first_arcs_.push_back(0);
  for (Vertex v = 0; v < n; ++v)
    first_arcs_.push_back(first_arcs_.back() + graph.neighbours(v).size());
  // Edges come in order, and so do each vertex's neighbours.
  std::vector<std::size_t> next_arcs = first_arcs_;
  for (std::size_t edge = 0; edge < edges_.size(); ++edge)
    arc_edges_[next_arcs[edges_[edge].first]++] = arc_edges_[next_arcs[edges_[edge].second]++] =
        edge;
  if (kind != Shape::Kind::disjoint_cycles) {
    const graph::Structure structure(graph);
    for (Vertex v = 0; v < n; ++v) region_of_[v] = structure.component(v);
    regions_.resize(structure.component_roots().size());
  }
  const auto mean_degree = static_cast<Value>((arc_edges_.size() + n - 1) / n);
  edge_prices_.assign(edges_.size(), {one / std::max<Value>(mean_degree - 1, 1)});
}

double Relaxation::bytes_for(const Graph& graph) {
  return 64.0 * graph.vertex_count() + 128.0 * static_cast<double>(graph.edge_count());
}

double Relaxation::step_seconds() const {
  return 1e-9 * static_cast<double>(50 * choices_.size() + 60 * edges_.size() + 4 * rule_entries_);
}

std::size_t Relaxation::edge_between(Vertex first, Vertex second) const {
  const auto neighbours = graph_.neighbours(first);
  const auto place = std::ranges::lower_bound(neighbours, second) - neighbours.begin();
  return arc_edges_[first_arcs_[first] + static_cast<std::size_t>(place)];
}

void Relaxation::add_cliques() {
  constexpr unsigned enough_for_an_edge = 4;
  std::vector<unsigned> covers(edges_.size());
  std::set<std::vector<Vertex>> known;
  graph::Random random(0);
  // Past this, a step would take several times as long.
  const std::size_t most_entries = 50'000 + 8 * edges_.size();
  for (std::size_t edge = 0; edge < edges_.size() && rule_entries_ < most_entries; ++edge) {
    if (covers[edge] >= enough_for_an_edge) continue;
    Rule clique{1, 1, clique_around(graph_, edges_[edge], random)};
    const std::vector<Vertex>& members = clique.members;
    check_.spend(members.size() * graph_.neighbours(members[0]).size());
    if (members.size() == 2) continue;
    for (std::size_t i = 0; i < members.size(); ++i) {
      for (std::size_t j = 0; j < i; ++j)
        ++covers[clique.edges.emplace_back(edge_between(members[i], members[j]))];
    }
    if (!known.insert(members).second) continue;
    rule_entries_ += members.size() + clique.edges.size();
    rules_.push_back(std::move(clique));
    has_triangles_ = true;
  }
}

// A clique holds two vertices of a tour, unless it holds a triangle. The prices would find that
// too, but on a dense graph only after many dear steps.
void Relaxation::cover_by_cliques() {
  std::ranges::stable_sort(rules_, std::greater<>(),
                           [](const Rule& rule) { return rule.members.size(); });
  std::vector<bool> is_covered(choices_.size());
  for (Region& region : regions_) region.by_cover = 0;
  for (const Rule& clique : rules_) {
    const auto is_new = [&](Vertex v) { return !is_covered[v]; };
    if (!std::ranges::all_of(clique.members, is_new)) continue;
    for (const Vertex v : clique.members) is_covered[v] = true;
    regions_[region_of_[clique.members[0]]].by_cover +=
        kind_ == Shape::Kind::disjoint_cycles ? 3 : 2;
  }
  for (Vertex v = 0; v < choices_.size(); ++v)
    regions_[region_of_[v]].by_cover += is_covered[v] ? 0 : 1;
}

// There may be very many, so only those that the choices keep breaking get a rule.
void Relaxation::add_squares() {
  constexpr float often = 0.25F;
  graph::NeighbourLists usual;
  for (Vertex v = 0; v < choices_.size(); ++v) {
    const auto neighbours = graph_.neighbours(v);
    for (std::size_t place = 0; place < neighbours.size(); ++place) {
      if (usual_edges_[arc_edges_[first_arcs_[v] + place]] > often) usual.add(neighbours[place]);
    }
    usual.close_list();
  }
  for (Vertex v = 0; v < choices_.size(); ++v) {
    for (const Vertex left : usual[v]) {
      for (const Vertex across : usual[left]) {
        for (const Vertex right : usual[across]) {
          if (across != v && right > left && std::ranges::count(usual[v], right) != 0)
            add_square({v, left, across, right});
        }
      }
    }
  }
}

/// Without its first corner.
void Relaxation::add_square(const std::array<Vertex, 4>& corners) {
  Rule rule{-1, 0, {corners.begin() + 1, corners.end()}};
  float excess = 0;
  for (std::size_t i = 0; i < 4; ++i)
    excess += usual_edges_[rule.edges.emplace_back(edge_between(corners[i], corners[(i + 1) % 4]))];
  for (const Vertex v : rule.members) excess -= usual_vertices_[v];
  if (excess < 0.1F || !known_squares_.insert(corners).second) return;
  rule_entries_ += 7;
  rules_.push_back(std::move(rule));
}

void Relaxation::set_rewards() {
  for (Region& region : regions_) {
    region.bound = 0;
    region.terminals = {};
    region.squares = 0;
  }
  vertex_rewards_.assign(choices_.size(), one);
  for (std::size_t edge = 0; edge < edges_.size(); ++edge) {
    const Value price = edge_rewards_[edge] = edge_prices_[edge].value;
    regions_[region_of_[edges_[edge].first]].bound += price;
    vertex_rewards_[edges_[edge].first] -= price;
    vertex_rewards_[edges_[edge].second] -= price;
  }
  for (const Rule& rule : rules_) {
    const Value price = rule.price.value;
    if (price == 0) continue;
    regions_[region_of_[rule.members[0]]].bound += rule.limit * price;
    for (const Vertex v : rule.members) vertex_rewards_[v] -= rule.sign * price;
    for (const std::size_t edge : rule.edges) edge_rewards_[edge] += rule.sign * price;
  }
}

void Relaxation::choose(Vertex vertex) {
  const auto neighbours = graph_.neighbours(vertex);
  offers_.clear();
  for (Vertex place = 0; place < neighbours.size(); ++place) {
    const std::size_t edge = arc_edges_[first_arcs_[vertex] + place];
    const Value to_first = edge_rewards_[edge] / 2 + transfers_[edge].value;
    offers_.emplace_back(vertex < neighbours[place] ? to_first : edge_rewards_[edge] - to_first,
                         place);
  }
  std::ranges::sort(offers_, std::greater<>());

  // In a tour of over three vertices, the two neighbours are not adjacent. To save time, that is
  // taken for granted of the poorer offers, which can only raise the bound.
  const std::size_t checked = kind_ == Shape::Kind::disjoint_cycles || !has_triangles_ ? 0 : 24;
  Choice& choice = choices_[vertex] = {};
  for (std::size_t i = 0; i + 1 < offers_.size() && i <= checked; ++i) {
    for (std::size_t j = i + 1; j < offers_.size(); ++j) {
      const auto [first, second] = std::pair(offers_[i].second, offers_[j].second);
      const Value value = vertex_rewards_[vertex] + offers_[i].first + offers_[j].first;
      if (value <= choice.value) break;
      if (j >= checked || !graph_.adjacent(neighbours[first], neighbours[second]))
        choice = {value, 2, {first, second}};
    }
  }
  Region& region = regions_[region_of_[vertex]];
  region.bound += choice.value;
  if (kind_ != Shape::Kind::path || offers_.empty()) return;
  best_places_[vertex] = offers_[0].second;
  auto& [best, next_best] = region.terminals;
  next_best =
      std::max(next_best, {vertex_rewards_[vertex] + offers_[0].first - choice.value, vertex});
  if (next_best > best) std::swap(best, next_best);
}

void Relaxation::find_slacks() {
  std::vector<float> taken(edges_.size());
  for (Price& transfer : transfers_) transfer.slack = 0;
  for (Vertex v = 0; v < choices_.size(); ++v) {
    for (const Vertex place : std::span(choices_[v].places).first(choices_[v].size)) {
      const std::size_t edge = arc_edges_[first_arcs_[v] + place];
      taken[edge] += 0.5F;
      transfers_[edge].slack += v == edges_[edge].first ? 1.0F : -1.0F;
    }
  }
  const auto chosen = [&](Vertex v) { return choices_[v].size > 0 ? 1.0F : 0.0F; };
  for (std::size_t edge = 0; edge < edges_.size(); ++edge)
    edge_prices_[edge].slack =
        1 + taken[edge] - chosen(edges_[edge].first) - chosen(edges_[edge].second);
  for (Rule& rule : rules_) {
    float surplus = 0;
    for (const Vertex v : rule.members) surplus += chosen(v);
    for (const std::size_t edge : rule.edges) surplus -= taken[edge];
    rule.price.slack = static_cast<float>(rule.limit) - static_cast<float>(rule.sign) * surplus;
  }
  constexpr float novelty = 0.05F;
  for (Vertex v = 0; v < choices_.size(); ++v)
    usual_vertices_[v] += novelty * (chosen(v) - usual_vertices_[v]);
  for (std::size_t edge = 0; edge < edges_.size(); ++edge)
    usual_edges_[edge] += novelty * (taken[edge] - usual_edges_[edge]);
}

/// With its region, and the least value that it may have.
template <class Visit>
void Relaxation::for_each_price(Visit visit) {
  for (std::size_t edge = 0; edge < edges_.size(); ++edge) {
    Region& region = regions_[region_of_[edges_[edge].first]];
    visit(edge_prices_[edge], region, Value{0});
    visit(transfers_[edge], region, -highest_price);
  }
  for (Rule& rule : rules_) visit(rule.price, regions_[region_of_[rule.members[0]]], Value{0});
}

// Polyak's rule, in a direction that remembers the last few.
void Relaxation::move_prices() {
  constexpr float novelty = 0.1F;
  for_each_price([&](Price& price, Region& region, Value least) {
    price.direction += novelty * (price.slack - price.direction);
    if (price.value > least || price.direction < 0)
      region.squares += double{price.direction * price.direction};
  });
  for_each_price([&](Price& price, const Region& region, Value least) {
    const double hoped_for = region.boldness * static_cast<double>(region.best);
    const double moved = static_cast<double>(price.value) -
                         hoped_for / (region.squares + 1) * double{price.direction};
    price.value = std::llround(
        std::clamp(moved, static_cast<double>(least), static_cast<double>(highest_price)));
  });
}

bool Relaxation::improve(Record& record) {
  // The first bound should not wait for them.
  if (steps_++ == 1) {
    add_cliques();
    cover_by_cliques();
  }
  if (steps_ % 16 == 0 && kind_ != Shape::Kind::disjoint_cycles) add_squares();
  set_rewards();
  for (Vertex v = 0; v < choices_.size(); ++v) {
    check_.spend(1 + graph_.neighbours(v).size());
    choose(v);
  }
  constexpr unsigned patience = 30;
  for (Region& region : regions_) {
    for (const auto& [gain, terminal] : region.terminals) {
      region.bound += gain;
      if (gain > 0) choices_[terminal] = {0, 1, {best_places_[terminal]}};
    }
    region.idle_steps = region.bound < region.best ? 0 : region.idle_steps + 1;
    if (region.idle_steps % patience == patience - 1) region.boldness /= 2;
    region.best = std::min(region.best, region.bound);
  }
  const Region& largest = *std::ranges::max_element(regions_, {}, &Region::most_vertices);
  // The rules leave out a cycle of three or four, and a vertex alone.
  const Value exceptions = kind_ == Shape::Kind::cycle ? 4 : kind_ == Shape::Kind::path ? 1 : 0;
  record.rule_out(static_cast<std::size_t>(std::max(largest.most_vertices(), exceptions)) + 1);
  find_slacks();
  move_prices();
  return largest.boldness > 1e-6;
}

}  // namespace destrier::enumerate::induced
