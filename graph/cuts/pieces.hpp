#pragma once

// Cuts a graph into pieces whose Hamiltonian cycles fit together into its own.
//
// A cycle passes through each side of a cut of two vertices by one path between them. So to either
// side the other is one required link. It takes just two links of a cut of three, so to either side
// the other is one vertex, a *joint*, and the sides must agree on the link that is left out.

#include <functional>
#include <optional>

#include "graph/cuts/cut_labels.hpp"
#include "graph/neighbour_lists.hpp"

namespace destrier::graph {

/// A simple graph.
struct Piece {
  struct Joint {
    /// The same on both sides, and below the number of pieces.
    std::size_t number = 0;
    /// Among the piece's, in the same order on both sides.
    CutLabels::Triple links{};
  };

  /// What each vertex and link is in the whole graph. A name past the graph's is that of a joint,
  /// or of a link that stands for a side.
  std::vector<Vertex> vertex_names{};
  std::vector<std::uint32_t> link_names{};
  std::vector<Link> links{};
  /// Those shared with earlier pieces, and the one that may be shared with a later piece.
  std::vector<Joint> inlets{};
  std::optional<Joint> outlet{};

  [[nodiscard]] Vertex vertex_count() const { return static_cast<Vertex>(vertex_names.size()); }
  [[nodiscard]] Edge edge(std::size_t link) const {
    return {links[link].first, links[link].second};
  }
  [[nodiscard]] Graph graph() const;
};

/// Works in steps that each take about one pass over a piece. Cuts of two vertices come first, and
/// then those of three links without a common end. Any other cut of up to three links comes with
/// one of two vertices.
class Cutter {
 public:
  /// For a simple graph of at least three vertices.
  Cutter(Vertex vertex_count, std::vector<Link> links);

  [[nodiscard]] bool is_done() const { return open_.empty(); }
  /// Returns about the nanoseconds that it took.
  std::size_t take_step();

  /// Once it is done: none if a cut shows that there is no cycle. Of pieces that hang together by
  /// joints, the largest comes last.
  [[nodiscard]] std::vector<Piece> pieces() &&;

 private:
  /// A piece that may have more cuts. Its parts keep what is known of it.
  struct Open {
    Piece piece;
    /// Triples of link names, once no cut of vertices is left.
    std::optional<std::vector<CutLabels::Triple>> triples{};
  };

  std::size_t examine(const Piece& piece);
  std::size_t try_suspect(Vertex suspect);
  std::size_t try_triple(const CutLabels::Triple& names);
  void cut_at_vertices(Vertex one, Vertex other);
  void replace_last(std::array<Open, 2> parts);
  void rule_out_cycles();

  Vertex own_vertices_;
  Vertex next_vertex_name_;
  std::uint32_t next_link_name_;
  /// By name: whether it is known to be in no cut of two. It is in none of a part then.
  std::vector<bool> is_cleared_;
  std::vector<Open> open_;
  std::vector<Piece> finished_;

  /// Of the last open piece.
  std::optional<CutLabels> labels_;
  NeighbourLists lists_;
  std::vector<Vertex> suspects_;
  std::vector<CutLabels::Triple> found_;
};

}  // namespace destrier::graph
