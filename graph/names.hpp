#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace destrier::graph {

/// The words that may open a graph's name: every piece and family.
[[nodiscard]] std::vector<std::string_view> known_names();

/// Whether `text` opens as a name does: with a piece or a family, and a colon.
[[nodiscard]] bool opens_like_a_name(std::string_view text);

/// The members of a name that exist.
struct NameSurvey {
  std::size_t members = 0;
  /// The most vertices and edges of any.
  double largest = 0;
  /// If exactly one number varies.
  std::optional<std::uint64_t> first_value{};
  std::uint64_t step = 1;
  /// If there are several, and they are one piece's boards with each of these numbers of rows and
  /// columns.
  std::vector<std::uint32_t> rows{};
  std::vector<std::uint32_t> columns{};
};

/// Throws what `for_each_named` would, but builds nothing.
[[nodiscard]] NameSurvey survey_name(std::string_view name);

}  // namespace destrier::graph
