#include "formats/results/tables.hpp"

#include <algorithm>

#include "formats/graphs/fields.hpp"
#include "formats/results/text_layout.hpp"

namespace destrier::formats {
namespace {

/// A spreadsheet would run text that opens like a formula, quoted or not, unless an apostrophe
/// leads.
std::string csv_cell(const std::string& value) {
  const bool is_formula = value.find_first_of("=+-@\t\r") == 0 && value != "-" && !to_real(value);
  if (!is_formula && value.find_first_of(",;\"\n\r") == std::string::npos) return value;
  std::string cell = is_formula ? "\"'" : "\"";
  for (const char letter : value) cell.append(letter == '"' ? 2 : 1, letter);
  return cell + '"';
}

std::string markdown_cell(const std::string& value) {
  std::string cell;
  for (const char letter : value) {
    if (std::string_view("\\`*_[]<>|&~$").find(letter) != std::string_view::npos) cell += '\\';
    cell += letter == '\n' || letter == '\r' ? ' ' : letter;
  }
  return cell;
}

/// Writes rows a cell at a time.
class RowWriter {
 public:
  RowWriter(std::ostream& output, TableStyle style) : output_(output), style_(style) {}

  [[nodiscard]] std::size_t cells() const { return cells_; }

  void cell(const std::string& value) {
    const bool is_first = cells_++ == 0;
    if (style_ == TableStyle::markdown) {
      output_ << (is_first ? "| " : " ") << markdown_cell(value) << " |";
    } else if (style_ == TableStyle::csv) {
      output_ << (is_first ? "" : ",") << csv_cell(value);
    } else {
      output_ << (is_first ? "" : "\t") << value;
    }
  }

  void end_row() {
    output_ << '\n';
    cells_ = 0;
  }

  void header(const std::vector<std::string>& names) {
    for (const std::string& name : names) cell(name);
    end_row();
    if (style_ != TableStyle::markdown) return;
    for (std::size_t i = 0; i < names.size(); ++i) output_ << "|--:";
    output_ << "|\n";
  }

 private:
  std::ostream& output_;
  TableStyle style_;
  std::size_t cells_ = 0;
};

class RecordList final : public Table {
 public:
  RecordList(std::ostream& output, TableStyle style) : rows_(output, style) {}

  // The first record names the columns. One of a graph that was never started has fewer fields.
  void add(const Record& record) override {
    if (names_.empty()) {
      for (const Record::Field& field : record.fields) names_.push_back(field.name);
      rows_.header(names_);
    }
    for (const std::string& name : names_) {
      const auto field = std::ranges::find(record.fields, name, &Record::Field::name);
      rows_.cell(field == record.fields.end() ? "" : field->value);
    }
    rows_.end_row();
  }

 private:
  RowWriter rows_;
  std::vector<std::string> names_;
};

std::vector<std::string> column_headings(const RangeShape& shape) {
  std::vector<std::string> headings{"m \\ n"};
  for (const std::uint32_t columns : shape.columns) headings.push_back(std::to_string(columns));
  return headings;
}

class StreamedGrid final : public Table {
 public:
  StreamedGrid(std::ostream& output, TableStyle style, RangeShape shape)
      : output_(output), style_(style), rows_(output, style), shape_(std::move(shape)) {}

  void add(const Record& record) override {
    if (added_ == 0) {
      if (style_ == TableStyle::text && !record.caption.empty()) output_ << record.caption << '\n';
      rows_.header(column_headings(shape_));
    }
    if (rows_.cells() == 0)
      rows_.cell(std::to_string(shape_.rows.at(added_ / shape_.columns.size())));
    rows_.cell(record.figure);
    if (++added_ % shape_.columns.size() == 0) rows_.end_row();
  }

  void finish() override {
    while (rows_.cells() != 0) add({{}, "?"});
  }

 private:
  std::ostream& output_;
  TableStyle style_;
  RowWriter rows_;
  RangeShape shape_;
  std::size_t added_ = 0;
};

class RedrawnGrid final : public Table {
 public:
  RedrawnGrid(std::ostream& output, RangeShape shape, unsigned terminal_columns)
      : output_(output),
        shape_(std::move(shape)),
        terminal_columns_(terminal_columns),
        cells_{column_headings(shape_)} {}

  void add(const Record& record) override {
    if (cells_.size() == 1 && !record.caption.empty()) output_ << record.caption << '\n';
    if (cells_.back().size() > shape_.columns.size())
      cells_.push_back({std::to_string(shape_.rows.at(cells_.size() - 1))});
    cells_.back().push_back(record.figure);
    // Only lines that are still on the screen, and did not wrap, can be drawn again.
    constexpr std::size_t most_lines = 20;
    is_behind_ = is_behind_ || cells_.size() > most_lines ||
                 aligned_table(cells_).find('\n') >= terminal_columns_;
    if (!is_behind_) draw();
  }

  void finish() override {
    if (is_behind_) draw();
    is_behind_ = false;
  }

 private:
  void draw() {
    if (lines_drawn_ > 0) output_ << "\x1b[" << lines_drawn_ << "A\x1b[J";
    output_ << aligned_table(cells_);
    lines_drawn_ = cells_.size();
  }

  std::ostream& output_;
  RangeShape shape_;
  unsigned terminal_columns_;
  std::vector<std::vector<std::string>> cells_;
  std::size_t lines_drawn_ = 0;
  bool is_behind_ = false;
};

class BFile final : public Table {
 public:
  BFile(std::ostream& output, std::int64_t first_index) : output_(output), index_(first_index) {}

  void add(const Record& record) override {
    has_ended_ = has_ended_ || !record.is_proved;
    if (has_ended_) return;
    const bool is_verdict = record.figure == "yes" || record.figure == "no";
    output_ << index_++ << ' '
            << (is_verdict ? std::to_string(record.figure == "yes" ? 1 : 0) : record.figure)
            << '\n';
  }

 private:
  std::ostream& output_;
  std::int64_t index_;
  bool has_ended_ = false;
};

}  // namespace

std::unique_ptr<Table> record_list(std::ostream& output, TableStyle style) {
  return std::make_unique<RecordList>(output, style);
}

std::unique_ptr<Table> board_grid(std::ostream& output, TableStyle style, const RangeShape& shape,
                                  unsigned terminal_columns) {
  if (style == TableStyle::text && terminal_columns > 0)
    return std::make_unique<RedrawnGrid>(output, shape, terminal_columns);
  return std::make_unique<StreamedGrid>(output, style, shape);
}

std::unique_ptr<Table> b_file(std::ostream& output, std::int64_t first_index) {
  return std::make_unique<BFile>(output, first_index);
}

}  // namespace destrier::formats
