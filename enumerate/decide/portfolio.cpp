#include "enumerate/decide/portfolio.hpp"

#include <algorithm>
#include <atomic>

#include <fmt/format.h>

#include "enumerate/decide/forced_edges.hpp"
#include "enumerate/decide/method.hpp"
#include "graph/trees/boundaries.hpp"
#include "runtime/race.hpp"

namespace destrier::enumerate::decide {
namespace {

using namespace std::chrono_literals;

/// A method's place in the portfolio. Efforts here are per vertex and list entry of the graph.
struct Entry {
  Engine engine;
  std::unique_ptr<Method> (*make)(const CycleInstance&);
  /// What the others may spend before it starts. Setting it up takes about as long.
  Effort delay;
  /// Its share of the time at first, and once the question has proved hard.
  double early_share;
  double late_share;
};

constexpr std::array entries{
    Entry{Engine::rotations, rotation_method, 0ns, 4, 0.5},
    Entry{Engine::refutation, refutation_method, 30ns, 1, 1},
    Entry{Engine::sweep, sweep_method, 300ns, 1, 2},
    Entry{Engine::cuts, cuts_method, 1000ns, 1, 1},
    Entry{Engine::tree, tree_method, 1500ns, 1, 1},
    Entry{Engine::sat, sat_method, 2000ns, 1, 4},
    Entry{Engine::search, search_method, 3000ns, 0.25, 0.25},
};
constexpr Effort hard_after = 5us;

/// What all the subtasks of a race share.
struct Contest {
  CycleInstance subject;
  Strategy strategy;
  OnDecided on_decided{};
  std::atomic<bool> is_decided = false;
};

/// The race of the methods that share one thread. Its clocks are in units of Effort.
class Lanes {
 public:
  struct Entrant {
    const Entry* entry;
    std::unique_ptr<Method> method;
    Effort spent{0};
  };
  using Lane = runtime::Race<Entrant>::Lane;

  explicit Lanes(std::shared_ptr<Contest> contest) : contest_(std::move(contest)) {}

  template <class IsWanted>
  void enter(IsWanted is_wanted) {
    for (const Entry& entry : entries) {
      if (is_wanted(entry.engine))
        add({{&entry, entry.make(contest_->subject)}, entry.delay.count() * size()});
    }
  }

  void run(runtime::Subtask& subtask) {
    const std::optional<Effort> limit = contest_->strategy.limit;
    for (Effort before = spent_; !(limit && spent_ >= *limit); before = spent_) {
      Finding finding = take_turn(subtask);
      if (finding.cycle || finding.obstacle) return decide(std::move(finding), subtask);
      if (finding.gave_up ||
          !subtask.proceed(static_cast<std::uint64_t>((spent_ - before) / 100ns), 0))
        return;
      if (!limit && subtask.threads_are_idle()) fork(subtask);
    }
  }

  /// That of the method that is furthest behind. It gives up once all have.
  Finding take_turn(runtime::Subtask& subtask) {
    Finding finding;
    race_.run_lap([&](Lane& lane, std::optional<double> /*lag*/) {
      Turn turn(subtask, turn_length(lane.entrant));
      finding = lane.entrant.method->advance(turn);
      last_ = lane.entrant.entry->engine;
      charge(lane, turn.spent());
      return finding.gave_up ? runtime::Lap::retired : runtime::Lap::paused;
    });
    finding.gave_up = race_.lanes.empty();
    return finding;
  }

  [[nodiscard]] Effort spent() const { return spent_; }

 private:
  void add(Lane lane) { race_.lanes.push_back(std::move(lane)); }

  [[nodiscard]] double size() const {
    return static_cast<double>(contest_->subject.problem.graph.size());
  }

  /// Turns grow, since each costs the solver a restart and every method its cache.
  [[nodiscard]] Effort turn_length(const Entrant& entrant) const {
    const Effort length = std::max<Effort>(10us + 20ns * size(), entrant.spent / 8);
    return entrant.entry->engine == Engine::sat ? length : std::min<Effort>(length, 10ms);
  }

