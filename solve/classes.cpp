// Tours up to symmetry, by Burnside's lemma: the number of classes is the mean, over the group, of
// the number of tours that an element fixes. Conjugate elements fix equally many.

#include <algorithm>
#include <cmath>
#include <numeric>

#include "destrier/count.hpp"
#include "destrier/error.hpp"
#include "graph/board_symmetries.hpp"
#include "solve/tour_count.hpp"

namespace destrier {
namespace {

using graph::Permutation;

/// The group is listed, so this bounds its order times the number of vertices.
constexpr double max_listed_images = 10e6;

bool preserves(const Permutation& symmetry, const graph::Marks& marks) {
  const auto keeps_set = [&](const std::vector<Edge>& pairs) {
    std::vector<Edge> images = pairs;
    for (Edge& pair : images) pair = {symmetry[pair.first], symmetry[pair.second]};
    return enumerate::distinct(images) == enumerate::distinct(pairs);
  };
  return std::ranges::all_of(marks.fixed, [&](Vertex v) { return symmetry[v] == v; }) &&
         std::ranges::all_of(marks.pair_sets, keeps_set);
}

/// The part of a group that preserves a problem. It is listed only if need be.
struct ProblemGroup {
  mpz_class order;
  /// Gives the elements in increasing order, once. Empty if there are too many.
  std::function<std::vector<Permutation>()> list{};
};

double max_listed_order(runtime::Run& run, Vertex vertex_count) {
  const double bytes_per_element = 2 * (48 + 4.0 * vertex_count);
  return std::floor(std::min(max_listed_images / std::max(vertex_count, 20U),
                             static_cast<double>(run.memory_limit()) / bytes_per_element));
}

void refuse_group(runtime::Run& run, double max_order) {
  run.refuse("the group has more than the " + std::to_string(static_cast<std::size_t>(max_order)) +
             " elements that can be listed on this many vertices and in this memory");
}

/// Nothing if the run was stopped or refused.
std::optional<ProblemGroup> find_group(runtime::Run& run, const Graph& graph,
                                       const graph::Marks& marks, Group group) {
  const Vertex n = graph.vertex_count();
  const double max_order = max_listed_order(run, n);
  if (group == Group::automorphisms) {
    const auto found = graph::automorphisms(graph, marks, [&] { return run.must_stop(); });
    if (!found) return std::nullopt;
    if (found->order > max_order) return ProblemGroup{found->order};
    return ProblemGroup{
        found->order, [=] {
          return graph::PermutationGroup::generated_by(found->generators, n, max_order)->elements();
        }};
  }
  if (graph::surface_symmetry_count(*graph.board()) > max_order) {
    refuse_group(run, max_order);
    return std::nullopt;
  }
  std::vector<Permutation> elements = graph::board_symmetries(graph);
  std::erase_if(elements, [&](const Permutation& element) { return !preserves(element, marks); });
  return ProblemGroup{elements.size(),
                      [elements = std::move(elements)]() mutable { return std::move(elements); }};
}

/// Whether it has the orbits of a rotation of a tour, all of one size, or those of a reflection.
bool may_fix_a_tour(const Permutation& element) {
  const std::vector<std::size_t> sizes =
      graph::vertex_orbits({element}, static_cast<Vertex>(element.size())).sizes();
  const auto [least, most] = std::ranges::minmax(sizes);
  return least == most || (most == 2 && std::ranges::count(sizes, 1) <= 2);
}

/// Marks the elements that fix as many tours as `element` does, and returns how many were new. They
/// are its conjugates, and those of every power of it that generates the same cyclic group.
std::size_t mark_equivalents(runtime::Run& run, const std::vector<Permutation>& elements,
                             const Permutation& element, std::vector<bool>& is_marked) {
  const auto index_of = [&](const Permutation& wanted) {
    return static_cast<std::size_t>(std::ranges::lower_bound(elements, wanted) - elements.begin());
  };
  std::vector<std::size_t> powers{0};
  for (Permutation power = element; power != elements[0]; power = graph::compose(power, element)) {
    powers.push_back(index_of(power));
  }
  std::size_t marked = 0;
  for (std::size_t exponent = 1; exponent < powers.size() && !run.must_stop(); ++exponent) {
    if (std::gcd(exponent, powers.size()) != 1 || is_marked[powers[exponent]]) continue;
    for (const Permutation& other : elements) {
      const std::size_t conjugate = index_of(
          graph::compose(graph::compose(other, elements[powers[exponent]]), graph::inverse(other)));
      marked += is_marked[conjugate] ? 0U : 1U;
      is_marked[conjugate] = true;
    }
  }
  return marked;
}

/// The sum, over all elements but the identity, of the tours that they fix.
std::optional<mpz_class> count_symmetric(runtime::Run& run, const enumerate::Instance& instance,
                                         const std::vector<Permutation>& elements) {
  mpz_class sum;
  std::vector<bool> is_marked(elements.size());
  for (std::size_t i = 1; i < elements.size(); ++i) {
    if (is_marked[i] || !may_fix_a_tour(elements[i])) continue;
    const std::size_t equivalents = mark_equivalents(run, elements, elements[i], is_marked);
    if (run.must_stop()) return std::nullopt;
    const auto fixed = enumerate::sweep::count_fixed_tours(run, instance, elements[i]);
    if (!fixed) return std::nullopt;
    sum += *fixed * equivalents;
  }
  return sum;
}

/// The elements as they act on renumbered vertices, in increasing order.
std::vector<Permutation> renumbered(std::vector<Permutation> elements, const Permutation& numbers) {
  const Permutation originals = graph::inverse(numbers);
  for (Permutation& element : elements) {
    element = graph::compose(numbers, graph::compose(element, originals));
  }
  std::ranges::sort(elements);
  return elements;
}

/// The group is always found on the graph as given, since a renumbered one is no board.
ClassesResult count_classes_of(const Graph& graph, const Problem& problem, Group group,
                               const solve::Renumbered& counted, const Options& options) {
  runtime::Run run(options);
  const enumerate::Instance instance(counted.graph, counted.problem);
  graph::Marks marks = enumerate::Instance(graph, problem).marks();
  marks.pair_sets.push_back(enumerate::distinct(problem.forbidden));

  solve::TourCount job(run, instance, options.engine);
  const auto found = find_group(run, graph, marks, group);
  const auto all = found ? job.count() : std::nullopt;
  if (!all) return {{run.outcome(job.method(), false)}};
  const mpz_class& order = found->order;
  // Every element fixes a tour that is the only one, as on fewer than three vertices.
  if (*all <= 1) return {{run.outcome(job.method(), true), all}, order};

  const std::string_view method =
      job.choice().engine == Engine::search ? "search+sweep" : job.method();
  if (!found->list) refuse_group(run, max_listed_order(run, graph.vertex_count()));
  const auto symmetric =
      found->list ? count_symmetric(run, instance, renumbered(found->list(), counted.numbers))
                  : std::nullopt;
  if (!symmetric) return {{run.outcome(method, false)}};
  const mpz_class sum = *all + *symmetric;
  if (sum % order != 0)
    throw std::logic_error("Burnside's sum is not a multiple of the group's order");
  return {{run.outcome(method, true), sum / order}, order};
}

}  // namespace

ClassesResult count_classes(const Graph& graph, const Problem& problem, Group group,
                            const Options& options) {
  solve::require_counting_engine(options);
  if (group == Group::automatic) group = graph.board() ? Group::board : Group::automorphisms;
  if (group == Group::board && !graph.board()) throw InputError("the graph is not a board");
  const ClassesResult result = count_classes_of(
      graph, problem, group, {graph, problem, graph::identity(graph.vertex_count())}, options);
  const auto repeat = [&](const solve::Renumbered& job, const Options& again) -> Outcome {
    const ClassesResult second = count_classes_of(graph, problem, group, job, again);
    solve::require_agreement(second, second.count == result.count);
    return second;
  };
  return solve::double_checked(
      result, graph, problem, options,
      {{Engine::join, Engine::sweep, Engine::search}, repeat, estimate_tours});
}

}  // namespace destrier
