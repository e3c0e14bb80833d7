#pragma once

#include <deque>
#include <istream>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace destrier::formats {

/// The lines of a text file that are not blank, without surrounding space. It reads no further than
/// it is asked to, so that a pipe's graphs are answered as they arrive.
class LineReader {
 public:
  explicit LineReader(std::istream& input) : input_(input) {}

  /// The view lasts until the next call.
  [[nodiscard]] std::optional<std::string_view> next();
  /// The line that `next` would give after `ahead` others.
  [[nodiscard]] std::optional<std::string_view> peek(std::size_t ahead = 0);

  /// The line that a complaint is about: the last from `next`, unless `blame` has named another.
  [[nodiscard]] std::size_t line_number() const { return current_.number; }
  void blame(std::size_t line_number) { current_.number = line_number; }

 private:
  struct Line {
    std::string text;
    std::size_t number = 0;
  };

  bool read_line();

  std::istream& input_;
  std::size_t lines_read_ = 0;
  Line current_;
  std::deque<Line> waiting_;
};

/// The parts of a line between spaces and tabs.
[[nodiscard]] std::vector<std::string_view> words_of(std::string_view line);

}  // namespace destrier::formats
