#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "cli/command.hpp"
#include "cli/output.hpp"
#include "cli/progress_bar.hpp"
#include "cli/run_flags.hpp"
#include "formats/results/results.hpp"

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

  /// Prints a result, and saves its certificate if one was asked for.
  void report(const std::function<void(formats::ResultWriter&)>& write_result,
              const std::optional<LaceEvidence>& evidence = {});

  /// Saves the picture that `draw` makes, if one was asked for.
  void picture(const std::function<std::string()>& draw) const;

  formats::Question question;
  Options options;
  std::optional<std::string> picture_path;
  formats::CertificateWriter* certificate = nullptr;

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

  [[nodiscard]] const Output& output() const { return output_; }
  [[nodiscard]] const std::vector<std::string>& sources() const { return sources_; }
  void warn(const Console& console, const std::string& warning) const;
  /// For a command that has no use for the edges that a file requires.
  void ignore_required_edges(const Console& console, Job& job) const;

  /// Returns whether to go on.
  using Visit = std::function<bool(const formats::SourcedGraph&)>;
  void for_each_graph(const Console& console, const Visit& visit);
  [[nodiscard]] formats::Question question_about(formats::SourcedGraph subject) const;

  /// Calls `answer` for each graph in turn, or for those that `for_each_job` visits. It prints its
  /// result, and returns how its run ended.
  [[nodiscard]] ExitCode run(const Console& console, Answer kind,
                             const std::function<Status(Job&)>& answer,
                             const std::function<void(const Visit&)>& for_each_job = {});

 private:
  using Seconds = std::chrono::duration<double>;

  void declare_input(Flags& flags);
  [[nodiscard]] std::optional<Seconds> time_for_next_graph(Seconds spent) const;
  [[nodiscard]] std::optional<Outcome> reason_to_end(const Console& console, Seconds spent) const;
  [[nodiscard]] Job job_for(const Console& console, const formats::SourcedGraph& subject,
                            formats::ResultWriter& writer, ProgressBar& bar, Seconds spent);

  std::string command_;
  std::vector<std::string> sources_;
  std::vector<std::string> removed_;
  formats::ReadSettings reading_;
  Output output_;
  RunFlags running_;
};

}  // namespace destrier::cli
