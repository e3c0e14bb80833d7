#include "enumerate/induced/record.hpp"

#include <cassert>

#include <fmt/format.h>

#include "runtime/notes.hpp"

namespace destrier::enumerate::induced {

void Record::offer(const std::vector<Vertex>& vertices) {
  assert(best_.size() <= upper_bound_);
  if (vertices.size() <= best_.size()) return;
  best_ = vertices;
  on_better_(*this);
}

void Record::rule_out(std::size_t length) {
  upper_bound_ = std::min(upper_bound_, std::max(best_.size(), (length - 1) / step_ * step_));
}

Record Record::for_a_part() {
  Record part = *this;
  part.on_better_ = [this](const Record& better) { offer(better.best()); };
  return part;
}

// Named by length, so that no note displaces a better one.
void keep(runtime::Run& run, const Record& record) {
  runtime::note(run, fmt::format("hint/tour {:09}.", record.best().size()), record.best());
  runtime::note(run, fmt::format("hint/at most {:09}.", record.upper_bound()),
                record.upper_bound());
}

void catch_up(runtime::Run& run, Record& record) {
  const auto tours = runtime::recall_all<std::vector<Vertex>>(run, "hint/tour ");
  if (!tours.empty()) record.offer(tours.back());
  for (const char* name : {"hint/bound ", "hint/at most "}) {
    for (const auto bound : runtime::recall_all<std::size_t>(run, name)) record.rule_out(bound + 1);
  }
}

}  // namespace destrier::enumerate::induced
