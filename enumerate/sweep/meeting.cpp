#include "enumerate/sweep/meeting.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "text/words.hpp"

namespace destrier::enumerate::sweep {

using kernels::Pattern;
using kernels::PatternSet;

namespace {

void add_to(Counts& totals, const Counts& more) {
  for (std::size_t i = 0; i < totals.size(); ++i) totals[i] += more[i];
}

Counts sum_of(std::vector<Counts> parts) {
  for (const Counts& part : std::span(parts).subspan(1)) add_to(parts.front(), part);
  return std::move(parts.front());
}

}  // namespace

Meetings::Meetings(Sweeper& sweeper, const Plan& plan)
    : sweeper_(sweeper),
      plan_(plan),
      program_(plan.model, plan.layout),
      patterns_(&sweeper.budget()),
      work_before_(1, 0, &sweeper.budget()) {
  for_both_halves(
      [&](unsigned half) { routes_.at(half) = sweeper.explore(program_.halves.at(half)); });
  find_meetings();
  for_both_halves([&](unsigned half) { narrow(half, patterns_, routes_.at(half), 0); });
}

void Meetings::for_both_halves(const std::function<void(unsigned)>& work) {
  sweeper_.team().for_each(
      2, [&](std::size_t half, unsigned /*member*/) { work(static_cast<unsigned>(half)); });
}

void Meetings::find_meetings() {
  const PatternSet& seconds = *routes_[1].back();
  const auto is_meeting = [&](Pattern pattern) {
    // Without ends, the halves could only be separate cycles.
    return kernels::end_count(pattern) != 0 && program_.weight(pattern) != 0 &&
           kernels::find_word(seconds, program_.complement(pattern)) != nullptr;
  };
  const auto meetings = sweeper_.filter(*routes_[0].back(), is_meeting);
  for (const kernels::PatternWord& word : *meetings) {
    word.for_each([&](Pattern pattern) {
      patterns_.push_back(pattern);
      constexpr double work_of_empty_block = 16;
      const auto pairings = kernels::pairing_counts[std::min(kernels::end_count(pattern), 12U)];
      work_before_.push_back(work_before_.back() + work_of_empty_block +
                             static_cast<double>(pairings));
    });
  }
}

std::span<const Pattern> Meetings::patterns_in(Range range) const {
  return patterns().subspan(range.first, range.end - range.first);
}

double Meetings::part_of_work(Range range) const {
  return (work_before_[range.end] - work_before_[range.first]) / work_before_.back();
}

void Meetings::narrow(unsigned half, std::span<const Pattern> meetings, Route& route,
                      std::size_t first_step) {
  PatternSet last(&sweeper_.budget());
  for (std::size_t i = 0; i < meetings.size(); ++i) {
    kernels::append(
        last, half == 0 ? meetings[i] : program_.complement(meetings[meetings.size() - 1 - i]));
  }
  sweeper_.narrow(program_.halves.at(half), route, std::move(last), first_step);
}

// The memory that a pass takes shows only as it runs. If it runs out, the next takes on half as
// many meetings.
Counts Meetings::count(double share, std::vector<mpz_class>* by_meeting) {
  constexpr std::size_t most_passes = 1024;
  share_ = share;
  by_meeting_ = by_meeting;
  if (by_meeting != nullptr) by_meeting->assign(patterns_.size(), 0);
  Counts totals(plan_.model.wanted.size());
  for (std::size_t done = 0, pass_size = patterns_.size(); done < patterns_.size();) {
    const Range range{done, std::min(done + pass_size, patterns_.size())};
    const double progress = sweeper_.run().progress();
    try {
      const auto start = kernels::Layer::first(sweeper_.budget());
      add_to(totals,
             descend({Position{routes_[0], 0, start}, Position{routes_[1], 0, start}}, range));
      sweeper_.run().add_to_counter("passes", 1);
      done = range.end;
    } catch (const kernels::OverBudget&) {
      sweeper_.run().rewind_progress(progress);
      pass_size = (range.end - range.first) / 2;
      if (pass_size * most_passes < patterns_.size() - done) throw;
      sweeper_.reset_members();
    }
  }
  return totals;
}

// Once both halves have settled a slot, meetings that differ in it share no more patterns. Taking
// them one degree at a time repeats nothing, and the largest layers are never held whole.
// NOLINTNEXTLINE(misc-no-recursion): one slot a level.
Counts Meetings::descend(Positions positions, Range range) {
  if (range.end - range.first < patterns_.size()) {
    for_both_halves([&](unsigned half) {
      narrow(half, patterns_in(range), positions.at(half).route, positions.at(half).steps_done);
    });
  }
  const std::array all_steps{program_.halves[0].steps.size(), program_.halves[1].steps.size()};
  const Pattern differences = patterns_[range.first] ^ patterns_[range.end - 1];
  const unsigned slot = static_cast<unsigned>(std::bit_width(differences | 1U) - 1) / 2;
  const std::array settled{program_.halves[0].settled[slot], program_.halves[1].settled[slot]};
  const bool is_small =
      plan_.cost.last_bytes * part_of_work(range) <= sweeper_.tuning().group_bytes;
  if (differences == 0 || is_small || settled == all_steps) {
    advance_to(positions, all_steps, range);
    return join(positions, range);
  }
  advance_to(positions, settled, range);
  std::vector<Range> groups;
  for (; range.first < range.end; range.first = groups.back().end) {
    const auto rest = patterns_in(range);
    const auto agrees = [&](Pattern pattern) {
      return (pattern ^ rest.front()) < kernels::unit(slot);
    };
    const auto size = std::ranges::partition_point(rest, agrees) - rest.begin();
    groups.push_back({range.first, range.first + static_cast<std::size_t>(size)});
  }
  // Threads that a group leaves idle start on the next. The largest goes first.
  std::ranges::stable_sort(groups, std::greater(),
                           [&](Range group) { return part_of_work(group); });
  std::vector<Counts> counts(groups.size());
  sweeper_.team().for_each(groups.size(), [&](std::size_t i, unsigned /*member*/) {
    counts[i] = descend(positions, groups[i]);
  });
  return sum_of(std::move(counts));
}

void Meetings::advance_to(Positions& positions, std::array<std::size_t, 2> steps, Range range) {
  const double fraction_per_second = share_ * part_of_work(range) / plan_.cost.seconds;
  for_both_halves([&](unsigned half) {
    Position& position = positions.at(half);
    for (; position.steps_done < steps.at(half); ++position.steps_done) {
      position.layer = sweeper_.advance(
          program_.halves.at(half), position.route, position.steps_done, *position.layer,
          fraction_per_second * plan_.cost.step_seconds.at(half)[position.steps_done]);
    }
  });
}

Counts Meetings::join(const Positions& positions, Range range) {
  const std::size_t count = range.end - range.first;
  const std::size_t parts = std::min(count, 1 + positions[0].layer->entries() / 2048);
  const double fraction =
      share_ * part_of_work(range) * plan_.cost.join_seconds / plan_.cost.seconds;
  std::vector sums(sweeper_.team().size(), Counts(plan_.model.wanted.size()));
  sweeper_.team().for_each(parts, [&](std::size_t part, unsigned member) {
    Counts& own = sums[member];
    std::uint64_t entries = 0;
    for (std::size_t i = range.first + part * count / parts;
         i < range.first + (part + 1) * count / parts; ++i) {
      const Pattern pattern = patterns_[i];
      const kernels::Block first = positions[0].layer->find(pattern);
      if (by_meeting_ != nullptr) (*by_meeting_)[i] = -own[0];
      sweeper_.joiner(member).join(first, positions[1].layer->find(program_.complement(pattern)),
                                   kernels::end_count(pattern), plan_.model.wanted,
                                   program_.weight(pattern), own);
      if (by_meeting_ != nullptr) (*by_meeting_)[i] += own[0];
      entries += first.size;
    }
    sweeper_.run().advance(entries, fraction / static_cast<double>(parts));
  });
  return sum_of(std::move(sums));
}

bool within_limits(runtime::Run& run, const Forecast& forecast, const std::function<void()>& work) {
  if (!forecast.refusal.empty()) {
    run.refuse(forecast.refusal);
    return false;
  }
  try {
    work();
    return true;
  } catch (const kernels::OverBudget&) {
    const auto limit = static_cast<double>(run.memory_limit());
    run.refuse(fmt::format("it did not fit in {}, even in passes, and needs about {} to run in one",
                           text::bytes_in_words(limit),
                           text::bytes_in_words(std::max(forecast.bytes, 2 * limit))));
  } catch (const runtime::Stopped&) {
    // The run knows why.
  }
  return false;
}

std::optional<Counts> run_plan(runtime::Run& run, const Plan& plan, const Tuning& tuning,
                               double share) {
  std::optional<Counts> counts;
  const bool finished = within_limits(run, forecast_of(plan), [&] {
    Sweeper sweeper(run, tuning);
    counts = Meetings(sweeper, plan).count(share);
  });
  return finished ? counts : std::nullopt;
}

}  // namespace destrier::enumerate::sweep
