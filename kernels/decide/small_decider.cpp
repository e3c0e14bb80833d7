#include "kernels/decide/small_decider.hpp"

#include <bit>

namespace destrier::kernels {
namespace {

using Set = std::uint64_t;
constexpr unsigned width = SmallDecider::Scratch::width;

enum class Answer { no, yes, unknown };

Set only(Vertex vertex) {
  return Set{1} << vertex;
}
Vertex first_of(Set set) {
  return static_cast<Vertex>(std::countr_zero(set));
}
unsigned size_of(Set set) {
  return static_cast<unsigned>(std::popcount(set));
}
bool has_several(Set set) {
  return (set & (set - 1)) != 0;
}

class Decision {
 public:
  Decision(const graph::SmallGraph& graph, SmallDecider::Scratch& scratch)
      : rows_(graph.rows),
        n_(graph.vertex_count),
        all_(n_ == 0 ? 0 : ~Set{0} >> (width - n_)),
        scratch_(scratch) {}

  Answer of(Trait trait) {
    if (n_ == 0) return Answer::no;
    switch (trait) {
      case Trait::hamiltonian: return cycle(all_);
      case Trait::traceable: return any_path();
      case Trait::laceable: return laceable();
      case Trait::hamilton_connected: return hamilton_connected();
      case Trait::hypohamiltonian: break;
    }
    return hypohamiltonian();
  }

 private:
  struct Lightest {
    Vertex vertex;
    unsigned degree;
  };

  [[nodiscard]] Lightest lightest(Set vertices) const {
    unsigned least = ~0U;
    for (Set rest = vertices; rest != 0; rest &= rest - 1) {
      least = std::min(least, size_of(rows_[first_of(rest)] & vertices) * width + first_of(rest));
    }
    return {least % width, least / width};
  }

  Answer cycle(Set vertices) {
    if (size_of(vertices) < 3) return Answer::no;
    const auto [start, degree] = lightest(vertices);
    if (degree < 2) return Answer::no;
    const Answer quick = grow_path(vertices, start, rows_[start]);
    return quick != Answer::unknown ? quick : branch(vertices, std::nullopt);
  }

  Answer path(Vertex start, Vertex finish) {
    const Answer quick = grow_path(all_, start, only(finish));
    return quick != Answer::unknown ? quick : branch(all_, Edge{start, finish});
  }

  Answer any_path() {
    // A leaf must be an end, so it is the only start to try.
    const auto [first, degree] = lightest(all_);
    Set finishes = all_;
    for (Vertex start = first; finishes != 0; start = first_of(finishes)) {
      Answer answer = grow_path(all_, start, finishes);
      finishes &= ~only(start);
      if (answer == Answer::unknown) answer = branch_to_any(start, finishes);
      if (answer != Answer::no || degree < 2) return answer;
    }
    return Answer::no;
  }

  Answer branch_to_any(Vertex start, Set finishes) {
    for (; finishes != 0; finishes &= finishes - 1) {
      const Answer answer = branch(all_, Edge{start, first_of(finishes)});
      if (answer != Answer::no) return answer;
    }
    return Answer::no;
  }

  Answer hamilton_connected() {
    // A path between the neighbours of a vertex of degree 2 would have only three vertices.
    if (n_ > 3 && lightest(all_).degree < 3) return Answer::no;
    for (Vertex v = 0; v < n_; ++v) open_[v] = all_ & ~only(v);
    return join_open_pairs();
  }

  Answer laceable() {
    std::array<Set, 2> colours{1, 0};
    Set newest = 1;
    for (unsigned colour = 1; newest != 0; colour ^= 1U) {
      Set next = 0;
      for (; newest != 0; newest &= newest - 1) next |= rows_[first_of(newest)];
      newest = next & ~colours[colour];
      colours[colour] |= next;
    }
    if ((colours[0] ^ colours[1]) != all_) return Answer::no;
    // A path with an end of each colour has equally many of both.
    if (n_ > 1 && size_of(colours[0]) != size_of(colours[1])) return Answer::no;
    for (Vertex v = 0; v < n_; ++v) open_[v] = colours[colours[0] >> v & 1U];
    return join_open_pairs();
  }

  Answer hypohamiltonian() {
    // Deleting a neighbour must leave a vertex two others.
    if (lightest(all_).degree < 3) return Answer::no;
    const Answer whole = cycle(all_);
    if (whole != Answer::no) return whole == Answer::yes ? Answer::no : whole;
    for (Vertex v = 0; v < n_; ++v) {
      if (const Answer part = cycle(all_ & ~only(v)); part != Answer::yes) return part;
    }
    return Answer::yes;
  }

  Answer join_open_pairs() {
    for (Vertex u = 0; u < n_; ++u) {
      while (open_[u] != 0) {
        const Vertex v = first_of(open_[u]);
        const Answer answer = path(u, v);
        if (answer != Answer::yes) return answer;
        close(u, only(v));
        if (has_path_) harvest();
      }
    }
    return Answer::yes;
  }

