#pragma once

#include <string>

#include "filter/filter.hpp"
#include "kernels/decide/small_decider.hpp"
#include "runtime/run.hpp"

namespace destrier::filter {

struct SortedBatch {
  std::string passed{};
  std::string undecided{};
  Tally tally{};
  /// How many of its lines were dealt with.
  std::size_t lines = 0;
  /// What is wrong with the next, if anything.
  std::optional<std::string> fault{};
  bool is_cut_short = false;
};

/// Sorts batches of lines on one thread.
class Sieve {
 public:
  /// Both must outlive this.
  Sieve(runtime::Run& run, const Request& request) : run_(run), request_(request) {}

  [[nodiscard]] SortedBatch sort(std::string_view batch);

 private:
  bool sort_line(std::string_view line, SortedBatch& sorted);
  std::optional<bool> decide_small();
  std::optional<bool> decide(const Graph& graph);

  runtime::Run& run_;
  const Request& request_;
  kernels::SmallDecider decider_;
  graph::SmallGraph small_;
};

}  // namespace destrier::filter
