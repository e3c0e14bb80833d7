#include "enumerate/sweep/sweeper.hpp"

namespace destrier::enumerate::sweep {
namespace {

using kernels::PatternSet;

/// A part's words and their images stay in the second-level cache.
constexpr std::size_t words_per_part = 1024;

/// The rest is for the allocator's own waste, and for what is too small to count.
std::size_t budget_for(runtime::Run& run) {
  return run.memory_limit() / 16 * 15;
}

}  // namespace

Sweeper::Sweeper(runtime::Run& run, const Tuning& tuning)
    : run_(run),
      tuning_(tuning),
      team_(run),
      budget_(budget_for(run), team_.size()),
      pairing_tables_(budget_),
      join_tables_(pairing_tables_) {
  reset_members();
}

Sweeper::~Sweeper() {
  run_.add_to_counter("patterns", patterns_);
  run_.add_to_counter("states", states_);
}

void Sweeper::reset_members() {
  const kernels::InstructionSet instructions = kernels::best_instruction_set();
  members_.clear();
  for (unsigned member = 0; member < team_.size(); ++member) {
    members_.push_back(
        {std::make_unique<kernels::BlockBuilder>(budget_, pairing_tables_, tuning_.digit_bits,
                                                 instructions),
         kernels::BlockJoiner::make(budget_, join_tables_, tuning_.digit_bits, instructions)});
  }
}

template <class Make>
std::shared_ptr<const PatternSet> Sweeper::in_parts(std::size_t parts, Make make) {
  std::pmr::vector<PatternSet> sets(parts, &budget_);
  team_.for_each(parts, [&](std::size_t part, unsigned /*member*/) { make(part, sets[part]); });
  std::size_t size = 0;
  for (const PatternSet& set : sets) size += set.size();
  auto whole = std::make_shared<PatternSet>(&budget_);
  whole->reserve(size);
  for (const PatternSet& set : sets) whole->insert(whole->end(), set.begin(), set.end());
  return whole;
}

template <class Make>
std::shared_ptr<const PatternSet> Sweeper::from_parts(kernels::PatternWords words, Make make) {
  const std::size_t parts = words.size() / words_per_part + 1;
  return in_parts(parts, [&](std::size_t part, PatternSet& set) {
    const std::size_t first = part * words.size() / parts;
    make(words.subspan(first, (part + 1) * words.size() / parts - first), set);
  });
}

Route Sweeper::explore(const Program::Half& half) {
  auto start = std::make_shared<PatternSet>(&budget_);
  kernels::append(*start, 0);
  Route route{start};
  for (const kernels::WordStep& step : half.word_steps) {
    const PatternSet& sources = *route.back();
    const auto cuts = step.cuts(sources, sources.size() / words_per_part + 1);
    route.push_back(in_parts(cuts.size() - 1, [&](std::size_t part, PatternSet& targets) {
      step.reach(sources, cuts[part], cuts[part + 1], targets);
    }));
  }
  return route;
}

void Sweeper::narrow(const Program::Half& half, Route& route, PatternSet last,
                     std::size_t first_step) {
  route.back() = std::make_shared<PatternSet>(std::move(last));
  for (std::size_t step = route.size() - 1; step-- > first_step + 1;) {
    route[step] = from_parts(*route[step], [&](kernels::PatternWords sources, PatternSet& kept) {
      half.word_steps[step].keep_leading_to(sources, *route[step + 1], kept);
    });
  }
}

std::shared_ptr<const PatternSet> Sweeper::filter(
    kernels::PatternWords words, const std::function<bool(kernels::Pattern)>& is_kept) {
  return from_parts(words, [&](kernels::PatternWords part, PatternSet& kept) {
    for (const kernels::PatternWord& word : part) {
      word.for_each([&](kernels::Pattern pattern) {
        if (is_kept(pattern)) kernels::append(kept, pattern);
      });
    }
  });
}

std::shared_ptr<const kernels::Layer> Sweeper::advance(const Program::Half& half,
                                                       const Route& route, std::size_t step,
                                                       const kernels::Layer& before,
                                                       double fraction) {
  auto layer = std::make_shared<kernels::Layer>(route[step + 1], budget_, team_.size());
  // Blocks differ in size by millions, so there are many parts even where there are few words.
  const std::size_t words = layer->words().size();
  const std::size_t parts = std::min(words, 1 + std::max(before.entries() / 4096, words / 128));
  team_.for_each(parts, [&](std::size_t part, unsigned member) {
    const std::uint64_t entries =
        layer->gather(before, half.steps[step], half.word_steps[step], part * words / parts,
                      (part + 1) * words / parts, *members_[member].builder, member);
    run_.advance(entries, fraction / static_cast<double>(parts));
  });
  patterns_ += layer->pattern_count();
  states_ += layer->entries();
  return layer;
}

}  // namespace destrier::enumerate::sweep
