#include "enumerate/sweep/layout.hpp"

#include <algorithm>

namespace destrier::enumerate::sweep {
namespace {

using Symmetries = std::vector<Layout::Symmetry>;

constexpr unsigned in_separator = 2;

/// For each vertex, 0 or 1 for its half, or `in_separator`.
std::vector<unsigned> parts_of(const Model& model, const Layout& layout) {
  std::vector<unsigned> parts(model.vertex_count(), in_separator);
  for (const unsigned half : {0U, 1U}) {
    for (const Vertex v : layout.halves.at(half)) parts[v] = half;
  }
  return parts;
}

Symmetries symmetries_of(const Layout& layout, const std::vector<unsigned>& parts,
                         const std::vector<graph::Permutation>& group) {
  Symmetries symmetries;
  for (const graph::Permutation& images : group) {
    const unsigned target = parts[images[layout.halves[0].front()]];
    const auto maps_into = [&](const std::vector<Vertex>& vertices, unsigned part) {
      return std::ranges::all_of(vertices, [&](Vertex v) { return parts[images[v]] == part; });
    };
    if (target != in_separator && maps_into(layout.separator, in_separator) &&
        maps_into(layout.halves[0], target) && maps_into(layout.halves[1], 1 - target)) {
      symmetries.push_back({images, target == 1});
    }
  }
  return symmetries;
}

/// Shares out the separator's edges an orbit at a time, evenly at each vertex. Fails if a symmetry
/// that swaps the halves maps an edge to itself.
bool share_out_edges(const Model& model, const std::vector<unsigned>& parts, Layout& layout) {
  layout.owners.clear();
  std::vector<int> lead_of_first(model.vertex_count());
  const auto give = [&](Vertex u, Vertex v, unsigned half) {
    const auto [owner, is_new] = layout.owners.try_emplace(graph::ordered({u, v}), half);
    if (is_new) {
      for (const Vertex end : {u, v}) lead_of_first[end] += half == 0 ? 1 : -1;
    }
    return owner->second == half;
  };
  for (const ModelEdge& edge : model.edges) {
    const auto [u, v] = graph::ordered({edge.first, edge.second});
    if (parts[u] != in_separator || parts[v] != in_separator || layout.owners.contains({u, v}))
      continue;
    const unsigned half = lead_of_first[u] + lead_of_first[v] > 0 ? 1 : 0;
    give(u, v, half);
    for (const auto& [images, swaps] : layout.symmetries) {
      if (!give(images[u], images[v], swaps ? 1 - half : half)) return false;
    }
  }
  return true;
}

/// The mirror image of the first half that keeps the separator's vertices nearest their places in
/// `order`. Both halves then settle the same slots first, which lets the last steps run in groups.
std::optional<std::vector<Vertex>> mirrored_half(const Model& model, const Layout& layout) {
  std::vector<double> last_touch(model.vertex_count());
  for (std::size_t time = 0; time < layout.halves[0].size(); ++time) {
    for (const Vertex w : model.graph.neighbours(layout.halves[0][time])) {
      last_touch[w] = static_cast<double>(time);
    }
  }
  std::optional<std::vector<Vertex>> best;
  double best_agreement = -1;
  for (const auto& [images, swaps] : layout.symmetries) {
    double agreement = 0;
    for (const Vertex v : layout.separator) agreement += last_touch[v] * last_touch[images[v]];
    if (!swaps || agreement <= best_agreement) continue;
    best_agreement = agreement;
    best = graph::compose(images, layout.halves[0]);
  }
  return best;
}

}  // namespace

Layout Layout::plain(const Model& model, const std::vector<Vertex>& order) {
  Layout layout;
  layout.halves[1] = {order.back()};
  for (const Vertex v : std::span(order).first(order.size() - 1)) {
    (model.graph.adjacent(order.back(), v) ? layout.separator : layout.halves[0]).push_back(v);
  }
  if (model.has_hub) layout.separator.push_back(model.hub());
  return layout;
}

std::optional<Layout> Layout::cut(const Model& model, const std::vector<Vertex>& order,
                                  std::size_t count, const std::vector<graph::Permutation>& group) {
  // When each vertex enters the frontier. Backwards, that is as narrow an order as `order` is.
  std::vector<std::size_t> entry(order.size(), order.size());
  for (std::size_t time = order.size(); time-- > 0;) {
    entry[order[time]] = time;
    for (const Vertex w : model.graph.neighbours(order[time])) entry[w] = time;
  }
  Layout layout;
  for (std::size_t time = 0; time < order.size(); ++time) {
    const Vertex v = order[time];
    (time < count ? layout.halves[0] : (entry[v] < count ? layout.separator : layout.halves[1]))
        .push_back(v);
  }
  if (layout.halves[0].empty() || layout.halves[1].size() < 2) return std::nullopt;
  std::ranges::stable_sort(layout.halves[1], {}, [&](Vertex v) { return entry[v]; });
  std::ranges::reverse(layout.halves[1]);
  if (model.has_hub) layout.separator.push_back(model.hub());

  const std::vector<unsigned> parts = parts_of(model, layout);
  layout.symmetries = symmetries_of(layout, parts, group);
  if (auto mirrored = mirrored_half(model, layout)) layout.halves[1] = std::move(*mirrored);
  if (!share_out_edges(model, parts, layout)) {
    std::erase_if(layout.symmetries,
                  [](const Symmetry& symmetry) { return symmetry.swaps_halves; });
    share_out_edges(model, parts, layout);
  }
  return layout;
}

std::vector<std::size_t> settling_times(const Model& model, const std::vector<Stage>& stages) {
  std::vector<std::size_t> times(model.vertex_count());
  for (std::size_t stage = 0; stage < stages.size(); ++stage) {
    for (const std::uint32_t index : stages[stage].edges) {
      times[model.edges[index].first] = times[model.edges[index].second] = stage + 1;
    }
  }
  return times;
}

Schedule schedule_of(const Model& model, const Layout& layout) {
  const std::vector<unsigned> parts = parts_of(model, layout);
  std::vector<std::size_t> place(model.vertex_count(), model.vertex_count());
  Schedule finishing;
  for (const unsigned half : {0U, 1U}) {
    for (const Vertex v : layout.halves.at(half)) {
      place[v] = finishing.at(half).size();
      finishing.at(half).push_back({v, {}});
    }
  }
  std::array<std::vector<std::uint32_t>, 2> inner_edges;
  for (std::uint32_t index = 0; index < model.edges.size(); ++index) {
    const ModelEdge& edge = model.edges[index];
    const Vertex sooner = place[edge.first] <= place[edge.second] ? edge.first : edge.second;
    if (parts[sooner] != in_separator) {
      finishing.at(parts[sooner])[place[sooner]].edges.push_back(index);
      continue;
    }
    const auto owner = layout.owners.find(graph::ordered({edge.first, edge.second}));
    inner_edges.at(edge.half.value_or(owner == layout.owners.end() ? 0 : owner->second))
        .push_back(index);
  }

  // An inner edge comes as soon as its vertices have no other edges left. Sooner, it would swell
  // more layers; later, it would keep their slots from settling.
  Schedule schedule;
  for (const unsigned half : {0U, 1U}) {
    const std::vector<Stage>& stages = finishing.at(half);
    std::vector<std::size_t> settled = settling_times(model, stages);
    std::ranges::replace(settled, std::size_t{0}, stages.size());
    if (model.has_hub) settled[model.hub()] = 0;
    const auto due = [&](std::uint32_t index) {
      const ModelEdge& edge = model.edges[index];
      return std::pair(std::max(settled[edge.first], settled[edge.second]), edge.first);
    };
    std::vector<std::uint32_t>& waiting = inner_edges.at(half);
    std::ranges::stable_sort(waiting, {}, due);
    auto next = waiting.begin();
    for (std::size_t done = 0; done <= stages.size(); ++done) {
      if (done > 0) schedule.at(half).push_back(stages[done - 1]);
      for (; next != waiting.end() && due(*next).first == done; ++next) {
        schedule.at(half).push_back({std::nullopt, {*next}});
      }
    }
  }
  return schedule;
}

DegreeBounds::DegreeBounds(const Model& model) : counts_(model.vertex_count()) {
  for (const ModelEdge& edge : model.edges) {
    for (const Vertex v : {edge.first, edge.second}) {
      ++counts_[v].left;
      counts_[v].required_left += edge.required ? 1 : 0;
    }
  }
}

void DegreeBounds::decide(const ModelEdge& edge) {
  const int required = edge.required ? 1 : 0;
  for (const Vertex v : {edge.first, edge.second}) {
    ++counts_[v].decided;
    --counts_[v].left;
    counts_[v].required += required;
    counts_[v].required_left -= required;
  }
}

}  // namespace destrier::enumerate::sweep
