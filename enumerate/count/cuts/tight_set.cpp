// An independent set of k among n vertices has 2k of a cycle's edges, so just n - 2k are *inner*
// edges, with no end in it. If those are few, each choice of them leaves a graph that is bipartite
// but for required edges, and far narrower than the whole.

#include <algorithm>
#include <cmath>
#include <map>

#include "enumerate/count/cuts/ways.hpp"
#include "enumerate/place/large_placements.hpp"
#include "graph/orbits.hpp"
#include "runtime/notes.hpp"
#include "runtime/team.hpp"

namespace destrier::enumerate::cuts {
namespace {

constexpr const char* chosen_set = "tight set.";

/// In order, and so is each. Nothing if there are over `most`.
std::optional<std::vector<std::vector<Edge>>> subsets_of(const std::vector<Edge>& edges,
                                                         std::size_t size, std::size_t most) {
  std::vector<std::vector<Edge>> subsets;
  if (size > edges.size()) return subsets;
  std::vector<bool> is_in(edges.size());
  std::fill_n(is_in.begin(), size, true);
  do {
    if (subsets.size() == most) return std::nullopt;
    std::vector<Edge>& subset = subsets.emplace_back();
    for (std::size_t i = 0; i < edges.size(); ++i) {
      if (is_in[i]) subset.push_back(edges[i]);
    }
  } while (std::prev_permutation(is_in.begin(), is_in.end()));
  return subsets;
}

class TightSetCounter final : public Counter {
 public:
  TightSetCounter(runtime::Run& run, const decide::Contraction& contraction)
      : run_(run), graph_(contraction.subdivided()) {}

  EngineChoice forecast(std::optional<double> rival_seconds) override {
    // The search for the set takes up to a second on so many vertices.
    constexpr Vertex most_vertices = 300;
    const double n = graph_.vertex_count();
    const double seconds_to_search = 0.3e-6 * n * n;
    if (n > most_vertices || rival_seconds.value_or(never) < 1000 * seconds_to_search ||
        !find_cases())
      return EngineChoice::refused(Engine::cuts, "no independent set has nearly half the vertices");
    EngineChoice one;
    for (std::size_t index = 0; index < cases_.size() && one.seconds == 0; ++index)
      one = forecast_part(run_, first_part + index, graph_, problem_of(index));
    EngineChoice all{Engine::cuts};
    add_parts(all, one, static_cast<double>(cases_.size()));
    return all;
  }

  /// A shard has no counts, and still does its part of each.
  std::optional<Counts> count() override {
    runtime::note(run_, chosen_set, set_);
    mpz_class total;
    bool lacks_parts = false;
    for (std::size_t index = 0; index < cases_.size(); ++index) {
      const auto count =
          count_part(run_, first_part + index, 1 / static_cast<double>(cases_.size()), graph_,
                     problem_of(index));
      if (count) total += *count * cases_[index].second;
      if (!count) lacks_parts = true;
    }
    run_.add_to_counter("cases", cases_.size());
    return lacks_parts ? std::nullopt : std::optional(Counts{total});
  }

 private:
  /// No piece's part has such a number.
  static constexpr std::size_t first_part = std::size_t{1} << 60U;

  bool find_cases() {
    const Vertex n = graph_.vertex_count();
    auto begun = runtime::recall<std::vector<Vertex>>(run_, chosen_set);
    set_ = begun ? std::move(*begun) : place::large_by_local_search(run_, graph_, n / 2 + 1);
    if (run_.must_stop()) throw runtime::Stopped();
    if (2 * set_.size() > n) return true;
    inner_ = graph_.edges();
    std::erase_if(inner_, [&](const Edge& edge) {
      return std::ranges::binary_search(set_, edge.first) ||
             std::ranges::binary_search(set_, edge.second);
    });
    constexpr std::size_t most_subsets = 20'000;
    // With no inner edge the one case is the whole.
    const auto subsets =
        inner_.empty() ? std::nullopt : subsets_of(inner_, n - 2 * set_.size(), most_subsets);
    if (!subsets) return false;

    const auto group =
        graph::automorphisms(graph_, {{}, {inner_}}, [&] { return run_.must_stop(); });
    if (!group) throw runtime::Stopped();
    const graph::Orbits orbits = graph::orbits_under(
        group->generators, subsets->size(),
        [&](const graph::Permutation& generator, std::size_t index) {
          std::vector<Edge> image = (*subsets)[index];
          for (auto& [u, v] : image) std::tie(u, v) = std::pair(generator[u], generator[v]);
          return static_cast<std::size_t>(
              std::ranges::lower_bound(*subsets, distinct(std::move(image))) - subsets->begin());
        });
    const std::vector<std::size_t> sizes = orbits.sizes();
    for (std::size_t orbit = 0; orbit < orbits.count(); ++orbit)
      cases_.emplace_back((*subsets)[orbits.first_members[orbit]], sizes[orbit]);
    return true;
  }

  [[nodiscard]] Problem problem_of(std::size_t index) const {
    Problem problem;
    problem.required = cases_[index].first;
    std::ranges::set_difference(inner_, problem.required, std::back_inserter(problem.forbidden));
    return problem;
  }

  runtime::Run& run_;
  Graph graph_;
  std::vector<Vertex> set_;
  std::vector<Edge> inner_;
  /// The inner edges of one case of each orbit, and the size of that.
  std::vector<std::pair<std::vector<Edge>, std::size_t>> cases_;
};

}  // namespace

std::unique_ptr<Counter> by_tight_set(runtime::Run& run, const decide::Contraction& contraction) {
  return std::make_unique<TightSetCounter>(run, contraction);
}

}  // namespace destrier::enumerate::cuts
