#include "enumerate/induced/engine.hpp"

#include "enumerate/induced/search.hpp"
#include "enumerate/induced/sweep.hpp"
#include "enumerate/search/engine.hpp"
#include "graph/automorphisms.hpp"
#include "graph/board_symmetries.hpp"
#include "text/words.hpp"

namespace destrier::enumerate::induced {
namespace {

/// Below this breadth the sweep nearly always wins, and above twice as much the search.
constexpr double narrow = 1.0 / 3;

/// Some automorphisms that keep the set of ends.
std::vector<graph::Permutation> symmetries_of(runtime::Run& run, const Graph& graph,
                                              const Shape& shape) {
  constexpr double most_images = 500'000;
  const Vertex n = graph.vertex_count();
  std::vector<graph::Permutation> elements;
  if (graph.board() && graph::surface_symmetry_count(*graph.board()) * n <= most_images) {
    elements = graph::board_symmetries(graph);
  } else if (constexpr Vertex most_vertices = 2000; n <= most_vertices) {
    const auto group = graph::automorphisms(graph, {}, [&] { return run.must_stop(); });
    if (group) elements = graph::subgroup_elements(group->generators, n, most_images / n);
  }
  std::erase_if(elements, [&](const graph::Permutation& element) {
    return std::ranges::any_of(
        shape.ends, [&](Vertex end) { return std::ranges::count(shape.ends, element[end]) == 0; });
  });
  return elements;
}

}  // namespace

Solver::Solver(runtime::Run& run, const Graph& graph, Shape shape, Engine wanted)
    : run_(run), graph_(graph), shape_(std::move(shape)), wanted_(wanted) {
  if (wanted != Engine::sweep && shape_.kind != Shape::Kind::disjoint_cycles &&
      search::refusal_for(graph).empty())
    search_ = std::make_unique<Search>(run, graph, shape_);
}

Solver::~Solver() = default;

void Solver::plan_the_sweep() {
  if (wanted_ == Engine::search || std::exchange(is_planned_, true)) return;
  auto plan = plan_sweep(graph_, symmetries_of(run_, graph_, shape_));
  if (!plan) return;
  breadth_ = static_cast<double>(plan->border) / graph_.vertex_count();
  sweep_ = std::make_unique<Sweep>(run_, std::move(*plan), shape_);
}

void Solver::refuse() {
  if (run_.must_stop()) return;
  if (wanted_ == Engine::search) return run_.refuse(search::refusal_for(graph_));
  if (!sweep_) {
    const std::string too_large = search::refusal_for(graph_);
    return run_.refuse("no order was found that is narrow enough for the sweep" +
                       (too_large.empty() ? "" : "; " + too_large));
  }
  run_.refuse(sweep_->has_run_out_of_memory()
                  ? "the sweep needs more than the memory limit of " +
                        text::bytes_in_words(static_cast<double>(run_.memory_limit()))
                  : "the sweep's states have more open ends than fit");
}

/// As many nodes of this graph as take the time of so many of a small one.
std::uint64_t Solver::scaled(std::uint64_t nodes) const {
  return nodes / (1 + graph_.vertex_count() / 128);
}

void Solver::prove(Record& record) {
  // Over before a sweep could be planned.
  constexpr std::uint64_t trial_nodes = 20'000;
  if (search_ && wanted_ == Engine::automatic) search_->improve(record, scaled(trial_nodes));
  if (record.is_proved()) return;
  plan_the_sweep();
  try {
    if (sweep_) take_turns(record);
  } catch (const runtime::Stopped&) {
    return;
  }
  if (record.is_proved() || run_.must_stop()) return;
  // A narrow graph that is too large for the sweep would keep the search for ever.
  if (!search_ || (breadth_ <= narrow && sweep_->has_run_out_of_memory())) return refuse();
  engine_ = Engine::search;
  run_.rewind_progress(0);
  search_->improve(record, std::nullopt);
}

/// Each round is eight times the last, so the ones that fail add little to the one that succeeds.
void Solver::take_turns(Record& record) {
  constexpr std::size_t beam_for_a_start = 2048;
  for (std::size_t most_states = 32; !record.is_proved(); most_states *= 8) {
    const std::uint64_t before = sweep_->states();
    engine_ = Engine::sweep;
    if (!sweep_->improve(record, most_states) || record.is_proved()) return;
    if (!search_) continue;
    if (breadth_ >= 2 * narrow && most_states >= beam_for_a_start) return;
    // A state takes as long as some 20 nodes.
    const std::uint64_t nodes = (sweep_->states() - before) * (breadth_ <= narrow ? 1 : 40) / 2;
    engine_ = Engine::search;
    search_->improve(record, scaled(nodes));
  }
}

bool Solver::prefers_sweep() {
  plan_the_sweep();
  return sweep_ && (!search_ || engine_ == Engine::sweep || breadth_ <= narrow);
}

std::optional<mpz_class> Solver::count(std::size_t length) {
  try {
    if (prefers_sweep()) {
      if (auto count = sweep_->count(length)) return count;
    }
  } catch (const runtime::Stopped&) {
    return std::nullopt;
  }
  if (!search_) {
    refuse();
    return std::nullopt;
  }
  std::uint64_t count = 0;
  if (!search_->list(length, [&](const auto& /*tour*/) { return ++count > 0; }))
    return std::nullopt;
  return count;
}

bool Solver::list(std::size_t length, const VisitSet& visit) {
  try {
    // A sweep that runs out of memory does so before its first tour.
    if (prefers_sweep() && sweep_->list(length, visit)) return true;
  } catch (const runtime::Stopped&) {
    return false;
  }
  if (search_) return search_->list(length, visit);
  refuse();
  return false;
}

}  // namespace destrier::enumerate::induced
