#include "kernels/count/dense/walks.hpp"

#include <algorithm>
#include <array>
#include <bit>

namespace destrier::kernels::dense {

/// Counts the walks within several sets at once, a set to a lane. Sets that come one after another
/// differ little, so few vertices are in only some.
class WalkSums::Batch {
 public:
  explicit Batch(const WalkSums& job) : sums(job.moduli_.size()), job_(job) {}

  void add(std::int64_t set, unsigned size, std::size_t orbit_size) {
    mpz_class& weight = weights_.at(count_);
    weight = orbit_size;
    if ((job_.vertices_ - size) % 2 != 0) weight = -weight;
    for (const auto& [index, ways] : job_.binomials_) weight *= ways[members_in(set, index)];
    sets_.at(count_++) = set;
    if (count_ == lanes) flush();
  }

  void flush() {
    if (count_ > 0) run_with(job_.instructions_, [&] { count_walks(); });
    count_ = 0;
  }

  std::vector<mpz_class> sums;

 private:
  static constexpr std::size_t vectors = 4;
  static constexpr std::size_t lanes = 4 * vectors;
  using Row = std::array<std::uint64_t, lanes>;

  static WideVector& vector(Row& row, std::size_t index) {
    return reinterpret_cast<WideVector*>(row.data())[index];
  }

  struct Present {
    std::size_t index = 0;
    bool is_clique = false;
    Row members{};
    /// The walks that end at one member, now and at half length.
    Row to_one{};
    Row at_half{};
    std::size_t degree = 0;
    std::array<std::uint8_t, most_bits> neighbours{};
  };

  [[nodiscard]] std::uint64_t members_in(std::int64_t set, std::size_t index) const {
    const std::uint64_t field = std::bit_ceil(job_.twins_.classes[index].size + 1) - 1;
    return static_cast<std::uint64_t>(set) >> job_.shifts_[index] & field;
  }

  void find_present() {
    std::int64_t any = 0;
    for (std::size_t lane = 0; lane < count_; ++lane) any |= sets_[lane];
    std::uint64_t classes = 0;
    present_count_ = 0;
    for (std::size_t index = 0; index < job_.shifts_.size(); ++index) {
      if (members_in(any, index) == 0) continue;
      classes |= std::uint64_t{1} << index;
      present_[present_count_++].index = index;
    }
    for (Present& own : std::span(present_).first(present_count_)) {
      for (std::size_t lane = 0; lane < lanes; ++lane)
        own.members[lane] = members_in(sets_[lane], own.index);
      const std::uint64_t neighbours = job_.twins_.classes[own.index].neighbours & classes;
      own.is_clique = (neighbours >> own.index & 1U) != 0;
      own.degree = 0;
      for (std::uint64_t left = neighbours; left != 0; left &= left - 1)
        own.neighbours[own.degree++] = static_cast<std::uint8_t>(std::countr_zero(left));
    }
  }

  void spread(Present& own) {
    for (std::size_t i = 0; i < vectors; ++i) {
      const WideVector& members = vector(own.members, i);
      const WideVector& walks = vector(own.to_one, i);
      vector(to_any_[own.index], i) = job_.binomials_.empty() ? walks & -members : walks * members;
    }
  }

  void gather(Present& own, Modulus modulus) {
    Row sum{};
    for (const std::uint8_t neighbour : std::span(own.neighbours).first(own.degree)) {
      for (std::size_t i = 0; i < vectors; ++i) vector(sum, i) += vector(to_any_[neighbour], i);
    }
    for (std::size_t i = 0; i < vectors; ++i) {
      // A vertex is not its own neighbour. In a lane without members, nothing reads the result.
      if (own.is_clique) vector(sum, i) -= vector(own.to_one, i);
      modulus.fold(vector(sum, i));
      vector(own.to_one, i) = vector(sum, i);
    }
  }

  /// A closed walk is two from the anchor that end at one vertex.
  void count_walks() {
    find_present();
    const std::span present = std::span(present_).first(present_count_);
    const unsigned shorter = (job_.vertices_ + 1) / 2;
    const unsigned longer = job_.vertices_ + 1 - shorter;
    for (std::size_t modulus = 0; modulus < sums.size(); ++modulus) {
      for (Present& own : present)
        own.to_one.fill(job_.twins_.classes[own.index].is_at_anchor ? 1 : 0);
      for (unsigned length = 1;; ++length) {
        for (Present& own : present) {
          if (length == shorter) own.at_half = own.to_one;
          spread(own);
        }
        if (length == longer) break;
        for (Present& own : present) gather(own, job_.moduli_[modulus]);
      }
      for (std::size_t lane = 0; lane < count_; ++lane) add_lane(present, lane, sums[modulus]);
    }
  }

  void add_lane(std::span<const Present> present, std::size_t lane, mpz_class& sum) const {
    __extension__ using Wide = unsigned __int128;
    Wide walks = 0;
    for (const Present& own : present) walks += Wide{to_any_[own.index][lane]} * own.at_half[lane];
    const std::array limbs{static_cast<mp_limb_t>(walks), static_cast<mp_limb_t>(walks >> 64U)};
    __mpz_struct view{};
    mpz_addmul(sum.get_mpz_t(), weights_[lane].get_mpz_t(), mpz_roinit_n(&view, limbs.data(), 2));
  }

