#include "kernels/count/dense/held_karp.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <limits>

#include "kernels/memory.hpp"

namespace destrier::kernels::dense {
namespace {

__extension__ using WideSum = unsigned __int128;

constexpr std::size_t padding = 8;

std::size_t choose(unsigned n, unsigned k) {
  std::size_t ways = k <= n ? 1 : 0;
  for (unsigned i = 1; i <= k && ways != 0; ++i) ways = ways * (n - k + i) / i;
  return ways;
}

unsigned size_of(std::uint64_t set) {
  return static_cast<unsigned>(std::popcount(set));
}

/// How long rows are. Sizes count the vertices of a set, without the anchor.
struct Dimensions {
  Dimensions(Vertex vertex_count, HeldKarp::Shape shape)
      : high(HeldKarp::high_count(vertex_count)),
        low(vertex_count - 1 - high),
        kept_size(shape.is_whole ? low + high : (low + high + 1) / 2),
        parallel(shape.parallel_vertices) {
    for (unsigned size = 0; size <= low; ++size)
      starts.at(size + 1) = starts.at(size) + (choose(low, size) + padding - 1) / padding * padding;
  }

  /// Of a block with at least so many high vertices.
  [[nodiscard]] std::size_t row_length(unsigned high_size) const {
    return high_size > kept_size ? 0 : starts.at(std::min(low, kept_size - high_size) + 1);
  }
  /// Of the longest paths of a block.
  [[nodiscard]] std::size_t kept_length(unsigned high_size) const {
    if (high_size > kept_size) return 0;
    return choose(low, kept_size - high_size) * kept_size;
  }
  /// The ring of a vertex has a row for each set of so many first high vertices.
  [[nodiscard]] unsigned ring_bits(unsigned vertex) const { return std::max(vertex, parallel); }

  unsigned high;
  unsigned low;
  unsigned kept_size;
  unsigned parallel;
  /// Where the low sets of each size begin in a row.
  std::array<std::size_t, HeldKarp::most_low + 2> starts{};
};

template <class Count>
struct VectorOf {
  using Type = WideVector;
};
template <>
struct VectorOf<std::uint32_t> {
  using Type = NarrowVector;
};

template <class Count>
class Rings final : public HeldKarp {
 public:
  Rings(const Graph& graph, Vertex anchor, Shape shape, Modulus modulus, unsigned threads,
        std::pmr::memory_resource& memory, InstructionSet instructions)
      : size_(graph.vertex_count(), shape),
        anchor_(anchor),
        is_whole_(shape.is_whole),
        modulus_(modulus),
        instructions_(instructions),
        hands_(threads, Hand(size_)),
        rings_(memory),
        kept_(memory) {
    for (Vertex v = 0; v < graph.vertex_count(); ++v) {
      std::uint64_t& set = v == anchor ? first_steps_ : neighbours_.emplace_back();
      for (const Vertex w : graph.neighbours(v))
        set |= w == anchor ? 0 : std::uint64_t{1} << (w - (w > anchor ? 1 : 0));
    }
    rank_low_sets();
    lay_out();
  }

  void take_block(std::uint32_t high_set, unsigned thread) override {
    if (size_of(high_set) <= size_.kept_size)
      run_with(instructions_, [&] { take(high_set, hands_[thread]); });
  }

  [[nodiscard]] bool is_in_doubt() const override {
    // No sum has more terms than its set has vertices.
    return is_narrow && std::ranges::any_of(hands_, [&](const Hand& hand) {
             return hand.terms > std::numeric_limits<Count>::max() / ((size_.low + size_.high) / 2);
           });
  }

  [[nodiscard]] std::vector<mpz_class> results() const override {
    if (is_whole_) {
      std::vector paths(last_paths_.begin(), last_paths_.end());
      paths.insert(paths.begin() + anchor_, 0);
      return {paths.begin(), paths.end()};
    }
    mpz_class directed;
    for (const Hand& hand : hands_) directed += hand.directed_cycles;
    return {directed / 2};
  }

