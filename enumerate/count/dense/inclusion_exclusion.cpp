#include <bit>
#include <cmath>
#include <numeric>

#include "enumerate/count/dense/methods.hpp"
#include "enumerate/stored.hpp"
#include "enumerate/symmetries.hpp"
#include "runtime/tallied_tasks.hpp"
#include "runtime/team.hpp"

namespace destrier::enumerate::dense {

using kernels::dense::WalkSums;

/// Each set is compared with all its images, so a larger group would cost what it saves.
constexpr double most_elements = 8192;

namespace {

/// By Burnside's lemma. A symmetry fixes the sets that have equally many of each class of a cycle.
double orbits_of_sets(const kernels::dense::TwinClasses& twins) {
  double fixed_sets = 0;
  for (const graph::Permutation& symmetry : twins.symmetries) {
    double sets = 1;
    std::uint64_t seen = 0;
    for (Vertex first = 0; first < symmetry.size(); ++first) {
      if ((seen >> first & 1U) == 0) sets *= twins.classes[first].size + 1;
      for (Vertex next = first; (seen >> next & 1U) == 0; next = symmetry[next])
        seen |= std::uint64_t{1} << next;
    }
    fixed_sets += sets;
  }
  return fixed_sets / static_cast<double>(twins.symmetries.size());
}

}  // namespace

InclusionExclusion::InclusionExclusion(runtime::Run& run, Graph graph, const Tuning& tuning)
    : run_(run), graph_(std::move(graph)), tuning_(tuning) {
  if (graph_.vertex_count() <= kernels::dense::most_terms) classify(0);
}

void InclusionExclusion::try_to_beat(double rival_seconds) {
  const double seconds = forecast().seconds;
  if (twins_.classes.empty() || seconds < tuning_.unit_seconds ||
      seconds > most_elements * rival_seconds || std::exchange(has_looked_for_symmetries_, true))
    return;
  const Vertex anchor = most_symmetric_vertex(run_, graph_);
  if (classify(anchor)) find_symmetries(anchor);
}

bool InclusionExclusion::classify(Vertex anchor) {
  const Vertex n = graph_.vertex_count();
  std::vector<std::vector<Vertex>> classes = graph::twin_classes(graph_, {{anchor}}, 2);
  std::vector<bool> is_placed(n);
  is_placed[anchor] = true;
  for (const std::vector<Vertex>& members : classes) {
    for (const Vertex v : members) is_placed[v] = true;
  }
  for (Vertex v = 0; v < n; ++v) {
    if (!is_placed[v]) classes.push_back({v});
  }
  std::size_t bits = 0;
  for (const std::vector<Vertex>& members : classes) bits += std::bit_width(members.size());
  if (bits > WalkSums::most_bits) return false;

  class_of_.assign(n, n);
  for (Vertex index = 0; index < classes.size(); ++index) {
    for (const Vertex v : classes[index]) class_of_[v] = index;
  }
  twins_ = {};
  for (const std::vector<Vertex>& members : classes) {
    auto& own = twins_.classes.emplace_back();
    own.size = static_cast<unsigned>(members.size());
    for (const Vertex w : graph_.neighbours(members[0])) {
      if (w == anchor) own.is_at_anchor = true;
      if (w != anchor) own.neighbours |= std::uint64_t{1} << class_of_[w];
    }
  }
  use_symmetries({graph::identity(classes.size())});
  return true;
}

void InclusionExclusion::find_symmetries(Vertex anchor) {
  const auto group = graph::automorphisms(graph_, {{anchor}}, [&] { return run_.must_stop(); });
  if (run_.is_stopped()) throw runtime::Stopped();
  if (!group) return;
  std::vector<graph::Permutation> generators;
  for (const graph::Permutation& generator : group->generators) {
    graph::Permutation& on_classes = generators.emplace_back(twins_.classes.size());
    for (Vertex v = 0; v < graph_.vertex_count(); ++v) {
      if (v != anchor) on_classes[class_of_[v]] = class_of_[generator[v]];
    }
  }
  // Most sets have symmetries of their own in a group that swaps much, so a smaller may be quicker.
  for (double most = 32; most <= most_elements && group->order > most / 32; most *= 4) {
    auto kept = twins_.symmetries;
    const double seconds = forecast_.seconds;
    use_symmetries(graph::subgroup_elements(generators, twins_.classes.size(), most));
    if (forecast_.seconds > seconds) use_symmetries(std::move(kept));
  }
  forecast_.wastes_symmetry = !graph::PermutationGroup::generated_by(
      generators, twins_.classes.size(), 100 * most_elements);
}

void InclusionExclusion::use_symmetries(std::vector<graph::Permutation> symmetries) {
  twins_.symmetries = std::move(symmetries);
  double per_step = 0;
  for (const auto& own : twins_.classes)
    per_step += (own.size > 1 ? 1 : 0.6) * (0.8e-9 + 0.05e-9 * std::popcount(own.neighbours));
  const auto order = static_cast<double>(twins_.symmetries.size());
  const double per_set = 50e-9 + std::ceil(most_count_bits(graph_) / 56) *
                                     (30e-9 + per_step * graph_.vertex_count() / 2);
  const double orbits = orbits_of_sets(twins_);
  forecast_ = {Engine::dense, 100e-6 + orbits * (per_set + 1.2e-9 * order), orbits,
               8 * order * static_cast<double>(twins_.classes.size())};
}

std::optional<mpz_class> InclusionExclusion::count() const {
  constexpr std::uint64_t most_units = 1U << 20U;
  const double wanted = std::min<double>(forecast().seconds / tuning_.unit_seconds, most_units);
  std::size_t fixed = 0;
  std::uint64_t units = 1;
  while (fixed < twins_.classes.size() &&
         static_cast<double>(units * (twins_.classes[fixed].size + 1)) <= wanted)
    units *= twins_.classes[fixed++].size + 1;
  // Neighbouring units are alike in cost, and a share should have some of each kind.
  std::uint64_t stride = units * 5 / 8 + 1;
  while (std::gcd(stride, units) != 1) ++stride;

  const auto moduli = kernels::dense::moduli_for(most_count_bits(graph_), graph_.vertex_count());
  const WalkSums walks(twins_, fixed, moduli, tuning_.instructions);
  runtime::Tally tally(run_, "walks", graph_);
  tally.lay_out(units, run_.is_long() ? runtime::fingerprint(class_of_, twins_.symmetries) : "");
  const auto sum_unit = [&](std::size_t unit, runtime::Subtask& subtask, const auto& contribute) {
    const auto sums = walks.sum_over(unit * stride % units,
                                     [&](std::uint64_t sets) { return subtask.proceed(sets, 0); });
    for (std::size_t i = 0; i < sums.size(); ++i) contribute(i, sums[i] % moduli[i].value());
  };
  tally.for_each_open(
      [&](runtime::Range range) { return run_tallied(run_, tally, range, sum_unit); });
  run_.add_to_counter("units", units);
  auto sums = tally.total();
  if (!sums) return std::nullopt;
  return kernels::dense::from_residues(runtime::in_order(std::move(*sums), moduli.size()), moduli) /
         2;
}

}  // namespace destrier::enumerate::dense
