#include "kernels/tree/layout.hpp"

#include <algorithm>
#include <stdexcept>

namespace destrier::kernels::tree {
namespace {

Pattern pattern_of(const Choice& choice, std::array<std::uint8_t, 2> slots) {
  const auto plane = [&](unsigned bit) {
    return (static_cast<Slots>(choice.first) >> bit & 1U) << slots[0] |
           (static_cast<Slots>(choice.second) >> bit & 1U) << slots[1];
  };
  return {plane(0), plane(1)};
}

}  // namespace

Layout::Layout(const graph::Boundaries& boundaries, const graph::RatedTree& rated)
    : tree(rated.tree()), borders(tree.root() + 1), leaf_slots(tree.leaf_count()) {
  constexpr std::uint8_t none = 0xff;
  std::vector slot_of(boundaries.vertex_count(), none);
  Slots taken = 0;
  const auto slot_for = [&](Vertex v) {
    if (slot_of[v] == none) slot_of[v] = static_cast<std::uint8_t>(std::countr_one(taken));
    taken |= Slots{1} << slot_of[v];
    return slot_of[v];
  };
  for (Node node = tree.root() + 1; node-- > 0;) {
    taken = borders[node].slots;
    if (tree.is_leaf(node)) {
      const graph::Link& link = boundaries.links()[node];
      leaf_slots[node] = {slot_for(link.first), slot_for(link.second)};
      continue;
    }
    for (const Node child : tree.children(node)) {
      for (const graph::Member& member : rated.boundary(child).members) {
        const Slots slot = Slots{1} << slot_for(member.vertex);
        borders[child].slots |= slot;
        for (unsigned degree = member.degrees / 3U; degree <= member.degrees % 3U; ++degree)
          borders[child].may_have.at(degree) |= slot;
      }
    }
  }
}

Blocks Leaf::fill(const Layout& layout, const Rules& rules, const ListChoices& list,
                  Layout::Node leaf) {
  const Border& border = layout.borders[leaf];
  const auto slots = layout.leaf_slots[leaf];
  const Slots finished = (Slots{1} << slots[0] | Slots{1} << slots[1]) & ~border.slots;
  choices_.clear();
  list(leaf, choices_);
  // One link cannot give a vertex its two edges.
  std::erase_if(choices_, [&](const Choice& choice) {
    const Pattern pattern = pattern_of(choice, slots);
    return (rules.states.has_degrees && (finished & ~pattern.apart()) != 0) ||
           !border.admits(pattern.within(border.slots)) || choice.length > rules.most_length;
  });

  blocks_.clear();
  words_.clear();
  for (const Choice& choice : choices_) {
    const Pattern pattern = pattern_of(choice, slots).within(border.slots);
    const std::size_t start = words_.size();
    words_.push_back(choice.length);
    if (rules.counts && choice.ways == nullptr) words_.push_back(1);
    if (rules.counts && choice.ways != nullptr) {
      const mpz_srcptr ways = choice.ways->get_mpz_t();
      words_.insert(words_.end(), mpz_limbs_read(ways), mpz_limbs_read(ways) + mpz_size(ways));
    }
    blocks_.push_back({pattern, nullptr, 1, static_cast<std::uint32_t>(words_.size() - start - 1)});
  }
  const Word* next = words_.data();
  for (Block& block : blocks_) {
    block.words = next;
    next = block.entry(1);
  }
  return blocks_;
}

const Choice& Leaf::choice(Pattern pattern, Word code) const {
  for (std::size_t i = 0; i < blocks_.size(); ++i) {
    if (blocks_[i].pattern == pattern && *blocks_[i].words == code) return choices_[i];
  }
  throw std::logic_error("an entry of a leaf has no choice");
}

}  // namespace destrier::kernels::tree
