#include "runtime/run.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <oneapi/tbb/task_arena.h>

#include "destrier/error.hpp"
#include "runtime/machine.hpp"

namespace destrier::runtime {
namespace {

constexpr unsigned max_threads = 1024;
constexpr double seconds_between_reports = 0.1;
/// Asking the machine what it has free takes longer than a tiny job does.
constexpr std::size_t bytes_taken_for_granted = std::size_t{16} << 20U;

unsigned threads_for(const Options& options) {
  if (options.threads > max_threads) {
    throw InputError(
        fmt::format("{} threads are past the limit of {}", options.threads, max_threads));
  }
  if (options.threads != 0) return options.threads;
  // This follows the affinity mask, or the caller's own arena.
  return static_cast<unsigned>(tbb::this_task_arena::max_concurrency());
}

}  // namespace

Run::Run(const Options& options)
    : options_(options), threads_(threads_for(options)), memory_limit_(options.memory_limit) {
  if (options.time_limit &&
      (std::isnan(options.time_limit->count()) || options.time_limit->count() < 0)) {
    throw InputError("the time limit cannot be negative");
  }
}

std::size_t Run::memory_limit(std::size_t wanted) {
  const std::lock_guard lock(mutex_);
  if (memory_limit_ == 0) {
    if (wanted <= bytes_taken_for_granted) return wanted;
    memory_limit_ = free_memory() / 4 * 3;
  }
  return std::min(wanted, memory_limit_);
}

bool Run::must_stop() {
  if (stop_reason_ != StopReason::none) return true;
  if (options_.stop.stop_requested()) {
    stop_reason_ = StopReason::cancelled;
  } else if (options_.time_limit && seconds() >= options_.time_limit->count()) {
    stop_reason_ = StopReason::time_limit;
  }
  return stop_reason_ != StopReason::none;
}

void Run::give_up(std::string why) {
  if (!must_stop()) stop(StopReason::inconclusive, std::move(why));
}

void Run::stop(StopReason reason, std::string why) {
  const std::lock_guard lock(mutex_);
  explanation_ = std::move(why);
  stop_reason_ = reason;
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
  options_.on_progress({std::clamp(fraction_.load(), 0.0, 1.0), work_, last_report_seconds_});
}

Outcome Run::outcome(std::string_view method, bool answered) {
  const std::lock_guard lock(mutex_);
  Outcome result{.method = std::string(method), .stats = {seconds(), threads_, counters_}};
  if (answered) return result;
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
