#include "formats/line_reader.hpp"

#include <algorithm>

#include "destrier/error.hpp"
#include "text/words.hpp"

namespace destrier::formats {

std::optional<std::string_view> LineReader::next() {
  if (!peek()) return std::nullopt;
  current_ = std::move(waiting_.front());
  waiting_.pop_front();
  return current_.text;
}

std::optional<std::string_view> LineReader::peek(std::size_t ahead) {
  while (waiting_.size() <= ahead) {
    if (!read_line()) return std::nullopt;
  }
  return waiting_[ahead].text;
}

bool LineReader::read_line() {
  std::string raw;
  if (!std::getline(input_, raw)) {
    if (input_.bad()) throw std::ios_base::failure("the input could not be read");
    return false;
  }
  std::string_view line = raw;
  constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";
  if (line.starts_with(byte_order_mark)) line.remove_prefix(byte_order_mark.size());
  line = text::trimmed(line);
  ++lines_read_;
  if (std::ranges::any_of(line, [](unsigned char byte) { return byte < ' ' && byte != '\t'; })) {
    blame(lines_read_);
    throw InputError("it holds a control character: this is not a text file in ASCII or UTF-8");
  }
  if (!line.empty()) waiting_.push_back({std::string(line), lines_read_});
  return true;
}

std::vector<std::string_view> words_of(std::string_view line) {
  std::vector<std::string_view> words;
  for (line = text::trimmed(line); !line.empty();) {
    words.push_back(line.substr(0, line.find_first_of(" \t")));
    line = text::trimmed(line.substr(words.back().size()));
  }
  return words;
}

}  // namespace destrier::formats