  void close(Vertex vertex, Set partners) {
    partners &= open_[vertex];
    open_[vertex] &= ~partners;
    for (; partners != 0; partners &= partners - 1) open_[first_of(partners)] &= ~only(vertex);
  }

  /// Closes the pairs that one rotation at each end of `path_` gives. A rotation at the front with
  /// pivot i and one at the back with pivot j leave each other's new ends alone if i <= j.
  void harvest() {
    const Set front = rows_[path_[0]];
    const Set back = rows_[path_[n_ - 1]];
    Set new_fronts = only(path_[0]);
    for (Vertex i = 1; i + 1 < n_; ++i) {
      new_fronts |= (front >> path_[i] & 1U) << path_[i - 1];
      if ((back >> path_[i] & 1U) != 0) close(path_[i + 1], new_fronts);
    }
    if ((front & only(path_[n_ - 1])) == 0) return;
    // The path closes, and the cycle opens at any edge.
    for (Vertex i = 1; i < n_; ++i) close(path_[i], only(path_[i - 1]));
  }

  /// A short search for a path through `vertices` from `start` to one of `finishes`, left in
  /// `path_`.
  Answer grow_path(Set vertices, Vertex start, Set finishes) {
    // NOLINTNEXTLINE(cppcoreguidelines-pro-type-member-init): clearing it would double the time.
    std::array<Set, width> untried;
    Set rest = vertices;
    unsigned depth = 0;
    has_path_ = false;
    Vertex next = start;
    for (unsigned steps_left = 4 * n_ + 32; steps_left > 0; --steps_left) {
      path_[depth] = static_cast<std::uint8_t>(next);
      rest &= ~only(next);
      if (rest == 0) {
        has_path_ = true;
        return Answer::yes;
      }
      Set moves = moves_from(next, rest, finishes, next);
      while (moves == 0) {
        if (depth == 0) return Answer::no;
        rest |= only(path_[depth]);
        moves = untried[--depth];
        next = first_of(moves);
      }
      untried[depth++] = moves & ~only(next);
    }
    return Answer::unknown;
  }

  /// Where a path may go from `end`, with the move that has the fewest ways on in `tightest`.
  Set moves_from(Vertex end, Set rest, Set finishes, Vertex& tightest) const {
    finishes &= rest;
    if (finishes == 0) return 0;
    Set moves = rows_[end] & rest;
    // The last possible finish must wait until it is all that is left.
    if (!has_several(finishes) && finishes != rest) moves &= ~finishes;
    // A neighbour that is not next needs two other edges, or one and to be the finish.
    Set urgent = 0;
    unsigned least = ~0U;
    for (Set others = moves; others != 0; others &= others - 1) {
      const Vertex v = first_of(others);
      const unsigned ways = size_of(rows_[v] & rest) + static_cast<unsigned>(finishes >> v & 1U);
      urgent |= static_cast<Set>(ways < 2) << v;
      least = std::min(least, ways * width + v);
    }
    tightest = least % width;
    if (urgent == 0) return moves;
    return has_several(urgent) ? 0 : urgent;
  }

  /// A search with forced moves for a cycle through `vertices`, or for a path between `ends`.
  Answer branch(Set vertices, std::optional<Edge> ends) {
    Adjacency<width>& adjacency = scratch_.adjacency;
    for (Vertex v = 0; v < n_; ++v) adjacency[v].set_word(0, rows_[v]);
    Bitset<width> live;
    live.set_word(0, vertices);
    PartialTour<width> tour(live, ends);
    const auto ignore = [](Vertex, Vertex) {};
    const auto pick = [](const Bitset<width>& moves) { return moves.first(); };

    Verdict verdict = tour.propagate(adjacency, live, ignore);
    for (std::size_t depth = 0; verdict != Verdict::closed; --nodes_left_) {
      if (verdict == Verdict::open) {
        scratch_.frames[depth++].reset(adjacency, tour, BranchRule::most_constrained);
      }
      while (depth > 0 && !scratch_.frames[depth - 1].has_next()) --depth;
      if (depth == 0) return Answer::no;
      if (nodes_left_ == 0) return Answer::unknown;
      verdict = scratch_.frames[depth - 1].next(adjacency, tour, pick, ignore);
    }
    return Answer::yes;
  }

  const std::array<Set, width>& rows_;
  Vertex n_;
  Set all_;
  SmallDecider::Scratch& scratch_;
  unsigned nodes_left_ = 20'000;
  bool has_path_ = false;
  std::array<std::uint8_t, width> path_;
  /// For each vertex, those to which it still needs a path.
  std::array<Set, width> open_;
};

}  // namespace

std::optional<bool> SmallDecider::decide(const graph::SmallGraph& graph, Trait trait) {
  const Answer answer =
      run_with(instructions_, [&] { return Decision(graph, scratch_).of(trait); });
  if (answer == Answer::unknown) return std::nullopt;
  return answer == Answer::yes;
}

}  // namespace destrier::kernels