  void charge(Lane& lane, Effort effort) {
    Entrant& entrant = lane.entrant;
    const bool is_hard = Effort(lane.clock) > hard_after * size();
    lane.clock += effort.count() / entrant.method->promise() /
                  (is_hard ? entrant.entry->late_share : entrant.entry->early_share);
    entrant.spent += effort;
    spent_ += effort;
  }

  /// Gives the method with the largest share a thread of its own, or splits the last one.
  void fork(runtime::Subtask& subtask) {
    std::vector<Lane>& lanes = race_.lanes;
    if (lanes.empty()) return;
    const auto forked = std::make_shared<Lanes>(contest_);
    const auto largest = std::ranges::max_element(
        lanes, {}, [](const Lane& lane) { return lane.entrant.entry->late_share; });
    if (lanes.size() > 1) {
      // Until then it might only be set up, which the winner would have to wait for.
      if (spent_ < Effort(largest->clock / 4)) return;
      forked->add(std::move(*largest));
      lanes.erase(largest);
    } else if (auto part = largest->entrant.method->split()) {
      forked->add({{largest->entrant.entry, std::move(part)}, largest->clock});
    } else {
      return;
    }
    forked->spent_ = spent_;
    subtask.fork(0, [forked](runtime::Subtask& own) { forked->run(own); });
  }

  void decide(Finding finding, runtime::Subtask& subtask) {
    if (contest_->is_decided.exchange(true)) return;
    Decision decision{{}, std::move(finding.obstacle), last_, spent_};
    race_.lanes.clear();
    if (finding.cycle) decision.tour = contest_->subject.closed.tour_of(std::move(*finding.cycle));
    if (decision.obstacle && decision.obstacle->kind == Obstacle::Kind::exhaustion) {
      explain(decision, subtask);
    }
    contest_->on_decided(std::move(decision), subtask);
  }

  void explain(Decision& decision, runtime::Subtask& subtask) const {
    const Strategy& strategy = contest_->strategy;
    if (!strategy.wants_reason || strategy.engine != Engine::automatic) return;
    Turn turn(subtask, 1ms + 200ns * size() + spent_ / 4);
    const Finding finding = refutation_method(contest_->subject)->advance(turn);
    if (!finding.obstacle) return;
    decision.obstacle = finding.obstacle;
    decision.engine = Engine::refutation;
  }

  std::shared_ptr<Contest> contest_;
  runtime::Race<Entrant> race_;
  Effort spent_{0};
  Engine last_ = Engine::automatic;
};

std::size_t table_bytes_for(runtime::Run& run, const ClosedGraph& closed,
                            const Strategy& strategy) {
  // The other methods can forget, and under `auto` one of them goes on.
  if (strategy.engine == Engine::tree)
    return run.memory_limit() / (strategy.is_only_race ? 1 : run.threads());
  constexpr Vertex tiny = 24;
  constexpr std::size_t tiny_bytes = std::size_t{1} << 20U;
  constexpr std::size_t most_bytes = std::size_t{1} << 30U;
  // Each thread may have a race of its own, with two tables.
  const std::size_t tables = 2 * std::size_t{run.threads()};
  return run.memory_limit(tables * (closed.vertex_count() <= tiny ? tiny_bytes : most_bytes)) /
         tables;
}

Decision refuted(const Obstacle& obstacle) {
  Decision decision;
  decision.obstacle = obstacle;
  return decision;
}

/// The answer, if forced edges leave no choice.
std::optional<Decision> without_choice(const ClosedGraph& closed,
                                       const kernels::CycleProblem& problem) {
  const auto is_full = [](const kernels::TourNeighbours& forced) { return forced.size() == 2; };
  if (std::ranges::all_of(problem.forced, is_full))
    return Decision{closed.tour_of(kernels::cycle_through(problem.forced, 0))};
  return std::nullopt;
}

/// What the methods are to work on, unless a glance decides it.
std::variant<Decision, std::shared_ptr<Contest>> open_contest(runtime::Run& run, ClosedGraph closed,
                                                              const Strategy& strategy) {
  auto forced = force_edges(closed);
  if (const auto* obstacle = std::get_if<Obstacle>(&forced)) return refuted(*obstacle);
  auto& [problem, forced_at] = std::get<Reduction>(forced);
  if (auto decision = without_choice(closed, problem)) return *decision;
  const std::size_t table_bytes = table_bytes_for(run, closed, strategy);
  const std::shared_ptr<Contest> contest(
      new Contest{{run, std::move(closed), std::move(problem), std::move(forced_at), strategy.seed,
                   table_bytes, strategy.engine != Engine::automatic},
                  strategy});
  if (auto obstacle = find_cut_vertex(contest->subject)) return refuted(*obstacle);
  return contest;
}

class InnerPortfolio final : public Method {
 public:
  InnerPortfolio(const CycleInstance& whole, const Instance& piece) {
    if (piece.obstacle()) {
      known_.obstacle.emplace();
      return;
    }
    auto opened = open_contest(whole.run, ClosedGraph(piece, {}), {.seed = whole.seed});
    if (const auto* decision = std::get_if<Decision>(&opened)) {
      known_ = {decision->tour, decision->obstacle};
      return;
    }
    lanes_.emplace(std::get<std::shared_ptr<Contest>>(opened));
    lanes_->enter([](Engine engine) { return engine != Engine::cuts; });
  }