  const WalkSums& job_;
  std::size_t count_ = 0;
  std::array<std::int64_t, lanes> sets_{};
  std::array<mpz_class, lanes> weights_;
  std::size_t present_count_ = 0;
  std::array<Present, most_bits> present_{};
  /// For each class, the walks that end at any member.
  alignas(64) std::array<Row, most_bits> to_any_{};
};

/// Read's orderly generation. The greatest set of an orbit is still the greatest of its own once
/// its last member is taken out, so each is reached by adding members in order to such sets alone.
class WalkSums::Orbits {
 public:
  explicit Orbits(const WalkSums& job) : job_(job), images_(job.twins_.symmetries.size()) {}

  [[nodiscard]] std::int64_t set() const { return set_; }
  [[nodiscard]] unsigned size() const { return size_; }

  /// The size of the orbit of the set with one more member, or 0 if that is not its greatest.
  [[nodiscard]] std::size_t orbit_with(std::size_t index) const {
    constexpr std::size_t stride = 64;
    const std::int64_t larger = set_ + (std::int64_t{1} << job_.shifts_[index]);
    const std::int64_t* const added = job_.images_[index].data();
    std::int64_t fixing = 0;
    for (std::size_t first = 0; first < images_.size(); first += stride) {
      std::int64_t differences = 0;
      for (std::size_t i = first; i < std::min(first + stride, images_.size()); ++i) {
        const std::int64_t difference = larger - images_[i] - added[i];
        differences |= difference;
        fixing += difference == 0 ? 1 : 0;
      }
      if (differences < 0) return 0;
    }
    return images_.size() / static_cast<std::size_t>(std::max<std::int64_t>(fixing, 1));
  }

  template <int Change>
  void change(std::size_t index) {
    set_ += Change * (std::int64_t{1} << job_.shifts_[index]);
    size_ += static_cast<unsigned>(Change);
    const std::int64_t* const added = job_.images_[index].data();
    for (std::int64_t& image : images_) image += Change * added[&image - images_.data()];
  }

  /// Goes on to the next greatest set that adds to the fixed classes' members. Returns the size of
  /// its orbit, or 0 at the end.
  std::size_t advance() {
    const auto& classes = job_.twins_.classes;
    std::size_t next = added_.empty() ? job_.fixed_ : added_.back();
    const bool is_class_full = !added_.empty() && added_.size() >= classes[next].size &&
                               added_[added_.size() - classes[next].size] == next;
    if (is_class_full) ++next;
    for (;; next = added_.back() + 1, added_.pop_back()) {
      for (; next < classes.size(); ++next) {
        const std::size_t orbit = orbit_with(next);
        if (orbit == 0) continue;
        change<1>(added_.emplace_back(next));
        return orbit;
      }
      if (added_.empty()) return 0;
      change<-1>(added_.back());
    }
  }

 private:
  const WalkSums& job_;
  std::int64_t set_ = 0;
  unsigned size_ = 0;
  /// Of the set, under each symmetry.
  std::vector<std::int64_t> images_;
  std::vector<std::size_t> added_;
};

WalkSums::WalkSums(const TwinClasses& twins, std::size_t fixed, std::vector<Modulus> moduli,
                   InstructionSet instructions)
    : twins_(twins),
      fixed_(fixed),
      moduli_(std::move(moduli)),
      instructions_(instructions),
      shifts_(twins.classes.size()),
      images_(shifts_.size()) {
  unsigned shift = 0;
  for (std::size_t index = shifts_.size(); index-- > 0;) {
    const unsigned size = twins.classes[index].size;
    shifts_[index] = std::exchange(shift, shift + std::bit_width(size));
    vertices_ += size;
    if (size == 1) continue;
    std::vector<mpz_class> ways{1};
    for (unsigned k = 0; k < size; ++k)
      ways.emplace_back(mpz_class(ways[k] * (size - k) / (k + 1)));
    binomials_.emplace_back(index, std::move(ways));
  }
  for (const graph::Permutation& symmetry : twins.symmetries) {
    for (std::size_t index = 0; index < shifts_.size(); ++index)
      images_[index].push_back(std::int64_t{1} << shifts_[symmetry[index]]);
  }
}

std::vector<mpz_class> WalkSums::sum_over(std::uint64_t unit,
                                          const std::function<bool(std::uint64_t)>& proceed) const {
  Orbits orbits(*this);
  std::size_t orbit = 1;
  run_with(instructions_, [&] {
    for (std::size_t index = 0; index < fixed_; unit /= twins_.classes[index++].size + 1) {
      for (std::uint64_t left = unit % (twins_.classes[index].size + 1); left > 0; --left) {
        if ((orbit = orbits.orbit_with(index)) == 0) return;
        orbits.change<1>(index);
      }
    }
  });
  if (orbit == 0) return {};
  constexpr std::uint64_t sets_between_looks = 64;
  Batch batch(*this);
  for (std::uint64_t sets = 1; orbit != 0; ++sets) {
    batch.add(orbits.set(), orbits.size(), orbit);
    if (sets % sets_between_looks == 0 && !proceed(sets_between_looks)) return {};
    orbit = run_with(instructions_, [&] { return orbits.advance(); });
  }
  batch.flush();
  return std::move(batch.sums);
}

}  // namespace destrier::kernels::dense
