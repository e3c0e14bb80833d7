#pragma once

// Sweeps the halves of a plan to the separator, and joins them there, one branch at a time.
//
// Once a slot is settled, states that differ in it never meet again. So the sweep splits there,
// depth first: each slot divides the memory by up to three and repeats no work, and the branches
// are what threads, shards and checkpoints deal in. If a layer would be too large before the next
// slot settles, the branch holds the one before, and leaps from there to where slots have settled.
// It does that once for each slice of its meetings that fits, and those leaps repeat what they have
// in common.

#include <vector>

#include "enumerate/count/sweep/layer_keeper.hpp"
#include "enumerate/count/sweep/work_map.hpp"

namespace destrier::enumerate::sweep {

class Branches {
 public:
  using Range = runtime::Range;

  /// The meetings will be dealt in so many shares.
  Branches(Sweeper& sweeper, const Plan& plan, std::uint64_t shares = 1);

  [[nodiscard]] const Program& program() const { return program_; }
  [[nodiscard]] const WorkMap& work() const { return work_; }

  /// Adds the open meetings of a range to the account. `weight` is the part of the job that all
  /// meetings would be, for the progress report. Throws for lack of memory or disk only if more
  /// splitting does not help.
  void count(Account& account, Range range, double weight);

 private:
  struct Branch {
    Range range;
    /// One for each half of the program.
    std::vector<Position> positions;
    /// Whether other branches run beside it.
    bool is_parallel = false;
    /// If it must begin with a leap: to where so many slots are settled.
    std::optional<unsigned> leap_depth{};
    /// From its first open meeting to its last.
    Range wanted{};
    /// Its part of the job.
    double weight = 0;
  };

  /// How closely memory is used. Each time that it runs out, the sweep goes on more warily.
  struct Caution {
    /// The part of the free memory that branches side by side may be expected to take.
    double parallel_share = 0.7;
    /// What multiplies every other use of it.
    double scale = 1;
    /// The part of the scratch folder's free room that a slice may take.
    double scratch_share = 0.8;
    /// Whether it makes one layer at a time.
    bool is_wary = false;
    /// Whether it leaps even where it has no tiles that fit.
    bool is_desperate = false;

    /// Both return false if no more would help.
    bool grow(bool ran_side_by_side);
    bool spare_the_disk();
  };

  void descend(Branch branch);
  void skip(const Branch& branch);
  /// Into ranges that begin at these numbers, and at its own first.
  void split(Branch& branch, const std::vector<std::uint64_t>& cuts);
  void split_by_slot(Branch& branch, unsigned depth);
  /// Until so many slots are settled, or to the end. Returns false if it must leap instead, which
  /// it then notes.
  bool advance(Branch& branch, std::optional<unsigned> depth, std::span<LayerKeeper> keepers);
  /// Takes a step of each that stays within `most_bytes`, and notes the others.
  void step_halves(Branch& branch, std::span<const std::size_t> halves, double most_bytes,
                   std::span<LayerKeeper> keepers, std::span<bool> is_full);
  [[nodiscard]] double most_layer_bytes(const Branch& branch) const;
  bool step(Branch& branch, std::size_t half, double most_bytes);
  void join(const Branch& branch);

  /// Nothing if no leap has tiles that fit.
  [[nodiscard]] std::optional<unsigned> depth_to_leap_to(const Branch& branch) const;
  /// Returns false if it has been split instead.
  bool leap(Branch& branch);
  [[nodiscard]] double growth_until(const Branch& branch, std::size_t half,
                                    std::size_t steps) const;
  [[nodiscard]] double fraction_until(const Branch& branch, std::size_t half,
                                      std::size_t steps) const;

  /// Adds up what the plan expects of each half, as a multiple of its layer now.
  [[nodiscard]] double bytes_by(
      const Branch& branch,
      const std::function<double(std::size_t half, const LayerBytes& now)>& multiple) const;
  [[nodiscard]] double free_bytes(const Branch& branch) const;
  /// Runs `work`, which returns the part of the job that it did, and tells the account.
  void accounted(const Branch& branch, const std::function<double()>& work);

  Sweeper& sweeper_;
  const Plan& plan_;
  Program program_;
  WorkMap work_;
  Caution caution_;

  Account* account_ = nullptr;
  double weight_ = 0;
  /// Of the pass at hand.
  std::atomic<double> finished_weight_ = 0;
  std::atomic<bool> ran_parallel_ = false;
};

}  // namespace destrier::enumerate::sweep
