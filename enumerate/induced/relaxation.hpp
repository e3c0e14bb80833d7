#pragma once

// Upper bounds on trivial tours from a linear relaxation, which ignores whether they are connected.

#include <cstdint>
#include <limits>
#include <set>

#include "enumerate/induced/record.hpp"
#include "enumerate/induced/shape.hpp"
#include "runtime/stop_check.hpp"

namespace destrier::enumerate::induced {

/// A tour has at most one vertex more than it has edges in any clique, an edge included. On a
/// square it has no more edges than vertices among any three corners. And an edge that one of its
/// ends takes, the other takes too. Put prices on these rules, and each
/// vertex can choose alone: to stay out, or its two best edges. Whatever the prices, the sum of
/// those choices bounds every tour. It is added up in integers, so rounding cannot spoil it.
///
/// Prices start where the bound is that of counting degrees, and follow the subgradient.
class Relaxation {
 public:
  /// `graph` must outlive this. Every function throws runtime::Stopped if the run must stop.
  Relaxation(runtime::Run& run, const Graph& graph, Shape::Kind kind);

  [[nodiscard]] static double bytes_for(const Graph& graph);

  /// Takes one step. Returns false once more would hardly help.
  bool improve(Record& record);
  /// About how long a step takes.
  [[nodiscard]] double step_seconds() const;

 private:
  /// In 2^-30 of a vertex.
  using Value = std::int64_t;
  static constexpr Value one = Value{1} << 30U;
  /// No price need be higher, and so no sum overflows.
  static constexpr Value highest_price = 4 * one;

  struct Price {
    Value value = 0;
    /// By how much the choices keep within its rule.
    float slack = 0;
    float direction = 0;
  };

  /// `sign` times its chosen members less its taken edges is at most `limit`.
  struct Rule {
    int sign;
    int limit;
    std::vector<Vertex> members;
    std::vector<std::size_t> edges{};
    Price price{};
  };

  /// A component, or for disjoint cycles the whole graph.
  struct Region {
    Value bound = 0;
    /// What is gained by making a vertex a terminal, for the two best.
    std::array<std::pair<Value, Vertex>, 2> terminals{};
    Value best = std::numeric_limits<Value>::max();
    /// In vertices, from cliques that share none.
    Value by_cover = std::numeric_limits<Value>::max();
    double squares = 0;
    /// The part of the bound that a step hopes to take off.
    double boldness = 0.05;
    unsigned idle_steps = 0;

    [[nodiscard]] Value most_vertices() const { return std::min(best / one, by_cover); }
  };

  /// Of a vertex: which of its edges it takes, by their place among its neighbours.
  struct Choice {
    Value value = 0;
    unsigned size = 0;
    std::array<Vertex, 2> places{};
  };

  [[nodiscard]] std::size_t edge_between(Vertex first, Vertex second) const;
  void add_cliques();
  void cover_by_cliques();
  void add_squares();
  void add_square(const std::array<Vertex, 4>& corners);
  void set_rewards();
  void choose(Vertex vertex);
  void find_slacks();
  template <class Visit>
  void for_each_price(Visit visit);
  void move_prices();

  const Graph& graph_;
  runtime::StopCheck check_;
  Shape::Kind kind_;
  std::vector<Edge> edges_;
  /// For each vertex, the edge to each of its neighbours.
  std::vector<std::size_t> first_arcs_;
  std::vector<std::size_t> arc_edges_;
  std::vector<Vertex> region_of_;
  std::vector<Region> regions_;

  /// By edge: as a clique, and what its second end pays its first.
  std::vector<Price> edge_prices_;
  std::vector<Price> transfers_;
  std::vector<Rule> rules_;
  std::size_t rule_entries_ = 0;
  bool has_triangles_ = false;
  std::set<std::array<Vertex, 4>> known_squares_;
  /// How much of late the choices have had each vertex and edge.
  std::vector<float> usual_vertices_;
  std::vector<float> usual_edges_;
  unsigned steps_ = 0;

  std::vector<Value> vertex_rewards_;
  std::vector<Value> edge_rewards_;
  std::vector<Choice> choices_;
  /// If it were a terminal.
  std::vector<Vertex> best_places_;
  std::vector<std::pair<Value, Vertex>> offers_;
};

}  // namespace destrier::enumerate::induced
