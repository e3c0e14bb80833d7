#pragma once

#include <functional>

namespace destrier::runtime {

/// Runs on one thread at a time, in the order of the work. Returns false to end the stream.
using Delivery = std::function<bool()>;
/// Runs on any thread, beside others. `member` is the thread's number, below the number of threads.
using StreamWork = std::function<Delivery(unsigned member)>;

/// Does a stream of work of any length, with a bounded amount in hand. `next` is called on one
/// thread at a time, and ends the stream by returning no work. An exception is rethrown.
void run_pipeline(unsigned threads, const std::function<StreamWork()>& next);

}  // namespace destrier::runtime
