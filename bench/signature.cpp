// Prints the answer and the work counters of each tracked workload. On one thread they repeat
// exactly, so any change to a search shows as a difference from signature.txt.

#include <iostream>

#include "bench/workloads.hpp"

int main() {
  for (const auto& workload : destrier::bench::tracked_workloads()) {
    const auto measurement = workload.run(1);
    std::cout << workload.name;
    for (const auto& [name, amount] : measurement.outcome.stats.work) {
      std::cout << ' ' << name << '=' << amount;
    }
    std::cout << " answer=" << measurement.answer << '\n';
  }
}
