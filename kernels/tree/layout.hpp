#pragma once

// A join tree as its tables need it. A vertex keeps one slot from the leaves up to the fork that
// finishes it, so no join has to move any.

#include "graph/trees/rated_tree.hpp"
#include "kernels/tree/rules.hpp"

namespace destrier::kernels::tree {

/// A node's boundary.
struct Border {
  Slots slots = 0;
  /// For each degree, the slots that may have it. At any other, the links that are left elsewhere
  /// are too few to make it two, or the required ones too many.
  std::array<Slots, 3> may_have{};

  /// The same boundary, for the table of all that is not below the node.
  [[nodiscard]] Border from_outside() const {
    return {slots, {may_have[2], may_have[1], may_have[0]}};
  }

  /// A complete cycle leaves nothing for the rest to add.
  [[nodiscard]] bool admits(Pattern pattern) const {
    const Slots bare = slots & ~(pattern.low | pattern.high);
    return ((bare & (pattern.is_closed() ? slots : ~may_have[0])) |
            (pattern.ends() & ~may_have[1]) | (pattern.full() & ~may_have[2])) == 0;
  }
};

struct Layout {
  using Node = graph::JoinTree::Node;

  /// No bag may be wider than Boundaries::widest_bag.
  Layout(const graph::Boundaries& boundaries, const graph::RatedTree& rated);

  graph::JoinTree tree;
  /// For each node.
  std::vector<Border> borders;
  /// For each leaf, the slots of its link's vertices.
  std::vector<std::array<std::uint8_t, 2>> leaf_slots;
};

/// The tables of leaves, one at a time, with a block for each choice that the boundary admits.
class Leaf {
 public:
  /// The blocks last until the next call.
  Blocks fill(const Layout& layout, const Rules& rules, const ListChoices& list, Layout::Node leaf);
  /// That of the entry with this pattern and code.
  [[nodiscard]] const Choice& choice(Pattern pattern, Word code) const;

 private:
  std::vector<Choice> choices_;
  std::vector<Block> blocks_;
  std::vector<Word> words_;
};

}  // namespace destrier::kernels::tree
