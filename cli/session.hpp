#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "cli/command.hpp"
#include "cli/progress_bar.hpp"
#include "formats/results.hpp"

namespace destrier::cli {

/// What a command needs to answer for one graph.
class Job {
 public:
  Job(formats::Question asked, formats::ResultWriter& writer, ProgressBar& bar)
      : question(std::move(asked)), writer_(writer), bar_(bar) {}

  /// Takes the progress bar off the terminal, which the results may share.
  void clear_progress() { bar_.clear(); }

  formats::ResultWriter& writer() {
    clear_progress();
    return writer_;
  }

  formats::Question question;
  Options options;

 private:
  formats::ResultWriter& writer_;
  ProgressBar& bar_;
};

/// The part that all commands on graphs share: their sources, limits and output.
class Session {
 public:
  explicit Session(std::string command) : command_(std::move(command)) {}

  /// `more_formats` are those that the command prints by itself.
  void declare(Flags& flags, const std::vector<std::string_view>& more_formats = {});

  [[nodiscard]] std::string format() const;

  /// Calls `answer` for each graph in turn. It prints its result, and returns how its run ended.
  [[nodiscard]] ExitCode run(const Console& console,
                             const std::function<Status(Job&)>& answer) const;

 private:
  using Seconds = std::chrono::duration<double>;

  void declare_input(Flags& flags);
  void declare_running(Flags& flags);
  [[nodiscard]] formats::Question question_about(formats::SourcedGraph subject) const;
  [[nodiscard]] std::optional<Seconds> time_for_next_graph(Seconds spent) const;

  std::string command_;
  std::vector<std::string> sources_;
  std::vector<std::string> removed_;
  std::optional<formats::GraphFormat> input_format_;
  std::optional<std::string> format_;
  bool json_ = false;
  Options options_;
  std::optional<Seconds> time_limit_;
  std::optional<Seconds> time_limit_each_;
};

/// Throws if anything written to `output` was lost.
void require_written(std::ostream& output);

}  // namespace destrier::cli
