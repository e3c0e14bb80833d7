// Each open pair goes to the portfolio, and each path that this finds is then rotated for as long
// as that settles other pairs faster than the portfolio would. A pair that proves hard is put off,
// since a later harvest may reach it, or an easier pair may fail and so end the job.

#include "enumerate/decide/lacing.hpp"

#include <algorithm>

#include "enumerate/decide/ledger.hpp"
#include "enumerate/decide/rotations.hpp"
#include "kernels/decide/harvester.hpp"
#include "text/words.hpp"

namespace destrier::enumerate::decide {
namespace {

using namespace std::chrono_literals;

/// The paths of one harvest that settled a pair, each as rotations from the last or else in full.
class WalkRecorder {
 public:
  explicit WalkRecorder(const Tour& first_path) : walks{{first_path}} {}

  /// Call this at every open pair, also where another thread has just settled it.
  void record(const kernels::Harvester& harvester) {
    const auto trail = harvester.trail();
    if (!trail) return walks.push_back({harvester.path().vertices()});
    for (const auto [side, rank] : *trail) {
      const auto number = static_cast<std::int32_t>(rank);
      walks.back().rotations.push_back(side == 1 ? number : -1 - number);
    }
  }

  std::vector<PathWalk> walks;
};

class Lacer {
 public:
  Lacer(runtime::Run& run, const Instance& instance, const LaceProblem& problem,
        const Strategy& strategy, const PathCheck& check,
        std::vector<graph::Permutation> symmetries)
      : run_(run),
        instance_(instance),
        problem_(problem),
        strategy_(strategy),
        check_(check),
        whole_{graph::NeighbourLists(instance.graph),
               std::vector<kernels::TourNeighbours>(instance.graph.vertex_count())},
        ledger_(run, instance, symmetries) {
    lacing_.evidence.symmetries = std::move(symmetries);
  }

  std::optional<Lacing> lace() && {
    Effort limit = 100us + 20us * static_cast<double>(whole_.graph.size());
    bool goes_on =
        runtime::run_tasks(run_, run_.threads(), [&](std::size_t, runtime::Piece& piece) {
          while (piece.proceed(0, 0)) {
            const auto pair = ledger_.next_pair();
            if (!pair) break;
            if (!attempt(piece, *pair, limit) && ledger_.put_off(*pair)) remember_hard(*pair);
          }
        });
    // Once every pair must be decided anyway, or the limit no longer matters, there is none.
    constexpr Effort longest_limit = 1min;
    for (bool is_last = false; goes_on && !is_over() && !is_last;) {
      std::erase_if(hard_pairs_, [&](Edge pair) { return !is_open(pair); });
      limit *= 8;
      is_last = problem_.all_failures || hard_pairs_.size() <= 1 || limit > longest_limit;
      goes_on =
          runtime::run_tasks(run_, hard_pairs_.size(), [&](std::size_t i, runtime::Piece& piece) {
            if (is_open(hard_pairs_[i]))
              attempt(piece, hard_pairs_[i], is_last ? std::nullopt : std::optional(limit));
          });
    }
    if (is_over()) return std::move(lacing_);
    give_up(run_, strategy_.engine);
    return std::nullopt;
  }

 private:
  [[nodiscard]] bool is_open(Edge pair) const {
    return ledger_.open().contains(pair.first, pair.second);
  }

  [[nodiscard]] bool is_over() const {
    return ledger_.is_complete() || (!problem_.all_failures && !lacing_.evidence.failures.empty());
  }

  void remember_hard(Edge pair) {
    const std::lock_guard lock(mutex_);
    hard_pairs_.push_back(pair);
  }

  /// With a limit, returns whether the pair is now settled.
  bool attempt(runtime::Piece& piece, Edge pair, std::optional<Effort> limit) {
    Strategy strategy = strategy_;
    strategy.limit = limit;
    strategy.seed = graph::Random(strategy_.seed + attempts_++).next();
    race(run_, piece, instance_, {pair.first, pair.second}, strategy,
         [this, pair, strategy](const Decision& decision, runtime::Piece& own) {
           if (decision.tour) {
             take_path(own, pair, decision, strategy.seed);
           } else {
             take_failure(own, pair, decision);
           }
           if (!strategy.limit) own.settle_task();
         });
    return !is_open(pair);
  }

  void take_failure(runtime::Piece& piece, Edge pair, const Decision& decision) {
    const std::lock_guard lock(mutex_);
    if (problem_.all_failures ? !ledger_.settle(pair, lacing_.failing_pairs) : is_over()) return;
    lacing_.evidence.failures.push_back({pair, *decision.obstacle});
    lacing_.engines.insert(decision.engine);
    if (is_over()) piece.settle_phase();
  }

  void take_path(runtime::Piece& piece, Edge pair, const Decision& decision, std::uint64_t seed) {
    check_(pair, *decision.tour);
    std::optional<WalkRecorder> recorder;
    if (problem_.with_evidence) recorder.emplace(*decision.tour);
    ledger_.settle(pair);
    const bool may_harvest =
        strategy_.engine == Engine::automatic || strategy_.engine == Engine::harvest;
    const bool has_harvested = may_harvest && harvest(piece, decision, seed, recorder);
    if (ledger_.is_complete()) piece.settle_phase();

    const std::lock_guard lock(mutex_);
    lacing_.engines.insert(decision.engine);
    if (has_harvested) lacing_.engines.insert(Engine::harvest);
    if (recorder) std::ranges::move(recorder->walks, std::back_inserter(lacing_.evidence.walks));
  }

