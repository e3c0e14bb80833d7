#include "kernels/induced/induced_search.hpp"

#include <span>
#include <utility>

#include "kernels/induced/line_cover.hpp"
#include "kernels/induced/prospect.hpp"

namespace destrier::kernels {
namespace {

template <unsigned Width>
class WideInducedFinder final : public InducedFinder {
 public:
  WideInducedFinder(const Graph& graph, InstructionSet instruction_set)
      : adjacency(adjacency_of<Width>(graph)),
        lines(graph),
        instructions(instruction_set),
        is_sparse(graph.edge_count() <= 2 * std::size_t{graph.vertex_count()}) {}

  [[nodiscard]] std::size_t most_on_a_tour() const override {
    // Without one vertex, a cycle is a path.
    return lines.is_useful() ? lines.most_on_a_path() + 1 : adjacency.size();
  }

  [[nodiscard]] bool has_lines() const override { return lines.is_useful(); }

  void want(std::size_t length, unsigned new_step) override {
    wanted = length;
    step = new_step;
  }

  std::unique_ptr<InducedSearch> search(const InducedStart& start) override;

  const Adjacency<Width> adjacency;
  const LineCover lines;
  const InstructionSet instructions;
  /// Only in a sparse graph does a path cut off enough to repay the search for what is left.
  const bool is_sparse;
  std::atomic<std::size_t> wanted = 0;
  unsigned step = 1;
};

/// Grows the arm that has fewer moves.
template <unsigned Width>
class WideInducedSearch final : public InducedSearch {
 public:
  using Set = Bitset<Width>;

  /// What all branches of a start have in common.
  struct Terms {
    WideInducedFinder<Width>& finder;
    bool must_meet;
    Set finishes;
    const LeastStart* least;
  };

  WideInducedSearch(const Terms& terms, Tour cells) : terms_(terms), cells_(std::move(cells)) {}

  void begin(const InducedStart& start) {
    const auto middle = static_cast<Vertex>(terms_.finder.adjacency.size());
    std::ranges::copy(start.path, cells_.begin() + middle);
    const Set free = Set::of_all(start.free);
    const Set& neighbours = terms_.finder.adjacency[start.path.back()];
    Prospect<Width> prospect{neighbours & free, Set::of_all(start.others), free - neighbours};
    prospect.keep_reachable(terms_.finder.adjacency);
    visit({middle, middle + static_cast<Vertex>(start.path.size()), false},
          prospect.moves | prospect.free, prospect.others);
  }

  bool advance() override {
    run_with(terms_.finder.instructions, [this] {
      const std::uint64_t last_node = work().nodes + nodes_per_slice<Width>;
      while (!frames_.empty() && work().nodes < last_node) step();
    });
    return !frames_.empty();
  }

  Branch split() override {
    for (std::size_t level = 0; level < frames_.size(); ++level) {
      Frame& frame = frames_[level];
      if (!has_move(frame)) continue;
      auto branch = std::make_unique<WideInducedSearch>(terms_, cells_);
      branch->frames_.push_back(frame);
      Frame& given = branch->frames_.back();
      given.left.moves = Set::of(frame.left.moves.pop_first());
      given.choices = 1;
      given.may_turn = false;
      return {std::move(branch), branch_part(std::span(frames_).first(level + 1), branch_count)};
    }
    return {};
  }

  [[nodiscard]] double explored() const override { return explored_part(frames_, branch_count); }

  std::vector<Tour> take_found() override { return std::exchange(found_, {}); }

 private:
  /// Where in the cells a path lies, and at which end it grows.
  struct Stretch {
    Vertex first;
    Vertex end;
    bool is_at_front;

    [[nodiscard]] Vertex size() const { return end - first; }
    [[nodiscard]] Vertex tip() const { return is_at_front ? first : end - 1; }
    [[nodiscard]] Stretch longer() const {
      return {first - (is_at_front ? 1U : 0U), end + (is_at_front ? 0U : 1U), is_at_front};
    }
  };

  /// The choice of the vertex after some path. Its moves are those that are untried.
  struct Frame {
    Prospect<Width> left;
    Stretch path;
    unsigned choices;
    /// Whether the arm may also end here, so that only the other grows.
    bool may_turn;
  };

  static BranchCount branch_count(const Frame& frame) {
    const unsigned untried =
        frame.left.moves.size() + (frame.may_turn ? frame.left.others.size() : 0);
    return {frame.choices, frame.choices - untried};
  }

  [[nodiscard]] std::span<const Vertex> vertices_of(Stretch path) const {
    return std::span(cells_).subspan(path.first, path.size());
  }

  static bool has_move(Frame& frame) {
    if (frame.left.moves.empty() && std::exchange(frame.may_turn, false)) {
      frame.left.moves = std::exchange(frame.left.others, {});
      frame.path.is_at_front = !frame.path.is_at_front;
    }
    return !frame.left.moves.empty();
  }

  void step() {
    Frame& frame = frames_.back();
    if (!has_move(frame)) return frames_.pop_back();
    const Stretch path = frame.path.longer();
    const Vertex tip = cells_[path.tip()] = frame.left.moves.pop_first();
    if (!terms_.must_meet && path.size() >= wanted() && terms_.finishes.contains(tip))
      arrive(vertices_of(path));
    visit(path, frame.left.free, frame.left.others);
  }

