// Small cuts as a method: a portfolio of its own decides each piece. A piece is asked for a tour
// for each link that its outlet may leave out, and where it has none, the next must take that link.

#include <algorithm>

#include "enumerate/decide/contraction.hpp"
#include "enumerate/decide/method.hpp"
#include "graph/cuts/pieces.hpp"

namespace destrier::enumerate::decide {
namespace {

using graph::Piece;

/// A tour of a piece, as whether it takes each link.
using Taken = std::vector<bool>;

Taken links_on(const Piece& piece, const Tour& tour) {
  std::vector<std::size_t> places(tour.size());
  for (std::size_t place = 0; place < tour.size(); ++place) places[tour[place]] = place;
  Taken taken;
  for (const graph::Link& link : piece.links) {
    const auto [early, late] = std::minmax(places[link.first], places[link.second]);
    taken.push_back(late - early == 1 || late - early + 1 == tour.size());
  }
  return taken;
}

std::size_t left_out_at(const Piece::Joint& joint, const Taken& taken) {
  const auto link =
      std::ranges::find_if(joint.links, [&](std::uint32_t own) { return !taken[own]; });
  return static_cast<std::size_t>(link - joint.links.begin());
}

class CutMethod final : public Method {
 public:
  explicit CutMethod(const CycleInstance& subject) : subject_(subject) {}

  Finding advance(Turn& turn) override {
    if (!cutter_ && pieces_.empty()) {
      constexpr std::size_t bytes_per_entry = 200;
      if (!subject_.has_memory_for(bytes_per_entry * subject_.problem.graph.size()))
        return {.gave_up = true};
      contraction_ = contract(subject_.problem);
      cutter_.emplace(contraction_.vertex_count(), contraction_.links);
    }
    while (cutter_ && !cutter_->is_done()) {
      if (!turn.spend(Effort(cutter_->take_step()))) return {};
    }
    if (cutter_) {
      pieces_ = std::move(*std::exchange(cutter_, std::nullopt)).pieces();
      if (pieces_.empty()) return {.obstacle = Obstacle{}};
      for (const Piece& piece : pieces_) largest_ = std::max(largest_, piece.links.size());
      if (!subject_.is_named && 20 * largest_ > 19 * contraction_.links.size())
        return {.gave_up = true};
      subject_.run.add_to_counter("pieces", pieces_.size());
      tours_.resize(pieces_.size());
      piece_behind_.resize(pieces_.size());
    }
    return decide_pieces(turn);
  }

  /// Whatever the others can do for the whole graph, they can do sooner for its pieces.
  [[nodiscard]] double promise() const override { return pieces_.empty() ? 1 : 64; }

 private:
  Finding decide_pieces(Turn& turn) {
    while (next_ < pieces_.size()) {
      if (!inquiry_) ask(turn);
      const Finding finding = inquiry_->advance(turn);
      if (finding.gave_up) return {.gave_up = true};
      if (!finding.cycle && !finding.obstacle) return {};
      inquiry_.reset();
      const Piece& piece = pieces_[next_];
      auto& tours = tours_[next_];
      if (finding.cycle) {
        Taken taken = links_on(piece, *finding.cycle);
        const std::size_t left_out = piece.outlet ? left_out_at(*piece.outlet, taken) : 0;
        tours.at(left_out) = std::move(taken);
      }
      const auto missing = std::ranges::count(tours, Taken());
      if (missing == 3) return {.obstacle = Obstacle{}};
      if (piece.outlet) piece_behind_[piece.outlet->number] = next_;
      if (!finding.cycle || !piece.outlet || missing == 0) ++next_;
      if (!turn.spend(Effort(0))) return {};
    }
    return {contraction_.cycle_of(assembled())};
  }

  /// For a tour of the next piece that leaves out a link that none has yet.
  void ask(Turn& turn) {
    const Piece& piece = pieces_[next_];
    Problem problem;
    for (std::size_t link = 0; link < piece.links.size(); ++link) {
      if (piece.links[link].is_required) problem.required.push_back(piece.edge(link));
    }
    for (std::size_t i = 0; i < 3; ++i) {
      for (const Piece::Joint& joint : piece.inlets) {
        if (tours_[piece_behind_[joint.number]].at(i).empty())
          problem.required.push_back(piece.edge(joint.links.at(i)));
      }
      if (!tours_[next_].at(i).empty())
        problem.required.push_back(piece.edge(piece.outlet->links.at(i)));
    }
    inquiry_ = portfolio_method(subject_, Instance(piece.graph(), problem));
    (void)turn.spend(Effort(3000 + 300 * piece.links.size()));
  }

  /// The links of the whole, from the last piece back to the first.
  [[nodiscard]] std::vector<std::uint32_t> assembled() const {
    std::vector<std::size_t> left_out(pieces_.size());
    std::vector<std::uint32_t> links;
    for (std::size_t index = pieces_.size(); index-- > 0;) {
      const Piece& piece = pieces_[index];
      const Taken& taken = tours_[index].at(left_out[index]);
      for (const Piece::Joint& joint : piece.inlets)
        left_out[piece_behind_[joint.number]] = left_out_at(joint, taken);
      for (std::size_t link = 0; link < taken.size(); ++link) {
        if (taken[link] && piece.link_names[link] < contraction_.links.size())
          links.push_back(piece.link_names[link]);
      }
    }
    std::ranges::sort(links);
    links.erase(std::unique(links.begin(), links.end()), links.end());
    return links;
  }

  const CycleInstance& subject_;
  Contraction contraction_;
  std::optional<graph::Cutter> cutter_;
  std::vector<Piece> pieces_;
  std::size_t largest_ = 0;
  /// For each piece, by the link that its outlet leaves out; empty where it has none.
  std::vector<std::array<Taken, 3>> tours_;
  /// For each joint, the piece whose outlet it is.
  std::vector<std::size_t> piece_behind_;
  std::size_t next_ = 0;
  std::unique_ptr<Method> inquiry_;
};

}  // namespace

std::unique_ptr<Method> cuts_method(const CycleInstance& subject) {
  return std::make_unique<CutMethod>(subject);
}

}  // namespace destrier::enumerate::decide
