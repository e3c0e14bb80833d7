#pragma once

#include <stdexcept>
#include <string_view>

#include "verify/fault.hpp"

namespace destrier::solve {

/// The method of an answer that needed no engine.
inline constexpr std::string_view by_inspection = "inspection";

/// No witness leaves the library unchecked.
inline void require_valid(const verify::Fault& fault) {
  if (fault) throw std::logic_error("an engine gave a wrong witness: " + *fault);
}

}  // namespace destrier::solve
