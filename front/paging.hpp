#pragma once

// The page of one job, which takes a search for each pair.

#include "front/job.hpp"

namespace destrier::front {

class Paging {
 public:
  /// Makes the page if `path` asks for one and the job has its answer. A job whose page is stopped
  /// counts as stopped, so that a short trial is followed by a full run.
  Paging(std::optional<std::string> path, const Report& report, Options options, Outcome& outcome);

  /// Once the job is delivered. Returns false, and says why, if the page was stopped.
  [[nodiscard]] bool save(const Remark& remark) const;

 private:
  std::optional<std::string> path_;
  std::optional<Page> page_;
};

}  // namespace destrier::front
