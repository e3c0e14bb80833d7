#include "graph/orders/beam_order.hpp"

#include <algorithm>
#include <cmath>

#include "graph/random.hpp"

namespace destrier::graph {
namespace {

/// What a placed vertex with so many unplaced neighbours adds to a border. The slope draws the
/// search towards finishing the vertices that it has begun.
int weight_of(std::uint32_t unplaced_neighbours) {
  return unplaced_neighbours == 0 ? 0 : 4 + static_cast<int>(std::min(unplaced_neighbours, 3U));
}

/// A sweep's states grow about 2.5-fold with each vertex of the border.
double states_of(int weight) {
  return std::exp2(std::min(weight, 4000) / 4.0);
}

class BeamSearch {
 public:
  BeamSearch(const NeighbourLists& graph, unsigned beam, unsigned max_width, std::uint64_t seed)
      : graph_(graph),
        beam_(beam),
        max_width_(max_width),
        random_(seed),
        keys_(graph.vertex_count()),
        unplaced_(graph.vertex_count()),
        offered_to_(graph.vertex_count()),
        layer_(1) {
    for (std::uint64_t& key : keys_) key = random_.next();
    layer_[0].placed.resize(graph.vertex_count());
  }

  /// Places one more vertex. Returns the work, or nothing if every beginning is too wide.
  std::optional<std::size_t> deepen() {
    offers_.clear();
    work_ = 0;
    for (std::uint32_t i = 0; i < layer_.size(); ++i) make_offers(i);
    choose_offers();
    std::vector<std::uint32_t> children(layer_.size());
    for (const Offer& offer : offers_) ++children[offer.parent];
    next_layer_.resize(offers_.size());
    for (std::size_t i = 0; i < offers_.size(); ++i) {
      Beginning& parent = layer_[offers_[i].parent];
      if (--children[offers_[i].parent] == 0) {
        std::swap(next_layer_[i], parent);
      } else {
        next_layer_[i] = parent;
        work_ += graph_.vertex_count() / 256;
      }
      place(next_layer_[i], offers_[i]);
    }
    std::swap(layer_, next_layer_);
    if (layer_.empty()) return std::nullopt;
    return work_;
  }

  [[nodiscard]] std::vector<Vertex> best_order() const {
    std::vector<Vertex> order(graph_.vertex_count());
    std::uint32_t link = layer_.front().last_link;
    for (std::size_t place = order.size(); place-- > 0;) {
      order[place] = links_[link].vertex;
      link = links_[link].previous;
    }
    return order;
  }

 private:
  struct Member {
    Vertex vertex;
    std::uint32_t unplaced_neighbours;
  };

  struct Beginning {
    std::vector<bool> placed;
    std::vector<Member> border;
    std::uint64_t key = 0;
    int weight = 0;
    /// Over all its steps.
    double states = 0;
    std::uint32_t last_link = 0;
  };

  struct Offer {
    int weight;
    double states;
    std::uint64_t key;
    std::uint32_t parent;
    Vertex vertex;
  };

  /// All beginnings as one tree.
  struct Link {
    Vertex vertex;
    std::uint32_t previous;
  };

  void make_offers(std::uint32_t parent) {
    const Beginning& beginning = layer_[parent];
    if (beginning.border.size() >= max_width_) return;
    ++round_;
    if (beginning.border.empty()) {
      for (unsigned i = 0; i < beam_; ++i) {
        Vertex start = random_.below(graph_.vertex_count());
        for (; beginning.placed[start]; ++work_) start = (start + 1) % graph_.vertex_count();
        offer(parent, start);
      }
      return;
    }
    std::uint32_t fewest = ~0U;
    for (const Member& member : beginning.border) {
      unplaced_[member.vertex] = member.unplaced_neighbours;
      fewest = std::min(fewest, member.unplaced_neighbours);
    }
    // A member with many neighbours to go stays whichever is placed next.
    constexpr std::uint32_t few = 4;
    for (const Member& member : beginning.border) {
      if (member.unplaced_neighbours > std::max(fewest, few)) continue;
      std::uint32_t offered = 0;
      for (const Vertex v : graph_[member.vertex]) {
        ++work_;
        if (beginning.placed[v]) continue;
        offer(parent, v);
        if (++offered == std::min(member.unplaced_neighbours, 2 * few)) break;
      }
    }
  }

