#include "enumerate/strips/explorer.hpp"

#include <array>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "destrier/text.hpp"
#include "kernels/instruction_set.hpp"
#include "kernels/memory.hpp"
#include "kernels/too_many_ends.hpp"
#include "runtime/team.hpp"

namespace destrier::enumerate::strips {

Explorer::Explorer(Schedule schedule, Gains gains, std::pmr::memory_resource& memory)
    : schedule_(std::move(schedule)),
      gains_(gains),
      automaton_(memory),
      rims_(&memory),
      phases_(&memory),
      table_(&memory) {
  grow_table();
  automaton_.starts = {number_of(child_at(0, schedule_.start, false))};
}

bool Explorer::explore(runtime::Run& run, std::size_t most_states) try {
  constexpr unsigned batches_between_looks = 256;
  const kernels::InstructionSet instructions = kernels::best_instruction_set();
  while (automaton_.size() < rims_.size() && rims_.size() <= most_states) {
    if (run.must_stop()) throw runtime::Stopped();
    if (automaton_.arcs.size() > Automaton::most_arcs / 2)
      throw TooWide("the strip has too many states");
    const StateId before = automaton_.size();
    kernels::run_with(instructions, [&] {
      for (unsigned i = 0; i < batches_between_looks; ++i) expand_some();
    });
    run.add_to_counter("states", automaton_.size() - before);
    run.advance(automaton_.size() - before, 0);
  }
  return automaton_.size() == rims_.size();
} catch (const kernels::TooManyEnds&) {
  throw TooWide("a state of the strip has more ends than it can hold");
}

Transfer Explorer::transfer(runtime::Run& run) && {
  rims_ = decltype(rims_)(&automaton_.memory());
  phases_ = StateList(&automaton_.memory());
  table_ = decltype(table_)(&automaton_.memory());
  return {run, std::move(automaton_), schedule_.rows};
}

// The children of a few states are looked up together, so that their misses of the cache overlap.
void Explorer::expand_some() {
  constexpr std::size_t batch = 16;
  const StateId first = automaton_.size();
  const std::size_t count = std::min(batch, rims_.size() - first);
  std::array<std::size_t, batch> last_child{};
  children_.clear();
  for (std::size_t i = 0; i < count; ++i) {
    const std::uint32_t phase = phases_[first + i];
    if (phase < schedule_.steps.size()) add_children(rims_[first + i], phase);
    if (phase == schedule_.body && schedule_.has_tail())
      add_children(rims_[first + i], schedule_.tail);
    last_child[i] = children_.size();
  }
  while (2 * (rims_.size() + children_.size()) > table_.size()) grow_table();
  for (std::size_t i = 0, next = 0; i < count; ++i) {
    for (; next < last_child[i]; ++next)
      automaton_.arcs.emplace_back(number_of(children_[next]), children_[next].gains);
    automaton_.add_state();
  }
}

void Explorer::add_children(Rim rim, std::uint32_t phase) {
  const std::uint32_t next = phase + 1 == schedule_.tail ? schedule_.body : phase + 1;
  kernels::strips::Expansion(
      schedule_.rules, schedule_.steps[phase], [&](Rim child, bool is_taken) {
        children_.push_back(child_at(next, child, is_taken && gains_ == Gains::told));
        __builtin_prefetch(&table_[children_.back().hash >> (64 - table_bits_)]);
      })(rim);
}

Explorer::Child Explorer::child_at(std::uint32_t phase, Rim rim, bool gains) const {
  Rim least = rim;
  for (std::size_t i = 0; phase == schedule_.body && i < schedule_.symmetries.size(); ++i) {
    const Rim image = rim.permuted(schedule_.symmetries[i]);
    if (image.bits() < least.bits()) least = image;
  }
  return {least, XXH3_64bits_withSeed(&least, sizeof(least), phase), phase, gains};
}

StateId Explorer::number_of(const Child& child) {
  constexpr std::uint64_t lower_half = 0xffff'ffff;
  std::size_t slot = child.hash >> (64 - table_bits_);
  for (; table_[slot] != 0; slot = (slot + 1) & (table_.size() - 1)) {
    const auto state = static_cast<StateId>(table_[slot] - 1);
    if ((table_[slot] ^ child.hash) <= lower_half && rims_[state] == child.rim &&
        phases_[state] == child.phase)
      return state;
  }
  const auto state = static_cast<StateId>(rims_.size());
  rims_.push_back(child.rim);
  phases_.push_back(child.phase);
  table_[slot] = (child.hash & ~lower_half) | rims_.size();
  if (child.phase == schedule_.last_phase() && schedule_.rules.accepts(child.rim))
    automaton_.ends.push_back(state);
  return state;
}

[[gnu::noinline]] void Explorer::grow_table() {
  table_bits_ = std::max(table_bits_ + 1, 8U);
  decltype(table_) larger(std::size_t{1} << table_bits_, table_.get_allocator());
  for (const std::uint64_t entry : table_) {
    if (entry == 0) continue;
    std::size_t slot = entry >> (64 - table_bits_);
    while (larger[slot] != 0) slot = (slot + 1) & (larger.size() - 1);
    larger[slot] = entry;
  }
  table_ = std::move(larger);
}

Transfer transfer_of(runtime::Run& run, const Schedule& schedule, Explorer::Gains gains,
                     std::pmr::memory_resource& memory) {
  Explorer explorer(schedule, gains, memory);
  explorer.explore(run);
  return std::move(explorer).transfer(run);
}

void within_strip_limits(runtime::Run& run, const std::function<void()>& work) {
  try {
    work();
  } catch (const TooWide& fault) {
    run.refuse(fault.what());
  } catch (const kernels::OverBudget&) {
    run.refuse("the strip's transfer matrix needs more than the memory limit of " +
               text::bytes_in_words(static_cast<double>(run.memory_limit())));
  } catch (const runtime::Stopped&) {
    // The run knows why.
  }
}

}  // namespace destrier::enumerate::strips
