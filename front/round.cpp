#include "front/round.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "front/paging.hpp"
#include "front/proving.hpp"
#include "front/run_flags.hpp"

namespace destrier::front {
namespace {

/// Before any work is done on it.
Tasks only_task_of(const Tasks& next) {
  std::optional<Task> task = next();
  if (!task) throw InputError("the source holds no graph");
  if (next()) throw InputError("the source holds several graphs, where one is wanted; see each()");
  return [task = std::move(task), next]() mutable { return std::exchange(task, std::nullopt); };
}

}  // namespace

Round::Round(Output& output, Batch batch, const Console& console, const Plan& plan,
             LongRun* long_run, std::optional<Shard> shard)
    : output_(output),
      batch_(std::move(batch)),
      shard_(shard),
      console_(console),
      plan_(plan),
      long_run_(long_run),
      progress_(console.errors, progress_style(), console.error_columns, console.host) {
  batch_.one_at_a_time = plan.mode.runs_alone;
  batch_.is_ready = plan.is_ready;
  batch_.options.long_run = long_run;
  batch_.options.stop = console.interrupts.token();
  batch_.options.on_progress = [this](const Progress& progress) {
    // A slow stream of tours should not wait in the buffer.
    require_written(console_.output.flush());
    pass_on_warning();
    progress_.show(title_, progress);
  };
}

ExitCode Round::print() {
  if (shard_) {
    shard_writer_.emplace(console_.output, *shard_,
                          ShardedRun{plan_.sources, batch_.options.engine, batch_.options.seed});
  } else {
    output_.open(console_, plan_.mode.answer, plan_.shapes);
    is_printing_ = true;
  }
  try {
    go_through_tasks();
  } catch (const InputError&) {
    finish(false);
    throw;
  }
  finish(!has_ended_);
  return code_;
}

std::optional<Outcome> Round::work(std::string& fault) {
  try {
    go_through_tasks();
  } catch (const InputError& error) {
    fault = error.what();
    return std::nullopt;
  }
  return reason_to_end();
}

void Round::assemble(std::optional<Outcome> early_end) {
  is_assembling_ = true;
  early_end_ = std::move(early_end);
  batch_.options.stop = {};
  batch_.options.time_limit = batch_.time_limit_each = std::nullopt;
}

ProgressReport::Style Round::progress_style() const {
  // The bar would erase a row of a table that is still being written.
  const bool has_open_rows =
      console_.output_columns > 0 && (output_.format() == "csv" || output_.format() == "markdown");
  return ProgressReport::style_for(
      output_.is_quiet() || (has_open_rows && console_.error_columns > 0), console_.error_columns);
}

void Round::remark(const std::string& message) {
  if (!output_.is_quiet()) progress_.say(message);
}

void Round::pass_on_warning() {
  if (const auto warning = long_run_ != nullptr ? long_run_->take_warning() : std::nullopt)
    progress_.say("warning: " + *warning + "; the last good one is kept");
}

void Round::finish(bool is_whole) {
  if (shard_writer_) shard_writer_->finish(is_whole);
  if (is_printing_) output_.close(is_whole, plan_.command, plan_.sources);
}

std::optional<Outcome> Round::reason_to_end() const {
  if (plan_.answers_all) return std::nullopt;
  if (is_assembling_) return long_run_->knows_next_call() ? std::nullopt : early_end_;
  if (batch_.options.stop.stop_requested())
    return Outcome{Status::stopped, StopReason::cancelled, "the run was interrupted", "none"};
  const auto& limit = batch_.options.time_limit;
  if (!limit || std::chrono::steady_clock::now() - start_ < *limit) return std::nullopt;
  return Outcome{Status::stopped, StopReason::time_limit, "the time limit was reached", "none"};
}

bool Round::is_one_of_many() const {
  constexpr std::size_t graphs_per_process = 16;
  std::size_t known = 0;
  for (const auto& shape : plan_.shapes) known += shape ? shape->members : 1;
  return std::max(known, delivered_ + 1) > graphs_per_process * long_run_->processes();
}

void Round::go_through_tasks() {
  Tasks next = plan_.begin([this](const std::string& text) { remark(text); });
  if (console_.host != nullptr && console_.host->wants_one_graph()) next = only_task_of(next);
  LineJobs lines({plan_.next_lines, [this] { return reason_to_end().has_value(); },
                  std::bind_front(&Round::answer_line, this),
                  std::bind_front(&Round::print_sheet, this),
                  [this](const std::string& warning) { remark("warning: " + warning); }});
  run_batch(batch_, [&]() -> BatchJob {
    if (BatchJob many = next_lines(lines)) return many;
    std::optional<Task> task = next();
    if (!task) return nullptr;
    Output::Paths paths;
    if (is_printing_)
      paths = blaming(task->subject,
                      [&] { return output_.claim(task->subject, task->number, plan_.sources); });
    return [this, task = std::move(*task), paths](const Options& options) {
      return answer(task, paths, options);
    };
  });
}

BatchJob Round::next_lines(LineJobs& lines) const {
  const auto form = output_.census_form();
  const Options& options = batch_.options;
  if (!plan_.mode.measure || !form || long_run_ != nullptr || options.double_check ||
      options.engine != Engine::automatic)
    return nullptr;
  return lines.next(*plan_.mode.measure, *form);
}

BatchAnswer Round::answer_line(Subject subject, Options options) {
  if (const auto& limit = batch_.options.time_limit) {
    const Seconds left = *limit - (std::chrono::steady_clock::now() - start_);
    options.time_limit = std::clamp(left, Seconds(0), *options.time_limit);
  }
  const auto task = std::make_shared<const Task>(Task{std::move(subject), plan_.answer});
  BatchAnswer one = answer(*task, no_paths_, options);
  one.deliver = [task, deliver = std::move(one.deliver)] { return deliver(); };
  return one;
}

void Round::print_sheet(const Census::Sheet& sheet) {
  const Interrupts::Busy busy(console_.interrupts);
  progress_.clear();
  output_.write(console_, sheet);
  progress_.show_count(delivered_ += sheet.graphs);
}

BatchAnswer Round::answer(const Task& task, const Output::Paths& paths, const Options& options) {
  const Interrupts::Busy busy(console_.interrupts);
  const Subject& subject = task.subject;
  if (const auto outcome = reason_to_end()) {
    return {*outcome, [&, report = report_unstarted(plan_.command, subject, *outcome)] {
              has_ended_ = true;
              return deliver(subject, report, {}, false);
            }};
  }
  if (long_run_ != nullptr) long_run_->deal_whole(is_one_of_many());
  if (options.on_progress) title_ = subject.title();
  const auto print_entry = [&](const Report& entry) {
    progress_.clear();
    if (is_printing_) output_.write(subject, entry, {paths.picture});
    require_written(console_.output);
  };
  // Whether a shard's result is to get a certificate is only said to merge.
  Job job{.subject = subject,
          .options = options,
          .needs_evidence = output_.wants_certificates() || shard_,
          .print = print_entry,
          .remark = [this](const std::string& message) { remark(message); }};
  Proving proving(is_printing_ ? output_.proofs() : no_proofs_, plan_.mode, subject, options,
                  job.remark);
  Report report = blaming(subject, [&] { return task.answer(std::move(job)); });
  Outcome outcome = proving.add_to(report);
  Paging paging(paths.page, report, options, outcome);
  constexpr std::size_t bytes_per_item = 64;
  const Graph& graph = subject.graph;
  const std::size_t items = graph.vertex_count() + (graph.board() ? 0 : graph.edge_count()) +
                            (report.rows ? report.rows->size : 0);
  return {
      std::move(outcome),
      [&, report = std::move(report), proving = std::move(proving), paging = std::move(paging)] {
        if (proving.explain()) code_ = ExitCode::stopped;
        if (!paging.save(std::bind_front(&Round::remark, this))) code_ = ExitCode::stopped;
        return deliver(subject, report, paths, true);
      },
      items * bytes_per_item};
}

bool Round::deliver(const Subject& subject, const Report& report, const Output::Paths& paths,
                    bool was_started) {
  const Interrupts::Busy busy(console_.interrupts);
  const Outcome& outcome = *report.outcome;
  progress_.clear();
  if (is_printing_) output_.write(subject, report, paths);
  if (shard_writer_)
    shard_writer_->add(subject, report,
                       was_started ? std::optional(long_run_->last_part()) : std::nullopt);
  require_written(console_.output.flush());
  pass_on_warning();
  progress_.show_count(++delivered_);
  for (std::string option : outcome.ignored) {
    std::ranges::replace(option, '_', '-');
    if (ignored_.insert(option).second)
      remark(fmt::format("warning: this job has no use for --{}", option));
  }
  if (outcome.status != Status::stopped) return true;
  code_ = ExitCode::stopped;
  if (outcome.stop_reason == StopReason::too_large && !std::exchange(has_named_caps_, true)) {
    for (const std::string& cap : caps_in_words()) remark("warning: " + cap);
  }
  const bool is_b_file = is_printing_ && output_.format() == "bfile";
  if (is_b_file)
    remark("warning: the b-file ends before " + subject.title() + ", which was stopped");
  if (shard_writer_ || output_.has_histogram())
    remark("warning: " + subject.title() + " was stopped: " + outcome.message);
  has_ended_ = has_ended_ || is_b_file || reason_to_end();
  return !has_ended_;
}

}  // namespace destrier::front
