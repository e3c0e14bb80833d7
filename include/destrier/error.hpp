#pragma once

#include <stdexcept>

namespace destrier {

/// The one exception for bad input: a name, a label, a file or a problem that makes no sense, or
/// that is past a stated limit. `what()` names the cause. Being stopped is a status, not an error.
class InputError : public std::invalid_argument {
 public:
  using std::invalid_argument::invalid_argument;
};

}  // namespace destrier