 private:
  static constexpr bool is_narrow = sizeof(Count) == 4;
  using Vector = typename VectorOf<Count>::Type;
  static constexpr std::size_t lanes = 32 / sizeof(Count);

  /// A thread's own.
  struct alignas(64) Hand {
    explicit Hand(const Dimensions& size)
        : low_rows(size.low * size.starts.at(size.low + 1)), sums(size.starts.at(size.low + 1)) {}

    /// Those that end at a low vertex never leave their block. Where a set lacks it they stay 0.
    std::vector<Count> low_rows;
    std::vector<Count> sums;
    /// For each vertex, the rows of its neighbours.
    std::array<std::array<const Count*, most_vertices>, most_vertices> sources{};
    std::array<unsigned, most_vertices> source_counts{};
    /// All that were added, or'ed together.
    Count terms = 0;
    mpz_class directed_cycles;
  };

  /// The place in a row of a low set without some vertex, and of the same set with it.
  struct Growth {
    std::uint16_t from;
    std::uint16_t to;
  };

  /// Sets of one size are in numerical order, so their complements are in reverse.
  void rank_low_sets() {
    std::vector<std::uint16_t> places(std::size_t{1} << size_.low);
    auto next = size_.starts;
    for (std::size_t set = 0; set < places.size(); ++set)
      places[set] = static_cast<std::uint16_t>(next.at(size_of(set))++);
    growths_.resize(std::size_t{size_.low} * (size_.low + 1));
    for (std::size_t set = 0; set < places.size(); ++set) {
      for (unsigned v = 0; v < size_.low; ++v) {
        if ((set >> v & 1U) == 0)
          growths_[size_of(set) * size_.low + v].push_back({places[set], places[set | 1U << v]});
      }
    }
  }

  void lay_out() {
    std::size_t length = 0;
    for (unsigned v = 0; v < size_.high; ++v) {
      std::vector<std::size_t>& starts = row_starts_.emplace_back(1U << size_.ring_bits(v));
      for (std::size_t set = 0; set < starts.size(); ++set) {
        starts[set] = length;
        if ((set >> v & 1U) == 0) length += size_.row_length(size_of(set) + 1);
      }
    }
    rows_ = rings_.exactly(length);
    if (is_whole_) return;
    kept_starts_.assign(1, 0);
    for (std::size_t set = 0; set < std::size_t{1} << (size_.high - 1); ++set)
      kept_starts_.push_back(kept_starts_.back() + size_.kept_length(size_of(set)));
    longest_ = kept_.exactly(kept_starts_.back());
  }

  /// The row that ends at a high vertex, whether or not `high_set` has it.
  [[nodiscard]] Count* row(std::uint32_t high_set, unsigned v) const {
    return rows_ + row_starts_[v][high_set & ~(1U << v) & (row_starts_[v].size() - 1)];
  }
  [[nodiscard]] Count* low_row(Hand& hand, unsigned v) const {
    return &hand.low_rows[v * hand.sums.size()];
  }
  [[nodiscard]] const std::vector<Growth>& growths(unsigned low_size, unsigned v) const {
    return growths_[low_size * size_.low + v];
  }

  template <std::size_t Vectors>
  void add_some(std::span<const Count* const> sources, std::size_t place, Count* target,
                Vector& seen) const {
    std::array<Count, Vectors * lanes> sums{};
    auto* const vectors = reinterpret_cast<Vector*>(sums.data());
    for (const Count* const source : sources) {
      for (std::size_t i = 0; i < Vectors; ++i)
        vectors[i] += reinterpret_cast<const Vector*>(source + place)[i];
    }
    for (std::size_t i = 0; i < Vectors; ++i) {
      if constexpr (!is_narrow) modulus_.fold(vectors[i]);
      seen |= vectors[i];
      reinterpret_cast<Vector*>(target + place)[i] = vectors[i];
    }
  }

