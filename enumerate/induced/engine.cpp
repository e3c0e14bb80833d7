#include "enumerate/induced/engine.hpp"

#include "destrier/text.hpp"
#include "enumerate/induced/search.hpp"
#include "enumerate/induced/sweep.hpp"
#include "enumerate/induced/tree.hpp"
#include "enumerate/search_limits.hpp"
#include "enumerate/symmetries.hpp"
#include "runtime/notes.hpp"
#include "runtime/tally.hpp"

namespace destrier::enumerate::induced {
namespace {

/// Below this breadth the sweep nearly always wins, and above twice as much the search.
constexpr double narrow = 1.0 / 3;
constexpr const char* proving_engine = "hint/proved by.";

/// Some automorphisms that keep the set of ends.
std::vector<graph::Permutation> symmetries_of(runtime::Run& run, const Graph& graph,
                                              const Shape& shape) {
  std::vector<graph::Permutation> elements = some_symmetries(run, graph);
  std::erase_if(elements, [&](const graph::Permutation& element) {
    return std::ranges::any_of(
        shape.ends, [&](Vertex end) { return std::ranges::count(shape.ends, element[end]) == 0; });
  });
  return elements;
}

/// No tree is narrow enough for one, and it would take long to find that out.
bool is_broad_board(const Graph& graph) {
  constexpr std::size_t least_side = 48;
  const auto board = graph.board();
  // Nearly all squares are there, and nearly all have four moves or more.
  return board && std::min(board->rows, board->columns) >= least_side &&
         10 * graph.edge_count() >= 19 * std::size_t{board->rows} * board->columns;
}

}  // namespace

Solver::Solver(runtime::Run& run, const Graph& graph, Shape shape, Engine wanted,
               const Tuning& tuning)
    : run_(run),
      graph_(graph),
      shape_(std::move(shape)),
      wanted_(wanted),
      tuning_(tuning),
      edition_(edition_of(run)),
      helpers_(run, graph, shape_),
      engine_(runtime::recall<Engine>(run, proving_engine).value_or(Engine::search)) {
  if ((wanted == Engine::automatic || wanted == Engine::search) &&
      shape_.kind != Shape::Kind::disjoint_cycles && search::refusal_for(graph).empty())
    search_ = std::make_unique<TrivialSearch>(run, graph, shape_, edition_);
}

Solver::~Solver() = default;

void Solver::plan_the_sweep() {
  if (wanted_ == Engine::search || wanted_ == Engine::tree || std::exchange(is_planned_, true))
    return;
  const auto symmetries = symmetries_of(run_, graph_, shape_);
  // A long run follows the order that it began with.
  const auto order = runtime::recall<std::vector<Vertex>>(run_, "order.");
  auto plan = order ? plan_for(graph_, *order, symmetries, edition_)
                    : plan_sweep(graph_, symmetries, edition_);
  if (!plan || run_.is_stopped()) return;
  runtime::note(run_, "order.", plan->order);
  breadth_ = static_cast<double>(plan->border) / graph_.vertex_count();
  sweep_ = std::make_unique<TrivialSweep>(run_, std::move(*plan), shape_);
}

void Solver::plan_the_tree() {
  const bool is_named = wanted_ == Engine::tree;
  // The sweep knows the symmetries of a board, and has bounds.
  if (!(is_named || (wanted_ == Engine::automatic && !(sweep_ && graph_.board())))) return;
  if (!is_named && is_broad_board(graph_)) return;
  std::string refusal = tree::refusal_by_size(run_, graph_.vertex_count(), graph_.edge_count());
  if (is_named) engine_ = Engine::tree;
  if (is_named && !refusal.empty()) run_.refuse(refusal);
  if (!refusal.empty() || graph_.edge_count() == 0) return;
  if (!tree_) tree_ = std::make_unique<TrivialTree>(run_, graph_, shape_);
  if (is_named) return;
  tree::Solver& solver = tree_->solver();
  const auto is_narrower = [&] {
    return !sweep_ || solver.promise() > 1 ||
           solver.forecast().width + 2 <= breadth_ * graph_.vertex_count();
  };
  if (!solver.has_a_chance() || !is_narrower()) tree_.reset();
}

// Laps are neither kept nor shared, so a long run goes by the forecast, and keeps to that.
bool Solver::is_left_to_tree() {
  if (!tree_ || wanted_ == Engine::tree || !run_.is_long()) return tree_ && wanted_ == Engine::tree;
  auto is_left = runtime::recall<bool>(run_, "by tree.");
  if (!is_left && !run_.is_assembling()) {
    constexpr double most_seconds = 300;
    tree_->solver().try_to_beat(most_seconds);
    is_left = tree_->solver().forecast().seconds < most_seconds || (!sweep_ && !search_);
    runtime::note(run_, "by tree.", *is_left);
  }
  if (is_left != true) tree_.reset();
  return tree_ != nullptr;
}

void Solver::refuse() {
  if (run_.must_stop()) return;
  if (wanted_ == Engine::search) return run_.refuse(search::refusal_for(graph_));
  if (!sweep_) {
    const std::string too_large = search::refusal_for(graph_);
    return run_.refuse(
        "no order was found that is narrow enough for the sweep" +
        std::string(wanted_ == Engine::automatic ? ", nor a tree decomposition" : "") +
        (too_large.empty() ? "" : "; " + too_large));
  }
  run_.refuse(sweep_->has_run_out_of_memory()
                  ? "the sweep needs more than the memory limit of " +
                        text::bytes_in_words(static_cast<double>(run_.memory_limit()))
                  : "the sweep's states have more open ends than fit");
}

// The other engines begin with a search for symmetries, of which a graph that branches has many.
bool Solver::tree_is_quick() {
  constexpr Vertex few_vertices = 64;
  if (graph_.board() || graph_.vertex_count() <= few_vertices || run_.is_long()) return false;
  plan_the_tree();
  if (!tree_) return false;
  tree::Solver& solver = tree_->solver();
  constexpr double seconds_per_edge = 1e-3;
  const double seconds = seconds_per_edge * static_cast<double>(graph_.edge_count());
  if (solver.forecast().seconds < 20 * seconds) solver.advance(seconds);
  return solver.is_solved();
}

void Solver::prove(Record& record) {
  seek_proof(record);
  // A later sitting, or a merge, finds the record proved and runs no engine.
  if (record.is_proved()) runtime::note(run_, proving_engine, engine_);
}

void Solver::seek_proof(Record& record) try {
  // A smaller graph is planned at once.
  constexpr Vertex many_vertices = 256;
  if (wanted_ == Engine::automatic && graph_.vertex_count() > many_vertices &&
      !run_.is_assembling())
    helpers_.take_first_look(record);
  if (record.is_proved()) return;
  if (wanted_ == Engine::automatic && tree_is_quick()) {
    engine_ = Engine::tree;
    return tree_->prove(record);
  }
  if (search_ && tuning_.trial_seconds > 0 && (wanted_ == Engine::automatic || run_.is_long()))
    search_->improve(record,
                     static_cast<std::uint64_t>(tuning_.trial_seconds / search_->node_seconds()));
  if (graph_.edge_count() == 0 && wanted_ == Engine::tree) record.rule_out(record.target());
  if (record.is_proved()) return;
  plan_the_sweep();
  plan_the_tree();
  if (is_left_to_tree()) {
    engine_ = Engine::tree;
    return tree_->prove(record);
  }
  if (!run_.is_assembling()) race(record);
  if (run_.is_shared() && turns_to_sweep()) return sweep_in_shares(record);
  if (record.is_proved() || run_.must_stop()) return;
  if (!search_ || is_too_large_for_all()) return refuse();
  engine_ = Engine::search;
  run_.rewind_progress(0);
  search_->improve(record, std::nullopt);
} catch (const runtime::Stopped&) {
  // The record holds what is known.
}

// Other graphs must look like a leaper's board: nearly regular, and narrower than a hypercube.
bool Solver::sweep_leads() const {
  if (!sweep_ || !search_) return sweep_ != nullptr;
  return graph_.board() ? breadth_ <= narrow
                        : sweep_->measures_coverage() && breadth_ <= 2 * narrow / 3;
}

// A narrow graph that is too large for the sweep would keep the search for ever.
bool Solver::is_too_large_for_all() const {
  return sweep_ && !tree_ && breadth_ <= narrow && !run_.is_shared() &&
         sweep_->has_run_out_of_memory();
}

/// The clocks count seconds as the work foretells them, so that a race repeats. The helpers go
/// first, for a run that is stopped soon.
void Solver::race(Record& record) {
  runtime::Race<Entrant> race;
  if (wanted_ == Engine::automatic)
    race.lanes = {{Entrant::relaxation}, {Entrant::patches}, {Entrant::tiles}};
  if (tree_) race.lanes.push_back({Entrant::tree});
  if (sweep_) race.lanes.push_back({Entrant::sweep});
  if (search_) race.lanes.push_back({Entrant::search});
  std::size_t most_states = runtime::recall<std::size_t>(run_, "round.").value_or(32);
  const auto is_engine = [](const auto& lane) { return lane.entrant >= Entrant::tree; };
  race.run_laps([&](auto& lane, std::optional<double> lag) {
    switch (lane.entrant) {
      case Entrant::relaxation: return helpers_.relax(record, lag.value_or(0), lane.clock);
      case Entrant::tiles: return helpers_.tile(record, lane.clock);
      case Entrant::patches:
        if (std::ranges::none_of(race.lanes, is_engine) && is_patched_enough())
          return runtime::Lap::last;
        return helpers_.patch(record, lag.value_or(helpers_.seconds_patched()), lane.clock);
      case Entrant::tree:
        return tree_lap(record, std::ranges::count_if(race.lanes, is_engine) == 1, lane.clock);
      case Entrant::sweep:
        return sweep_lap(record, std::exchange(most_states, 8 * most_states), lane.clock);
      case Entrant::search: break;
    }
    return lag ? search_lap(record, *lag, lane.clock) : runtime::Lap::last;
  });
}

// With no engine left the job will be refused, and only a time limit asks for the best until then.
bool Solver::is_patched_enough() const {
  return (!run_.has_time_limit() || run_.is_shared()) &&
         helpers_.seconds_patched() >= tuning_.seconds_before_refusal;
}

// Each round is eight times the last, so the ones that fail add little to the one that succeeds.
runtime::Lap Solver::sweep_lap(Record& record, std::size_t most_states, double& clock) {
  if (run_.is_shared() && most_states > tuning_.beam_for_all) return runtime::Lap::last;
  runtime::note(run_, "round.", most_states);
  keep(run_, record);
  const std::uint64_t before = sweep_->states();
  engine_ = Engine::sweep;
  const bool goes_on = sweep_->improve(record, most_states, sweep_leads());
  // Unless it leads, the others have half of its next lap beforehand.
  clock += (sweep_leads() ? 1 : 4) * sweep_->seconds_per_state() *
           static_cast<double>(sweep_->states() - before) / run_.threads();
  if (record.is_proved()) return runtime::Lap::last;
  // On a broad graph the sweep only gives the search a start.
  return !goes_on || (search_ && breadth_ >= 2 * narrow) ? runtime::Lap::retired
                                                         : runtime::Lap::paused;
}

runtime::Lap Solver::search_lap(Record& record, double lag, double& clock) {
  if (is_too_large_for_all()) return runtime::Lap::retired;
  const double lap = std::max({lag, clock / 2, 1e-3});
  const double nodes =
      lap * (sweep_leads() ? 1.0 / 40 : 1) * run_.threads() / search_->node_seconds();
  // Processes that share a job divide the search instead.
  if (run_.is_shared() && !sweep_ && clock + lap > tuning_.seconds_for_all)
    return runtime::Lap::last;
  engine_ = Engine::search;
  search_->improve(record, static_cast<std::uint64_t>(nodes));
  clock += lap;
  return record.is_proved() || run_.is_stopped() ? runtime::Lap::last : runtime::Lap::paused;
}

runtime::Lap Solver::tree_lap(Record& record, bool is_alone, double& clock) {
  tree::Solver& solver = tree_->solver();
  if (!is_alone) clock += solver.take_lap();
  if (!is_alone && !solver.is_solved()) {
    if (solver.has_a_chance()) return runtime::Lap::paused;
    tree_.reset();
    return runtime::Lap::retired;
  }
  engine_ = Engine::tree;
  tree_->prove(record);
  return runtime::Lap::last;
}

void Solver::sweep_in_shares(Record& record) {
  runtime::Tally tally(run_, "longest", sweep_->name());
  tally.lay_out(frontier::Portion::buckets);
  std::size_t most_states = runtime::recall<std::size_t>(run_, "round of shares.")
                                .value_or(32 + tuning_.beam_for_all / 8);
  const auto sweep_buckets = [&](runtime::Range buckets) {
    catch_up(run_, record);
    sweep_->keep_to(buckets);
    for (Record part = record.for_a_part(); !part.is_proved();) {
      runtime::note(run_, "round of shares.", most_states);
      if (!sweep_->improve(part, most_states, true)) return false;
      if (!part.is_proved()) most_states *= 8;
    }
    tally.add(buckets);
    return true;
  };
  if (!record.is_proved() && !tally.for_each_open(sweep_buckets)) return refuse();
  if (record.is_proved() || !tally.total()) return;
  // A finished share holds no tour longer than one that was noted, here or elsewhere.
  catch_up(run_, record);
  record.rule_out(record.target());
}

std::string_view Solver::method(const Record& record) const {
  if (record.is_proved() && helpers_.bound() == record.upper_bound() && !has_surveyed_)
    return "relaxation";
  return engine_ == Engine::search && !search_ && wanted_ == Engine::automatic ? "patches"
                                                                               : name_of(engine_);
}

bool Solver::turns_to_tree() {
  if (engine_ == Engine::tree && tree_) return true;
  // A record may have been proved before any tree was planned.
  if (wanted_ != Engine::tree && runtime::recall<bool>(run_, "by tree.") != true) return false;
  tree_ = std::make_unique<TrivialTree>(run_, graph_, shape_);
  engine_ = Engine::tree;
  return true;
}

bool Solver::turns_to_sweep() {
  plan_the_sweep();
  // Processes that share a job must agree, however their rounds went.
  const bool beats_search =
      run_.is_shared() ? breadth_ <= 1.5 * narrow : engine_ == Engine::sweep || breadth_ <= narrow;
  if (!sweep_ || (search_ && !beats_search)) return false;
  engine_ = Engine::sweep;
  return true;
}

bool Solver::turns_to_search() {
  if (!search_ || run_.must_stop()) return false;
  engine_ = Engine::search;
  return true;
}

std::optional<runtime::Sums> Solver::count_by_sweep(std::size_t length, const VisitSet& is_wanted) {
  runtime::Tally tally(run_, "count", sweep_->name());
  tally.lay_out(frontier::Portion::buckets);
  const auto count_of = [&](std::size_t longest) -> std::optional<mpz_class> {
    if (longest == 0) return 0;
    if (!is_wanted) return sweep_->count(longest);
    std::uint64_t count = 0;
    const auto add = [&](const std::vector<Vertex>& tour) {
      count += is_wanted(tour) ? 1U : 0U;
      return true;
    };
    return sweep_->list(longest, add) ? std::optional<mpz_class>(count) : std::nullopt;
  };
  const bool is_through = tally.for_each_open([&](runtime::Range buckets) {
    sweep_->keep_to(buckets);
    const auto longest = run_.is_shared() ? sweep_->longest(length) : length;
    const auto count = longest ? count_of(*longest) : std::nullopt;
    if (count) tally.add(buckets, {{*longest, *count}});
    return count.has_value();
  });
  if (!is_through && run_.is_shared()) refuse();
  return is_through ? tally.total() : std::nullopt;
}

std::optional<runtime::Sums> Solver::count_by_tree(std::size_t length, const VisitSet& is_wanted) {
  if (!is_wanted) return tree_->count();
  // Every process would list them all, and a shard does not know their length.
  if (run_.is_shared() && !run_.is_assembling()) {
    run_.leave_the_rest();
    return std::nullopt;
  }
  std::uint64_t count = 0;
  const bool is_through = tree_->list(length, [&](const std::vector<Vertex>& tour) {
    count += is_wanted(tour) ? 1U : 0U;
    return true;
  });
  return is_through ? std::optional(runtime::Sums{{length, count}}) : std::nullopt;
}

std::optional<mpz_class> Solver::count(std::size_t length, const VisitSet& is_wanted) try {
  has_surveyed_ = true;
  std::optional<runtime::Sums> by_length;
  if (turns_to_tree()) {
    by_length = count_by_tree(length, is_wanted);
    return by_length ? std::optional((*by_length)[length]) : std::nullopt;
  }
  const bool by_sweep = turns_to_sweep();
  if (by_sweep) by_length = count_by_sweep(length, is_wanted);
  if (!by_length && !(by_sweep && run_.is_shared())) {
    if (turns_to_search())
      by_length = search_->count(length, is_wanted);
    else
      refuse();
  }
  return by_length ? std::optional((*by_length)[length]) : std::nullopt;
} catch (const runtime::Stopped&) {
  return std::nullopt;
}

bool Solver::list(std::size_t length, const VisitSet& visit) try {
  has_surveyed_ = true;
  if (turns_to_tree()) return tree_->list(length, visit);
  bool has_begun = false;
  const auto pass_on = [&](const std::vector<Vertex>& tour) {
    has_begun = true;
    return visit(tour);
  };
  if (turns_to_sweep() && sweep_->list(length, pass_on)) return true;
  // The search would give the sweep's tours again.
  if (!has_begun && turns_to_search()) return search_->list(length, visit);
  refuse();
  return false;
} catch (const runtime::Stopped&) {
  return false;
}

}  // namespace destrier::enumerate::induced
