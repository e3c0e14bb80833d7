#include "enumerate/induced/sweep.hpp"

#include <algorithm>

#include "kernels/too_many_ends.hpp"
#include "runtime/notes.hpp"

namespace destrier::enumerate::induced {

auto TrivialSweep::kept_bounds() {
  return std::tie(tightened_for_, to_end_.most_from, to_end_.known_from, for_score_.most_from,
                  for_score_.known_from);
}

TrivialSweep::TrivialSweep(runtime::Run& run, Plan plan, Shape shape)
    : run_(run), team_(run), plan_(std::move(plan)), shape_(std::move(shape)) {
  if (plan_.measures_coverage) coverage_.emplace(plan_.graph, shape_.kind == Shape::Kind::path);
  const Vertex n = plan_.graph.vertex_count();
  to_end_ = loose_bounds(n);
  for_score_ = loose_bounds(coverage_ || plan_.half == 0 ? plan_.half : n - plan_.half);
  using Kept =
      std::tuple<std::size_t, std::vector<unsigned>, Vertex, std::vector<unsigned>, Vertex>;
  if (const auto kept = runtime::recall<Kept>(run, "bounds " + name())) kept_bounds() = *kept;
}

TrivialSweep::Bounds TrivialSweep::loose_bounds(Vertex end) const {
  Bounds bounds{{}, end};
  for (Vertex from = 0; from <= end; ++from)
    bounds.most_from.push_back(coverage_ ? coverage_->total() : end - from);
  return bounds;
}

unsigned TrivialSweep::worth_of(std::size_t length) const {
  return coverage_ ? coverage_->of_length(length) : static_cast<unsigned>(length);
}

std::size_t TrivialSweep::length_within(std::size_t worth) const {
  return coverage_ ? coverage_->length_within(worth) : worth;
}

double TrivialSweep::seconds_per_state() const {
  std::size_t mirrors = 0;
  for (const auto& [place, elements] : plan_.mirrors.at_place) mirrors += elements.size();
  // A mirror costs about half of what the rest of a step does.
  const double steps = 1 + static_cast<double>(mirrors) / plan_.graph.vertex_count() / 2;
  return state_seconds * steps * plan_.width / 64;
}

void TrivialSweep::keep_to(runtime::Range buckets) {
  buckets_ = buckets;
  unproved_ = {{}};
}

Pass TrivialSweep::pass_for(std::size_t length) const {
  const Vertex n = plan_.graph.vertex_count();
  Pass pass{
      name(),
      {&plan_.graph, 0, n, shape_.kind != Shape::Kind::disjoint_cycles},
      {worth_of(length), to_end_.most_from, {}, coverage_ ? &*coverage_ : nullptr, &plan_.mirrors}};
  // Late enough to have thousands of states. Much later, the portions would share more of theirs.
  constexpr Vertex dividing_place = 20;
  pass.portion = {std::min(n / 2, dividing_place), buckets_};
  pass.rules.is_thorough = plan_.is_thorough;
  if (shape_.kind == Shape::Kind::path)
    pass.rules.free_terminals = 2 - static_cast<unsigned>(shape_.ends.size());
  for (const Vertex end : shape_.ends) pass.rules.fixed_terminals.push_back(plan_.place[end]);
  if (plan_.half > 0)
    pass.goal.halves = {plan_.half, n - plan_.half, plan_.settled, for_score_.most_from};
  return pass;
}

// Only of waste is a higher tilt the better one.
Pass TrivialSweep::pass_for_one(std::size_t length) const {
  Pass pass = pass_for(length);
  pass.goal.keys_by_score = !coverage_;
  return pass;
}

PassResult TrivialSweep::run(const Pass& pass, const VisitPlaces& visit) {
  PassResult result;
  run_.rewind_progress(0);
  try {
    result = run_pass(run_, team_, pass, plan_.width, visit);
  } catch (const kernels::TooManyEnds&) {
    has_too_many_ends_ = true;
    return {.is_exact = false};
  }
  states_ += result.states;
  return result;
}

PassResult TrivialSweep::run_next(Pass& pass, Parts& parts, const VisitPlaces& visit) {
  for (;;) {
    pass.halvings = parts.back();
    const PassResult result = run(pass, visit);
    if (result.is_exact) parts.pop_back();
    if (!result.is_too_large) return result;
    if (pass.halvings.size() == frontier::most_halvings) {
      has_run_out_of_memory_ = true;
      return result;
    }
    run_.add_to_counter("halvings", 1);
    parts.back().push_back({result.crowded_level, true});
    parts.push_back(parts.back());
    parts.back().back().is_second = false;
  }
}

std::optional<Longest> TrivialSweep::run_all(Pass pass) {
  Longest longest;
  for (Parts parts{{}}; !parts.empty();) {
    const PassResult result = run_next(pass, parts);
    if (!result.is_exact) return std::nullopt;
    longest.absorb(result.findings, pass.modulus);
  }
  return longest;
}

std::vector<Vertex> TrivialSweep::original(std::vector<Vertex> places) const {
  for (Vertex& place : places) place = plan_.order[place];
  return places;
}

// Russian dolls: a stretch is worth little more than it is without its first vertex, and the bounds
// that are known make the sweep that tells how much a narrow one.
void TrivialSweep::tighten(Bounds& bounds, std::size_t most_states) {
  std::vector<unsigned>& most_from = bounds.most_from;
  const auto end = static_cast<Vertex>(most_from.size() - 1);
  // Their states are dear, since each of the first vertices may have a neighbour outside.
  const std::uint64_t allowance = most_states * plan_.graph.vertex_count() / 100;
  for (const std::uint64_t start = states_; bounds.known_from > 0 && states_ - start < allowance;) {
    const Vertex from = bounds.known_from - 1;
    Pass pass = pass_for(0);
    pass.rules = {&plan_.graph, from, end, false, shape_.kind == Shape::Kind::path ? 2U : 0U};
    pass.goal = {most_from[from], most_from, {}, pass.goal.coverage};
    pass.portion = {};
    pass.most_states = 256 + most_states / 16;
    const PassResult result = run(pass);
    if (!result.is_exact) return;
    // Setting up its layers is work too.
    states_ += 16 * std::uint64_t{end - from};
    const bool is_reached = result.findings.worth > 0 || most_from[from] == 0;
    // A vertex adds at most 1 to a length.
    if (is_reached || !coverage_) bounds.known_from = from;
    for (Vertex earlier = 0; earlier <= from && !is_reached; ++earlier) --most_from[earlier];
  }
}

// Once for each size, so that a run that is resumed meets the pass that it left.
void TrivialSweep::tighten(std::size_t most_states) {
  // By coverage, the window alone tells nearly as much of a short order.
  const bool is_short = coverage_ && plan_.graph.vertex_count() < 4 * plan_.width;
  if (most_states <= tightened_for_ || is_short) return;
  tighten(for_score_, most_states);
  tighten(to_end_, most_states);
  tightened_for_ = most_states;
  runtime::note(run_, "bounds " + name(), kept_bounds());
}

bool TrivialSweep::improve(Record& record, std::size_t most_states, bool is_bold) {
  tighten(most_states);
  record.rule_out(length_within(to_end_.most_from[0]) + 1);
  if (plan_.half > 0 && !coverage_) record.rule_out(2 * for_score_.most_from[0] + 1);
  const std::size_t length = record.best().size();
  if (!record.is_proved() && beam_fits_) run_beam(record, most_states);
  // While beams find longer tours, a proof would be for too low a target, and so far dearer.
  const bool is_steady = record.best().size() == length;
  // Layers peak early, so a pass that gives up has cost only a few of its largest.
  const std::size_t for_a_proof = most_states * (is_bold ? 128 : 8);
  if (!record.is_proved() && is_steady && !try_to_prove(record, for_a_proof)) return false;
  if (is_steady) rule_out_long_tours(record, for_a_proof / 16);
  return !has_too_many_ends_ || record.is_proved();
}

void TrivialSweep::run_beam(Record& record, std::size_t most_states) {
  Pass pass = pass_for_one(record.target());
  pass.most_states = most_states;
  pass.is_beam = true;
  // A narrow beam's way is cheap to keep, and a large graph's first tour should not wait.
  constexpr std::size_t narrow_beam = 2048;
  const PassResult result = run(pass, most_states <= narrow_beam ? offering_to(record) : nullptr);
  beam_fits_ = !result.is_too_large;
  const unsigned worth = result.findings.worth;
  if (result.is_exact) record.rule_out(std::max(length_within(worth) + 1, record.target()));
  if (worth > 0) (void)fetch_tour(record, pass, worth);
}

bool TrivialSweep::try_to_prove(Record& record, std::size_t most_states) {
  const std::uint64_t last_state = states_ + 4 * most_states;
  while (!unproved_.empty() && !record.is_proved()) {
    if (states_ > last_state) return true;
    Pass pass = pass_for_one(record.target());
    pass.most_states = most_states;
    Parts rest = unproved_;
    const PassResult result = run_next(pass, rest);
    if (result.is_exact && result.findings.worth > 0 &&
        !fetch_tour(record, pass, result.findings.worth))
      return false;
    unproved_ = std::move(rest);
    if (!result.is_exact) return !result.is_too_large;
  }
  record.rule_out(record.target());
  return true;
}

VisitPlaces TrivialSweep::offering_to(Record& record) const {
  return [this, &record](std::vector<Vertex> places, bool /*stands_for_image*/) {
    record.offer(original(std::move(places)));
    return false;
  };
}

/// Repeats a pass that found a tour, now keeping the way to it.
bool TrivialSweep::fetch_tour(Record& record, Pass pass, unsigned worth) {
  const auto is_fetched = [&] { return record.best().size() >= length_within(worth); };
  const Parts whole{pass.halvings};
  if (!pass.is_beam) pass.most_states = ~std::size_t{0};
  // Its own worth as the target is much cheaper. But a beam may then go another way, and the image
  // that has the score for it may be in another part.
  for (const unsigned target : {worth, pass.goal.target}) {
    pass.goal.target = target;
    if (pass.is_beam && !is_fetched()) (void)run(pass, offering_to(record));
    for (Parts parts = whole; !pass.is_beam && !parts.empty() && !is_fetched();) {
      if (!run_next(pass, parts, offering_to(record)).is_exact) return false;
    }
  }
  return is_fetched();
}

/// Long tours are cheap to rule out, which gives a stopped run its upper bound.
void TrivialSweep::rule_out_long_tours(Record& record, std::size_t most_states) {
  constexpr std::size_t least_states = 50'000;
  while (buckets_.size() == frontier::Portion::buckets && most_states >= least_states &&
         record.upper_bound() > record.target()) {
    const std::size_t length = (record.target() + 3 * record.upper_bound() + 3) / 4;
    Pass pass = pass_for_one(length);
    pass.most_states = most_states / 8;
    const PassResult result = run(pass);
    if (!result.is_exact) return;
    const unsigned worth = result.findings.worth;
    record.rule_out(std::max(length, length_within(worth) + 1));
    if (worth > 0) return (void)fetch_tour(record, pass, worth);
  }
}

std::optional<std::size_t> TrivialSweep::longest(std::size_t least) {
  Pass pass = pass_for(least);
  // A count then finds this pass done, if the length is right.
  pass.modulus = 0;
  const auto longest = run_all(pass);
  return longest ? std::optional(length_within(longest->worth)) : std::nullopt;
}

// A count that outgrows its word is found modulo primes, whose product passes the number of all
// sets.
std::optional<mpz_class> TrivialSweep::count(std::size_t length) {
  Pass pass = pass_for(length);
  pass.modulus = 0;
  auto longest = run_all(pass);
  if (!longest) return std::nullopt;
  if (longest->count != Longest::saturated) return longest->count;

  mpz_class sets;
  mpz_bin_uiui(sets.get_mpz_t(), plan_.graph.vertex_count(), length);
  mpz_class count = 0;
  mpz_class prime = 1U << 31U;
  for (mpz_class product = 1; product <= sets; product *= prime) {
    mpz_nextprime(prime.get_mpz_t(), prime.get_mpz_t());
    pass.modulus = static_cast<std::uint32_t>(prime.get_ui());
    longest = run_all(pass);
    if (!longest) return std::nullopt;
    mpz_class inverse;
    mpz_invert(inverse.get_mpz_t(), product.get_mpz_t(), prime.get_mpz_t());
    count += (longest->count + prime - count % prime) * inverse % prime * product;
  }
  return count;
}

bool TrivialSweep::list(std::size_t length, const VisitSet& visit) {
  bool wants_more = true;
  const auto visit_with_image = [&](std::vector<Vertex> places, bool stands_for_image) {
    wants_more = visit(original(places));
    if (!wants_more || !stands_for_image) return wants_more;
    for (Vertex& place : places) place = plan_.swap[place];
    return wants_more = visit(original(std::move(places)));
  };
  Pass pass = pass_for(length);
  for (Parts parts{{}}; !parts.empty() && wants_more;) {
    if (!run_next(pass, parts, visit_with_image).is_exact) return false;
  }
  return true;
}

}  // namespace destrier::enumerate::induced
