#include "enumerate/count/sweep/branches.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <numeric>

#include "enumerate/count/sweep/join.hpp"
#include "enumerate/count/sweep/leap.hpp"

namespace destrier::enumerate::sweep {
namespace {

std::size_t draws_for(const Plan& plan, std::uint64_t shares) {
  // Shards must agree, so their number alone decides.
  constexpr std::uint64_t draws_per_share = 16;
  constexpr std::uint64_t usual_draws = 1024;
  constexpr std::uint64_t most_draws = 1U << 20U;
  if (shares > 1) return std::clamp(draws_per_share * shares, usual_draws, most_draws);
  constexpr double least_seconds = 0.05;
  const double wanted = plan.cost.seconds < least_seconds ? 0 : 200 * plan.cost.seconds;
  return static_cast<std::size_t>(std::min(wanted, 64.0 * usual_draws));
}

}  // namespace

Branches::Branches(Sweeper& sweeper, const Plan& plan, std::uint64_t shares)
    : sweeper_(sweeper),
      plan_(plan),
      program_(plan.model, plan.layout),
      work_(plan.model, plan.layout, program_.meetings, draws_for(plan, shares)) {}

void Branches::accounted(const Branch& branch, const std::function<double()>& work) {
  const double before = sweeper_.team().effort().work;
  const double fraction = work();
  account_->note_work(branch.range, sweeper_.team().effort().work - before, fraction);
}

double Branches::bytes_by(
    const Branch& branch,
    const std::function<double(std::size_t half, const LayerBytes& now)>& multiple) const {
  double bytes = 0;
  for (std::size_t half = 0; half < branch.positions.size(); ++half) {
    const Position& position = branch.positions[half];
    bytes += static_cast<double>(position.bytes) *
             multiple(half, plan_.cost.halves.at(half).layers[position.steps_done]);
  }
  return bytes;
}

double Branches::free_bytes(const Branch& branch) const {
  const double rivals = branch.is_parallel ? std::sqrt(sweeper_.team().size()) : 1;
  return caution_.scale * sweeper_.free_bytes() / rivals;
}

double Branches::growth_until(const Branch& branch, std::size_t half, std::size_t steps) const {
  const std::size_t done = branch.positions[half].steps_done;
  const auto layers = std::span(plan_.cost.halves.at(half).layers).first(std::max(done, steps) + 1);
  return std::ranges::max(layers.subspan(done), {}, &LayerBytes::whole).whole / layers[done].whole;
}

double Branches::fraction_until(const Branch& branch, std::size_t half, std::size_t steps) const {
  const auto seconds = std::span(plan_.cost.halves.at(half).seconds)
                           .first(steps)
                           .subspan(branch.positions[half].steps_done);
  return branch.weight * std::accumulate(seconds.begin(), seconds.end(), 0.0) / plan_.cost.seconds;
}

bool Branches::Caution::grow(bool ran_side_by_side) {
  constexpr double least_parallel_share = 0.1;
  constexpr double least_scale = 0.3;
  constexpr double shrinkage = 0.7;
  if (ran_side_by_side) {
    parallel_share = parallel_share > least_parallel_share ? parallel_share / 4 : 0;
    return true;
  }
  if (scale <= least_scale) return false;
  is_desperate = std::exchange(is_wary, true);
  scale *= shrinkage;
  return true;
}

bool Branches::Caution::spare_the_disk() {
  constexpr double least_share = 0.2;
  return std::exchange(scratch_share, scratch_share > least_share ? scratch_share / 2 : 0) > 0;
}

void Branches::count(Account& account, Range range, double weight) {
  account_ = &account;
  weight_ = weight;
  runtime::Run& run = sweeper_.run();
  for (;;) {
    const double progress = run.progress();
    finished_weight_ = 0;
    ran_parallel_ = false;
    run.add_to_counter("passes", 1);
    const auto grow_caution = [&] {
      return caution_.grow(ran_parallel_ && sweeper_.team().size() > 1);
    };
    try {
      return descend({range, std::vector(program_.halves.size(), sweeper_.start())});
    } catch (const kernels::OverBudget&) {
      if (!grow_caution()) throw;
    } catch (const runtime::ScratchFull&) {
      if (!caution_.spare_the_disk() && !grow_caution()) throw;
    }
    run.rewind_progress(progress + finished_weight_);
    sweeper_.drop_tools();
  }
}

void Branches::descend(Branch branch) {
  const std::vector<Range> open = account_->open_in(branch.range);
  if (open.empty()) return;
  branch.wanted = {open.front().first, open.back().end};
  for (const Range range : open) branch.weight += weight_ * work_.part_in(range);
  const Meetings& meetings = program_.meetings;
  const unsigned depth = meetings.depth_of(branch.wanted);
  if (!meetings.may_be_least(meetings.pattern_of(branch.wanted.first), depth)) return skip(branch);

  std::vector<LayerKeeper> keepers;
  for (unsigned half = 0; half < branch.positions.size(); ++half)
    keepers.emplace_back(sweeper_, *account_, half, branch.range, branch.wanted,
                         branch.positions[half]);
  accounted(branch, [&] {
    Lookahead(sweeper_, program_, branch.wanted).restrict(branch.positions);
    return 0;
  });
  const auto is_empty = [](const Position& position) { return position.farthest().empty(); };
  const auto settles_last = [&](const Program::Half& half) {
    return half.steps_to_settle(depth + 1) == half.steps.size();
  };
  const double leaf_bytes =
      std::min(sweeper_.tuning().leaf_bytes,
               static_cast<double>(sweeper_.budget().limit()) / 16 / sweeper_.team().size());
  for (;;) {
    if (std::ranges::any_of(branch.positions, is_empty)) {
      skip(branch);
      break;
    }
    if (branch.leap_depth) {
      if (!leap(branch)) break;
      std::ranges::for_each(keepers, &LayerKeeper::save_if_due);
      continue;
    }
    const bool is_leaf = depth == meetings.slots() ||
                         std::ranges::all_of(program_.halves, settles_last) ||
                         bytes_by(branch, [](std::size_t, const LayerBytes& now) {
                           return now.largest / now.whole;
                         }) <= leaf_bytes;
    if (!advance(branch, is_leaf ? std::nullopt : std::optional(depth + 1), keepers)) continue;
    is_leaf ? join(branch) : split_by_slot(branch, depth + 1);
    break;
  }
  std::ranges::for_each(keepers, &LayerKeeper::discard);
}

// It has no tours, or they are counted with another of their orbit.
void Branches::skip(const Branch& branch) {
  for (const Range open : account_->open_in(branch.range)) account_->add(open, {}, {});
  double fraction = branch.weight * plan_.cost.join_seconds / plan_.cost.seconds;
  for (std::size_t half = 0; half < branch.positions.size(); ++half)
    fraction += fraction_until(branch, half, program_.halves[half].steps.size());
  finished_weight_ += branch.weight;
  account_->note_work(branch.range, 0, fraction);
  sweeper_.run().advance(0, fraction);
}

void Branches::split_by_slot(Branch& branch, unsigned depth) {
  constexpr double largest_share = 0.6;
  const double held =
      bytes_by(branch, [](std::size_t, const LayerBytes& now) { return now.held / now.in_branch; });
  branch.is_parallel = branch.is_parallel || largest_share * held * sweeper_.team().size() <
                                                 caution_.parallel_share * sweeper_.free_bytes();
  const std::uint64_t size = program_.meetings.branch_size(depth);
  std::vector<std::uint64_t> cuts;
  for (std::uint64_t cut = branch.wanted.first / size * size + size; cut < branch.wanted.end;
       cut += size)
    cuts.push_back(cut);
  split(branch, cuts);
}

void Branches::split(Branch& branch, const std::vector<std::uint64_t>& cuts) {
  // Each takes the layers along, so that they go as soon as the last is past them.
  assert(std::ranges::is_sorted(cuts) && (cuts.empty() || (branch.range.contains(cuts.front()) &&
                                                           cuts.back() <= branch.range.end)));
  std::vector<Branch> parts;
  for (std::size_t i = 0; i <= cuts.size(); ++i) {
    const Range range{i == 0 ? branch.range.first : cuts[i - 1],
                      i == cuts.size() ? branch.range.end : cuts[i]};
    parts.push_back({range, branch.positions, branch.is_parallel, branch.leap_depth});
  }
  for (Position& position : branch.positions) position = {};
  // Side by side the largest goes first, so that threads finish together. Otherwise it goes last,
  // when no layers are held for the others.
  const bool is_parallel = branch.is_parallel && !branch.leap_depth;
  std::ranges::stable_sort(parts, {}, [&](const Branch& part) {
    return work_.part_in(part.range) * (is_parallel ? -1 : 1);
  });
  if (!is_parallel) {
    for (Branch& part : parts) descend(std::move(part));
    return;
  }
  ran_parallel_ = true;
  const auto run_part = [&](std::size_t i, unsigned /*member*/) { descend(std::move(parts[i])); };
  sweeper_.team().for_each(parts.size(), run_part);
}

double Branches::most_layer_bytes(const Branch& branch) const {
  double room = free_bytes(branch);
  for (const Position& position : branch.positions) {
    if (position.layer.use_count() == 1)
      room += caution_.scale * static_cast<double>(position.bytes);
  }
  return sweeper_.tuning().layer_share *
         std::min(room, static_cast<double>(sweeper_.budget().limit())) /
         (program_.is_mirrored() ? 1 : two_halves_to_one);
}

bool Branches::advance(Branch& branch, std::optional<unsigned> depth,
                       std::span<LayerKeeper> keepers) {
  std::array<bool, 2> is_full{};
  for (bool must_fit = false;;) {
    std::vector<std::size_t> moving;
    for (std::size_t half = 0; half < branch.positions.size(); ++half) {
      const Program::Half& own = program_.halves[half];
      const std::size_t steps = depth ? own.steps_to_settle(*depth) : own.steps.size();
      if (branch.positions[half].steps_done < steps && !is_full.at(half)) moving.push_back(half);
    }
    if (!moving.empty()) {
      // Two layers in the making take more memory than one.
      if (caution_.is_wary) moving = {moving.front()};
      double most_bytes = most_layer_bytes(branch);
      if (std::exchange(must_fit, false)) most_bytes = no_limit;
      step_halves(branch, moving, most_bytes, keepers, is_full);
      continue;
    }
    if (is_full == std::array{false, false}) return true;
    branch.leap_depth = depth_to_leap_to(branch);
    if (branch.leap_depth) return false;
    // The next layer must fit as it is, or go to the disk.
    is_full = {};
    must_fit = true;
  }
}

void Branches::step_halves(Branch& branch, std::span<const std::size_t> halves, double most_bytes,
                           std::span<LayerKeeper> keepers, std::span<bool> is_full) {
  try {
    accounted(branch, [&] {
      Lookahead(sweeper_, program_, branch.wanted).extend(branch.positions);
      return 0;
    });
    sweeper_.team().for_each(halves.size(), [&](std::size_t i, unsigned /*member*/) {
      is_full[halves[i]] = !step(branch, halves[i], most_bytes);
      keepers[halves[i]].save_if_due();
    });
  } catch (const runtime::Stopped&) {
    std::ranges::for_each(keepers, &LayerKeeper::save_if_due);
    throw;
  }
}

bool Branches::step(Branch& branch, std::size_t half, double most_bytes) {
  Position& position = branch.positions[half];
  const double fraction = fraction_until(branch, half, position.steps_done + 1);
  bool is_taken = false;
  accounted(branch, [&] {
    is_taken = sweeper_.advance(program_.halves[half], position, fraction, most_bytes);
    return is_taken ? fraction : 0;
  });
  return is_taken;
}

// The farther it leaps, the smaller the branches after it, and the larger the tiles on the way.
std::optional<unsigned> Branches::depth_to_leap_to(const Branch& branch) const {
  const double free = free_bytes(branch);
  std::optional<unsigned> farthest;
  for (unsigned depth = program_.meetings.depth_of(branch.wanted) + 1;
       depth <= program_.meetings.slots(); ++depth) {
    const auto steps_of = [&](std::size_t half) {
      return std::max(program_.halves[half].steps_to_settle(depth),
                      branch.positions[half].steps_done);
    };
    if (steps_of(0) == branch.positions.front().steps_done &&
        steps_of(branch.positions.size() - 1) == branch.positions.back().steps_done)
      continue;
    const double tile = bytes_by(branch, [&](std::size_t half, const LayerBytes&) {
      if (steps_of(half) == branch.positions[half].steps_done) return 0.0;
      const int slots = std::popcount(
          tiling_slots(program_.halves[half], branch.positions[half], steps_of(half)));
      return growth_until(branch, half, steps_of(half)) / std::pow(ways_of_a_slot, slots);
    });
    // Without tiles only narrower meetings thin the layers out, which is the last resort.
    const bool is_desperate = caution_.is_desperate || sweeper_.tuning().always_leaps;
    if (tile > free / 4 && (farthest || !is_desperate)) break;
    farthest = depth;
    const double held = bytes_by(branch, [&](std::size_t half, const LayerBytes& now) {
      const LayerBytes& then = plan_.cost.halves.at(half).layers[steps_of(half)];
      return (then.held - then.in_branch) / now.in_branch;
    });
    if (held <= share_of_branches * free) break;
  }
  return farthest;
}

bool Branches::leap(Branch& branch) {
  const unsigned depth = *branch.leap_depth;
  const std::uint64_t size = program_.meetings.branch_size(depth);
  for (Position& position : branch.positions) position.ahead.clear();
  const double room = std::max(sweeper_.tuning().slice_share * free_bytes(branch),
                               caution_.scratch_share * sweeper_.free_scratch_bytes()) /
                      static_cast<double>(branch.positions.size());
  const bool is_divisible = branch.wanted.size() > 1;
  std::optional<double> needed;
  for (std::size_t half = 0; half < branch.positions.size() && !needed; ++half) {
    const std::size_t steps = program_.halves[half].steps_to_settle(depth);
    if (steps <= branch.positions[half].steps_done) continue;
    Leap leap{.half = half,
              .steps = steps,
              .growth = growth_until(branch, half, steps),
              .fraction = fraction_until(branch, half, steps)};
    if (is_divisible) leap.most_bytes = room;
    if (is_divisible && caution_.is_desperate) leap.most_tile_bytes = 0.4 * sweeper_.free_bytes();
    accounted(branch, [&] {
      needed = take_leap(sweeper_, program_, Lookahead(sweeper_, program_, branch.wanted), leap,
                         branch.positions[half]);
      return needed ? 0 : leap.fraction;
    });
  }
  if (!needed) {
    branch.leap_depth.reset();
    return true;
  }

  if (program_.meetings.depth_of(branch.wanted) >= depth) {
    ++*branch.leap_depth;
    return true;
  }
  // Slices of equal work, each of whole branches of that depth.
  constexpr double margin = 1.25;
  const double slices = std::ceil(std::clamp(margin * *needed / room, 2.0, 1e4));
  const double before = work_.part_in({0, branch.wanted.first});
  const double part = work_.part_in(branch.wanted) / slices;
  std::vector<std::uint64_t> cuts;
  for (double slice = 1; slice < slices; ++slice) {
    cuts.push_back(std::clamp((work_.number_at(before + slice * part) + size / 2) / size,
                              branch.wanted.first / size + 1, (branch.wanted.end - 1) / size) *
                   size);
  }
  cuts.erase(std::unique(cuts.begin(), cuts.end()), cuts.end());
  split(branch, cuts);
  return false;
}

void Branches::join(const Branch& branch) {
  for (const Range open : account_->open_in(branch.range)) {
    const double weight = weight_ * work_.part_in(open);
    const double fraction = weight * plan_.cost.join_seconds / plan_.cost.seconds;
    accounted(branch, [&] {
      join_meetings(sweeper_, program_, plan_.model.wanted, branch.positions, open, *account_,
                    fraction);
      return fraction;
    });
    finished_weight_ += weight;
  }
}

}  // namespace destrier::enumerate::sweep
