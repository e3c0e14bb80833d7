#include "graph/cuts/cut_labels.hpp"

#include <algorithm>
#include <bit>

#include "graph/random.hpp"

namespace destrier::graph {

CutLabels::CutLabels(Vertex vertex_count, const std::vector<Link>& links) : labels_(links.size()) {
  std::vector<std::vector<std::uint32_t>> links_at(vertex_count);
  Random random(0);
  for (std::uint32_t link = 0; link < links.size(); ++link) {
    links_at[links[link].first].push_back(link);
    links_at[links[link].second].push_back(link);
    labels_[link] = random.next();
  }
  // A spanning tree, whose links then balance their vertices from the leaves up.
  std::vector<std::pair<Vertex, std::uint32_t>> reached{{0, 0}};
  std::vector<bool> is_reached(vertex_count);
  is_reached[0] = true;
  for (std::size_t next = 0; next < reached.size(); ++next) {
    for (const std::uint32_t link : links_at[reached[next].first]) {
      const Vertex w = links[link].other_than(reached[next].first);
      if (!is_reached[w]) reached.emplace_back(w, link);
      is_reached[w] = true;
    }
  }
  for (std::size_t i = reached.size(); i-- > 1;) {
    std::uint64_t sum = 0;
    for (const std::uint32_t link : links_at[reached[i].first]) sum ^= labels_[link];
    labels_[reached[i].second] ^= sum;
  }
  if (reached.size() < vertex_count) {
    suspects_.push_back(0);
  } else {
    find_suspects(links_at, links);
  }
}

// The links from a cut's two vertices to one of its sides are a cut, so those at either vertex have
// the same sum. For a cut vertex that is 0. A vertex with too many subsets is always suspected.
void CutLabels::find_suspects(const std::vector<std::vector<std::uint32_t>>& links_at,
                              const std::vector<Link>& links) {
  constexpr std::size_t most_links = 7;
  std::vector<std::pair<std::uint64_t, Vertex>> sums;
  for (std::uint32_t link = 0; link < links.size(); ++link) {
    // Its label stands for the subset of one link at either end.
    const auto [least, most] = std::minmax(links[link].first, links[link].second);
    if (std::min(links_at[least].size(), links_at[most].size()) <= most_links)
      sums.emplace_back(labels_[link], link + static_cast<Vertex>(links_at.size()));
  }
  for (Vertex v = 0; v < links_at.size(); ++v) {
    const std::size_t degree = links_at[v].size();
    if (degree > most_links) suspects_.push_back(v);
    // A subset has the same sum as the rest, so the last link is left out.
    for (unsigned subset = 3; degree <= most_links && 2 * (subset + 1) < 1U << degree; ++subset) {
      std::uint64_t sum = 0;
      for (unsigned left = subset; left != 0; left &= left - 1)
        sum ^= labels_[links_at[v][static_cast<std::size_t>(std::countr_zero(left))]];
      if (!std::has_single_bit(subset)) sums.emplace_back(sum, v);
    }
  }
  std::ranges::sort(sums);
  for (std::size_t i = 0; i < sums.size(); ++i) {
    const auto [sum, owner] = sums[i];
    if (sum != 0 && (i == 0 || sums[i - 1].first != sum) &&
        (i + 1 == sums.size() || sums[i + 1].first != sum))
      continue;
    if (owner < links_at.size()) {
      suspects_.push_back(owner);
    } else {
      suspects_.push_back(links[owner - links_at.size()].first);
      suspects_.push_back(links[owner - links_at.size()].second);
    }
  }
  std::ranges::sort(suspects_);
  suspects_.erase(std::unique(suspects_.begin(), suspects_.end()), suspects_.end());
}

void CutLabels::gather(const std::vector<std::uint32_t>& candidates) {
  sieve_.assign(std::bit_ceil(64 * candidates.size() + 1), false);
  for (const std::uint32_t link : candidates) {
    candidates_.emplace_back(labels_[link], link);
    sieve_[place_in_sieve(labels_[link])] = true;
  }
  std::ranges::sort(candidates_);
}

void CutLabels::find_triples(std::vector<Triple>& found) {
  const auto [greatest, first] = candidates_.back();
  candidates_.pop_back();
  // Just two of the three have the highest bit that any has, so the second is near the end.
  for (auto second = candidates_.rbegin();
       second != candidates_.rend() && (greatest ^ second->first) < second->first; ++second) {
    const std::uint64_t wanted = greatest ^ second->first;
    if (!sieve_[place_in_sieve(wanted)]) continue;
    const auto third = std::ranges::lower_bound(candidates_, std::pair(wanted, 0U));
    if (third->first == wanted) found.push_back({first, second->second, third->second});
  }
}

}  // namespace destrier::graph
