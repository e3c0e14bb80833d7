#pragma once

// Finds long trivial tours where no proof is in reach, by filling windows of a tour anew.

#include <deque>

#include "enumerate/induced/patching/weaver.hpp"
#include "enumerate/induced/record.hpp"
#include "enumerate/induced/shape.hpp"

namespace destrier::enumerate::induced {

/// Each thread anneals a tour of its own, in rounds that grow longer. Nothing depends on the clock,
/// so a run with more time goes the same way, and further.
class Patcher {
 public:
  /// `graph` must outlive this.
  Patcher(runtime::Run& run, const Graph& graph, Shape shape);

  [[nodiscard]] static double bytes_for(const Graph& graph, unsigned threads);

  /// Goes on for about this long. Throws runtime::Stopped if the run must stop, after it has
  /// offered its best.
  void improve(Record& record, double seconds);

 private:
  struct Chain {
    Loom loom;
    std::vector<Vertex> best{};
    /// That a window may lose a step, at the start of this round.
    double first_chance = 0;
    double usual_nodes = 0;
    /// It follows what those can fill.
    double window_size = 24;
    /// Where the tour has just grown by much, and for how many more windows that counts.
    Vertex growing_at = 0;
    unsigned tries_there = 0;
    unsigned round = 0;
    /// On the loom's clock.
    double round_start = 0;
    double round_end = 0;
  };

  void begin_round(Chain& chain, const std::vector<Vertex>& longest) const;
  [[nodiscard]] std::vector<Vertex> woven(Loom& loom, unsigned round) const;
  void step(Chain& chain) const;

  runtime::Team team_;
  const Graph& graph_;
  Shape shape_;
  graph::NeighbourLists lists_;
  SquareIndex squares_;
  std::vector<Pattern> patterns_;
  std::deque<Chain> chains_;
  double seconds_ = 0;
};

}  // namespace destrier::enumerate::induced
