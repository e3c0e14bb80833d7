#include "graph/cuts/pieces.hpp"

#include <algorithm>
#include <map>
#include <numeric>

#include <boost/pending/disjoint_sets.hpp>

#include "graph/cuts/splits.hpp"
#include "graph/permutation_group.hpp"
#include "graph/random.hpp"

namespace destrier::graph {
namespace {

using Triple = CutLabels::Triple;

/// For each vertex, 0 if the links that are not cut connect it to `start`, and otherwise 1.
template <class IsCut>
std::vector<unsigned> sides_from(const Piece& piece, Vertex start, IsCut is_cut) {
  boost::disjoint_sets_with_storage<> components(piece.vertex_count());
  for (std::uint32_t link = 0; link < piece.links.size(); ++link) {
    if (!is_cut(link)) components.union_set(piece.links[link].first, piece.links[link].second);
  }
  std::vector<unsigned> sides(piece.vertex_count());
  for (Vertex v = 0; v < piece.vertex_count(); ++v)
    sides[v] = components.find_set(v) == components.find_set(start) ? 0 : 1;
  return sides;
}

/// One side of a piece, which is given its links one by one.
class SideBuilder {
 public:
  explicit SideBuilder(const Piece& whole)
      : whole_(whole), numbers_(whole.vertex_count(), unnumbered) {}

  Vertex own(Vertex v) {
    if (numbers_[v] == unnumbered) numbers_[v] = add_vertex(whole_.vertex_names[v]);
    return numbers_[v];
  }
  Vertex add_vertex(Vertex name) {
    piece.vertex_names.push_back(name);
    return piece.vertex_count() - 1;
  }
  void add_link(Link link, std::uint32_t name) {
    piece.links.push_back(link);
    piece.link_names.push_back(name);
  }
  void copy_link(std::uint32_t index) {
    const Link& link = whole_.links[index];
    add_link({own(link.first), own(link.second), link.is_required}, whole_.link_names[index]);
  }

  Piece piece;

 private:
  static constexpr Vertex unnumbered = ~Vertex{0};

