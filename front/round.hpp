#pragma once

#include <chrono>
#include <optional>
#include <set>
#include <string>

#include "destrier/shards.hpp"
#include "front/command.hpp"
#include "front/job.hpp"
#include "front/line_jobs.hpp"
#include "front/progress_report.hpp"

namespace destrier::front {

/// One time through the tasks.
class Round {
 public:
  /// `long_run` may be null, and a `shard` needs one.
  Round(Output& output, Batch batch, const Console& console, const Plan& plan, LongRun* long_run,
        std::optional<Shard> shard = {});

  /// Prints results, or for a shard what merge needs.
  ExitCode print();

  /// Does a rank's part, and returns why it ended early, if it did. Bad input is left in `fault`,
  /// for the round that prints to find again.
  std::optional<Outcome> work(std::string& fault);

  /// Has `print` only assemble what the ranks did, up to a graph that none began.
  void assemble(std::optional<Outcome> early_end);

 private:
  using Seconds = std::chrono::duration<double>;

  [[nodiscard]] ProgressReport::Style progress_style() const;
  void remark(const std::string& message);
  void pass_on_warning();
  void finish(bool is_whole);
  [[nodiscard]] std::optional<Outcome> reason_to_end() const;

  /// Dividing a graph has a cost in each process, which pays only if there are few graphs. How many
  /// a file holds is not known until its end.
  [[nodiscard]] bool is_one_of_many() const;

  void go_through_tasks();

  /// Empty unless small graphs come next, and all that is wanted of them is their measure.
  BatchJob next_lines(LineJobs& lines) const;

  BatchAnswer answer_line(Subject subject, Options options);
  void print_sheet(const Census::Sheet& sheet);

  /// What it returns refers to its arguments, which a batch keeps until the delivery.
  BatchAnswer answer(const Task& task, const Output::Paths& paths, const Options& options);

  /// A run that ends early always ends on a stopped result, so its output cannot pass for complete.
  bool deliver(const Subject& subject, const Report& report, const Output::Paths& paths,
               bool was_started);

  Output& output_;
  Batch batch_;
  std::optional<Shard> shard_;
  const Console& console_;
  const Plan& plan_;
  LongRun* long_run_;
  ProgressReport progress_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();

  bool is_printing_ = false;
  std::optional<ShardWriter> shard_writer_;
  bool is_assembling_ = false;
  std::optional<Outcome> early_end_;

  const Output::Paths no_paths_;
  const ProofFlags no_proofs_;

  /// Of the job that runs alone.
  std::string title_;
  std::set<std::string> ignored_;
  bool has_named_caps_ = false;
  std::size_t delivered_ = 0;
  /// Whether the run ended before its input did.
  bool has_ended_ = false;
  ExitCode code_ = ExitCode::answered;
};

}  // namespace destrier::front