  /// Returns whether it settled any pair.
  bool harvest(runtime::Piece& piece, const Decision& decision, std::uint64_t seed,
               std::optional<WalkRecorder>& recorder) {
    const Effort per_step = effort_of_rotation(whole_.graph);
    const Effort by_portfolio = decision.effort + 50ns * static_cast<double>(whole_.graph.size());
    const auto patience = static_cast<std::uint64_t>(by_portfolio / per_step);
    kernels::Harvester harvester(whole_, ledger_.open(), seed);
    harvester.start_from(*decision.tour);
    std::uint64_t settled = 0;
    std::uint64_t last_arrival = 0;
    std::uint64_t reported = 0;
    while (!ledger_.is_complete() && harvester.steps() - last_arrival < patience) {
      if (harvester.advance(rotations_per_slice)) {
        last_arrival = harvester.steps();
        settled += ledger_.settle(harvester.ends()) ? 1U : 0U;
        if (recorder) recorder->record(harvester);
      }
      if (harvester.steps() - reported < rotations_per_slice) continue;
      if (!piece.proceed(harvester.steps() - std::exchange(reported, harvester.steps()), 0)) break;
    }
    // Checking every path would take longer than finding it, and a fault would last until this one.
    check_(harvester.ends(), harvester.path().vertices());
    run_.add_to_counter("rotations", harvester.steps());
    run_.add_to_counter("harvested", settled);
    run_.add_to_counter("walks", 1);
    return settled > 0;
  }

  runtime::Run& run_;
  const Instance& instance_;
  const LaceProblem& problem_;
  const Strategy& strategy_;
  const PathCheck& check_;
  const kernels::CycleProblem whole_;
  Ledger ledger_;
  std::atomic<std::uint64_t> attempts_ = 0;

  std::mutex mutex_;
  Lacing lacing_;
  std::vector<Edge> hard_pairs_;
};

/// Pairs that fail if there are vertices of degree 2 in the wrong places, or a cut vertex.
std::vector<Edge> likely_failures(const Instance& instance) {
  const Graph& graph = instance.graph;
  const auto is_thin = [&](Vertex v) { return graph.neighbours(v).size() == 2; };
  std::vector<Edge> pairs;
  // Lemma 2.2: an end has one edge, too few for two neighbours of degree 2 that are no ends.
  for (Vertex end = 0; end < graph.vertex_count() && pairs.empty(); ++end) {
    if (std::ranges::count_if(graph.neighbours(end), is_thin) < 2) continue;
    for (Vertex other = 0; other < graph.vertex_count() && pairs.empty(); ++other) {
      if (other != end && !(is_thin(other) && graph.adjacent(end, other)) &&
          instance.structure.parity_permits_ends(end, other))
        pairs.emplace_back(end, other);
    }
  }
  for (Vertex v = 0; v < graph.vertex_count(); ++v) {
    if (!is_thin(v)) continue;
    pairs.emplace_back(graph.neighbours(v)[0], graph.neighbours(v)[1]);
    break;
  }
  // A path between the ends of an edge would close into a cycle.
  pairs.emplace_back(0, graph.neighbours(0).front());
  std::erase_if(pairs, [&](Edge pair) {
    return !instance.structure.parity_permits_ends(pair.first, pair.second);
  });
  return pairs;
}

}  // namespace

std::optional<PairFailure> find_plain_failure(runtime::Run& run, const Instance& instance) {
  std::optional<PairFailure> failure;
  const Strategy strategy{.engine = Engine::refutation, .limit = Effort(1)};
  (void)runtime::run_tasks(run, 1, [&](std::size_t /*task*/, runtime::Piece& piece) {
    for (const Edge& pair : likely_failures(instance)) {
      race(run, piece, instance, {pair.first, pair.second}, strategy,
           [&](Decision decision, runtime::Piece& /*piece*/) {
             if (decision.obstacle) failure = {graph::ordered(pair), std::move(*decision.obstacle)};
           });
      if (failure) return;
    }
  });
  return failure;
}

std::optional<Lacing> lace_pairs(runtime::Run& run, const Instance& instance,
                                 const LaceProblem& problem, const Strategy& strategy,
                                 const PathCheck& check) {
  const double bytes = Ledger::bytes_for(instance.graph.vertex_count());
  if (const auto limit = static_cast<double>(run.memory_limit(static_cast<std::size_t>(bytes)));
      bytes > limit) {
    run.refuse("two bits for each ordered pair of vertices take " + text::bytes_in_words(bytes) +
               ", and the memory limit is " + text::bytes_in_words(limit));
    return std::nullopt;
  }
  auto group = graph::automorphisms(instance.graph, {}, [&] { return run.must_stop(); });
  if (!group) return std::nullopt;
  return Lacer(run, instance, problem, strategy, check, std::move(group->generators)).lace();
}

}  // namespace destrier::enumerate::decide
