// Tours up to symmetry, by Burnside's lemma: the number of classes is the mean, over the group, of
// the number of tours that an element fixes. Conjugate elements fix equally many.

#include <algorithm>
#include <cmath>

#include "destrier/count.hpp"
#include "destrier/error.hpp"
#include "graph/board_symmetries.hpp"
#include "solve/tour_count.hpp"

namespace destrier {
namespace {

using graph::Permutation;

/// The group is listed, so this bounds its order times the number of vertices.
constexpr double max_listed_images = 50e6;

bool preserves(const Permutation& symmetry, const graph::Marks& marks) {
  const auto keeps_set = [&](const std::vector<Edge>& pairs) {
    std::vector<Edge> images = pairs;
    for (Edge& pair : images) pair = {symmetry[pair.first], symmetry[pair.second]};
    return enumerate::distinct(images) == enumerate::distinct(pairs);
  };
  return std::ranges::all_of(marks.fixed, [&](Vertex v) { return symmetry[v] == v; }) &&
         std::ranges::all_of(marks.pair_sets, keeps_set);
}

/// In increasing order. Nothing if the run was stopped, or the group is too large.
std::optional<std::vector<Permutation>> list_group(runtime::Run& run, const Graph& graph,
                                                   const graph::Marks& marks, Group group) {
  const Vertex n = graph.vertex_count();
  const double max_order = std::floor(max_listed_images / std::max(n, 10U));
  if (group == Group::board) {
    if (graph::surface_symmetry_count(*graph.board()) <= max_order) {
      std::vector<Permutation> elements = graph::board_symmetries(graph);
      std::erase_if(elements,
                    [&](const Permutation& element) { return !preserves(element, marks); });
      return elements;
    }
  } else {
    const auto found = graph::automorphisms(graph, marks, [&] { return run.must_stop(); });
    if (!found) return std::nullopt;
    if (found->order <= max_order) {
      return graph::PermutationGroup::generated_by(found->generators, n, max_order)->elements();
    }
  }
  run.refuse("the group has more than the " + std::to_string(static_cast<std::size_t>(max_order)) +
             " elements that can be listed on this many vertices");
  return std::nullopt;
}

/// Whether it has the orbits of a rotation of a tour, all of one size, or those of a reflection.
bool may_fix_a_tour(const Permutation& element) {
  const std::vector<std::size_t> sizes =
      graph::vertex_orbits({element}, static_cast<Vertex>(element.size())).sizes();
  const auto [least, most] = std::ranges::minmax(sizes);
  return least == most || (most == 2 && std::ranges::count(sizes, 1) <= 2);
}

/// The sum, over all elements but the identity, of the tours that they fix.
std::optional<mpz_class> count_symmetric(runtime::Run& run, const enumerate::Instance& instance,
                                         const std::vector<Permutation>& elements) {
  mpz_class sum;
  std::vector<bool> is_done(elements.size());
  for (std::size_t i = 1; i < elements.size(); ++i) {
    if (run.must_stop()) return std::nullopt;
    if (is_done[i] || !may_fix_a_tour(elements[i])) continue;
    std::size_t conjugates = 0;
    for (const Permutation& other : elements) {
      const Permutation conjugate =
          graph::compose(graph::compose(other, elements[i]), graph::inverse(other));
      const auto index = static_cast<std::size_t>(std::ranges::lower_bound(elements, conjugate) -
                                                  elements.begin());
      conjugates += is_done[index] ? 0U : 1U;
      is_done[index] = true;
    }
    const auto fixed = enumerate::sweep::count_fixed_tours(run, instance, elements[i]);
    if (!fixed) return std::nullopt;
    sum += *fixed * conjugates;
  }
  return sum;
}

}  // namespace

ClassesResult count_classes(const Graph& graph, const Problem& problem, Group group,
                            const Options& options) {
  runtime::Run run(options);
  if (group == Group::automatic) group = graph.board() ? Group::board : Group::automorphisms;
  if (group == Group::board && !graph.board()) throw InputError("the graph is not a board");
  const enumerate::Instance instance(graph, problem);
  graph::Marks marks = instance.marks();
  marks.pair_sets.push_back(enumerate::distinct(problem.forbidden));

  solve::TourCount job(run, instance, options.engine);
  const auto elements = list_group(run, graph, marks, group);
  const auto all = elements ? job.count() : std::nullopt;
  if (!all) return {{run.outcome(job.method(), false)}};
  const mpz_class order = elements->size();
  // Every element fixes a tour that is the only one, as on fewer than three vertices.
  if (*all <= 1) return {{run.outcome(job.method(), true), all}, order};

  const auto symmetric = count_symmetric(run, instance, *elements);
  if (!symmetric) return {{run.outcome(job.method(), false)}};
  const mpz_class sum = *all + *symmetric;
  if (sum % order != 0)
    throw std::logic_error("Burnside's sum is not a multiple of the group's order");
  return {{run.outcome(job.method(), true), sum / order}, order};
}

}  // namespace destrier
