#pragma once

#include <functional>
#include <istream>
#include <optional>
#include <string>

#include "verify/claim.hpp"

namespace destrier::formats {

/// What checking one result or certificate came to.
struct Audit {
  std::string file;
  std::size_t line = 0;
  /// As the result gives them; empty if it is too damaged.
  std::string graph{};
  std::size_t index = 0;
  verify::Report report{};
  std::string claim{};
  double seconds = 0;
};

/// Checks each result and certificate of a file, or of `standard_input` for "-". `graph` is the
/// name or file that they must be about; by default each says. Damage is reported as a fault.
/// InputError is for a file or a graph that cannot be had, and for a format that is newer than this
/// program.
void audit_file(const std::string& path, std::istream& standard_input,
                const std::optional<std::string>& graph,
                const std::function<void(const Audit&)>& visit);

[[nodiscard]] std::string audit_text(const Audit& audit);
[[nodiscard]] std::string audit_json(const Audit& audit);

}  // namespace destrier::formats