  Finding advance(Turn& turn) override {
    if (!lanes_) return known_;
    for (;;) {
      const Effort before = lanes_->spent();
      Finding finding = lanes_->take_turn(turn.subtask());
      if (!turn.spend(lanes_->spent() - before) || finding.cycle || finding.obstacle ||
          finding.gave_up)
        return finding;
    }
  }

 private:
  Finding known_;
  std::optional<Lanes> lanes_;
};

}  // namespace

std::unique_ptr<Method> portfolio_method(const CycleInstance& whole, const Instance& piece) {
  return std::make_unique<InnerPortfolio>(whole, piece);
}

void race(runtime::Run& run, runtime::Subtask& subtask, const Instance& instance,
          const std::vector<Vertex>& ends, const Strategy& strategy, OnDecided on_decided) {
  const std::size_t bytes =
      64 * std::size_t{instance.graph.vertex_count()} + 16 * instance.graph.edge_count();
  if (!run.has_room_for(static_cast<double>(bytes), "the engines' copies of the graph")) return;
  auto opened = open_contest(run, ClosedGraph(instance, ends), strategy);
  if (auto* decision = std::get_if<Decision>(&opened))
    return on_decided(std::move(*decision), subtask);
  const auto& contest = std::get<std::shared_ptr<Contest>>(opened);
  contest->on_decided = std::move(on_decided);
  const Engine wanted = strategy.engine == Engine::harvest ? Engine::rotations : strategy.engine;
  Lanes lanes(contest);
  lanes.enter([&](Engine engine) { return wanted == Engine::automatic || wanted == engine; });
  lanes.run(subtask);
}

std::optional<Decision> decide_tour(runtime::Run& run, const Instance& instance,
                                    Strategy strategy) {
  strategy.is_only_race = true;
  std::optional<Decision> decision;
  (void)runtime::run_tasks(run, 1, [&](std::size_t /*task*/, runtime::Subtask& subtask) {
    race(run, subtask, instance, instance.ends, strategy,
         [&](Decision made, runtime::Subtask& own) {
           decision = std::move(made);
           own.settle_task();
         });
  });
  if (!decision) give_up(run, strategy.engine);
  return decision;
}

void give_up(runtime::Run& run, Engine engine) {
  if (run.must_stop()) return;
  switch (engine) {
    case Engine::sweep: return run.refuse("no order was found that is narrow enough for the sweep");
    case Engine::tree:
      return run.refuse(
          fmt::format("no tree decomposition was found whose bags have at most {} vertices, and "
                      "whose tables fit the memory limit",
                      graph::Boundaries::widest_bag));
    case Engine::refutation:
      return run.give_up("no short reason was found, and this engine finds no tours");
    case Engine::rotations:
    case Engine::harvest:
      return run.give_up("rotations found no tour, and they cannot show that there is none");
    case Engine::sat: return run.refuse("the formula would not fit the memory limit");
    case Engine::cuts: return run.refuse("the pieces would not fit the memory limit");
    case Engine::automatic:
    case Engine::search:
    case Engine::construct:
    case Engine::dense:
    case Engine::join: break;
  }
  throw std::logic_error("a complete method gave up");
}

}  // namespace destrier::enumerate::decide
