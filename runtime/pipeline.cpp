#include "runtime/pipeline.hpp"

#include <atomic>

#include <oneapi/tbb/parallel_pipeline.h>

#include "runtime/arena.hpp"

namespace destrier::runtime {

void run_pipeline(unsigned threads, const std::function<StreamWork()>& next) {
  // Enough for the other threads to go on for a while beside one slow piece of work.
  constexpr std::size_t in_hand_per_thread = 64;
  std::atomic<bool> is_wanted = true;
  const auto take = [&](tbb::flow_control& flow) {
    StreamWork work = is_wanted ? next() : nullptr;
    if (!work) flow.stop();
    return work;
  };
  const auto work_on = [&](const StreamWork& work) {
    const auto member = static_cast<unsigned>(tbb::this_task_arena::current_thread_index());
    return is_wanted ? work(member) : nullptr;
  };
  const auto deliver = [&](const Delivery& delivery) { is_wanted = is_wanted && delivery(); };

  using tbb::filter_mode;
  tbb::task_group_context context(tbb::task_group_context::isolated);
  Arena(threads)->execute([&] {
    tbb::parallel_pipeline(
        threads == 1 ? 1 : in_hand_per_thread * threads,
        tbb::make_filter<void, StreamWork>(filter_mode::serial_in_order, take) &
            tbb::make_filter<StreamWork, Delivery>(filter_mode::parallel, work_on) &
            tbb::make_filter<Delivery, void>(filter_mode::serial_in_order, deliver),
        context);
  });
}

}  // namespace destrier::runtime
