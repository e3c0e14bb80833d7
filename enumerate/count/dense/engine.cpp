#include "enumerate/count/dense/engine.hpp"

#include <algorithm>

#include "enumerate/count/dense/methods.hpp"
#include "enumerate/count/pair_sources.hpp"
#include "enumerate/decide/contraction.hpp"
#include "enumerate/stored.hpp"
#include "kernels/count/dense/residues.hpp"
#include "runtime/notes.hpp"
#include "runtime/tally.hpp"
#include "runtime/team.hpp"

namespace destrier::enumerate::dense {
namespace {

EngineChoice too_large() {
  return EngineChoice::refused(Engine::dense, "it has too many vertices, for sums over sets");
}

/// Which of two ways is to count. A long run keeps to the one that it began with.
class Preference {
 public:
  Preference(runtime::Run& run, const Graph& graph, std::string_view job, const Tuning& tuning)
      : run_(run),
        name_(run.is_long() ? "dense " + runtime::fingerprint(graph, std::string(job)) : ""),
        method_(tuning.method) {}

  [[nodiscard]] bool is_table(const EngineChoice& table, EngineChoice walks) const {
    if (method_ != Tuning::Method::cheaper) return method_ == Tuning::Method::held_karp;
    // One process makes a whole table.
    if (run_.is_shared()) walks.seconds /= run_.sequence()->processes();
    return runtime::recall<bool>(run_, name_).value_or(!walks.beats(table));
  }
  void keep(bool is_table) const { runtime::note(run_, name_, is_table); }

 private:
  runtime::Run& run_;
  std::string name_;
  Tuning::Method method_;
};

/// The Hamiltonian cycles of a plain graph.
class CycleCount {
 public:
  CycleCount(runtime::Run& run, Graph graph, const Tuning& tuning)
      : run_(run),
        graph_(std::move(graph)),
        tuning_(tuning),
        preference_(run, graph_, "cycles", tuning),
        table_(forecast_held_karp(run, graph_, false, tuning)),
        walks_(run, graph_, tuning) {}

  [[nodiscard]] EngineChoice forecast(double rival_seconds) {
    walks_.try_to_beat(table_.refusal.empty() ? std::min(rival_seconds, table_.seconds)
                                              : rival_seconds);
    table_.wastes_symmetry = walks_.forecast().wastes_symmetry;
    return preference_.is_table(table_, walks_.forecast()) ? table_ : walks_.forecast();
  }

  [[nodiscard]] std::optional<mpz_class> count() {
    if (!preference_.is_table(table_, walks_.forecast())) return by_walks();
    // Until the table is done nothing is saved, and a later sitting may have less memory.
    if (run_.is_shared()) preference_.keep(true);
    runtime::Tally tally(run_, "held-karp", graph_);
    tally.lay_out(1);
    tally.for_each_open([&](runtime::Range all) {
      auto cycles = cycles_by_held_karp(run_, graph_, tuning_);
      if (cycles) preference_.keep(true);
      if (!cycles) cycles = by_walks();
      if (cycles) tally.add(all, {{0, *cycles}});
      return cycles.has_value();
    });
    auto sums = tally.total();
    return sums ? std::optional((*sums)[0]) : std::nullopt;
  }

 private:
  [[nodiscard]] std::optional<mpz_class> by_walks() {
    preference_.keep(false);
    walks_.try_to_beat(never);
    return walks_.count();
  }

  runtime::Run& run_;
  Graph graph_;
  Tuning tuning_;
  Preference preference_;
  EngineChoice table_;
  InclusionExclusion walks_;
};

/// The tours between given ends: a count that forced edges settle, or else the cycles of a graph.
class Tours final : public Counter {
 public:
  Tours(runtime::Run& run, const Instance& instance, std::vector<Vertex> ends, const Tuning& tuning)
      : run_(run), instance_(instance), ends_(std::move(ends)), tuning_(tuning) {}

  EngineChoice forecast(std::optional<double> rival_seconds) override {
    if (instance_.graph.vertex_count() > kernels::dense::most_terms) return too_large();
    if (!known_ && !cycles_) {
      const auto contraction = decide::contract(instance_, ends_);
      known_ = contraction.known_count;
      if (!known_) cycles_.emplace(run_, contraction.subdivided(), tuning_);
    }
    return known_ ? EngineChoice{Engine::dense} : cycles_->forecast(rival_seconds.value_or(never));
  }

  std::optional<Counts> count() override {
    if (const EngineChoice choice = forecast({}); !choice.refusal.empty()) {
      run_.refuse(choice.refusal);
      return std::nullopt;
    }
    return as_counts(known_ ? std::optional<mpz_class>(*known_) : cycles_->count());
  }

