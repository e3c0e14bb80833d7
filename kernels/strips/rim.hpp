#pragma once

// The state of a sweep along an endless strip, in one word, and the step that finishes a square.

#include <algorithm>
#include <bit>
#include <cstdint>
#include <stdexcept>
#include <vector>

#include "kernels/too_many_ends.hpp"

namespace destrier::kernels::strips {

__extension__ using Word = unsigned __int128;

/// What a tour has done to the squares ahead of the sweep. Each has a *slot* of four bits: first
/// the *window* of the next squares in order, and then any that are *held* beside a seam.
class Rim {
 public:
  static constexpr unsigned most_slots = 29;
  static constexpr unsigned most_length = 255;

  /// A square that is `barred` is beside a chosen one, and so on no induced tour. An end is `tied`
  /// if its fragment leads to an end of the path. The two ends of any other share a higher mark.
  enum Mark : unsigned { untouched, passed, barred, tied, first_pair, fresh = 14 };

  Rim() = default;
  /// With so many ends of the path to put anywhere.
  explicit Rim(unsigned free_ends) : bits_(Word{free_ends} << free_ends_shift) {}

  [[nodiscard]] Word bits() const { return bits_; }
  friend bool operator==(Rim, Rim) = default;

  [[nodiscard]] unsigned at(unsigned slot) const { return field(4 * slot, 15); }
  void set(unsigned slot, unsigned mark) { bits_ ^= Word{at(slot) ^ mark} << 4 * slot; }

  [[nodiscard]] unsigned free_ends() const { return field(free_ends_shift, 3); }
  void spend_ends(unsigned count) { bits_ -= Word{count} << free_ends_shift; }
  [[nodiscard]] unsigned length() const { return field(length_shift, most_length); }
  void lengthen() { bits_ += Word{1} << length_shift; }

  /// Whether the tour has all its edges, and whether they are all behind the sweep.
  [[nodiscard]] bool is_complete() const { return field(complete_shift, 1) != 0; }
  [[nodiscard]] bool is_finished() const { return is_complete() && (bits_ & all_slots) == 0; }

  /// Makes one fragment of those with these marks, at a square that is no longer in a slot.
  /// Returns false if that completes something that is not the whole tour.
  bool join(unsigned one, unsigned other, bool is_open) {
    if (one != other) {
      bits_ ^= slots_with(std::max(one, other)) * (one ^ other);
      return true;
    }
    if ((is_open && one != tied) || (paired_slots() | slots_with(tied)) != 0) return false;
    bits_ ^= slots_with(barred) * barred | Word{1} << complete_shift;
    return true;
  }

  /// Moves a window of so many slots on by one.
  void slide(unsigned window) {
    const Word mask = (Word{1} << 4 * window) - 1;
    bits_ = (bits_ & ~mask) | (bits_ & mask) >> 4U;
  }

  /// Numbers the pairs in the order of their first slots, so that equal states have equal bits.
  void normalise() {
    Word left = paired_slots();
    Word normal = bits_ & ~(left * 15);
    for (unsigned mark = first_pair; left != 0; ++mark) {
      if (mark == fresh) throw TooManyEnds();
      const Word pair = slots_with(field(lowest_bit(left), 15));
      normal |= pair * mark;
      left ^= pair;
    }
    bits_ = normal;
  }

  /// With each slot's mark moved to its image.
  [[nodiscard]] Rim permuted(const std::vector<std::uint8_t>& images) const {
    Rim image;
    image.bits_ = bits_ & ~all_slots;
    for (unsigned slot = 0; slot < images.size(); ++slot)
      image.bits_ |= Word{at(slot)} << 4U * images[slot];
    image.normalise();
    return image;
  }

 private:
  static constexpr unsigned free_ends_shift = 4 * most_slots;
  static constexpr unsigned complete_shift = free_ends_shift + 2;
  static constexpr unsigned length_shift = complete_shift + 1;
  static constexpr Word all_slots = (Word{1} << 4 * most_slots) - 1;
  /// A set of slots has the lowest bit of each.
  static constexpr Word every_slot = all_slots / 15;

  static unsigned lowest_bit(Word word) {
    const auto low = static_cast<std::uint64_t>(word);
    return static_cast<unsigned>(
        low != 0 ? std::countr_zero(low)
                 : 64 + std::countr_zero(static_cast<std::uint64_t>(word >> 64U)));
  }

  [[nodiscard]] unsigned field(unsigned shift, unsigned mask) const {
    return static_cast<unsigned>(bits_ >> shift) & mask;
  }
  [[nodiscard]] Word paired_slots() const { return (bits_ >> 2U | bits_ >> 3U) & every_slot; }
  [[nodiscard]] Word slots_with(unsigned mark) const {
    Word differences = bits_ ^ every_slot * mark;
    differences |= differences >> 2U;
    return ~(differences | differences >> 1U) & every_slot;
  }

