#pragma once

// Pritchard and Thurimella's labels. Each link gets a random word, so that those at any vertex add
// up to 0, bit by bit. So do those of any cut, and of any other set only by a chance of 2^-64.

#include <array>

#include "graph/link.hpp"

namespace destrier::graph {

class CutLabels {
 public:
  using Triple = std::array<std::uint32_t, 3>;

  CutLabels(Vertex vertex_count, const std::vector<Link>& links);

  /// Every cut of one or two vertices has one of these.
  [[nodiscard]] const std::vector<Vertex>& suspects() const { return suspects_; }

  /// Makes ready to look for triples among these links.
  void gather(const std::vector<std::uint32_t>& candidates);
  [[nodiscard]] std::size_t candidates_left() const { return candidates_.size(); }
  /// Drops one candidate, and adds the triples that have it and look like cuts.
  void find_triples(std::vector<Triple>& found);

 private:
  void find_suspects(const std::vector<std::vector<std::uint32_t>>& links_at,
                     const std::vector<Link>& links);
  [[nodiscard]] std::size_t place_in_sieve(std::uint64_t label) const {
    return label & (sieve_.size() - 1);
  }

  /// For each link.
  std::vector<std::uint64_t> labels_;
  std::vector<Vertex> suspects_;
  /// With their labels, in order of those.
  std::vector<std::pair<std::uint64_t, std::uint32_t>> candidates_;
  /// Whether a candidate's label ends in these bits.
  std::vector<bool> sieve_;
};

}  // namespace destrier::graph
