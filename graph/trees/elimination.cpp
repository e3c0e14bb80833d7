#include "graph/trees/elimination.hpp"

#include <algorithm>
#include <limits>
#include <queue>

#include "graph/permutation_group.hpp"
#include "graph/random.hpp"

namespace destrier::graph {
namespace {

class Elimination {
 public:
  using Node = JoinTree::Node;

  Elimination(const Boundaries& boundaries, Greed greed, std::uint64_t seed,
              const SpendOnTree& spend)
      : boundaries_(boundaries),
        greed_(greed),
        random_(seed),
        spend_(spend),
        tops_(identity(boundaries.links().size())),
        places_(boundaries.vertex_count()) {
    nodes_.reserve(2 * tops_.size());
    std::size_t first = 0;
    for (Vertex v = 0; v < places_.size(); ++v)
      places_[v].first = std::exchange(first, first + boundaries.whole(v).links);
    subtrees_.resize(first);
    for (Node leaf = 0; leaf < tops_.size(); ++leaf) {
      for (const Member& member : nodes_.emplace_back(boundaries.of_leaf(leaf)).members) {
        Place& place = places_[member.vertex];
        subtrees_[place.first + place.listed++] = leaf;
        ++place.subtrees;
      }
    }
  }

  std::optional<JoinTree> run(unsigned widest) && {
    for (Vertex v = 0; v < places_.size(); ++v) enqueue(v);
    while (!queue_.empty()) {
      const auto [score, v] = queue_.top();
      queue_.pop();
      if (places_[v].subtrees < 2 || score != places_[v].score) continue;
      const std::optional<Node> top = eliminate(v, widest);
      if (!top) return std::nullopt;
      for (const Member& member : nodes_[*top].members) enqueue(member.vertex);
    }
    // One subtree is left of each component.
    std::vector<Node> components;
    for (Node node = 0; node < tops_.size(); ++node) {
      if (tops_[node] == node) components.push_back(node);
    }
    const Node root = joined_in_rounds(std::move(components));
    return JoinTree::depth_first(forks_, root);
  }

 private:
  /// A vertex with more subtrees, such as a hub, would take long to rate, and can wait.
  static constexpr std::uint32_t most_rated = 32;

  struct Place {
    /// Where its subtrees are listed. Those that were joined since may still be listed apart.
    std::size_t first = 0;
    std::uint32_t listed = 0;
    std::uint32_t subtrees = 0;
    std::int64_t score = 0;
    std::uint64_t stamp = 0;
  };

  Node top_of(Node node) {
    while (tops_[node] != node) node = tops_[node] = tops_[tops_[node]];
    return node;
  }

  std::span<const Node> subtrees_at(Vertex v) {
    Place& place = places_[v];
    const std::span listed(&subtrees_[place.first], place.listed);
    for (Node& node : listed) node = top_of(node);
    if (place.listed > place.subtrees) {
      std::ranges::sort(listed);
      place.listed =
          static_cast<std::uint32_t>(std::unique(listed.begin(), listed.end()) - listed.begin());
    }
    return listed.first(place.listed);
  }

  void enqueue(Vertex v) {
    Place& place = places_[v];
    if (place.subtrees < 2) return;
    constexpr std::int64_t noise = 1024;
    const std::int64_t merit = place.subtrees > most_rated ? 1'000'000 + place.subtrees : rate(v);
    place.score = merit * noise + random_.below(noise);
    queue_.emplace(place.score, v);
  }

  /// The fill is Rothberg and Eisenstat's guess, which needs only the sizes of the boundaries.
  std::int64_t rate(Vertex v) {
    const auto pairs_of = [](std::int64_t size) { return size * (size - 1) / 2; };
    places_[v].stamp = ++stamp_;
    std::int64_t degree = 0;
    std::int64_t known_pairs = 0;
    for (const Node node : subtrees_at(v)) {
      for (const Member& member : nodes_[node].members)
        degree += std::exchange(places_[member.vertex].stamp, stamp_) == stamp_ ? 0 : 1;
      known_pairs += pairs_of(std::ssize(nodes_[node].members) - 1);
      work_ += nodes_[node].members.size();
    }
    return greed_ == Greed::least_degree ? degree : pairs_of(degree) - known_pairs;
  }