 private:
  runtime::Run& run_;
  const Instance& instance_;
  std::vector<Vertex> ends_;
  Tuning tuning_;
  std::optional<unsigned> known_;
  std::optional<CycleCount> cycles_;
};

/// From each source by a whole table, or else orbit by orbit.
class Pairs final : public Counter {
 public:
  Pairs(runtime::Run& run, const Instance& instance, const PairOrbits& orbits, const Tuning& tuning)
      : run_(run), instance_(instance), orbits_(orbits), tuning_(tuning) {}

  EngineChoice forecast(std::optional<double> rival_seconds) override {
    if (instance_.graph.vertex_count() > kernels::dense::most_terms) return too_large();
    EngineChoice apart = orbit(hardest_orbit()).forecast(rival_seconds);
    apart.seconds *= static_cast<double>(orbits_.size());
    graph_ = decide::subdivided(instance_.graph, instance_.required);
    if (graph_->vertex_count() < 3) return apart;
    EngineChoice whole = forecast_held_karp(run_, *graph_, true, tuning_);
    sources_ = sources_for(orbits_, instance_.graph.vertex_count());
    whole.seconds *= static_cast<double>(sources_.size());
    // Forced edges may settle the sample, which says nothing of the others.
    if (apart.seconds == 0 && (whole.refusal.empty() || orbits_.size() > sample_size))
      apart.seconds = never;
    if (preference().is_table(whole, apart)) return whole;
    sources_.clear();
    return apart;
  }

  std::optional<Counts> count() override {
    preference().keep(!sources_.empty());
    return sources_.empty() ? count_apart() : count_from_sources();
  }

 private:
  static constexpr std::size_t sample_size = 32;

  /// Of a sample: the one of which forced edges leave the most.
  [[nodiscard]] std::size_t hardest_orbit() const {
    std::pair<Vertex, std::size_t> hardest;
    for (std::size_t i = 0; i < std::min(sample_size, orbits_.size()); ++i) {
      if (run_.must_stop()) throw runtime::Stopped();
      const std::size_t index = i * std::max(sample_size, orbits_.size()) / sample_size;
      const auto [from, to] = orbits_[index][0];
      const auto left = decide::contract(instance_, {from, to});
      if (!left.known_count) hardest = std::max(hardest, {left.vertex_count(), index});
    }
    return hardest.second;
  }

  [[nodiscard]] Preference preference() const { return {run_, *graph_, "pairs", tuning_}; }
  [[nodiscard]] Tours orbit(std::size_t index) const {
    return {run_, instance_, {orbits_[index][0].first, orbits_[index][0].second}, tuning_};
  }

  /// A shard has no counts, and still does its part of each.
  [[nodiscard]] std::optional<Counts> count_apart() const {
    std::vector<mpz_class> counts;
    for (std::size_t index = 0; index < orbits_.size() && !run_.must_stop(); ++index) {
      const runtime::Run::Part part(run_, index, 1 / static_cast<double>(orbits_.size()));
      if (const auto paths = orbit(index).count()) counts.push_back(paths->front());
    }
    return counts.size() == orbits_.size() ? std::optional(counts) : std::nullopt;
  }

  [[nodiscard]] std::optional<Counts> count_from_sources() const {
    runtime::Tally tally(run_, "held-karp pairs", *graph_, sources_);
    tally.lay_out(sources_.size());
    tally.for_each_open([&](runtime::Range range) {
      for (std::uint64_t unit = range.first; unit < range.end; ++unit) {
        const auto paths = paths_by_held_karp(run_, *graph_, sources_[unit].from,
                                              1 / static_cast<double>(sources_.size()), tuning_);
        runtime::Sums sums;
        for (const auto& [to, orbit] : sources_[unit].targets) sums[orbit] = paths[to];
        tally.add({unit, unit + 1}, std::move(sums));
      }
      return true;
    });
    auto sums = tally.total();
    return sums ? std::optional(runtime::in_order(std::move(*sums), orbits_.size())) : std::nullopt;
  }

  runtime::Run& run_;
  const Instance& instance_;
  const PairOrbits& orbits_;
  Tuning tuning_;
  std::optional<Graph> graph_;
  /// Empty if the orbits are counted apart.
  std::vector<PairSource> sources_;
};

}  // namespace

std::unique_ptr<Counter> tour_counter(runtime::Run& run, const Instance& instance,
                                      const Tuning& tuning) {
  return std::make_unique<Tours>(run, instance, instance.ends, tuning);
}

std::unique_ptr<Counter> pair_counter(runtime::Run& run, const Instance& instance,
                                      const PairOrbits& orbits, const Tuning& tuning) {
  return std::make_unique<Pairs>(run, instance, orbits, tuning);
}

}  // namespace destrier::enumerate::dense
