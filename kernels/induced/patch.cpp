#include "kernels/induced/patch.hpp"

#include "kernels/induced/coverage_gauge.hpp"
#include "kernels/instruction_set.hpp"

namespace destrier::kernels::induced {
namespace {

class PatchSearch {
 public:
  using Set = Patch::Set;
  using Filling = Draft<Patch::most_vertices>;

  PatchSearch(const Patch& patch, int least, graph::Random& random)
      : patch_(patch),
        window_({&patch.graph, 0, patch.graph.vertex_count(), patch.is_connected, 0,
                 patch.fixed_terminals},
                0),
        least_(least),
        random_(random) {
    Outline<Patch::most_vertices> outline{window_.present, {}};
    for (Vertex v = 0; v < patch.graph.vertex_count(); ++v) {
      if (v < patch.ends) outline.ends.insert(v);
      degree_ = std::max(degree_, static_cast<int>(patch.graph[v].size()));
    }
    stack_.emplace_back(window_, patch.is_connected, outline,
                        Unplaced{static_cast<std::uint8_t>(patch.free_terminals & 3U),
                                 static_cast<std::uint8_t>(patch.fixed_terminals.size() & 3U)});
    stack_.back().doubt_all();
  }

  Refill run(std::uint64_t most_nodes) {
    for (; !stack_.empty() && result_.nodes < most_nodes; ++result_.nodes) {
      Filling& filling = stack_.back();
      filling.propagate();
      const Set choices = filling.verdict() == Filling::Verdict::dead ? Set() : visit(filling);
      if (choices.empty()) {
        stack_.pop_back();
        continue;
      }
      const Vertex vertex = any_of(choices);
      stack_.push_back(filling);
      stack_[stack_.size() - 2].drop(Set::of(vertex));
      stack_.back().choose(vertex);
    }
    return result_;
  }

 private:
  /// Gives the vertices of which one is to be decided next, if any.
  Set visit(const Filling& filling) {
    const auto length = static_cast<int>(filling.chosen().size());
    const bool is_closed = filling.verdict() == Filling::Verdict::closed;
    const bool is_whole = is_closed || (!patch_.is_connected && filling.ends().empty());
    if (is_whole && length >= least_ && filling.chosen() != patch_.present) {
      result_.chosen = filling.chosen();
      least_ = length + 1;
    }
    if (is_closed || length + most_to_come(filling) < least_) return {};
    std::pair<unsigned, Set> fewest{Patch::most_vertices + 1, filling.live()};
    filling.ends().for_each([&](Vertex end) {
      const Set moves = filling.moves(end);
      if (moves.size() < fewest.first) fewest = {moves.size(), moves};
    });
    return fewest.second;
  }

  /// By the free vertices, and by what they can cover.
  [[nodiscard]] int most_to_come(const Filling& filling) const {
    const Set free = filling.live() - filling.ends();
    // A vertex that begins a tour takes two moves.
    if (filling.has_lone_end()) return static_cast<int>(free.size());
    const auto price = [&](Vertex v) {
      return degree_ - static_cast<int>((window_.neighbours[v] & filling.live()).size());
    };
    int twice_covered = static_cast<int>(filling.ends().size());
    free.for_each([&](Vertex v) {
      twice_covered += 2 * price(v) + static_cast<int>((window_.neighbours[v] & free).size());
    });
    Set apart = free;
    twice_covered -= 2 * forced_waste(window_, filling.ends(), apart, price);
    return std::min(static_cast<int>(apart.size() + filling.ends().size()),
                    twice_covered / 2 / (degree_ - 1));
  }

  Vertex any_of(Set vertices) {
    for (unsigned skip = random_.below(vertices.size()); skip > 0; --skip) vertices.pop_first();
    return vertices.first();
  }

  const Patch& patch_;
  Window<Patch::most_vertices> window_;
  int degree_ = 2;
  int least_;
  graph::Random& random_;
  std::vector<Filling> stack_;
  Refill result_;
};

}  // namespace

Refill refill(const Patch& patch, int least, std::uint64_t most_nodes, graph::Random& random) {
  PatchSearch search(patch, least, random);
  return run_with(best_instruction_set(), [&] { return search.run(most_nodes); });
}

}  // namespace destrier::kernels::induced
