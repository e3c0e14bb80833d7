#include "runtime/notes.hpp"

#include "runtime/job_sequence.hpp"

namespace destrier::runtime {

void note_bytes(Run& run, const std::string& name, std::string bytes) {
  Facts facts;
  facts.notes[run.scoped(name)] = std::move(bytes);
  run.sequence()->record(std::move(facts));
}

std::vector<std::string> recall_bytes(Run& run, const std::string& opening) {
  if (!run.is_long()) return {};
  return run.sequence()->read([start = run.scoped(opening)](const Facts& facts) {
    std::vector<std::string> found;
    for (auto note = facts.notes.lower_bound(start);
         note != facts.notes.end() && note->first.starts_with(start); ++note)
      found.push_back(note->second);
    return found;
  });
}

InputError mixed_shards() {
  return InputError{
      "some shards were begun by Destrier 0.1.0, which divides this job otherwise; run those "
      "again with this version, or the others with that one"};
}

}  // namespace destrier::runtime
