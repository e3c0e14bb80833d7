#pragma once

// What a command hands to its Session: the jobs, and how they may be run.

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "destrier/error.hpp"
#include "destrier/problem.hpp"
#include "front/output.hpp"

namespace destrier::front {

/// What a command is given to answer for one subject.
struct Job {
  Subject subject;
  /// It begins with the edges that a file requires.
  Problem problem{.required = subject.required};
  Options options{};
  bool needs_evidence = false;
  /// Prints an entry of a list at once.
  std::function<void(const Report&)> print{};
  /// Says a line on standard error, unless that is to be quiet.
  std::function<void(const std::string&)> remark{};

  /// Has its progress say what `length`, which must outlive the work, has grown to.
  void remark_on_longest(const std::size_t& length);
};

struct Task {
  Subject subject;
  /// It may be called beside others, and twice, unless the Mode says otherwise.
  std::function<Report(Job)> answer;
  /// Tells apart the files of several tasks on one graph.
  std::optional<std::size_t> number{};
  /// For a mode that has a series, as in GraphCommand.
  std::function<bool(Job)> expect{};
};

/// Gives each in turn, and then nothing.
using Tasks = std::function<std::optional<Task>()>;
using Remark = std::function<void(const std::string&)>;

/// Returns what `act` does, and puts the subject in front of its complaints.
template <class Act>
auto blaming(const Subject& subject, Act act) {
  try {
    return act();
  } catch (const InputError& fault) {
    throw InputError(subject.title() + ": " + fault.what());
  }
}

/// How far a run can go.
enum class Reach { one_sitting, checkpoints, many_processes };

/// What a command's options make of its run.
struct Mode {
  Answer answer = Answer::figure;
  Reach reach = Reach::many_processes;
  /// What to blame if the options reach further, such as "a list". Without it, they are ignored.
  std::string limited_by{};
  /// Whether each job must run alone and once, since it prints as it goes or measures the machine.
  bool runs_alone = false;
  /// If that is all that the answer is, a Census can give it for small graphs.
  std::optional<Measure> measure{};
  /// Whether its jobs are counts that a CountSeries takes.
  bool has_series = false;
  /// What its proofs would count, or why it has none, if either is known beforehand.
  std::optional<Counted> counted{};
  std::string lack_of_proof{};
};

struct Plan {
  std::string command;
  Mode mode;
  /// The names and files that the graphs come from, and the shape of each.
  std::vector<std::string> sources{};
  std::vector<std::optional<RangeShape>> shapes{};
  /// Starts on the tasks. Ranks go through them twice.
  std::function<Tasks(const Remark&)> begin{};
  /// As in Batch.
  std::function<bool()> is_ready{};
  /// Whether every task gets its own stopped result once time is up, and the run goes on to the
  /// last.
  bool answers_all = false;
  /// For a mode that has a measure: lines that come in place of the next tasks, as GraphSource's
  /// do, and the answer for one that a Census leaves.
  std::function<std::optional<GraphLines>(std::size_t)> next_lines{};
  std::function<Report(Job)> answer{};
};

}  // namespace destrier::front
