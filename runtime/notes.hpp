#pragma once

// Small values that a long run keeps for its job. In any other run nothing is kept.

#include "destrier/error.hpp"
#include "runtime/encoding.hpp"
#include "runtime/run.hpp"

namespace destrier::runtime {

void note_bytes(Run& run, const std::string& name, std::string bytes);
/// Of the notes whose names open with `opening`, in the order of their names.
[[nodiscard]] std::vector<std::string> recall_bytes(Run& run, const std::string& opening);

/// No name may be the opening of another's.
template <class Value>
void note(Run& run, const std::string& name, const Value& value) {
  if (run.is_long()) note_bytes(run, name, encoded(value));
}

template <class Value>
[[nodiscard]] std::vector<Value> recall_all(Run& run, const std::string& opening) {
  std::vector<Value> values;
  for (const std::string& bytes : recall_bytes(run, opening))
    values.push_back(decoded<Value>(bytes));
  return values;
}

template <class Value>
[[nodiscard]] std::optional<Value> recall(Run& run, const std::string& name) {
  const std::vector<std::string> found = recall_bytes(run, name);
  if (found.empty()) return std::nullopt;
  return decoded<Value>(found.front());
}

/// For notes which show that the job's work was divided in two ways.
[[nodiscard]] InputError mixed_shards();

}  // namespace destrier::runtime
