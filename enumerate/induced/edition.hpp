#pragma once

#include "runtime/notes.hpp"

namespace destrier::enumerate::induced {

/// How a job's work is divided. One that Destrier 0.1.0 began goes on in the first way, so that all
/// that it has stored still counts. Shards that were begun in both ways are `mixed`.
enum class Edition { first, second, mixed };

/// Before anything else is noted.
[[nodiscard]] inline Edition edition_of(runtime::Run& run) {
  const bool has_first = runtime::recall<std::size_t>(run, "hint/bound ").has_value();
  if (!has_first) runtime::note(run, "edition.", 2U);
  if (!has_first) return Edition::second;
  return runtime::recall<unsigned>(run, "edition.") ? Edition::mixed : Edition::first;
}

}  // namespace destrier::enumerate::induced
