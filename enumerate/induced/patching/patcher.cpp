#include "enumerate/induced/patching/patcher.hpp"

#include <algorithm>
#include <cmath>

#include "enumerate/induced/patching/first_tour.hpp"
#include "runtime/notes.hpp"

namespace destrier::enumerate::induced {

Patcher::Patcher(runtime::Run& run, const Graph& graph, Shape shape)
    : team_(run), graph_(graph), shape_(std::move(shape)), lists_(graph), squares_(graph) {
  // On a smaller board, the rim is most of it.
  constexpr std::uint32_t least_side = 20;
  if (!squares_.empty() && shape_.ends.empty() &&
      std::min(graph.board()->rows, graph.board()->columns) >= least_side)
    patterns_ = dense_patterns(graph);
  // A run that is resumed must not go the same way again.
  const std::uint64_t sitting = runtime::recall<std::uint64_t>(run, "sittings.").value_or(0);
  runtime::note(run, "sittings.", sitting + 1);
  graph::Random seeds(run.seed() + (sitting << 32U));
  for (unsigned i = 0; i < team_.size(); ++i)
    chains_.push_back({{{lists_, shape_},
                        {graph, squares_},
                        graph::Random(seeds.next()),
                        runtime::StopCheck(run)}});
}

double Patcher::bytes_for(const Graph& graph, unsigned threads) {
  return 8.0 * static_cast<double>(graph.edge_count()) +
         (8.0 + 48.0 * threads) * graph.vertex_count();
}

std::vector<Vertex> Patcher::woven(Loom& loom, unsigned round) const {
  // The less dense may yet be the easier to join.
  lay_pattern(loom, graph_,
              patterns_[loom.random.below(std::min<std::size_t>(patterns_.size(), 2 + 2 * round))]);
  if (shape_.kind == Shape::Kind::disjoint_cycles) return loom.work.vertices();
  Tour tour = join_cycles(loom, graph_);
  if (shape_.kind == Shape::Kind::path && !tour.empty()) tour.pop_back();
  return tour;
}

void Patcher::begin_round(Chain& chain, const std::vector<Vertex>& longest) const {
  Loom& loom = chain.loom;
  constexpr double first_seconds_per_vertex = 2e-5;
  const double seconds =
      first_seconds_per_vertex * graph_.vertex_count() * std::pow(1.3, chain.round);
  // Rounds from a fresh tour get out of a rut, and those from the longest finish it off.
  std::vector<Vertex> start = first_tour(lists_, shape_, loom.random);
  const auto consider = [&](std::vector<Vertex> tour) {
    if (tour.size() > chain.best.size()) chain.best = tour;
    if (tour.size() > start.size()) start = std::move(tour);
  };
  consider(start);
  if (loom.random.below(2) == 0) {
    consider(longest);
    consider(chain.best);
  }
  // A weave cannot be paused, and a huge board's would overrun a short run by far.
  const bool weaves = !patterns_.empty() && (chain.round > 0 || seconds < 2);
  for (const double end = loom.work.seconds() + seconds / 2; weaves && loom.work.seconds() < end;)
    consider(woven(loom, chain.round));
  loom.work.assign(start);
  loom.work.trace_strands();
  // Which is best depends on the graph.
  chain.first_chance = loom.random.below(2) == 0 ? 0.1 : 0.3;
  chain.usual_nodes = loom.random.below(2) == 0 ? 100 : 400;
  ++chain.round;
  chain.round_start = loom.work.seconds();
  chain.round_end = chain.round_start + seconds;
}

void Patcher::step(Chain& chain) const {
  Loom& loom = chain.loom;
  Patchwork& work = loom.work;
  const bool is_joined = shape_.kind != Shape::Kind::disjoint_cycles;
  // A window must meet the tour.
  const bool is_anywhere = !is_joined || work.size() == 0;
  Vertex centre = is_anywhere ? loom.random.below(graph_.vertex_count())
                              : work.longest_strand()[loom.random.below(work.size())];
  // A long tour has few tips, and chance alone would seldom find them.
  if (chain.tries_there > 0) {
    --chain.tries_there;
    centre = chain.growing_at;
  }
  const std::size_t before = work.size();
  // The chance that a window may lose a step falls to nothing in the course of the round.
  const double heat = (chain.round_end - work.seconds()) / (chain.round_end - chain.round_start);
  const bool may_lose = loom.random.below(1000) < 1000 * chain.first_chance * heat;
  const auto attempt =
      loom.refill_around(centre, static_cast<unsigned>(chain.window_size),
                         {.loss = may_lose ? static_cast<int>(shape_.step) : 0,
                          .is_joined = is_joined,
                          .most_nodes = static_cast<std::uint64_t>(20 * chain.usual_nodes)});
  const double change = attempt.is_too_large                                     ? 0.98
                        : static_cast<double>(attempt.nodes) > chain.usual_nodes ? 0.99
                                                                                 : 1.01;
  chain.window_size =
      std::clamp(change * chain.window_size, 2.0, std::min(4096.0, 1.0 * graph_.vertex_count()));
  if (work.size() > before + shape_.step) {
    chain.growing_at = attempt.changed_at.value();
    chain.tries_there = 4;
  }
  if (work.size() > chain.best.size()) chain.best = work.vertices();
}

void Patcher::improve(Record& record, double seconds) {
  seconds_ += seconds;
  const auto offer_best = [&] {
    for (const Chain& chain : chains_) record.offer(chain.best);
  };
  try {
    team_.for_each(chains_.size(), [&](std::size_t index, unsigned /*member*/) {
      Chain& chain = chains_[index];
      while (chain.loom.work.seconds() < seconds_ && chain.best.size() < record.upper_bound())
        chain.loom.work.seconds() < chain.round_end ? step(chain)
                                                    : begin_round(chain, record.best());
    });
  } catch (const runtime::Stopped&) {
    offer_best();
    throw;
  }
  offer_best();
}

}  // namespace destrier::enumerate::induced
