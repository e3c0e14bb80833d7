#pragma once

#include <memory>
#include <vector>

#include "enumerate/sweep/engine.hpp"
#include "enumerate/sweep/program.hpp"
#include "kernels/sweep/layer.hpp"
#include "runtime/team.hpp"

namespace destrier::enumerate::sweep {

/// The patterns of one half, before each step and after the last. Those before some step may be
/// null.
using Route = std::vector<std::shared_ptr<const kernels::PatternSet>>;

/// Runs the steps of a half on all threads, within a memory limit. Its functions throw
/// runtime::Stopped or kernels::OverBudget, after which it can still be used.
class Sweeper {
 public:
  Sweeper(runtime::Run& run, const Tuning& tuning);
  Sweeper(const Sweeper&) = delete;
  Sweeper& operator=(const Sweeper&) = delete;
  ~Sweeper();

  [[nodiscard]] runtime::Run& run() { return run_; }
  [[nodiscard]] runtime::Team& team() { return team_; }
  [[nodiscard]] kernels::MemoryBudget& budget() { return budget_; }
  [[nodiscard]] kernels::PairingTables& pairing_tables() { return pairing_tables_; }
  [[nodiscard]] const Tuning& tuning() const { return tuning_; }
  [[nodiscard]] kernels::BlockJoiner& joiner(unsigned member) { return *members_[member].joiner; }

  /// Every pattern that the half can reach.
  [[nodiscard]] Route explore(const Program::Half& half);

  /// Cuts `route` down to what leads to `last`, back to the patterns after step `first_step`. A
  /// dropped pattern feeds no kept one, so every kept count stays whole.
  void narrow(const Program::Half& half, Route& route, kernels::PatternSet last,
              std::size_t first_step);

  [[nodiscard]] std::shared_ptr<const kernels::PatternSet> filter(
      kernels::PatternWords words, const std::function<bool(kernels::Pattern)>& is_kept);

  /// Takes a step. `fraction` is its part of the job, for the progress report.
  [[nodiscard]] std::shared_ptr<const kernels::Layer> advance(const Program::Half& half,
                                                              const Route& route, std::size_t step,
                                                              const kernels::Layer& before,
                                                              double fraction);

  /// Gives back the threads' working space.
  void reset_members();

 private:
  struct Member {
    std::unique_ptr<kernels::BlockBuilder> builder;
    std::unique_ptr<kernels::BlockJoiner> joiner;
  };

  /// The sets that `make(part, set)` fills, one after another.
  template <class Make>
  std::shared_ptr<const kernels::PatternSet> in_parts(std::size_t parts, Make make);
  /// The same, where `make(some_words, set)` gets each part of `words`.
  template <class Make>
  std::shared_ptr<const kernels::PatternSet> from_parts(kernels::PatternWords words, Make make);

  runtime::Run& run_;
  Tuning tuning_;
  runtime::Team team_;
  kernels::MemoryBudget budget_;
  kernels::PairingTables pairing_tables_;
  kernels::JoinTables join_tables_;
  std::vector<Member> members_;
  std::atomic<std::uint64_t> patterns_ = 0;
  std::atomic<std::uint64_t> states_ = 0;
};

}  // namespace destrier::enumerate::sweep
