#include "runtime/run.hpp"

#include <algorithm>
#include <cassert>
#include <chrono>
#include <cmath>

#include <fmt/format.h>
#include <oneapi/tbb/task_arena.h>

#include "destrier/error.hpp"
#include "destrier/text.hpp"
#include "runtime/job_sequence.hpp"
#include "runtime/machine.hpp"
#include "runtime/scratch_space.hpp"

namespace destrier::runtime {
namespace {

constexpr unsigned max_threads = 1024;
constexpr double seconds_between_reports = 0.1;
/// Asking the machine what it has free takes longer than a tiny job does.
constexpr std::size_t bytes_taken_for_granted = std::size_t{16} << 20U;

/// Reading the cgroups' files takes half a millisecond, so a stream of short jobs shares a reading.
std::size_t recent_free_memory() {
  constexpr std::chrono::milliseconds shelf_life{20};
  thread_local std::chrono::steady_clock::time_point expiry;
  thread_local std::size_t bytes = 0;
  if (const auto now = std::chrono::steady_clock::now(); now >= expiry) {
    bytes = free_memory();
    expiry = now + shelf_life;
  }
  return bytes;
}

JobSequence* sequence_of(const Options& options) {
  if (options.long_run == nullptr) return nullptr;
  JobSequence& sequence = JobSequence::of(*options.long_run);
  return sequence.is_open() ? &sequence : nullptr;
}

unsigned neighbours_in(const JobSequence* sequence) {
  static const unsigned launched = launched_here();
  return std::max(launched, sequence == nullptr ? 1 : sequence->neighbours());
}

unsigned threads_for(const Options& options, unsigned neighbours) {
  if (options.threads > max_threads) {
    throw InputError(
        fmt::format("{} threads are past the limit of {}", options.threads, max_threads));
  }
  if (options.threads != 0) return options.threads;
  // This follows the affinity mask, or the caller's own arena.
  const auto allowed = static_cast<unsigned>(tbb::this_task_arena::max_concurrency());
  static const unsigned cores = usable_cores();
  return std::clamp(cores / neighbours, 1U, allowed);
}

}  // namespace

Run::Run(const Options& options)
    : options_(options),
      sequence_(sequence_of(options)),
      threads_(threads_within_caps(threads_for(options, neighbours_in(sequence_)))),
      memory_limit_(options.memory_limit <= bytes_taken_for_granted ? options.memory_limit : 0) {
  if (options.time_limit &&
      (std::isnan(options.time_limit->count()) || options.time_limit->count() < 0)) {
    throw InputError("the time limit cannot be negative");
  }
  if (!options.scratch.empty()) ScratchSpace::check(options.scratch);
  ignore("long_run", options.long_run != nullptr && sequence_ == nullptr);
  ignore("scratch", !options.scratch.empty());
}

std::size_t Run::memory_limit(std::size_t wanted) {
  const std::lock_guard lock(mutex_);
  if (memory_limit_ == 0) {
    if (wanted <= bytes_taken_for_granted) return wanted;
    std::size_t bytes = options_.memory_limit;
    if (bytes == 0) bytes = recent_free_memory() / 4 * 3 / neighbours_in(sequence_);
    memory_limit_ = bytes_within_caps(bytes, threads_);
  }
  return std::min(wanted, memory_limit_);
}

std::string Run::lack_of_room(double bytes, std::string_view what) {
  if (bytes <= bytes_taken_for_granted) return {};
  const auto limit = static_cast<double>(memory_limit());
  if (bytes <= limit) return {};
  return fmt::format("{} would take at least {}, and the memory limit is {}", what,
                     text::bytes_in_words(bytes), text::bytes_in_words(limit));
}

bool Run::has_room_for(double bytes, std::string_view what) {
  std::string lack = lack_of_room(bytes, what);
  if (lack.empty()) return true;
  if (!is_stopped()) refuse(std::move(lack));
  return false;
}

bool Run::must_stop() {
  if (stop_reason_ != StopReason::none) return true;
  if (options_.stop.stop_requested() || (is_long() && sequence_->poll_says_stop())) {
    stop_reason_ = StopReason::cancelled;
  } else if (options_.time_limit && seconds() >= options_.time_limit->count()) {
    stop_reason_ = StopReason::time_limit;
  }
  return stop_reason_ != StopReason::none;
}

void Run::refuse(std::string why) {
  if (stop_reason_ != StopReason::time_limit && stop_reason_ != StopReason::cancelled)
    stop(StopReason::too_large, std::move(why));
}

void Run::give_up(std::string why) {
  if (!must_stop()) stop(StopReason::inconclusive, std::move(why));
}

void Run::stop(StopReason reason, std::string why) {
  const std::lock_guard lock(mutex_);
  explanation_ = std::move(why);
  stop_reason_ = reason;
}

bool Run::is_shared() const {
  return is_long() && sequence_->is_shared();
}

bool Run::is_assembling() const {
  return is_long() && sequence_->is_assembling();
}

// A double check has another seed, and may try several engines.
std::string Run::scoped(const std::string& name) const {
  return fmt::format("{} {} {}{}", name_of(options_.engine), options_.seed, part_name_, name);
}

Run::Part::Part(Run& run, std::size_t number, double weight) : run_(run) {
  assert(run.part_name_.empty());
  run.part_name_ = fmt::format("part {}/", number);
  run.part_start_ = run.fraction_.exchange(0);
  run.part_weight_ = weight;
}

Run::Part::~Part() {
  run_.part_name_.clear();
  run_.fraction_ = std::exchange(run_.part_start_, 0) + std::exchange(run_.part_weight_, 1);
}

void Run::replace_effort(double seconds, Effort effort) {
  const std::lock_guard lock(mutex_);
  extra_effort_.work += effort.work - seconds;
  extra_effort_.chain += effort.chain - seconds;
}

void Run::add_to_counter(std::string_view name, std::uint64_t amount) {
  const std::lock_guard lock(mutex_);
  counters_[std::string(name)] += amount;
}

void Run::advance(std::uint64_t work, double fraction) {
  if (!options_.on_progress) return;
  work_ += work;
  fraction_ += fraction;
  const std::unique_lock lock(callback_mutex_, std::try_to_lock);
  if (!lock || seconds() < last_report_seconds_ + seconds_between_reports) return;
  last_report_seconds_ = seconds();
  const double done = part_start_ + part_weight_ * std::clamp(fraction_.load(), 0.0, 1.0);
  options_.on_progress({std::min(done, 1.0), work_, last_report_seconds_});
}

Outcome Run::outcome(std::string_view method, bool answered) {
  const std::lock_guard lock(mutex_);
  Outcome result{.method = std::string(method),
                 .stats = {seconds(), threads_, counters_},
                 .ignored = ignored_};
  if (answered && reports_usable_cores_) {
    const double spent = result.stats.seconds;
    result.stats.usable_cores = (spent + extra_effort_.work) / (spent + extra_effort_.chain);
  }
  if (answered) return result;
  if (is_partial_ && !is_stopped()) {
    result.status = Status::partial;
    return result;
  }
  result.status = Status::stopped;
  result.stop_reason = stop_reason_;
  switch (result.stop_reason) {
    case StopReason::cancelled: result.message = "the run was interrupted"; break;
    case StopReason::time_limit: result.message = "the time limit was reached"; break;
    case StopReason::too_large:
    case StopReason::inconclusive: result.message = explanation_; break;
    case StopReason::none: throw std::logic_error("an engine gave up without a reason");
  }
  return result;
}

double Run::seconds() const {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
}

}  // namespace destrier::runtime
