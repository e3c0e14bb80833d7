#pragma once

#include <string>
#include <vector>

#include "cli/command.hpp"

namespace destrier::cli {

/// The whole program. `arguments` are those after its name.
[[nodiscard]] ExitCode run_command_line(std::vector<std::string> arguments, const Console& console);

}  // namespace destrier::cli
