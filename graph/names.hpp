#pragma once

#include <string_view>
#include <vector>

namespace destrier::graph {

/// The words that may open a graph's name: every piece and family.
[[nodiscard]] std::vector<std::string_view> known_names();

/// Whether `text` opens as a name does: with a piece or a family, and a colon.
[[nodiscard]] bool opens_like_a_name(std::string_view text);

/// Throws what `for_each_named` would, but builds nothing.
void check_name(std::string_view name);

}  // namespace destrier::graph
