#include "cli/session.hpp"

#include <algorithm>
#include <limits>
#include <system_error>

#include <fmt/format.h>

#include "cli/values.hpp"
#include "text/words.hpp"

namespace destrier::cli {

void require_written(std::ostream& output) {
  if (!output) throw std::system_error(errno, std::generic_category(), "cannot write the results");
}

void Session::declare(Flags& flags, const std::vector<std::string_view>& more_formats) {
  declare_input(flags);
  flags.heading("Output");
  std::vector<std::string_view> formats{"text", "json"};
  formats.insert(formats.end(), more_formats.begin(), more_formats.end());
  flags.value(
      "--format", "FORMAT", fmt::format("{}", fmt::join(formats, ", ")),
      [this, formats](const auto& value) { format_ = parse_choice("--format", value, formats); });
  flags.flag("--json", "The same as --format json: one object a line", json_);
  declare_running(flags);
}

void Session::declare_input(Flags& flags) {
  flags.heading("The graph");
  flags.operands("GRAPH", "Names, ranges or files",
                 [this](const auto& source) { sources_.push_back(source); });
  flags.repeated("--remove", "V", "Leave out a vertex; may be repeated",
                 [this](const auto& label) { removed_.push_back(label); });
  const auto names = formats::graph_format_names();
  flags.value("--input-format", "FORMAT",
              fmt::format("{} (default: by content)", fmt::join(names, ", ")),
              [this, names](const auto& value) {
                input_format_ = formats::graph_format_named(
                    parse_choice("--input-format", value, {names.begin(), names.end()}));
              });
}

void Session::declare_running(Flags& flags) {
  flags.heading("Running");
  flags.value("--threads", "N", "Default: every core that the process may use",
              [this](const auto& value) {
                options_.threads = static_cast<unsigned>(std::min<std::uint64_t>(
                    parse_positive("--threads", value), std::numeric_limits<unsigned>::max()));
              });
  flags.value("--engine", "ENGINE", "auto (default) or search; to count, also sweep or join",
              [this](const auto& value) {
                // In the order of Engine.
                const std::vector<std::string_view> names{"auto", "search", "sweep", "join"};
                const auto chosen =
                    std::ranges::find(names, parse_choice("--engine", value, names));
                options_.engine = static_cast<Engine>(chosen - names.begin());
              });
  flags.value("--time-limit", "SECONDS", "For the whole run",
              [this](const auto& value) { time_limit_ = parse_seconds("--time-limit", value); });
  flags.value(
      "--time-limit-each", "SECONDS", "For one graph, going on to the next",
      [this](const auto& value) { time_limit_each_ = parse_seconds("--time-limit-each", value); });
  flags.value(
      "--memory-limit", "SIZE", "For tables, such as 4G (default: 3/4 of what is free)",
      [this](const auto& value) { options_.memory_limit = parse_bytes("--memory-limit", value); });
  flags.value("--seed", "S", "Varies which tour is found or drawn (default: 0)",
              [this](const auto& value) { options_.seed = text::parse_number(value, "--seed"); });
}

std::string Session::format() const {
  if (json_ && format_ && format_ != "json") {
    throw InputError(fmt::format("--json contradicts --format {}", *format_));
  }
  return json_ ? "json" : format_.value_or("text");
}

formats::Question Session::question_about(formats::SourcedGraph subject) const {
  std::vector<Vertex> vertices;
  std::vector<std::string> labels;
  for (const std::string& label : removed_) {
    const Vertex vertex = subject.graph.vertex(label);
    if (std::ranges::count(vertices, vertex) != 0) continue;
    vertices.push_back(vertex);
    labels.push_back(subject.graph.label(vertex));
  }
  subject.graph = subject.graph.without(vertices);
  return {std::move(subject), std::move(labels)};
}

std::optional<Session::Seconds> Session::time_for_next_graph(Seconds spent) const {
  if (!time_limit_) return time_limit_each_;
  const Seconds left = std::max(Seconds(0), *time_limit_ - spent);
  return std::min(left, time_limit_each_.value_or(left));
}

ExitCode Session::run(const Console& console, const std::function<Status(Job&)>& answer) const {
  const auto start = std::chrono::steady_clock::now();
  const auto spent = [&] { return Seconds(std::chrono::steady_clock::now() - start); };
  const auto writer = format() == "json" ? formats::json_writer(console.output)
                                         : formats::text_writer(console.output);
  ProgressBar bar(console.errors, console.terminal_columns);
  ExitCode code = ExitCode::answered;

  const auto answer_one = [&](const formats::SourcedGraph& subject) {
    Job job(question_about(subject), *writer, bar);
    job.options = options_;
    job.options.stop = console.interrupts.token();
    job.options.time_limit = time_for_next_graph(spent());
    job.options.on_progress = [&](const Progress& progress) {
      // A slow stream of tours should not wait in the buffer.
      require_written(console.output.flush());
      bar.show(subject.title(), progress);
    };
    return answer(job);
  };
  const auto reason_to_end = [&]() -> std::optional<Outcome> {
    if (console.interrupts.token().stop_requested()) {
      return Outcome{Status::stopped, StopReason::cancelled, "the run was interrupted", "none"};
    }
    if (!time_limit_ || spent() < *time_limit_) return std::nullopt;
    return Outcome{Status::stopped, StopReason::time_limit, "the time limit was reached", "none"};
  };
  // A run that ends early always ends on a stopped result, so its output cannot pass for complete.
  const auto visit = [&](const formats::SourcedGraph& subject) {
    console.interrupts.set_job_running(true);
    Status status = Status::stopped;
    try {
      if (const auto outcome = reason_to_end()) {
        writer->not_started(command_, question_about(subject), *outcome);
      } else {
        status = answer_one(subject);
      }
    } catch (const InputError& fault) {
      throw InputError(fmt::format("{}: {}", subject.title(), fault.what()));
    }
    require_written(console.output.flush());
    console.interrupts.set_job_running(false);
    if (status == Status::stopped) code = ExitCode::stopped;
    return status == Status::done || !reason_to_end();
  };

  const formats::ReadSettings settings{input_format_, [&](const std::string& warning) {
                                         console.errors << "destrier: warning: " << warning << '\n';
                                       }};
  std::ranges::for_each(sources_, formats::check_source);
  for (const std::string& source : sources_) {
    if (!formats::for_each_graph(source, console.input, settings, visit)) break;
  }
  return code;
}

}  // namespace destrier::cli
