#include <algorithm>
#include <numeric>

#include <gtest/gtest.h>

#include "kernels/sweep/memory.hpp"
#include "kernels/sweep/pairing_tables.hpp"
#include "tests/support/random_graphs.hpp"

namespace destrier::testing {
namespace {

using kernels::PairingOp;
using kernels::Rank;

/// For each end, the name of its fragment.
using Fragments = std::vector<unsigned>;

Fragments fragments_of(unsigned ends, Rank rank) {
  Fragments fragments(ends);
  std::vector<unsigned> unpaired(ends);
  std::iota(unpaired.begin(), unpaired.end(), 0);
  for (; ends > 0; ends -= 2) {
    const Rank stride = kernels::count_pairings(ends - 2);
    const auto partner = unpaired.begin() + 1 + static_cast<std::ptrdiff_t>(rank / stride);
    fragments[unpaired[0]] = fragments[*partner] = ends;
    unpaired.erase(partner);
    unpaired.erase(unpaired.begin());
    rank %= stride;
  }
  return fragments;
}

Rank rank_of(Fragments fragments) {
  Rank rank = 0;
  while (!fragments.empty()) {
    const auto partner = std::find(fragments.begin() + 1, fragments.end(), fragments[0]);
    rank = rank * (fragments.size() - 1) + static_cast<Rank>(partner - fragments.begin() - 1);
    fragments.erase(partner);
    fragments.erase(fragments.begin());
  }
  return rank;
}

Rank applied_by_hand(PairingOp op, Rank rank) {
  Fragments fragments = fragments_of(op.ends, rank);
  const auto take = [&](unsigned place) {
    const unsigned name = fragments[place];
    fragments.erase(fragments.begin() + place);
    return name;
  };
  const auto put = [&](unsigned place, unsigned name) {
    fragments.insert(fragments.begin() + place, name);
  };
  if (op.kind == PairingOp::Kind::insert) {
    put(op.first, 0);
    put(op.second, 0);
  } else if (op.kind == PairingOp::Kind::move) {
    put(op.second, take(op.first));
  } else {
    const unsigned absorbed = take(op.second);
    const unsigned absorbing = take(op.first);
    if (absorbed == absorbing) return op.dead();
    std::ranges::replace(fragments, absorbed, absorbing);
  }
  return rank_of(fragments);
}

TEST(Pairings, OpsAndTheirTablesMatchAPlainList) {
  Cases cases(71);
  kernels::MemoryBudget budget(std::size_t{1} << 30U, 1);
  kernels::PairingTables tables(budget);
  for (int i = 0; i < 5000; ++i) {
    const auto kind = static_cast<PairingOp::Kind>(1 + cases.below(3));
    const unsigned places = 2 + 2 * cases.below(kernels::max_ends / 2);
    unsigned first = cases.below(places);
    unsigned second = (first + 1 + cases.below(places - 1)) % places;
    if (kind != PairingOp::Kind::move && first > second) std::swap(first, second);
    const auto op =
        PairingOp::of(kind, places - (kind == PairingOp::Kind::insert ? 2 : 0), first, second);
    const Rank rank = (Rank{cases.below(1U << 30U)} << 30U | cases.below(1U << 30U)) %
                      kernels::count_pairings(op.ends);

    Rank image = rank;
    kernels::apply(op, {&image, 1});
    ASSERT_EQ(image, applied_by_hand(op, rank));
    if (places <= 12) {
      ASSERT_EQ(tables.get(op)[rank], image);
    }
  }
}

TEST(MemoryBudget, RefusesWhatDoesNotFitAndReusesWhatIsFreed) {
  kernels::MemoryBudget budget(1U << 20U, 1);
  for (const std::size_t bytes : {100U, 5000U, 300'000U, 100U}) {
    kernels::Arena arena(budget);
    std::size_t taken = 0;
    const auto fill = [&] {
      for (; taken <= budget.limit(); taken += bytes)
        std::fill_n(arena.allocate(bytes), bytes, std::byte{1});
    };
    EXPECT_THROW(fill(), kernels::OverBudget);
    EXPECT_GT(taken, budget.limit() / 4 * 3);
  }
  EXPECT_LE(budget.peak(), budget.limit());
}

}  // namespace
}  // namespace destrier::testing
