#pragma once

// States that a symmetry takes to each other have the same future, so the least stands for all.

#include <map>

#include "graph/permutation_group.hpp"
#include "kernels/induced/draft.hpp"

namespace destrier::kernels::induced {

/// Symmetries of a sweep's problem, on places.
struct Mirrors {
  std::vector<graph::Permutation> elements;
  /// For some places, elements that keep all before it among themselves, and keep the score.
  std::map<Vertex, std::vector<std::size_t>> at_place;
};

/// The mirrors of one window.
template <unsigned Width>
class Reflector {
 public:
  using Set = Bitset<Width>;

  /// `mirrors` has some at `base`, and must outlive this.
  Reflector(const Rules& rules, const Mirrors& mirrors, Vertex base)
      : is_connected_(rules.is_connected) {
    const Window<Width> window(rules, base);
    present_ = window.present;
    for (const std::size_t index : mirrors.at_place.at(base)) {
      Map& map = maps_.emplace_back(Map{&mirrors.elements[index]});
      present_.for_each([&](Vertex v) {
        const Vertex image = (*map.element)[base + v] - base;
        map.images[v] = image;
        if (image >= Width) map.unfit.insert(v);
        if (image >= Width || !window.seen_whole.contains(image)) map.unfit_for_ends.insert(v);
      });
      map.images[Pairing<Width>::outside] = Pairing<Width>::outside;
    }
  }

  /// Makes it the least of its images that the window can hold. Gives the element that does so, or
  /// null if it is the least.
  const graph::Permutation* reduce(Outline<Width>& outline) const {
    const Outline<Width> given = outline;
    const Set decided = present_ - given.live;
    const graph::Permutation* used = nullptr;
    for (const Map& map : maps_) {
      if (!((decided & map.unfit) | (given.ends & map.unfit_for_ends)).empty()) continue;
      Outline<Width> image{present_ - map.of(decided), {}};
      if (outline.live < image.live) continue;
      image.ends = map.of(given.ends);
      if (is_connected_) image.pairing = map.pairing_of(given, image.ends);
      if (!(in_order(image) < in_order(outline))) continue;
      outline = image;
      used = map.element;
    }
    return used;
  }

 private:
  struct Map {
    const graph::Permutation* element;
    std::array<Vertex, Width + 1> images{};
    /// Their images are outside the window, or have a neighbour there.
    Set unfit{};
    Set unfit_for_ends{};

    [[nodiscard]] Set of(const Set& vertices) const {
      Set image;
      vertices.for_each([&](Vertex v) { image.insert(images[v]); });
      return image;
    }

    [[nodiscard]] std::uint64_t pairing_of(const Outline<Width>& outline, const Set& ends) const {
      Pairing<Width> before;
      Pairing<Width> after;
      before.unpack(outline.ends, outline.pairing);
      outline.ends.for_each([&](Vertex v) { after.pair_up(images[v], images[before.partner(v)]); });
      return after.packed(ends);
    }
  };

  static auto in_order(const Outline<Width>& outline) {
    return std::tie(outline.live, outline.ends, outline.pairing);
  }

  bool is_connected_;
  Set present_;
  std::vector<Map> maps_;
};

}  // namespace destrier::kernels::induced