  void offer(std::uint32_t parent, Vertex vertex) {
    if (std::exchange(offered_to_[vertex], round_) == round_) return;
    const Beginning& beginning = layer_[parent];
    int weight = beginning.weight;
    std::uint32_t own_unplaced = 0;
    for (const Vertex w : graph_[vertex]) {
      if (beginning.placed[w]) {
        weight += weight_of(unplaced_[w] - 1) - weight_of(unplaced_[w]);
      } else {
        ++own_unplaced;
      }
    }
    work_ += graph_[vertex].size() + 8;
    offers_.push_back({weight + weight_of(own_unplaced), beginning.states,
                       beginning.key ^ keys_[vertex], parent, vertex});
  }

  /// Keeps the best offers that place different sets. Two sets with one key only cost an order.
  void choose_offers() {
    std::ranges::sort(offers_, {}, [](const Offer& offer) {
      return std::tuple(offer.weight, offer.key, offer.states, offer.parent);
    });
    const auto is_repeat = [](const Offer& first, const Offer& second) {
      return first.key == second.key;
    };
    offers_.erase(std::unique(offers_.begin(), offers_.end(), is_repeat), offers_.end());
    if (offers_.size() <= beam_) return;
    std::ranges::sort(offers_, {}, [](const Offer& offer) {
      return std::tuple(offer.weight, offer.states, offer.key);
    });
    offers_.resize(beam_);
  }

  void place(Beginning& beginning, const Offer& offer) {
    const auto neighbours = graph_[offer.vertex];
    auto own_unplaced = static_cast<std::uint32_t>(neighbours.size());
    for (Member& member : beginning.border) {
      if (!std::ranges::binary_search(neighbours, member.vertex)) continue;
      --member.unplaced_neighbours;
      --own_unplaced;
    }
    beginning.border.push_back({offer.vertex, own_unplaced});
    std::erase_if(beginning.border, [](Member member) { return member.unplaced_neighbours == 0; });
    beginning.placed[offer.vertex] = true;
    beginning.key = offer.key;
    beginning.weight = offer.weight;
    beginning.states += states_of(offer.weight);
    links_.push_back({offer.vertex, beginning.last_link});
    beginning.last_link = static_cast<std::uint32_t>(links_.size() - 1);
    work_ += 2 * beginning.border.size();
  }

  const NeighbourLists& graph_;
  unsigned beam_;
  unsigned max_width_;
  Random random_;
  std::vector<std::uint64_t> keys_;
  /// For the members of the beginning that is making offers.
  std::vector<std::uint32_t> unplaced_;
  std::vector<std::uint64_t> offered_to_;
  std::uint64_t round_ = 0;
  std::vector<Beginning> layer_;
  std::vector<Beginning> next_layer_;
  std::vector<Offer> offers_;
  std::vector<Link> links_;
  std::size_t work_ = 0;
};

}  // namespace

BorderOrder measure_border(const NeighbourLists& graph, std::vector<Vertex> vertices) {
  std::vector<std::uint32_t> unplaced(graph.vertex_count());
  unsigned members = 0;
  unsigned width = 0;
  int weight = 0;
  double states = 0;
  for (const Vertex v : vertices) {
    width = std::max(width, members + 1);
    for (const Vertex w : graph[v]) {
      // A placed neighbour has at least this one to go.
      if (unplaced[w] == 0) {
        ++unplaced[v];
        continue;
      }
      weight += weight_of(unplaced[w] - 1) - weight_of(unplaced[w]);
      if (--unplaced[w] == 0) --members;
    }
    if (unplaced[v] > 0) ++members;
    weight += weight_of(unplaced[v]);
    states += states_of(weight);
  }
  return {std::move(vertices), width, std::log2(states)};
}

std::optional<BorderOrder> beam_order(const NeighbourLists& graph, unsigned beam,
                                      unsigned max_width, std::uint64_t seed,
                                      const std::function<bool(std::size_t)>& spend) {
  BeamSearch search(graph, beam, max_width, seed);
  for (Vertex placed = 0; placed < graph.vertex_count(); ++placed) {
    const auto work = search.deepen();
    if (!work || !spend(*work)) return std::nullopt;
  }
  return measure_border(graph, search.best_order());
}

}  // namespace destrier::graph