  /// The paths through the sets of one size and then on to `v`. Returns them or'ed together.
  Count step_to(unsigned v, unsigned low_size, const Hand& hand, Count* target) const {
    const std::span sources(hand.sources[v].data(), hand.source_counts[v]);
    const std::size_t end = size_.starts[low_size + 1];
    std::size_t place = size_.starts[low_size];
    Vector seen{};
    for (; place + 8 * lanes <= end; place += 8 * lanes) add_some<8>(sources, place, target, seen);
    for (; place + 3 * lanes <= end; place += 3 * lanes) add_some<3>(sources, place, target, seen);
    for (; place < end; place += lanes) add_some<1>(sources, place, target, seen);
    Count all = 0;
    for (std::size_t lane = 0; is_narrow && lane < lanes; ++lane) all |= seen[lane];
    return all;
  }

  void find_sources(std::uint32_t high_set, Hand& hand) const {
    const std::uint64_t ends = std::uint64_t{high_set} << size_.low | ((1U << size_.low) - 1);
    std::array<const Count*, most_vertices> rows{};
    for (std::uint64_t left = ends; left != 0; left &= left - 1) {
      const auto v = static_cast<unsigned>(std::countr_zero(left));
      rows[v] = v < size_.low ? low_row(hand, v) : row(high_set, v - size_.low);
    }
    for (unsigned v = 0; v < neighbours_.size(); ++v) {
      if (v >= size_.low && (ends >> v & 1U) != 0) continue;
      unsigned count = 0;
      for (std::uint64_t left = neighbours_[v] & ends; left != 0; left &= left - 1)
        hand.sources[v][count++] = rows[static_cast<unsigned>(std::countr_zero(left))];
      hand.source_counts[v] = count;
    }
  }

  void grow(std::uint32_t high_set, unsigned low_size, Hand& hand) const {
    const unsigned set_size = size_of(high_set) + low_size;
    Count seen = 0;
    for (unsigned v = 0; v < neighbours_.size(); ++v) {
      const bool is_low = v < size_.low;
      if (!is_low && (high_set >> (v - size_.low) & 1U) != 0) continue;
      Count* const target = is_low ? hand.sums.data() : row(high_set, v - size_.low);
      seen |= step_to(v, low_size, hand, target);
      if (set_size == 0) target[0] = first_steps_ >> v & 1U;
      if (!is_low) continue;
      Count* const own = low_row(hand, v);
      for (const auto [from, to] : growths(low_size, v)) own[to] = target[from];
    }
    if (set_size < neighbours_.size() / 2) hand.terms |= seen;
  }

  /// Copies the paths of the sets of one size, for each end in turn.
  void keep(std::uint32_t high_set, unsigned low_size, Hand& hand, Count* kept) const {
    for (unsigned v = 0; v < size_.low && low_size > 0; ++v) {
      for (const Growth growth : growths(low_size - 1, v)) *kept++ = low_row(hand, v)[growth.to];
    }
    for (unsigned v = 0; v < size_.high; ++v) {
      if ((high_set >> v & 1U) != 0)
        kept = std::copy_n(row(high_set, v) + size_.starts[low_size], choose(size_.low, low_size),
                           kept);
    }
  }

  static WideSum reversed_product(const Count* one, const Count* other, std::size_t count) {
    WideSum sum = 0;
    for (std::size_t i = 0; i < count; ++i) sum += WideSum{one[i]} * other[count - 1 - i];
    return sum;
  }

  /// The cycles whose half with the last vertex is a set of this block.
  WideSum meet(std::uint32_t high_set, unsigned low_size, Hand& hand) const {
    const std::uint32_t others = ~high_set & ((1U << size_.high) - 1);
    const Count* kept = longest_ + kept_starts_[others];
    const std::size_t count = choose(size_.low, low_size);
    WideSum cycles = 0;
    for (unsigned v = 0; v < neighbours_.size(); ++v) {
      if (v >= size_.low && (others >> (v - size_.low) & 1U) == 0) continue;
      (void)step_to(v, low_size, hand, hand.sums.data());
      if (v >= size_.low) {
        cycles += reversed_product(&hand.sums[size_.starts[low_size]], kept, count);
        kept += count;
        continue;
      }
      const std::vector<Growth>& without = growths(low_size, v);
      for (auto growth = without.rbegin(); growth != without.rend(); ++growth)
        cycles += WideSum{hand.sums[growth->from]} * *kept++;
    }
    return cycles;
  }