  Node join(Node one, Node other) {
    const auto fork = static_cast<Node>(nodes_.size());
    (void)boundaries_.join(nodes_[one], nodes_[other], joined_);
    for (const Member& member : nodes_.emplace_back(joined_).members)
      ++places_[member.vertex].subtrees;
    for (const Node child : {one, other}) {
      for (const Member& member : nodes_[child].members) --places_[member.vertex].subtrees;
      work_ += nodes_[child].members.size();
      nodes_[child] = {};
      tops_[child] = fork;
    }
    forks_.push_back({one, other});
    return tops_.emplace_back(fork);
  }

  Node joined_in_rounds(std::vector<Node> nodes) {
    for (std::size_t next = 0; next + 1 < nodes.size(); next += 2)
      nodes.push_back(join(nodes[next], nodes[next + 1]));
    return nodes.back();
  }

  /// Joins the two of `group_` whose join is cheapest.
  void join_cheapest() {
    std::pair<std::size_t, std::size_t> best{0, 1};
    double least = std::numeric_limits<double>::infinity();
    constexpr std::size_t most_compared = 6;
    for (std::size_t j = 1; j < std::min(group_.size(), most_compared) && group_.size() > 2; ++j) {
      for (std::size_t i = 0; i < j; ++i) {
        const JoinCost cost = boundaries_.join(nodes_[group_[i]], nodes_[group_[j]], joined_);
        work_ += cost.bag;
        if (cost.work < least) std::tie(least, best) = std::pair(cost.work, std::pair(i, j));
      }
    }
    group_[best.first] = join(group_[best.first], group_[best.second]);
    group_[best.second] = group_.back();
    group_.pop_back();
  }

  /// Joins every subtree whose boundary lies within that of `top`, which can only narrow it.
  Node absorb_into(Node top) {
    ++stamp_;
    for (const Member& member : nodes_[top].members) places_[member.vertex].stamp = stamp_;
    const auto is_inside = [&](const Member& member) {
      return places_[member.vertex].stamp == stamp_;
    };
    group_.clear();
    for (const Member& member : nodes_[top].members) {
      if (places_[member.vertex].subtrees > most_rated) continue;
      for (const Node node : subtrees_at(member.vertex)) {
        if (node != top && std::ranges::all_of(nodes_[node].members, is_inside) &&
            std::ranges::count(group_, node) == 0)
          group_.push_back(node);
      }
    }
    for (const Node node : group_) top = join(top, node);
    return top;
  }

  std::optional<Node> eliminate(Vertex v, unsigned widest) {
    const auto subtrees = subtrees_at(v);
    group_.assign(subtrees.begin(), subtrees.end());
    while (group_.size() > 1) {
      join_cheapest();
      if (nodes_.back().members.size() > widest) return std::nullopt;
    }
    const Node top = absorb_into(group_[0]);
    constexpr std::size_t work_between_reports = 4096;
    if (work_ > work_between_reports) spend_(std::exchange(work_, 0));
    return top;
  }

  const Boundaries& boundaries_;
  Greed greed_;
  Random random_;
  const SpendOnTree& spend_;
  std::size_t work_ = 0;

  /// Only a node without a parent keeps its boundary.
  std::vector<Boundary> nodes_;
  std::vector<std::array<Node, 2>> forks_;
  /// Some ancestor of each node, or itself if it has none.
  std::vector<Node> tops_;
  std::vector<Place> places_;
  std::vector<Node> subtrees_;
  using Candidate = std::pair<std::int64_t, Vertex>;
  std::priority_queue<Candidate, std::vector<Candidate>, std::greater<>> queue_;

  std::uint64_t stamp_ = 0;
  std::vector<Node> group_;
  Boundary joined_;
};

}  // namespace

std::optional<JoinTree> tree_by_elimination(const Boundaries& boundaries, Greed greed,
                                            unsigned widest, std::uint64_t seed,
                                            const SpendOnTree& spend) {
  return Elimination(boundaries, greed, seed, spend).run(widest);
}

}  // namespace destrier::graph