  const Piece& whole_;
  std::vector<Vertex> numbers_;
};

/// A triangle that crossed a cut would have two links in it, with a common end.
std::vector<std::uint32_t> links_in_no_triangle(const Piece& piece, const NeighbourLists& lists) {
  std::vector<std::uint32_t> found;
  for (std::uint32_t link = 0; link < piece.links.size(); ++link) {
    auto fewer = lists[piece.links[link].first];
    auto more = lists[piece.links[link].second];
    if (fewer.size() > more.size()) std::swap(fewer, more);
    if (std::ranges::none_of(fewer, [&](Vertex v) { return std::ranges::binary_search(more, v); }))
      found.push_back(link);
  }
  return found;
}

bool have_no_common_end(const Piece& piece, const Triple& triple) {
  std::vector<Vertex> ends;
  for (const std::uint32_t link : triple) {
    ends.push_back(piece.links[link].first);
    ends.push_back(piece.links[link].second);
  }
  std::ranges::sort(ends);
  return std::ranges::adjacent_find(ends) == ends.end();
}

/// Makes all the joints of a piece its inlets.
void find_joints(Piece& piece, Vertex own_vertices) {
  std::map<Vertex, std::vector<std::uint32_t>> links_at;
  for (std::uint32_t link = 0; link < piece.links.size(); ++link) {
    for (const Vertex end : {piece.links[link].first, piece.links[link].second}) {
      if (piece.vertex_names[end] >= own_vertices)
        links_at[piece.vertex_names[end]].push_back(link);
    }
  }
  for (auto& [name, links] : links_at) {
    std::ranges::sort(links, {}, [&](std::uint32_t link) { return piece.link_names[link]; });
    piece.inlets.push_back({name - own_vertices, {links.at(0), links.at(1), links.at(2)}});
  }
}

}  // namespace

Graph Piece::graph() const {
  std::vector<Edge> edges;
  edges.reserve(links.size());
  for (std::size_t link = 0; link < links.size(); ++link) edges.push_back(edge(link));
  return Graph::from_edges(vertex_count(), edges);
}

Cutter::Cutter(Vertex vertex_count, std::vector<Link> links)
    : own_vertices_(vertex_count),
      next_vertex_name_(vertex_count),
      next_link_name_(static_cast<std::uint32_t>(links.size())),
      is_cleared_(vertex_count) {
  open_.push_back({{identity(vertex_count), identity(links.size()), std::move(links)}});
}

std::size_t Cutter::take_step() {
  Open& last = open_.back();
  if (last.piece.vertex_count() <= 3 || (last.triples && last.triples->empty())) {
    finished_.push_back(std::move(last.piece));
    open_.pop_back();
    return 20;
  }
  if (last.triples) {
    const Triple names = last.triples->back();
    last.triples->pop_back();
    return try_triple(names);
  }
  if (!labels_) return examine(last.piece);
  if (!suspects_.empty()) return try_suspect(suspects_.back());
  if (labels_->candidates_left() > 0) {
    labels_->find_triples(found_);
    return 50 + labels_->candidates_left();
  }
  labels_.reset();
  last.triples.emplace();
  for (Triple triple : std::exchange(found_, {})) {
    if (!have_no_common_end(last.piece, triple)) continue;
    for (std::uint32_t& link : triple) link = last.piece.link_names[link];
    last.triples->push_back(triple);
  }
  return 50 * last.piece.links.size();
}

std::size_t Cutter::examine(const Piece& piece) {
  lists_ = NeighbourLists(piece.graph());
  labels_.emplace(piece.vertex_count(), piece.links);
  labels_->gather(links_in_no_triangle(piece, lists_));
  suspects_ = labels_->suspects();
  std::erase_if(suspects_, [&](Vertex v) { return is_cleared_[piece.vertex_names[v]]; });
  // Along a chain of cuts, one at random leaves two short chains.
  Random(finished_.size()).shuffle(suspects_);
  return 2000 + 300 * piece.links.size();
}

std::size_t Cutter::try_suspect(Vertex suspect) {
  const std::size_t work = 4 * lists_.size();
  const Splits splits(lists_, {suspect});
  const auto gain = std::ranges::max_element(splits.gains);
  // A cycle that loses k vertices falls into at most k paths.
  if (splits.components > 1 || *gain > 1) {
    rule_out_cycles();
  } else if (*gain == 1) {
    cut_at_vertices(suspect, static_cast<Vertex>(gain - splits.gains.begin()));
  } else {
    is_cleared_[open_.back().piece.vertex_names[suspect]] = true;
    suspects_.pop_back();
  }
  return work;
}

void Cutter::cut_at_vertices(Vertex one, Vertex other) {
  const Piece& whole = open_.back().piece;
  const auto is_in_cut = [&](Vertex v) { return v == one || v == other; };
  Vertex start = 0;
  while (is_in_cut(start)) ++start;
  const std::vector<unsigned> sides = sides_from(whole, start, [&](std::uint32_t link) {
    return is_in_cut(whole.links[link].first) || is_in_cut(whole.links[link].second);
  });
  std::array parts{SideBuilder(whole), SideBuilder(whole)};
  for (std::uint32_t index = 0; index < whole.links.size(); ++index) {
    const Link& link = whole.links[index];
    const Vertex inner = is_in_cut(link.first) ? link.second : link.first;
    // A link between the two would close the path through either side.
    if (is_in_cut(inner) && link.is_required) return rule_out_cycles();
    if (!is_in_cut(inner)) parts.at(sides[inner]).copy_link(index);
  }
  for (SideBuilder& part : parts)
    part.add_link({part.own(one), part.own(other), true}, next_link_name_++);
  replace_last({Open{std::move(parts[0].piece)}, Open{std::move(parts[1].piece)}});
}

std::size_t Cutter::try_triple(const Triple& names) {
  const Piece& whole = open_.back().piece;
  const std::size_t work = 200 + 30 * whole.links.size();
  Triple cut{};
  for (std::size_t i = 0; i < cut.size(); ++i)
    cut.at(i) = static_cast<std::uint32_t>(std::ranges::find(whole.link_names, names.at(i)) -
                                           whole.link_names.begin());
  const auto is_cut = [&](std::uint32_t link) { return std::ranges::count(cut, link) != 0; };
  const std::vector<unsigned> sides = sides_from(whole, 0, is_cut);
  const auto crosses = [&](std::uint32_t link) {
    return sides[whole.links[link].first] != sides[whole.links[link].second];
  };
  // The labels only made it likely.
  if (!std::ranges::all_of(cut, crosses) || !have_no_common_end(whole, cut)) return work;

  std::array parts{SideBuilder(whole), SideBuilder(whole)};
  for (SideBuilder& part : parts) part.add_vertex(next_vertex_name_);
  ++next_vertex_name_;
  for (std::uint32_t index = 0; index < whole.links.size(); ++index) {
    const Link& link = whole.links[index];
    if (!is_cut(index)) {
      parts.at(sides[link.first]).copy_link(index);
      continue;
    }
    for (const Vertex end : {link.first, link.second}) {
      SideBuilder& part = parts.at(sides[end]);
      part.add_link({0, part.own(end), link.is_required}, whole.link_names[index]);
    }
  }
  std::array<Open, 2> opened;
  for (const unsigned side : {0U, 1U}) {
    std::vector<bool> is_here(next_link_name_);
    for (const std::uint32_t name : parts.at(side).piece.link_names) is_here[name] = true;
    opened.at(side) = {std::move(parts.at(side).piece), open_.back().triples};
    std::erase_if(*opened.at(side).triples, [&](const Triple& other) {
      return !is_here[other[0]] || !is_here[other[1]] || !is_here[other[2]];
    });
  }
  replace_last(std::move(opened));
  return work;
}

void Cutter::replace_last(std::array<Open, 2> parts) {
  labels_.reset();
  open_.back() = std::move(parts[0]);
  open_.push_back(std::move(parts[1]));
}

void Cutter::rule_out_cycles() {
  open_.clear();
  finished_.clear();
}

std::vector<Piece> Cutter::pieces() && {
  std::ranges::stable_sort(finished_, std::greater(),
                           [](const Piece& piece) { return piece.links.size(); });
  // The sum of the two pieces at each joint, so that either leads to the other.
  std::vector<std::size_t> pieces_at(finished_.size());
  for (std::size_t index = 0; index < finished_.size(); ++index) {
    find_joints(finished_[index], own_vertices_);
    for (const Piece::Joint& joint : finished_[index].inlets) pieces_at[joint.number] += index;
  }
  std::vector<std::size_t> order;
  for (std::size_t root = 0, next = 0; root < finished_.size(); ++root) {
    if (!finished_[root].outlet) order.push_back(root);
    for (; next < order.size(); ++next) {
      for (const Piece::Joint& joint : finished_[order[next]].inlets) {
        Piece& child = finished_[order.emplace_back(pieces_at[joint.number] - order[next])];
        const auto outlet = std::ranges::find(child.inlets, joint.number, &Piece::Joint::number);
        child.outlet = *outlet;
        child.inlets.erase(outlet);
      }
    }
  }
  std::vector<Piece> pieces;
  pieces.reserve(order.size());
  for (; !order.empty(); order.pop_back()) pieces.push_back(std::move(finished_[order.back()]));
  return pieces;
}

}  // namespace destrier::graph
