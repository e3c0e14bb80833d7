#pragma once

// The checks in this folder search for nothing and share no code with the engines. They take
// vertices and problems that belong to the graph, and trust nothing else about a witness.

#include <optional>
#include <string>

namespace destrier::verify {

/// What is wrong, if anything is.
using Fault = std::optional<std::string>;

}  // namespace destrier::verify
