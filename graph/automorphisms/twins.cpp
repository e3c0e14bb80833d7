// Twins are vertices with the same neighbours, apart from each other. A search takes cubic time to
// find that they can be permuted at will, so it sees only one of each large class.

#include <algorithm>
#include <map>

#include "graph/automorphisms/coloured_graph.hpp"
#include "graph/random.hpp"

namespace destrier::graph {
namespace {

/// Smaller classes cost a search little, and stored work depends on the generators that it finds.
constexpr std::size_t least_class = 300;

using Class = std::vector<Vertex>;

bool are_twins(const Graph& graph, Vertex u, Vertex v) {
  const auto others = [&](Vertex own, Vertex other) {
    std::vector<Vertex> rest;
    std::ranges::remove_copy(graph.neighbours(own), std::back_inserter(rest), other);
    return rest;
  };
  return others(u, v) == others(v, u);
}

std::vector<Vertex> unmarked_vertices(const Graph& graph, const Marks& marks) {
  std::vector<bool> is_marked(graph.vertex_count());
  for (const Vertex v : marks.fixed) is_marked[v] = true;
  for (const std::vector<Edge>& pairs : marks.pair_sets) {
    for (const auto& [u, v] : pairs) is_marked[u] = is_marked[v] = true;
  }
  std::vector<Vertex> vertices = identity(graph.vertex_count());
  std::erase_if(vertices, [&](Vertex v) { return is_marked[v]; });
  return vertices;
}

/// The graph with one vertex for each class. An automorphism maps each class to one of its size and
/// kind, so the group is that of the quotient, times all permutations within the classes.
class Quotient {
 public:
  Quotient(const Graph& graph, std::vector<Class> classes)
      : graph_(graph), classes_(std::move(classes)), numbers_(graph.vertex_count()) {
    for (const Class& members : classes_) {
      for (const Vertex v : std::span(members).subspan(1)) numbers_[v] = hidden;
    }
    for (Vertex v = 0; v < graph.vertex_count(); ++v) {
      if (numbers_[v] == hidden) continue;
      numbers_[v] = static_cast<Vertex>(members_.size());
      members_.push_back({v});
    }
    for (const Class& members : classes_) members_[numbers_[members[0]]] = members;
  }

  [[nodiscard]] Graph graph() const {
    std::vector<Edge> edges;
    for (const Class& members : members_) {
      for (const Vertex w : graph_.neighbours(members[0])) {
        if (members[0] < w && numbers_[w] != hidden)
          edges.emplace_back(numbers_[members[0]], numbers_[w]);
      }
    }
    return Graph::from_edges(members_.size(), edges);
  }

  /// A set of loops tells each size and kind of class from the others.
  [[nodiscard]] Marks marks(Marks marks) const {
    for (Vertex& v : marks.fixed) v = numbers_[v];
    for (std::vector<Edge>& pairs : marks.pair_sets) {
      for (Edge& pair : pairs) pair = {numbers_[pair.first], numbers_[pair.second]};
    }
    std::map<std::pair<std::size_t, bool>, std::vector<Edge>> loops;
    for (const Class& members : classes_) {
      const Vertex own = numbers_[members[0]];
      loops[{members.size(), graph_.adjacent(members[0], members[1])}].emplace_back(own, own);
    }
    for (auto& entry : loops) marks.pair_sets.push_back(std::move(entry.second));
    return marks;
  }

  /// How many generators `lift` adds.
  [[nodiscard]] std::size_t own_generators() const { return 2 * classes_.size(); }

  void lift(Automorphisms& group) const {
    for (Permutation& generator : group.generators) {
      Permutation images(graph_.vertex_count());
      for (std::size_t own = 0; own < members_.size(); ++own) {
        for (std::size_t i = 0; i < members_[own].size(); ++i)
          images[members_[own][i]] = members_[generator[own]][i];
      }
      generator = std::move(images);
    }
    for (const Class& members : classes_) {
      // A swap and a full cycle generate all permutations.
      for (const std::size_t length : {std::size_t{2}, members.size()}) {
        Permutation& images = group.generators.emplace_back(identity(graph_.vertex_count()));
        for (std::size_t i = 0; i < length; ++i) images[members[i]] = members[(i + 1) % length];
      }
      group.order *= mpz_class::factorial(members.size());
    }
  }

 private:
  static constexpr Vertex hidden = ~Vertex{0};

  const Graph& graph_;
  std::vector<Class> classes_;
  /// In the quotient.
  std::vector<Vertex> numbers_;
  /// What each vertex of the quotient stands for.
  std::vector<Class> members_;
};

}  // namespace

std::vector<Class> twin_classes(const Graph& graph, const Marks& marks, std::size_t least) {
  // The members of a large class have only neighbours of a high degree.
  const auto is_hub = [&](Vertex v) { return graph.neighbours(v).size() + 1 >= least; };
  std::vector<Vertex> candidates = unmarked_vertices(graph, marks);
  std::erase_if(candidates,
                [&](Vertex v) { return !std::ranges::all_of(graph.neighbours(v), is_hub); });

  std::vector<std::uint64_t> keys(graph.vertex_count());
  std::ranges::generate(keys, [random = Random(0)]() mutable { return random.next(); });

  std::vector<Class> classes;
  for (const bool is_clique : {false, true}) {
    std::map<std::uint64_t, Class> by_hash;
    for (const Vertex v : candidates) {
      std::uint64_t hash = is_clique ? keys[v] : 0;
      for (const Vertex w : graph.neighbours(v)) hash += keys[w];
      by_hash[hash].push_back(v);
    }
    for (auto& entry : by_hash) {
      Class& members = entry.second;
      if (members.size() < least) continue;
      const auto belongs = [&](Vertex v) {
        return graph.adjacent(members[0], v) == is_clique && are_twins(graph, members[0], v);
      };
      // Half a class would hide the symmetries that leave it, so after a collision none is used.
      if (!std::all_of(members.begin() + 1, members.end(), belongs)) return {};
      classes.push_back(std::move(members));
    }
  }
  return classes;
}

std::optional<Automorphisms> automorphisms(const Graph& graph, const Marks& marks,
                                           const std::function<bool()>& should_stop,
                                           CanonicalForm form,
                                           const std::function<bool(double)>& has_room) {
  std::vector<Class> classes;
  if (form == CanonicalForm::skip && graph.vertex_count() >= least_class)
    classes = twin_classes(graph, marks, least_class);
  if (classes.empty()) return search_for_automorphisms(graph, marks, should_stop, form, has_room);

  const Quotient quotient(graph, std::move(classes));
  auto group = search_for_automorphisms(quotient.graph(), quotient.marks(marks), should_stop, form,
                                        has_room);
  if (!group) return std::nullopt;
  const std::size_t images =
      (group->generators.size() + quotient.own_generators()) * graph.vertex_count();
  if (has_room && !has_room(static_cast<double>(images * sizeof(Vertex)))) return std::nullopt;
  quotient.lift(*group);
  return group;
}

}  // namespace destrier::graph
