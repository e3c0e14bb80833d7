#pragma once

// The boundaries of a join tree's nodes, and a guess at the tables that go with them. The guess
// counts every way to give the boundary degrees and to pair its ends, so it is nearly always high.

#include <span>

#include "graph/trees/join_tree.hpp"

namespace destrier::graph {

/// What the entries of a table tell apart.
struct StateModel {
  /// A vertex on a solution has two edges, and partial ones have ends.
  bool has_degrees = true;
  /// A vertex may be left out.
  bool has_choice = false;
  /// Which ends belong together: it does not matter, all ways are kept, or a basis of them is.
  enum class Pairings { none, all, representatives };
  Pairings pairings = Pairings::all;
};

struct Member {
  Vertex vertex = 0;
  /// Of its links below the node.
  std::uint32_t links = 0;
  std::uint32_t required = 0;
  /// Three times the least degree that it can have there, plus the greatest.
  std::uint8_t degrees = 0;
};

struct Boundary {
  /// By vertex.
  std::vector<Member> members{};
  double entries = 1;
};

/// What it takes to join two tables.
struct JoinCost {
  /// In pairs of entries, and what takes as long.
  double work = 0;
  double pairs = 0;
  /// The vertices of both boundaries.
  unsigned bag = 0;
};

class Boundaries {
 public:
  /// Tables cannot be made for a larger bag.
  static constexpr unsigned widest_bag = 31;
  /// A search may pass through trees with boundaries up to this.
  static constexpr unsigned widest_rated = 48;

  Boundaries(Vertex vertex_count, std::vector<Link> links, StateModel model);

  [[nodiscard]] Vertex vertex_count() const { return static_cast<Vertex>(wholes_.size()); }
  [[nodiscard]] const std::vector<Link>& links() const { return links_; }
  /// With all its links.
  [[nodiscard]] const Member& whole(Vertex vertex) const { return wholes_[vertex]; }

  [[nodiscard]] Boundary of_leaf(JoinTree::Node leaf) const;
  /// `joined` is neither of the others.
  JoinCost join(const Boundary& one, const Boundary& other, Boundary& joined) const;

 private:
  void set_degrees(Member& member) const;
  [[nodiscard]] double entries_of(std::span<const Member> members) const;

  std::vector<Link> links_;
  StateModel model_;
  std::vector<Member> wholes_;
  /// By the numbers of vertices that have two possible degrees, and three.
  std::vector<double> entries_;
  /// The chance that two entries agree at a vertex, by its `degrees` in each and in their join.
  std::vector<float> agreement_;
};

}  // namespace destrier::graph
