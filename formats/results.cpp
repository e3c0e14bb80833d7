#include "formats/results.hpp"

namespace destrier::formats {

std::vector<PairRow> pair_rows(const PairsResult& result, PairRows rows) {
  std::vector<PairRow> table;
  for (const PairCount& pair : result.pairs) {
    if (rows == PairRows::one_an_orbit && pair.orbit < table.size()) {
      ++table[pair.orbit].orbit_size;
    } else {
      table.push_back({&pair, 1});
    }
  }
  return table;
}

}  // namespace destrier::formats
