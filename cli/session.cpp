#include "cli/session.hpp"

#include <algorithm>
#include <fstream>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cli/values.hpp"
#include "formats/pictures/pictures.hpp"
#include "text/words.hpp"

namespace destrier::cli {

void Job::report(const std::function<void(formats::ResultWriter&)>& write_result,
                 const std::optional<LaceEvidence>& evidence) {
  write_result(writer());
  if (certificate != nullptr) certificate->add(question.graph(), write_result, evidence);
}

void Job::picture(const std::function<std::string()>& draw) const {
  if (!picture_path) return;
  const std::string svg = draw();
  std::ofstream file(*picture_path, std::ios::binary);
  file << svg;
  file.close();
  require_written(file, text::in_quotes(*picture_path));
}

void Session::declare(Flags& flags, const std::vector<std::string_view>& more_formats) {
  declare_input(flags);
  output_.declare(flags, more_formats);
  running_.declare(flags);
}

void Session::warn(const Console& console, const std::string& warning) const {
  if (!output_.is_quiet()) console.errors << "destrier: warning: " << warning << '\n';
}

void Session::ignore_required_edges(const Console& console, Job& job) const {
  if (std::exchange(job.question.problem.required, {}).empty()) return;
  warn(console,
       fmt::format("{}: {} ignores its fixed edges", job.question.subject.title(), command_));
}

void Session::declare_input(Flags& flags) {
  flags.heading("The graph");
  flags.operands("GRAPH", "Names, ranges or files", Flags::Need::one,
                 [this](const auto& source) { sources_.push_back(source); });
  flags.repeated("--remove", "V", "Leave out a vertex; may be repeated",
                 [this](const auto& label) { removed_.push_back(label); });
  flags.value("--piece", "PIECE[:SURFACE]",
              "Read files as boards drawn with # for a square and . for a hole",
              [this](const auto& piece) { reading_.piece = piece; });
  const auto names = formats::readable_format_names();
  flags.choice(
      "--input-format", {names.begin(), names.end()}, "By default the content decides",
      [this, names](const auto& name) { reading_.format = formats::format_named(name, names); });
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
  const Graph whole = std::exchange(subject.graph, subject.graph.without(vertices));
  Problem problem;
  for (const auto& [u, v] : subject.required) {
    problem.required.emplace_back(subject.graph.vertex(whole.label(u)),
                                  subject.graph.vertex(whole.label(v)));
  }
  return {std::move(subject), std::move(labels), std::move(problem), {}, false, reading_.format};
}

std::optional<Session::Seconds> Session::time_for_next_graph(Seconds spent) const {
  if (!running_.options.time_limit) return running_.time_limit_each;
  const Seconds left = std::max(Seconds(0), *running_.options.time_limit - spent);
  return std::min(left, running_.time_limit_each.value_or(left));
}

std::optional<Outcome> Session::reason_to_end(const Console& console, Seconds spent) const {
  if (console.interrupts.token().stop_requested()) {
    return Outcome{Status::stopped, StopReason::cancelled, "the run was interrupted", "none"};
  }
  if (spent < running_.options.time_limit.value_or(Seconds::max())) return std::nullopt;
  return Outcome{Status::stopped, StopReason::time_limit, "the time limit was reached", "none"};
}

Job Session::job_for(const Console& console, const formats::SourcedGraph& subject,
                     formats::ResultWriter& writer, ProgressBar& bar, Seconds spent) {
  Job job(question_about(subject), writer, bar);
  job.options = running_.options;
  job.options.stop = console.interrupts.token();
  job.options.time_limit = time_for_next_graph(spent);
  job.options.on_progress = [&console, &bar, &subject](const Progress& progress) {
    // A slow stream of tours should not wait in the buffer.
    require_written(console.output.flush());
    bar.show(subject.title(), progress);
  };
  if (output_.wants_pictures()) {
    formats::require_drawable(job.question.graph());
    job.picture_path = output_.pictures->claim(subject, sources_);
  }
  if (output_.certificates) job.certificate = &output_.certificates->writer_for(subject, sources_);
  return job;
}

void Session::for_each_graph(const Console& console, const Visit& visit) {
  reading_.warn = [&](const std::string& warning) { warn(console, warning); };
  for (const std::string& source : sources_) {
    if (!formats::for_each_graph(source, console.input, reading_, visit)) break;
  }
}

ExitCode Session::run(const Console& console, Answer kind,
                      const std::function<Status(Job&)>& answer,
                      const std::function<void(const Visit&)>& for_each_job) {
  const auto start = std::chrono::steady_clock::now();
  const auto spent = [&] { return Seconds(std::chrono::steady_clock::now() - start); };
  std::vector<std::optional<formats::RangeShape>> shapes(sources_.size());
  std::ranges::transform(sources_, shapes.begin(), formats::check_source);
  if (reading_.piece &&
      (reading_.format ||
       std::ranges::any_of(shapes, &std::optional<formats::RangeShape>::has_value))) {
    throw InputError(
        "--piece is for a board drawn in a file, and goes with no name or --input-format");
  }
  const auto writer = output_.make_writer(console, kind, shapes);
  // The bar would erase a row of a table that is still being written.
  const bool has_open_rows =
      console.output_columns > 0 && (output_.format() == "csv" || output_.format() == "markdown");
  ProgressBar bar(console.errors, output_.is_quiet() || has_open_rows ? 0 : console.error_columns);
  ExitCode code = ExitCode::answered;

  // A run that ends early always ends on a stopped result, so its output cannot pass for complete.
  const auto visit = [&](const formats::SourcedGraph& subject) {
    console.interrupts.set_job_running(true);
    Status status = Status::stopped;
    try {
      if (const auto outcome = reason_to_end(console, spent())) {
        writer->not_started(command_, question_about(subject), *outcome);
      } else {
        Job job = job_for(console, subject, *writer, bar, spent());
        status = answer(job);
      }
    } catch (const InputError& fault) {
      writer->finish();
      throw InputError(fmt::format("{}: {}", subject.title(), fault.what()));
    }
    require_written(console.output.flush());
    console.interrupts.set_job_running(false);
    if (status == Status::done) return true;
    code = ExitCode::stopped;
    if (output_.format() == "bfile")
      warn(console, "the b-file ends before " + subject.title() + ", which was stopped");
    return output_.format() != "bfile" && !reason_to_end(console, spent());
  };

  const auto close_certificates = [&] {
    if (output_.certificates) output_.certificates->close();
  };
  try {
    for_each_job ? for_each_job(visit) : for_each_graph(console, visit);
  } catch (const InputError&) {
    close_certificates();
    throw;
  }
  writer->finish();
  close_certificates();
  return code;
}

}  // namespace destrier::cli
