#pragma once

// Which graphs a search in bitsets takes, whatever its question.

#include <string>
#include <string_view>

#include "destrier/graph.hpp"
#include "runtime/run.hpp"

namespace destrier::enumerate::search {

inline constexpr std::string_view method = "search";

/// Why the graph is too large for the kernels; empty if it is not.
[[nodiscard]] std::string refusal_for(const Graph& graph);
/// Whether the graph is small enough for the kernels. If it is not, this stops the run.
[[nodiscard]] bool accepts(runtime::Run& run, const Graph& graph);
/// Why a stack of this size on every thread is too much; empty if it is not. On thousands of
/// vertices, each may take 100 MB.
[[nodiscard]] std::string lack_of_room_for_stacks(runtime::Run& run, std::size_t bytes_each);

}  // namespace destrier::enumerate::search
