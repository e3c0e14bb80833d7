#pragma once

// The proofs of one job, and what to say if it gets none.

#include "front/job.hpp"

namespace destrier::front {

class Proving {
 public:
  /// Before the job. If that runs alone, it says at once that there will be none.
  Proving(const ProofFlags& flags, const Mode& mode, const Subject& subject, const Options& options,
          Remark remark);

  /// Returns the job's outcome, which is stopped if a limit came first that a later try may not
  /// have.
  [[nodiscard]] Outcome add_to(Report& report);
  /// Once the job is delivered. Returns whether it was cut short by the time or by a signal.
  bool explain() const;

 private:
  void warn() const;

  const ProofFlags& flags_;
  const Subject& subject_;
  Options options_;
  Remark remark_;
  std::string lack_;
  bool has_warned_ = false;
  bool is_cut_short_ = false;
};

}  // namespace destrier::front
