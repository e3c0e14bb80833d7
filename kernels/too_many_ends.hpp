#pragma once

#include <exception>

namespace destrier::kernels {

/// Thrown for a state with more ends of fragments than its code can pair. The engine then gives up.
struct TooManyEnds : std::exception {};

}  // namespace destrier::kernels
