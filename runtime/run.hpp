#pragma once

// The state that all threads of one job share.

#include <atomic>
#include <chrono>
#include <mutex>
#include <string_view>

#include "destrier/run.hpp"

namespace destrier::runtime {

class JobSequence;

/// Processes that share a job must plan alike, so each plans for this much memory, whatever it has.
inline constexpr double shared_job_bytes = 16e9;

/// In seconds: the work of all threads, and its longest chain of parts that each need the one
/// before.
struct Effort {
  double work = 0;
  double chain = 0;
};

/// One call of the library: its limits, clock, counters and progress. Safe to share among threads.
class Run {
 public:
  /// Throws InputError for options that make no sense. `options` must outlive the run.
  explicit Run(const Options& options);
  explicit Run(Options&&) = delete;

  [[nodiscard]] unsigned threads() const { return threads_; }
  [[nodiscard]] std::uint64_t seed() const { return options_.seed; }

  /// Since it began.
  [[nodiscard]] double seconds() const;
  [[nodiscard]] bool has_time_limit() const { return options_.time_limit.has_value(); }

  /// The bytes that tables may take, up to `wanted`.
  [[nodiscard]] std::size_t memory_limit(std::size_t wanted = ~std::size_t{0});
  /// For what is no table of an engine: says that `what` does not fit the memory limit. Empty if it
  /// does, as a few megabytes always do.
  [[nodiscard]] std::string lack_of_room(double bytes, std::string_view what);
  /// The same, but a lack refuses the run.
  [[nodiscard]] bool has_room_for(double bytes, std::string_view what);

  /// Whether the caller's stop token or time limit says to stop. An engine that asks must then
  /// give up, since the run now counts as stopped.
  [[nodiscard]] bool must_stop();
  /// The same as last found, without a look at the clock.
  [[nodiscard]] bool is_stopped() const { return stop_reason_ != StopReason::none; }
  /// Stops the run because the job is too large, unless a time limit or the caller has stopped it:
  /// a plan that was cut short proves nothing of the job.
  void refuse(std::string why);
  /// Stops the run because its engine has no more to try, unless a limit has stopped it already.
  void give_up(std::string why);

  /// Null unless its progress is kept, or it shares its job with other processes.
  [[nodiscard]] JobSequence* sequence() const { return sequence_; }
  [[nodiscard]] bool is_long() const { return sequence_ != nullptr; }
  /// If so, all processes must make the same plan, whatever their memory.
  [[nodiscard]] bool is_shared() const;
  /// Whether the work has been done elsewhere, and only the result is left to make.
  [[nodiscard]] bool is_assembling() const;
  /// A name in the job's facts that is this run's own, and not that of its double check.
  [[nodiscard]] std::string scoped(const std::string& name) const;
  /// Says that other processes have the rest of the work, so that the result is partial.
  void leave_the_rest() { is_partial_ = true; }

  /// Says that the question has a use for a scratch folder, whether or not it comes to that.
  void heed_scratch() { std::erase(ignored_, "scratch"); }
  /// Has the result name an option that means nothing to the question, if it is set.
  void ignore(const char* option, bool is_set) {
    if (is_set) ignored_.emplace_back(option);
  }
  /// Where tables may overflow to; empty if nowhere.
  [[nodiscard]] const std::filesystem::path& scratch() const { return options_.scratch; }

  /// Says what was done in so many of the run's seconds. All others count as one thread's.
  void replace_effort(double seconds, Effort effort);
  /// Has the result say how many cores the job could use.
  void report_usable_cores() { reports_usable_cores_ = true; }

  void add_to_counter(std::string_view name, std::uint64_t amount);

  /// Adds `work` nodes and `fraction` of the whole job to the progress, and reports it now and
  /// then.
  void advance(std::uint64_t work, double fraction);

  [[nodiscard]] double progress() const { return fraction_; }
  /// For work that was given up.
  void rewind_progress(double fraction) { fraction_ = fraction; }

  /// Hold this while calling back into the caller's code, so that callbacks never overlap.
  [[nodiscard]] std::unique_lock<std::mutex> callback_lock() {
    return std::unique_lock(callback_mutex_);
  }

  /// The common part of the result. `answered` says whether the question was settled in full.
  [[nodiscard]] Outcome outcome(std::string_view method, bool answered);

  /// While it lives, the run is at one of several questions that make up its own. Each has its own
  /// names, and its progress is from 0 to 1. Make one only while no other thread is at work.
  class Part {
   public:
    /// `weight` is its part of the whole, after those before it.
    Part(Run& run, std::size_t number, double weight);
    Part(const Part&) = delete;
    Part& operator=(const Part&) = delete;
    ~Part();

   private:
    Run& run_;
  };

 private:
  void stop(StopReason reason, std::string why);

  const Options& options_;
  JobSequence* sequence_;
  unsigned threads_;
  std::vector<std::string> ignored_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();

  std::atomic<StopReason> stop_reason_ = StopReason::none;
  std::atomic<bool> is_partial_ = false;
  std::atomic<std::uint64_t> work_ = 0;
  std::atomic<double> fraction_ = 0;
  /// Of the Part that it is at, if any.
  std::string part_name_;
  double part_start_ = 0;
  double part_weight_ = 1;

  std::mutex mutex_;
  std::size_t memory_limit_;
  std::string explanation_;
  /// Beyond the run's seconds, so the chain is negative.
  Effort extra_effort_;
  std::atomic<bool> reports_usable_cores_ = false;
  std::map<std::string, std::uint64_t> counters_;

  std::mutex callback_mutex_;
  double last_report_seconds_ = 0;
};

}  // namespace destrier::runtime
