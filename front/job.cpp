#include "front/job.hpp"

#include <memory>

#include <fmt/format.h>

namespace destrier::front {

void Job::remark_on_longest(const std::size_t& length) {
  if (!options.on_progress) return;
  options.on_progress = [this, &length, said = std::make_shared<std::size_t>(),
                         show = options.on_progress](const Progress& progress) {
    // A quick job only prints its result.
    if (length > *said && progress.seconds >= 1)
      remark(
          fmt::format("{}: the longest so far has {} vertices", subject.title(), *said = length));
    show(progress);
  };
}

}  // namespace destrier::front
