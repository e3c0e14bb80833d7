#include "formats/graphs/sheet.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "destrier/error.hpp"
#include "formats/graphs/fields.hpp"
#include "graph/limits.hpp"
#include "text/words.hpp"

namespace destrier::formats {
namespace {

/// After the colon, commas and spaces both part the neighbours, unless those are squares.
std::vector<std::string> list_fields(std::string_view line, std::size_t colon) {
  std::vector<std::string> fields = fields_of(line.substr(0, colon), ' ');
  const std::string_view rest = line.substr(colon + 1);
  const bool has_squares = line.substr(0, colon).find(',') != std::string_view::npos;
  std::ranges::move(fields_of(rest, has_squares ? ' ' : guess_delimiter({&rest, 1})),
                    std::back_inserter(fields));
  std::erase_if(fields, [](const std::string& field) { return field.empty() || field == "[]"; });
  return fields;
}

bool has_stray_mark(std::string_view label) {
  const auto count_of = [&](std::string_view letters) {
    return std::ranges::count_if(
        label, [&](char letter) { return letters.find(letter) != std::string_view::npos; });
  };
  return label.find_first_of(",;:") == 0 || label.find_last_of(",;:") == label.size() - 1 ||
         count_of("([{") != count_of(")]}");
}

}  // namespace

std::string unless_named(std::string_view formats) {
  return fmt::format("; mend it, or say what is meant with --input-format {}", formats);
}

Sheet::Sheet(LineReader& lines) : lines_(lines) {
  choose_delimiter();
  std::unordered_map<std::string, Word> words;
  std::vector<std::size_t> starts;
  std::size_t margin = ~std::size_t{0};
  while (const auto line = lines.next()) {
    const bool is_padded =
        is_delimited() && (line->ends_with(delimiter_) || lines.untrimmed().ends_with(delimiter_));
    const std::size_t colon = list_colon(*line);
    const bool has_colon = colon != std::string_view::npos;
    std::vector<std::string> fields =
        has_colon ? list_fields(*line, colon) : fields_of(lines.untrimmed(), delimiter_);
    if (fields.empty()) continue;
    const auto first_filled = std::ranges::find_if_not(fields, &std::string::empty);
    margin = std::min(margin, static_cast<std::size_t>(first_filled - fields.begin()));
    starts.push_back(fields_.size());
    rows_.push_back({{}, lines.line_number(), has_colon, is_padded});
    for (std::string& field : fields) {
      const auto [known, is_new] = words.try_emplace(field, texts_.size());
      if (is_new) {
        numbers_.push_back(to_real(field));
        texts_.push_back(std::move(field));
        uses_.push_back(0);
      }
      ++uses_[known->second];
      fields_.push_back(known->second);
    }
    graph::require_within_limits("the file", 0,
                                 static_cast<double>(std::max(rows_.size(), fields_.size() / 4)));
  }
  starts.push_back(fields_.size());
  for (std::size_t i = 0; i < rows_.size(); ++i) {
    rows_[i].words =
        std::span(fields_).subspan(starts[i], starts[i + 1] - starts[i]).subspan(margin);
  }
}

void Sheet::choose_delimiter() {
  // Excel's own hint.
  if (const auto first = lines_.peek();
      first && first->size() == 5 && text::lower_case(*first).starts_with("sep=")) {
    delimiter_ = lines_.next()->back();
    return;
  }
  constexpr std::size_t most_samples = 64;
  std::vector<std::string_view> samples;
  while (samples.size() < most_samples && lines_.peek(samples.size()))
    samples.push_back(*lines_.peek(samples.size()));
  delimiter_ = guess_delimiter(samples);
}

std::optional<std::uint64_t> Sheet::whole_number(Word word) const {
  return text::to_number(texts_[word]);
}

void Sheet::reject(const Row& row, const std::string& fault) const {
  blame(row);
  throw InputError(fault);
}

LabelledGraph::LabelledGraph(const Sheet& sheet, Doubts doubts) : sheet_(sheet), doubts_(doubts) {}

Vertex LabelledGraph::vertex(const Sheet::Row& row, std::size_t column) {
  if (column >= row.size() || sheet_.text(row[column]).empty())
    sheet_.reject(row, "a label is missing");
  const auto [known, is_new] = vertices_.try_emplace(row[column], listed_.labels.size());
  if (is_new) {
    sheet_.blame(row);
    graph::require_within_limits("the graph", static_cast<double>(++listed_.vertex_count), 0);
    if (doubts_ == Doubts::refuse) check_label(row, row[column]);
    listed_.labels.push_back(sheet_.text(row[column]));
  }
  return known->second;
}

void LabelledGraph::check_label(const Sheet::Row& row, Sheet::Word word) {
  const std::string& label = sheet_.text(word);
  const auto doubt = [&](const std::string& fault) {
    sheet_.reject(row, fmt::format("the label {} {}{}", text::in_quotes(label), fault,
                                   unless_named("edges or adjacency")));
  };
  if (has_stray_mark(label)) doubt("has stray punctuation");
  const auto number = sheet_.number(word);
  if (!number) {
    if (!first_text_label_) first_text_label_ = {&row, word};
    return;
  }
  ++numeric_labels_;
  // Past this, different whole numbers share a double.
  if (std::abs(*number) > 0x1p53) return;
  if (const Sheet::Word first = spellings_.try_emplace(*number, word).first->second;
      first != word) {
    doubt("is also spelled " + text::in_quotes(sheet_.text(first)));
  }
}

ListedGraph LabelledGraph::finish() {
  // A row of totals, or a mistyped number, would silently add a vertex.
  if (first_text_label_ && 5 * numeric_labels_ >= 4 * listed_.vertex_count &&
      sheet_.uses(first_text_label_->second) == 1) {
    sheet_.reject(*first_text_label_->first,
                  fmt::format("the label {} occurs once, among numbers{}",
                              text::in_quotes(sheet_.text(first_text_label_->second)),
                              unless_named("edges or adjacency")));
  }
  listed_.sort_by_number();
  return std::move(listed_);
}

}  // namespace destrier::formats
