#include "runtime/team.hpp"

#include <utility>

#include <oneapi/tbb/parallel_for.h>

#include "runtime/arena.hpp"

namespace destrier::runtime {

Team::Team(Run& run) : run_(run) {}

Team::~Team() = default;

void Team::for_each(std::size_t item_count, const Body& body) {
  if (is_working_) return share_out(item_count, body);
  if (item_count <= 1 || size() == 1) {
    for (std::size_t item = 0; item < item_count; ++item) {
      if (run_.must_stop()) throw Stopped();
      body(item, 0);
    }
    return;
  }
  if (!arena_) arena_ = std::make_unique<Arena>(size());
  is_working_ = true;
  has_failed_ = false;
  try {
    (*arena_)->execute([&] { share_out(item_count, body); });
  } catch (...) {
    fail();
  }
  is_working_ = false;
  if (has_failed_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

void Team::share_out(std::size_t item_count, const Body& body) {
  std::atomic<std::size_t> next = 0;
  const auto work = [&](std::size_t /*helper*/) {
    const auto member = static_cast<unsigned>(tbb::this_task_arena::current_thread_index());
    try {
      for (std::size_t item = next++; item < item_count && !has_failed_; item = next++) {
        if (run_.must_stop()) throw Stopped();
        body(item, member);
      }
    } catch (...) {
      fail();
    }
  };
  // Isolated, or a cancellation in the caller's own TBB code would silently drop items.
  tbb::task_group_context context(tbb::task_group_context::isolated);
  tbb::parallel_for(std::size_t{0}, std::min<std::size_t>(size(), item_count), work,
                    tbb::simple_partitioner(), context);
  // An inner loop must not return as if it were whole. The outermost rethrows the real cause.
  if (has_failed_) throw Stopped();
}

void Team::fail() {
  if (!has_failed_.exchange(true)) failure_ = std::current_exception();
}

}  // namespace destrier::runtime
