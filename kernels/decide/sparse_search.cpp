#include "kernels/decide/sparse_search.hpp"

#include <algorithm>

#include "graph/permutation_group.hpp"

namespace destrier::kernels {
namespace {

/// A list this short is quicker to read than its vertex is to examine.
constexpr std::size_t few = 8;

}  // namespace

SparseSearch::SparseSearch(const CycleProblem& problem, std::uint64_t seed)
    : graph_(problem.graph),
      random_(seed),
      partner_(graph::identity(problem.vertex_count())),
      live_count_(problem.vertex_count()),
      pending_(problem.graph.size() + 3 * std::size_t{live_count_}) {
  trail_.reserve(live_count_);
  frames_.reserve(live_count_);
  for (Vertex v = 0; v < problem.vertex_count(); ++v) {
    examine_later(v, graph_[v].size() <= 2);
    for (const Vertex w : {problem.forced[v][0], problem.forced[v][1]}) {
      if (w < v) join(v, w);
    }
  }
  if (!propagate()) state_ = State::exhausted;
  if (state_ == State::running) restart();
}

SparseSearch::State SparseSearch::advance(std::uint64_t work) {
  for (const std::uint64_t last = work_ + work; work_ < last && state_ == State::running;) step();
  return state_;
}

std::vector<Vertex> SparseSearch::cycle() const {
  std::vector<TourNeighbours> links(partner_.size());
  const auto link = [&](Edge edge) {
    links[edge.first].add(edge.second);
    links[edge.second].add(edge.first);
  };
  for (const Join& join : trail_) link(join.edge);
  link(trail_.back().far_ends);
  return cycle_through(links, 0);
}

void SparseSearch::join(Vertex first, Vertex second) {
  const Vertex first_far = partner_[first];
  const Vertex second_far = partner_[second];
  trail_.push_back({{first, second}, {first_far, second_far}});
  if (tip_ == first || tip_ == second) tip_ = tip_ == first ? second_far : first_far;
  partner_[first] = partner_[second] = finished;
  partner_[first_far] = second_far;
  partner_[second_far] = first_far;
  if (first != first_far) finish(first);
  if (second != second_far) finish(second);
  // The ends lose a move only if they are adjacent, and one that was fresh may need its last.
  bool are_adjacent = graph_[first_far].size() > few;
  for (const Vertex w : graph_[first_far].first(std::min(few, graph_[first_far].size())))
    are_adjacent |= w == second_far;
  examine_later(first_far, are_adjacent || first == first_far);
  examine_later(second_far, are_adjacent);
}

void SparseSearch::finish(Vertex vertex) {
  --live_count_;
  for (const Vertex w : graph_[vertex]) examine_later(w, partner_[w] != finished);
}

void SparseSearch::undo_to(std::size_t trail_size) {
  for (; trail_.size() > trail_size; trail_.pop_back()) {
    const auto [edge, far_ends] = trail_.back();
    live_count_ +=
        (edge.first != far_ends.first ? 1U : 0U) + (edge.second != far_ends.second ? 1U : 0U);
    partner_[far_ends.first] = edge.first;
    partner_[far_ends.second] = edge.second;
    partner_[edge.first] = far_ends.first;
    partner_[edge.second] = far_ends.second;
  }
}

/// Returns false at a dead end. A vertex needs two edges in all, so one with too few moves left is
/// on no cycle, and one with just enough uses them all in every cycle.
bool SparseSearch::propagate() {
  while (pending_count_ > 0 && live_count_ > 2) {
    const Vertex vertex = pending_[--pending_count_];
    ++work_;
    if (partner_[vertex] == finished) continue;
    unsigned within_reach = partner_[vertex] == vertex ? 0 : 1;
    Vertex move = no_vertex;
    for (const Vertex w : graph_[vertex]) {
      const bool is_open = is_move(vertex, w);
      within_reach += is_open ? 1 : 0;
      move = is_open ? w : move;
    }
    if (within_reach < 2) return false;
    if (within_reach == 2) join(vertex, move);
  }
  if (live_count_ > 2) return true;
  const auto [first, last] = trail_.back().far_ends;
  if (std::ranges::binary_search(graph_[first], last)) state_ = State::found;
  return state_ == State::found;
}

void SparseSearch::open_frame() {
  const auto degree = static_cast<std::uint32_t>(graph_[tip_].size());
  frames_.push_back({tip_, random_.below(degree), degree, trail_.size()});
}

void SparseSearch::restart() {
  if (!frames_.empty()) undo_to(frames_.front().trail_size);
  frames_.clear();
  tip_ = random_.below(partner_.size());
  while (partner_[tip_] == finished) tip_ = (tip_ + 1) % graph_.vertex_count();
  dead_ends_ = 0;
  open_frame();
}

void SparseSearch::step() {
  Frame& frame = frames_.back();
  if (frame.untried-- == 0) {
    frames_.pop_back();
    if (frames_.empty()) state_ = State::exhausted;
    return;
  }
  undo_to(frame.trail_size);
  const auto neighbours = graph_[frame.vertex];
  frame.next = frame.next + 1 == neighbours.size() ? 0 : frame.next + 1;
  if (!is_move(frame.vertex, neighbours[frame.next])) return;

  ++nodes_;
  tip_ = frame.vertex;
  pending_count_ = 0;
  join(frame.vertex, neighbours[frame.next]);
  if (propagate()) {
    open_frame();
  } else if (++dead_ends_ > patience_) {
    patience_ += patience_ / 2;
    restart();
  }
}

}  // namespace destrier::kernels
