#include "formats/results.hpp"

namespace destrier::formats {

const char* engine_name(Engine engine) {
  switch (engine) {
    case Engine::search: return "search";
    case Engine::sweep: return "sweep";
    case Engine::join: return "join";
    case Engine::automatic: break;
  }
  return "auto";
}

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
