#pragma once

// Induced paths and cycles with no edge between them, which change a window at a time.

#include <map>
#include <span>

#include "destrier/problem.hpp"
#include "enumerate/induced/shape.hpp"
#include "kernels/induced/patch.hpp"

namespace destrier::enumerate::induced {

/// For one thread. The graph and the shape must outlive it.
class Patchwork {
 public:
  /// The terms on which a window is filled anew.
  struct Terms {
    /// How many vertices it may lose, and how many more for each strand that this joins on.
    int loss = 0;
    int loss_per_join = 0;
    /// Whether all that passes through it must become one strand.
    bool is_joined = true;
    /// If so, whether that is of no use unless there are several.
    bool must_join = false;
    std::uint64_t most_nodes = 5000;
  };

  struct Attempt {
    /// If anything has changed, a vertex where it has.
    std::optional<Vertex> changed_at{};
    /// Too many vertices or ends.
    bool is_too_large = false;
    std::uint64_t nodes = 0;
  };

  Patchwork(const graph::NeighbourLists& graph, const Shape& shape);

  /// Begins again, with each of these vertices in turn that gives none a third neighbour.
  void assign(std::span<const Vertex> vertices);
  void remove(Vertex vertex);
  /// To be called before windows are joined, after any other change.
  void trace_strands();

  /// Unless it is joined, the window is left with no loose end.
  Attempt refill(std::vector<Vertex> window, const Terms& terms, graph::Random& random);

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool contains(Vertex vertex) const { return cells_[vertex].is_chosen; }
  [[nodiscard]] unsigned degree(Vertex vertex) const { return cells_[vertex].degree; }
  [[nodiscard]] std::vector<Vertex> vertices() const;

  [[nodiscard]] std::size_t strand_count() const { return strands_.size(); }
  /// Each in order. There must be one.
  [[nodiscard]] const Tour& longest_strand() const;

  /// Of all its work so far, as estimated from the steps taken.
  [[nodiscard]] double seconds() const { return 1e-9 * static_cast<double>(nanoseconds_); }

 private:
  static constexpr Vertex nowhere = ~Vertex{0};

  struct Cell {
    bool is_chosen = false;
    /// In the window, or an end beside it.
    bool is_marked = false;
    /// How many chosen neighbours it has, and the exclusive or of their numbers.
    unsigned degree = 0;
    Vertex neighbours = 0;
    Vertex strand = 0;
    Vertex position = 0;
    /// In the patch.
    Vertex index = nowhere;
  };

  /// A window, and the tour around it.
  struct Site {
    std::vector<Vertex> window;
    /// The patch's vertices, of which the first `ends` stay.
    std::vector<Vertex> members{};
    unsigned ends = 0;
    std::vector<Vertex> strands{};
    unsigned free_terminals = 0;
    std::vector<Vertex> fixed_terminals{};
  };

  void set(Vertex vertex, bool is_chosen);
  void trace_from(Vertex vertex);
  void mark_window(Site& site);
  void find_ends(Site& site) const;
  void pair_ends(Site& site) const;
  void pair_ends_of(Vertex strand, std::span<const Vertex> released, Site& site) const;
  void add_free_vertices(Site& site);
  [[nodiscard]] kernels::induced::Patch patch_of(const Site& site, bool is_joined);
  void replace(const Site& site, const kernels::induced::Patch::Set& chosen, bool is_joined);

  const graph::NeighbourLists& graph_;
  const Shape& shape_;
  std::vector<Cell> cells_;
  std::size_t size_ = 0;
  std::map<Vertex, Tour> strands_;
  Vertex next_strand_ = 0;
  std::uint64_t nanoseconds_ = 0;
};

}  // namespace destrier::enumerate::induced
