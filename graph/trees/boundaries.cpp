#include "graph/trees/boundaries.hpp"

#include <algorithm>
#include <cmath>

namespace destrier::graph {
namespace {

constexpr std::size_t rated_sizes = Boundaries::widest_rated + 1;
constexpr std::size_t degree_codes = 9;

std::vector<double> entries_by_freedom(const StateModel& model) {
  // The ways to pair so many ends, and then the same with more and more vertices that may be one.
  std::vector<double> ways(rated_sizes);
  double all = 1;
  for (std::size_t ends = 0; ends < rated_sizes; ends += 2) {
    const double basis = std::exp2(std::max(0.0, static_cast<double>(ends) / 2 - 1));
    ways[ends] = model.pairings == StateModel::Pairings::all ? all : basis;
    if (model.pairings == StateModel::Pairings::none) ways[ends] = 1;
    all *= static_cast<double>(ends + 1);
  }
  const auto add_vertex = [&](std::vector<double>& sums, double even_degrees) {
    for (std::size_t ends = 0; ends + 1 < sums.size(); ++ends)
      sums[ends] = (even_degrees + (model.has_choice ? 1 : 0)) * sums[ends] + sums[ends + 1];
    sums.pop_back();
  };
  std::vector<double> entries(rated_sizes * rated_sizes);
  for (std::size_t tight = 0; !ways.empty(); ++tight, add_vertex(ways, 1)) {
    std::vector<double> more = ways;
    for (std::size_t loose = 0; !more.empty(); ++loose, add_vertex(more, 2))
      entries[tight * rated_sizes + loose] = more[0];
  }
  return entries;
}

float chance_to_agree(const StateModel& model, std::size_t one, std::size_t other,
                      std::size_t joined) {
  // An end multiplies the pairings, so more entries have one than its share.
  const float end_weight = model.pairings == StateModel::Pairings::all ? 2 : 1;
  const auto weight = [&](std::size_t code, std::size_t degree) -> float {
    if (degree < code / 3 || degree > code % 3) return 0;
    return degree == 1 ? end_weight : 1;
  };
  const float left_out = model.has_choice ? 1 : 0;
  std::array sums{left_out, left_out, left_out};
  for (std::size_t degree = 0; degree <= 2; ++degree) {
    sums[0] += weight(one, degree);
    sums[1] += weight(other, degree);
    for (std::size_t more = 0; degree + more <= 2; ++more) {
      if (weight(joined, degree + more) > 0) sums[2] += weight(one, degree) * weight(other, more);
    }
  }
  return sums[2] / std::max(1.0F, sums[0] * sums[1]);
}

}  // namespace

Boundaries::Boundaries(Vertex vertex_count, std::vector<Link> links, StateModel model)
    : links_(std::move(links)),
      model_(model),
      wholes_(vertex_count),
      entries_(entries_by_freedom(model)) {
  const auto add = [&](Vertex v, const Link& link) {
    wholes_[v].vertex = v;
    ++wholes_[v].links;
    wholes_[v].required += link.is_required ? 1 : 0;
  };
  for (const Link& link : links_) {
    add(link.first, link);
    if (link.second != link.first) add(link.second, link);
  }
  for (std::size_t i = 0; i < degree_codes * degree_codes * degree_codes; ++i) {
    agreement_.push_back(chance_to_agree(model, i / degree_codes / degree_codes,
                                         i / degree_codes % degree_codes, i % degree_codes));
  }
}

void Boundaries::set_degrees(Member& member) const {
  if (!model_.has_degrees) return;
  const Member& all = wholes_[member.vertex];
  const unsigned least = std::max(member.required, 2 - std::min(2U, all.links - member.links));
  const unsigned most = std::min(member.links, 2 - std::min(2U, all.required - member.required));
  member.degrees = static_cast<std::uint8_t>(3 * std::min(least, most) + most);
}

double Boundaries::entries_of(std::span<const Member> members) const {
  if (members.size() > widest_rated) return 1e100;
  std::size_t tight = 0;
  std::size_t loose = 0;
  double factor = 1;
  for (const Member& member : members) {
    const unsigned least = member.degrees / 3U;
    const unsigned freedom = member.degrees % 3U - least;
    loose += freedom / 2;
    tight += freedom % 2;
    if (freedom != 0) continue;
    // A certain end has a part of the entries of one that is free.
    tight += least % 2;
    factor *= least == 1 ? 0.6 : (model_.has_choice ? 2 : 1);
  }
  return std::max(1.0, factor * entries_[tight * rated_sizes + loose]);
}

Boundary Boundaries::of_leaf(JoinTree::Node leaf) const {
  const Link& link = links_[leaf];
  Boundary boundary;
  boundary.members.reserve(2);
  for (const Vertex v : {std::min(link.first, link.second), std::max(link.first, link.second)}) {
    if (wholes_[v].links > 1)
      set_degrees(boundary.members.emplace_back(Member{v, 1, link.is_required ? 1U : 0U}));
    if (link.first == link.second) break;
  }
  boundary.entries = entries_of(boundary.members);
  return boundary;
}

JoinCost Boundaries::join(const Boundary& one, const Boundary& other, Boundary& joined) const {
  joined.members.clear();
  JoinCost cost{.pairs = one.entries * other.entries};
  auto next = other.members.begin();
  for (const Member& own : one.members) {
    while (next != other.members.end() && next->vertex < own.vertex)
      joined.members.push_back(*next++);
    if (next == other.members.end() || next->vertex != own.vertex) {
      joined.members.push_back(own);
      continue;
    }
    Member both{own.vertex, own.links + next->links, own.required + next->required};
    set_degrees(both);
    cost.pairs *= static_cast<double>(
        agreement_[(own.degrees * degree_codes + next->degrees) * degree_codes + both.degrees]);
    ++next;
    if (both.links < wholes_[own.vertex].links) {
      joined.members.push_back(both);
    } else {
      ++cost.bag;
    }
  }
  joined.members.insert(joined.members.end(), next, other.members.end());
  joined.entries = entries_of(joined.members);
  cost.bag += static_cast<unsigned>(joined.members.size());
  constexpr double work_of_any_join = 30;
  cost.work = work_of_any_join + cost.pairs + joined.entries;
  // The penalty leads a search towards trees that fit.
  if (cost.bag > widest_bag) cost.work *= std::exp2(cost.bag - widest_bag);
  return cost;
}

}  // namespace destrier::graph