  [[nodiscard]] std::size_t wanted() const {
    return terms_.finder.wanted.load(std::memory_order_relaxed);
  }

  void visit(Stretch path, const Set& free, const Set& others) {
    count_node();
    const WideInducedFinder<Width>& finder = terms_.finder;
    const Set& neighbours = finder.adjacency[cells_[path.tip()]];
    if (terms_.must_meet && path.size() + 1 >= wanted()) {
      (neighbours & others).for_each([&](Vertex last) {
        cells_[path.longer().tip()] = last;
        arrive(vertices_of(path.longer()));
      });
    }
    // Any neighbour of the tip but the next vertex would make a chord.
    Prospect<Width> left{neighbours & free, others - neighbours, free - neighbours};
    const unsigned arms = (left.moves.empty() ? 0U : 1U) + (left.others.empty() ? 0U : 1U);
    if (arms < (terms_.must_meet ? 2 : 1) || !is_promising(path, left, arms)) return;

    const auto prefer_fewer = [&] {
      const unsigned moves = left.moves.size();
      const unsigned other_moves = left.others.size();
      if (other_moves == 0 || (moves > 0 && moves <= other_moves)) return;
      std::swap(left.moves, left.others);
      path.is_at_front = !path.is_at_front;
    };
    prefer_fewer();
    if (const int lacking = lacking_after(path, arms + 1);
        finder.lines.is_useful() && lacking > 0) {
      left.moves = sifted(left.moves, left.free, lacking);
      if (terms_.must_meet && left.moves.empty()) return;
      // That pays only if the other arm may turn out to have fewer.
      if (!terms_.must_meet || left.moves.size() > 2) {
        left.others = sifted(left.others, left.free, lacking);
        prefer_fewer();
      }
    }
    const bool may_turn = !terms_.must_meet && !left.others.empty();
    frames_.push_back(
        {left, path, left.moves.size() + (may_turn ? left.others.size() : 0), may_turn});
  }

  /// How many free vertices a tour needs, besides the path and so many moves.
  [[nodiscard]] int lacking_after(Stretch path, unsigned moves) const {
    return static_cast<int>(wanted()) - static_cast<int>(path.size() + moves);
  }

  [[nodiscard]] bool is_promising(Stretch path, Prospect<Width>& left, unsigned arms) const {
    const WideInducedFinder<Width>& finder = terms_.finder;
    const int lacking = lacking_after(path, arms);
    if (static_cast<int>(left.free.size()) < lacking) return false;
    if (!finder.lines.is_useful()) {
      if (finder.is_sparse) left.keep_reachable(finder.adjacency);
      if (!left.has_room(finder.adjacency, lacking, terms_.must_meet ? 0 : arms)) return false;
    }
    // Nearer the leaves, the comparison costs more than it spares.
    return terms_.least == nullptr || 2 * lacking < static_cast<int>(wanted()) ||
           !terms_.least->is_undercut(vertices_of(path), path.is_at_front);
  }

  /// The moves after which the free vertices still lie on enough lines. Most fail, and at random,
  /// so this has no branch.
  [[nodiscard]] Set sifted(const Set& moves, const Set& free, int lacking) const {
    const WideInducedFinder<Width>& finder = terms_.finder;
    Set kept;
    for (unsigned i = 0; i < Set::word_count; ++i) {
      typename Set::Word passed = 0;
      for (auto rest = moves.word(i); rest != 0; rest &= rest - 1) {
        const auto bit = static_cast<unsigned>(std::countr_zero(rest));
        const std::size_t most =
            finder.lines.most_on_a_path(free - finder.adjacency[i * Set::word_bits + bit]);
        passed |= typename Set::Word{static_cast<int>(most) >= lacking} << bit;
      }
      kept.set_word(i, passed);
    }
    return kept;
  }

  void arrive(std::span<const Vertex> tour) {
    std::size_t least = wanted();
    if (tour.size() < least) return;
    found_.emplace_back(tour.begin(), tour.end());
    while (tour.size() >= least &&
           !terms_.finder.wanted.compare_exchange_weak(least, tour.size() + terms_.finder.step)) {
    }
  }

  Terms terms_;
  /// Holds the path of every frame, with room to grow either way.
  Tour cells_;
  std::vector<Frame> frames_;
  std::vector<Tour> found_;
};

template <unsigned Width>
std::unique_ptr<InducedSearch> WideInducedFinder<Width>::search(const InducedStart& start) {
  Bitset<Width> finishes = Bitset<Width>::of_all(start.finishes.value_or(start.free));
  finishes |= Bitset<Width>::of_all(start.others);
  auto search = std::make_unique<WideInducedSearch<Width>>(
      typename WideInducedSearch<Width>::Terms{*this, start.must_meet, finishes, start.least},
      Tour(2 * adjacency.size() + 1));
  search->begin(start);
  return search;
}

}  // namespace

std::unique_ptr<InducedFinder> InducedFinder::make(const Graph& graph,
                                                   InstructionSet instructions) {
  return with_width(graph, [&](auto width) -> std::unique_ptr<InducedFinder> {
    return std::make_unique<WideInducedFinder<width>>(graph, instructions);
  });
}

}  // namespace destrier::kernels
