#include "front/proving.hpp"

namespace destrier::front {

Proving::Proving(const ProofFlags& flags, const Mode& mode, const Subject& subject,
                 const Options& options, Remark remark)
    : flags_(flags), subject_(subject) {
  if (!flags.is_set()) return;
  std::tie(options_, remark_) = std::pair(options, std::move(remark));
  if (!options.on_progress) return;
  lack_ = mode.counted ? lack_of_proof(subject.graph, *mode.counted, options) : mode.lack_of_proof;
  has_warned_ = !lack_.empty();
  if (has_warned_) warn();
}

Outcome Proving::add_to(Report& report) {
  // A proof's steps may go there.
  if (flags_.is_set()) std::erase(report.outcome.value().ignored, "scratch");
  Outcome outcome = report.outcome.value();
  if (!flags_.is_set() || outcome.status != Status::done) return outcome;
  if (options_.time_limit)
    *options_.time_limit -=
        std::min(*options_.time_limit, std::chrono::duration<double>(outcome.stats.seconds));
  Outcome proving = add_proofs(report, subject_.graph, flags_.kind(), options_);
  lack_ = proving.message;
  is_cut_short_ =
      proving.stop_reason == StopReason::time_limit || proving.stop_reason == StopReason::cancelled;
  return is_cut_short_ || proving.stop_reason == StopReason::too_large ? proving : outcome;
}

bool Proving::explain() const {
  if (!lack_.empty() && !has_warned_) warn();
  return is_cut_short_;
}

void Proving::warn() const {
  remark_("warning: " + subject_.title() + " gets no proof: " + lack_);
}

}  // namespace destrier::front
