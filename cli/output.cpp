#include "cli/output.hpp"

#include <algorithm>
#include <filesystem>
#include <system_error>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cli/values.hpp"
#include "formats/results/tables.hpp"
#include "text/words.hpp"

namespace destrier::cli {
namespace {

constexpr std::string_view graph_placeholder = "{graph}";

[[noreturn]] void reject_shared_picture() {
  throw InputError(fmt::format(
      "several graphs need a picture each: put {} in the name given to --svg", graph_placeholder));
}

/// "knight-8x8", or for a file's third graph "cubic-2".
std::string file_name_for(const formats::SourcedGraph& subject) {
  std::string name = subject.source;
  if (name != subject.graph.name()) {
    name = name == "-" ? "input" : std::filesystem::path(name).stem().string();
    if (subject.line || subject.index > 0) name += fmt::format("-{}", subject.index);
  }
  std::ranges::replace_if(
      name,
      [](char letter) {
        return std::string_view(":,;()/\\ ").find(letter) != std::string_view::npos;
      },
      '-');
  return name;
}

}  // namespace

void require_written(std::ostream& output, const std::string& what) {
  if (!output) throw std::system_error(errno, std::generic_category(), "cannot write " + what);
}

void Output::declare(Flags& flags, const std::vector<std::string_view>& more_formats) {
  flags.heading("Output");
  std::vector<std::string_view> formats{"text", "json", "csv", "markdown", "bfile"};
  formats.insert(formats.end(), more_formats.begin(), more_formats.end());
  flags.choice("--format", formats, "", [this](const auto& value) { format_ = value; });
  flags.flag("--json", "The same as --format json: one object a line", json_);
  flags.flag("--list", "A range of boards as a list, and not as a table of rows by columns", list_);
  flags.value("--offset", "K", "The first index of a b-file",
              [this](const auto& value) { offset_ = parse_integer("--offset", value); });
  flags.value("--svg", "FILE", "Draw the result; {graph} in the name gives a file a graph",
              [this](const auto& path) { svg_path_ = path; });
  flags.flag("--quiet", "No progress and no warnings", quiet_);
}

std::string Output::format() const {
  if (json_ && format_ && format_ != "json")
    throw InputError(fmt::format("--json contradicts --format {}", *format_));
  return json_ ? "json" : format_.value_or("text");
}

std::int64_t Output::first_b_file_index(Answer answer,
                                        const std::optional<formats::RangeShape>& shape) const {
  if (answer == Answer::rows)
    throw InputError("a b-file needs one number for each graph, which this job does not give");
  if (!shape || !shape->first_value) {
    throw InputError("a b-file needs one name with one varying number, such as knight:3x1..20");
  }
  return offset_.value_or(shape->step == 1 ? static_cast<std::int64_t>(*shape->first_value) : 1);
}

std::unique_ptr<formats::ResultWriter> Output::make_writer(
    const Console& console, Answer answer,
    const std::vector<std::optional<formats::RangeShape>>& shapes) const {
  using formats::TableStyle;
  const std::string form = format();
  const auto shape = shapes.size() == 1 ? shapes.front() : std::nullopt;
  const bool has_several = shapes.size() > 1 || (shape && shape->members > 1);
  if (svg_path_ && has_several && svg_path_->find(graph_placeholder) == std::string::npos)
    reject_shared_picture();
  if (offset_ && form != "bfile") throw InputError("--offset goes with --format bfile");

  if (form == "json") return formats::json_writer(console.output);
  if (form == "bfile")
    return formats::table_writer(
        formats::b_file(console.output, first_b_file_index(answer, shape)));
  TableStyle style = TableStyle::text;
  if (form == "csv") style = TableStyle::csv;
  if (form == "markdown") style = TableStyle::markdown;
  const bool has_figures = answer == Answer::figure ||
                           (answer == Answer::figure_and_witness && style != TableStyle::text);
  if (shape && !shape->rows.empty() && has_figures && !list_) {
    return formats::table_writer(
        formats::board_grid(console.output, style, *shape, console.output_columns));
  }
  if (style == TableStyle::text) return formats::text_writer(console.output);
  return formats::table_writer(formats::record_list(console.output, style));
}

std::string Output::claim_picture_path(const formats::SourcedGraph& subject) {
  std::string path = svg_path_.value();
  const std::string name = file_name_for(subject);
  for (auto at = path.find(graph_placeholder); at != std::string::npos;
       at = path.find(graph_placeholder, at + name.size())) {
    path.replace(at, graph_placeholder.size(), name);
  }
  if (!pictures_.insert(path).second) reject_shared_picture();
  const auto folder = std::filesystem::path(path).parent_path();
  std::error_code ignored;
  if (!folder.empty() && !std::filesystem::is_directory(folder, ignored)) {
    throw InputError(fmt::format("--svg: there is no folder {}", text::in_quotes(folder.string())));
  }
  if (std::filesystem::equivalent(path, subject.source, ignored))
    throw InputError("--svg would overwrite the input");
  return path;
}

}  // namespace destrier::cli
