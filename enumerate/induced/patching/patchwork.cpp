#include "enumerate/induced/patching/patchwork.hpp"

#include <algorithm>

namespace destrier::enumerate::induced {

using kernels::induced::Patch;

Patchwork::Patchwork(const graph::NeighbourLists& graph, const Shape& shape)
    : graph_(graph), shape_(shape), cells_(graph.vertex_count()) {}

void Patchwork::set(Vertex vertex, bool is_chosen) {
  if (std::exchange(cells_[vertex].is_chosen, is_chosen) == is_chosen) return;
  size_ = is_chosen ? size_ + 1 : size_ - 1;
  for (const Vertex w : graph_[vertex]) {
    cells_[w].degree = is_chosen ? cells_[w].degree + 1 : cells_[w].degree - 1;
    cells_[w].neighbours ^= vertex;
  }
}

void Patchwork::remove(Vertex vertex) {
  set(vertex, false);
}

void Patchwork::assign(std::span<const Vertex> vertices) {
  std::ranges::fill(cells_, Cell{});
  size_ = 0;
  strands_.clear();
  const auto is_full = [&](Vertex v) { return contains(v) && degree(v) == 2; };
  for (const Vertex v : vertices) {
    if (degree(v) <= 2 && std::ranges::none_of(graph_[v], is_full)) set(v, true);
  }
  nanoseconds_ += 5 * graph_.size();
}

std::vector<Vertex> Patchwork::vertices() const {
  if (strands_.size() == 1) return longest_strand();
  std::vector<Vertex> chosen;
  for (Vertex v = 0; v < cells_.size(); ++v) {
    if (contains(v)) chosen.push_back(v);
  }
  return chosen;
}

const Tour& Patchwork::longest_strand() const {
  return std::ranges::max_element(strands_, {},
                                  [](const auto& strand) { return strand.second.size(); })
      ->second;
}

void Patchwork::trace_strands() {
  strands_.clear();
  const Vertex first_new = ++next_strand_;
  for (Vertex v = 0; v < cells_.size(); ++v) {
    if (contains(v) && cells_[v].strand < first_new) trace_from(v);
  }
}

void Patchwork::trace_from(Vertex vertex) {
  const auto walk = [&](Tour& strand) {
    for (Vertex before = strand[strand.size() - 2], at = strand.back(); degree(at) == 2;) {
      before = std::exchange(at, cells_[at].neighbours ^ before);
      if (at == strand.front()) return true;
      strand.push_back(at);
    }
    return false;
  };
  Tour strand{vertex};
  if (degree(vertex) > 0) {
    strand.push_back(*std::ranges::find_if(graph_[vertex], [&](Vertex w) { return contains(w); }));
    if (!walk(strand)) {
      std::ranges::reverse(strand);
      walk(strand);
    }
  }
  for (Vertex position = 0; position < strand.size(); ++position) {
    cells_[strand[position]].strand = next_strand_;
    cells_[strand[position]].position = position;
  }
  nanoseconds_ += 8 * strand.size();
  strands_[next_strand_++] = std::move(strand);
}

// A vertex of the tour whose neighbours on it are all in the window would be two ends at once, or
// an end and a terminal. So it is taken in.
void Patchwork::mark_window(Site& site) {
  for (const Vertex v : site.window) cells_[v].is_marked = true;
  const auto stays = [&](Vertex v) { return contains(v) && !cells_[v].is_marked; };
  for (std::size_t i = 0; i < site.window.size(); ++i) {
    if (!contains(site.window[i])) continue;
    for (const Vertex w : graph_[site.window[i]]) {
      if (!stays(w) || (degree(w) == 2 && stays(cells_[w].neighbours ^ site.window[i]))) continue;
      cells_[w].is_marked = true;
      site.window.push_back(w);
    }
  }
}

void Patchwork::find_ends(Site& site) const {
  for (const Vertex v : site.window) {
    if (!contains(v)) continue;
    std::ranges::copy_if(graph_[v], std::back_inserter(site.members),
                         [&](Vertex w) { return contains(w) && !cells_[w].is_marked; });
  }
}

void Patchwork::pair_ends(Site& site) const {
  std::map<Vertex, std::vector<Vertex>> released;
  for (const Vertex v : site.window) {
    if (contains(v)) released[cells_[v].strand].push_back(cells_[v].position);
  }
  for (auto& [strand, positions] : released) {
    std::ranges::sort(positions);
    site.strands.push_back(strand);
    pair_ends_of(strand, positions, site);
  }
}

void Patchwork::pair_ends_of(Vertex strand, std::span<const Vertex> released, Site& site) const {
  const Tour& tour = strands_.at(strand);
  const std::size_t length = tour.size();
  const auto add = [&](std::size_t position) { site.members.push_back(tour[position % length]); };
  for (std::size_t i = 1; i < released.size(); ++i) {
    if (released[i] == released[i - 1] + 1) continue;
    add(released[i - 1] + 1);
    add(released[i] - 1);
  }
  if (degree(tour[0]) == 2) {
    if (released.front() + length == released.back() + 1) return;
    add(released.back() + 1);
    return add(released.front() + length - 1);
  }
  // The two stretches that lead to a path's terminals count as one.
  const auto release = [&](Vertex terminal) {
    if (std::ranges::count(site.fixed_terminals, terminal) == 0 &&
        std::ranges::count(shape_.ends, terminal) != 0)
      return site.fixed_terminals.push_back(terminal);
    ++site.free_terminals;
  };
  released.front() > 0 ? add(released.front() - 1) : release(tour.front());
  released.back() + 1 < length ? add(released.back() + 1) : release(tour.back());
}

void Patchwork::add_free_vertices(Site& site) {
  site.ends = static_cast<unsigned>(site.members.size());
  for (const Vertex end : site.members) cells_[end].is_marked = true;
  // What only the window's part of the tour has kept out may come in too.
  for (std::size_t i = 0, size = site.window.size(); i < size; ++i) {
    if (!contains(site.window[i])) continue;
    for (const Vertex w : graph_[site.window[i]]) {
      if (!contains(w) && !std::exchange(cells_[w].is_marked, true)) site.window.push_back(w);
    }
  }
  const auto blocks = [&](Vertex w) { return contains(w) && !cells_[w].is_marked; };
  for (const Vertex v : site.window) {
    if (std::ranges::none_of(graph_[v], blocks)) site.members.push_back(v);
    nanoseconds_ += 30 + 8 * graph_[v].size();
  }
  for (const Vertex v : site.window) cells_[v].is_marked = false;
  for (const Vertex v : site.members) cells_[v].is_marked = false;
}

Patch Patchwork::patch_of(const Site& site, bool is_joined) {
  Patch patch{{}, site.ends, is_joined, site.free_terminals};
  for (Vertex i = 0; i < site.members.size(); ++i) cells_[site.members[i]].index = i;
  for (Vertex i = 0; i < site.members.size(); ++i) {
    for (const Vertex w : graph_[site.members[i]]) {
      const Vertex j = cells_[w].index;
      if (j != nowhere && std::max(i, j) >= site.ends) patch.graph.add(j);
    }
    patch.graph.close_list();
    if (i >= site.ends && contains(site.members[i])) patch.present.insert(i);
  }
  for (const Vertex v : site.fixed_terminals) patch.fixed_terminals.push_back(cells_[v].index);
  for (const Vertex v : site.members) cells_[v].index = nowhere;
  return patch;
}

void Patchwork::replace(const Site& site, const Patch::Set& chosen, bool is_joined) {
  for (const Vertex v : site.window) set(v, false);
  chosen.for_each([&](Vertex i) { set(site.members[i], true); });
  if (!is_joined) return strands_.clear();
  for (const Vertex strand : site.strands) strands_.erase(strand);
  trace_from(site.members[site.ends > 0 ? 0 : chosen.first()]);
}

Patchwork::Attempt Patchwork::refill(std::vector<Vertex> window, const Terms& terms,
                                     graph::Random& random) {
  Site site{std::move(window)};
  mark_window(site);
  terms.is_joined ? pair_ends(site) : find_ends(site);
  add_free_vertices(site);
  if (site.ends > kernels::induced::most_ends || site.members.size() > Patch::most_vertices)
    return {.is_too_large = true};
  const auto strands = static_cast<int>(site.strands.size());
  // A window that misses the tour would start another, and loose ends go in pairs.
  if (terms.is_joined ? strands < (terms.must_join ? 2 : 1) && size_ > 0 : site.ends % 2 != 0)
    return {};
  if (terms.is_joined && size_ == 0 && shape_.kind == Shape::Kind::path) return {};

  const Patch patch = patch_of(site, terms.is_joined);
  const int least =
      static_cast<int>(patch.present.size()) - terms.loss - terms.loss_per_join * (strands - 1);
  const auto [chosen, nodes] = kernels::induced::refill(patch, least, terms.most_nodes, random);
  nanoseconds_ += 3000 + nodes * (100 + 4 * site.members.size());
  if (!chosen) return {.nodes = nodes};
  replace(site, *chosen, terms.is_joined);
  const Patch::Set added = *chosen - patch.present;
  return {added.empty() ? site.window[0] : site.members[added.last()], false, nodes};
}

}  // namespace destrier::enumerate::induced
