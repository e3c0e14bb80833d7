#include "cli/progress_bar.hpp"

#include <fmt/format.h>

namespace destrier::cli {
namespace {

constexpr std::string_view erase_line = "\r\x1b[K";

std::string rate_in_words(double per_second) {
  if (per_second >= 1e6) return fmt::format("{:.1f}M", per_second / 1e6);
  if (per_second >= 1e3) return fmt::format("{:.0f}k", per_second / 1e3);
  return fmt::format("{:.0f}", per_second);
}

std::string duration_in_words(double seconds) {
  constexpr double minute = 60;
  constexpr double hour = 60 * minute;
  constexpr double day = 24 * hour;
  if (seconds < 2 * minute) return fmt::format("{:.0f} s", seconds);
  if (seconds < 2 * hour) return fmt::format("{:.0f} min", seconds / minute);
  if (seconds < 2 * day) return fmt::format("{:.0f} h", seconds / hour);
  return fmt::format("{:.0f} days", seconds / day);
}

std::string time_left_in_words(const Progress& progress) {
  constexpr double year = 365.0 * 24 * 60 * 60;
  if (progress.seconds >= year * progress.fraction) return "no estimate yet";
  const double left = progress.seconds * (1 - progress.fraction) / progress.fraction;
  return fmt::format("about {} left", duration_in_words(left));
}

}  // namespace

void ProgressBar::show(const std::string& title, const Progress& progress) {
  if (columns_ == 0) return;
  constexpr std::size_t cells = 16;
  const auto filled = static_cast<std::size_t>(progress.fraction * cells);
  const std::string line = fmt::format(
      "[{:<{}}] {:4.1f}%  {} nodes/s  {}  {}", std::string(filled, '#'), cells,
      100 * progress.fraction, rate_in_words(static_cast<double>(progress.work) / progress.seconds),
      time_left_in_words(progress), title);
  // A line that wraps could not be erased.
  terminal_ << erase_line << line.substr(0, columns_ - 1) << std::flush;
  is_shown_ = true;
}

void ProgressBar::clear() {
  if (is_shown_) terminal_ << erase_line << std::flush;
  is_shown_ = false;
}

}  // namespace destrier::cli