  /// With an odd number of vertices besides the anchor, the last may be in neither half. This
  /// counts each such cycle from both sides.
  [[nodiscard]] WideSum meet_at_last(std::uint32_t high_set) const {
    const unsigned low_size = size_.kept_size - size_of(high_set);
    if (neighbours_.size() % 2 == 0 || low_size > size_.low) return 0;
    return reversed_product(row(high_set, size_.high - 1) + size_.starts[low_size],
                            row(~high_set, size_.high - 1) + size_.starts[size_.low - low_size],
                            choose(size_.low, low_size));
  }

  void take(std::uint32_t high_set, Hand& hand) {
    const bool is_meeting = !is_whole_ && high_set >> (size_.high - 1) != 0;
    const unsigned last_size = is_meeting ? (size_.low + size_.high) / 2 : size_.kept_size;
    WideSum directed = is_meeting ? meet_at_last(high_set) : 0;
    if (size_of(high_set) <= last_size) {
      const unsigned last = last_size - size_of(high_set);
      find_sources(high_set, hand);
      for (unsigned size = 0; size < last && size <= size_.low; ++size) grow(high_set, size, hand);
      if (last <= size_.low && is_meeting) directed += 2 * meet(high_set, last, hand);
      if (last <= size_.low && !is_meeting)
        keep(high_set, last, hand,
             is_whole_ ? last_paths_.data() : longest_ + kept_starts_[high_set]);
    }
    const std::array limbs{static_cast<mp_limb_t>(directed),
                           static_cast<mp_limb_t>(directed >> 64U)};
    __mpz_struct view{};
    mpz_add(hand.directed_cycles.get_mpz_t(), hand.directed_cycles.get_mpz_t(),
            mpz_roinit_n(&view, limbs.data(), 2));
  }

  Dimensions size_;
  Vertex anchor_;
  bool is_whole_;
  Modulus modulus_;
  InstructionSet instructions_;
  /// Numbered without the anchor.
  std::vector<std::uint64_t> neighbours_;
  std::uint64_t first_steps_ = 0;
  std::vector<std::vector<Growth>> growths_;
  std::vector<Hand> hands_;

  Workspace<Count> rings_;
  Count* rows_ = nullptr;
  std::vector<std::vector<std::size_t>> row_starts_;
  Workspace<Count> kept_;
  Count* longest_ = nullptr;
  std::vector<std::size_t> kept_starts_;
  std::vector<Count> last_paths_ = std::vector<Count>(size_.low + size_.high);
};

}  // namespace

unsigned HeldKarp::high_count(Vertex vertex_count) {
  return std::max(vertex_count - 1, most_low + 1) - most_low;
}

double HeldKarp::bytes_for(Vertex vertex_count, Shape shape) {
  const Dimensions size(vertex_count, shape);
  std::size_t counts = 0;
  for (unsigned high_size = 0; high_size < size.high; ++high_size) {
    for (unsigned v = 0; v < size.high; ++v)
      counts +=
          choose(std::max(v + 1, size.parallel) - 1, high_size) * size.row_length(high_size + 1);
    if (!shape.is_whole) counts += choose(size.high - 1, high_size) * size.kept_length(high_size);
  }
  return static_cast<double>(counts) * (shape.is_narrow ? 4 : 8) + 12 * std::exp2(size.high);
}

std::unique_ptr<HeldKarp> HeldKarp::make(const Graph& graph, Vertex anchor, Shape shape,
                                         Modulus modulus, unsigned threads,
                                         std::pmr::memory_resource& memory,
                                         InstructionSet instructions) {
  if (shape.is_narrow) {
    return std::make_unique<Rings<std::uint32_t>>(graph, anchor, shape, modulus, threads, memory,
                                                  instructions);
  }
  return std::make_unique<Rings<std::uint64_t>>(graph, anchor, shape, modulus, threads, memory,
                                                instructions);
}

}  // namespace destrier::kernels::dense