  Word bits_ = 0;
};

/// Which tours are meant.
struct Rules {
  bool is_open = false;
  bool may_skip = false;
  bool is_induced = false;
  /// A rim counts its squares up to `counted`, which may also be the most that it may have.
  unsigned least_length = 0;
  unsigned counted = 0;
  bool has_most_length = false;
  unsigned window = 1;

  [[nodiscard]] bool accepts(Rim rim) const {
    return rim.is_finished() && rim.length() >= least_length;
  }
};

/// One square, with its edges to later ones.
struct Step {
  unsigned slot = 0;
  /// Of its neighbours, of which the first so many are `required`.
  std::vector<unsigned> targets{};
  unsigned required = 0;
  bool is_end = false;
  bool is_removed = false;
};

/// Gives `emit` each rim that a step can make of one, and whether the square is on the tour.
template <class Emit>
class Expansion {
 public:
  Expansion(const Rules& rules, const Step& step, Emit emit)
      : rules_(rules), step_(step), emit_(emit) {}

  void operator()(Rim rim) const {
    const unsigned mark = rim.at(step_.slot);
    rim.set(step_.slot, Rim::untouched);
    const bool is_off = mark == Rim::untouched || mark == Rim::barred;
    if (is_off && (step_.is_removed || (rules_.may_skip && !step_.is_end && step_.required == 0)))
      finish(rim, false);
    if (step_.is_removed || mark == Rim::barred) return;
    if (rim.length() < rules_.counted) {
      rim.lengthen();
    } else if (rules_.has_most_length) {
      return;
    }
    if (mark == Rim::passed) {
      if (!step_.is_end && step_.required == 0) take(rim, 0);
    } else if (!rim.is_complete()) {
      give_links(rim, mark);
    }
  }

 private:
  /// A square on the tour has two links. Each is an edge, or an end of the path.
  void give_links(Rim rim, unsigned mark) const {
    const unsigned missing = mark == Rim::untouched ? 2 : 1;
    const unsigned fixed = step_.is_end ? 1 : 0;
    for (unsigned ends = fixed; ends <= missing && ends - fixed <= rim.free_ends(); ++ends) {
      if (missing - ends < step_.required) break;
      Rim rest = rim;
      rest.spend_ends(ends - fixed);
      const unsigned known = missing == 1 ? mark : Rim::tied;
      if (ends == missing) {
        link(rest, known, Rim::tied, 0);
      } else if (missing - ends == 1) {
        add_last_edge(rest, known, 0, 0);
      } else {
        add_two_edges(rest);
      }
    }
  }

  /// Gives an edge to a slot, and returns the mark of the fragment that it reaches; 0 if none may.
  static unsigned reach(Rim& rim, unsigned slot, unsigned fresh) {
    const unsigned mark = rim.at(slot);
    if (mark == Rim::passed || mark == Rim::barred) return 0;
    rim.set(slot, mark == Rim::untouched ? fresh : Rim::passed);
    return mark == Rim::untouched ? fresh : mark;
  }

  /// One past the last target that may be next, if none before `first` may.
  [[nodiscard]] std::size_t last_choice(std::size_t first) const {
    return first < step_.required ? first + 1 : step_.targets.size();
  }

  void add_two_edges(Rim rim) const {
    for (std::size_t i = 0; i < last_choice(0); ++i) {
      Rim child = rim;
      if (const unsigned mark = reach(child, step_.targets[i], Rim::fresh); mark != 0)
        add_last_edge(child, mark, i + 1, 1U << step_.targets[i]);
    }
  }

  /// `used` has a bit for the slot of each edge so far.
  void add_last_edge(Rim rim, unsigned known, std::size_t first, unsigned used) const {
    for (std::size_t i = first; i < last_choice(first); ++i) {
      Rim child = rim;
      if (const unsigned mark = reach(child, step_.targets[i], Rim::fresh + 1); mark != 0)
        link(child, known, mark, used | 1U << step_.targets[i]);
    }
  }

  void link(Rim rim, unsigned one, unsigned other, unsigned used) const {
    if (rim.join(one, other, rules_.is_open)) take(rim, used);
  }

  void take(Rim rim, unsigned used) const {
    for (std::size_t i = 0; rules_.is_induced && i < step_.targets.size(); ++i) {
      const unsigned slot = step_.targets[i];
      if ((used >> slot & 1U) != 0) continue;
      // Any other neighbour on the tour would make a chord.
      if (rim.at(slot) != Rim::untouched && rim.at(slot) != Rim::barred) return;
      if (!rim.is_complete()) rim.set(slot, Rim::barred);
    }
    finish(rim, true);
  }

  void finish(Rim rim, bool is_taken) const {
    rim.slide(rules_.window);
    rim.normalise();
    emit_(rim, is_taken);
  }

  const Rules& rules_;
  const Step& step_;
  Emit emit_;
};

}  // namespace destrier::kernels::strips
