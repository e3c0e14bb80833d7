#pragma once

// What the commands that answer a sequence of jobs share: their limits, their output, and the way
// through the jobs, alone, as a shard, or as one of several ranks.

#include <string>
#include <vector>

#include "front/command.hpp"
#include "front/job.hpp"
#include "front/long_run_flags.hpp"
#include "front/output.hpp"
#include "front/run_flags.hpp"

namespace destrier::front {

class Session {
 public:
  void declare(Flags& flags, const Output::Offer& offer, const std::vector<Engine>& engines,
               bool has_long_runs);

  [[nodiscard]] const Output& output() const { return output_; }
  /// For outside a run.
  void warn(const Console& console, const std::string& warning) const;
  void inform(const Console& console, const std::string& remark) const;

  [[nodiscard]] ExitCode run(const Console& console, const Plan& plan);

 private:
  void check_reach(const Mode& mode) const;
  ExitCode run_as_rank(const Console& console, const Plan& plan, Launch& launch);
  ExitCode saved(const Console& console, LongRun& long_run, ExitCode code) const;

  Output output_;
  RunFlags running_;
  LongRunFlags long_run_;
};

}  // namespace destrier::front
