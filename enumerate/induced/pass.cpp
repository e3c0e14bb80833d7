#include "enumerate/induced/pass.hpp"

#include "enumerate/frontier/pass.hpp"
#include "kernels/induced/stepper.hpp"

namespace destrier::kernels::induced {

// The graph, the measure, the mirrors and the halves' places follow from the plan.

inline auto stored_fields(const Rules& rules) {
  return std::tie(rules.begin, rules.end, rules.is_connected, rules.free_terminals,
                  rules.fixed_terminals);
}

inline auto stored_fields(const Goal& goal) {
  return std::tuple(goal.target, goal.most_from, goal.halves.value_or(Halves{}).most_from);
}

}  // namespace destrier::kernels::induced

namespace destrier::enumerate::induced {
namespace {

using frontier::Merit;

std::uint32_t reduced(std::uint64_t count, std::uint32_t modulus) {
  return static_cast<std::uint32_t>(
      modulus != 0 ? count % modulus : std::min<std::uint64_t>(count, Longest::saturated));
}

std::string name_of_pass(const Pass& pass) {
  std::string name = runtime::fingerprint(pass.plan, pass.rules, pass.goal, pass.most_states,
                                          pass.is_beam, pass.modulus, pass.portion);
  if (!pass.halvings.empty()) name = runtime::fingerprint(name, pass.halvings);
  return "pass " + name;
}

template <unsigned Width>
class LongestTours {
 public:
  using Word = kernels::induced::State<Width>;
  using Findings = Longest;
  using Workspace = std::vector<kernels::induced::Draft<Width>>;
  using Stepper = kernels::induced::Stepper<Width>;

  explicit LongestTours(const Pass& pass)
      : pass_(pass), modulus_(pass.modulus), keys_by_score_(pass.goal.keys_by_score) {
    if (const auto* coverage = pass.goal.coverage) {
      const unsigned budget = coverage->total() - std::min(coverage->total(), pass.goal.target);
      usual_waste_ = std::min(1 + 4 * budget / pass.rules.end, coverage->degree());
    }
  }

  [[nodiscard]] runtime::Range levels() const { return {pass_.rules.begin, pass_.rules.end}; }
  static constexpr std::size_t words() { return 1; }
  void start(Word* state) const {
    *state = step_at(pass_.rules.begin).stepper.first_state();
    state->tag = 1;
  }

  struct Step {
    const LongestTours& problem;
    Stepper stepper;

    template <class Children>
    void expand(const Word* state, Workspace& stack, const Children& children) const {
      stepper.step(*state, stack, [&](kernels::induced::Child<Width>& child) {
        Word& own = child.state;
        if (problem.modulus_ && child.outscores_image)
          own.tag = reduced(std::uint64_t{own.tag} * 2, *problem.modulus_);
        child.is_tour ? children.finish(&own, child.ordinal) : children.keep(&own, child.ordinal);
      });
    }
  };

  [[nodiscard]] Step step_at(std::uint64_t place) const {
    return {*this, {pass_.rules, pass_.goal, static_cast<Vertex>(place)}};
  }

  std::uint64_t hash(const Word* state) const { return state->hash(keys_by_score_); }
  bool has_same_key(const Word* one, const Word* other) const {
    return one->has_key_of(*other, keys_by_score_);
  }
  unsigned promise(const Word* state) const {
    return pass_.goal.coverage != nullptr
               ? kernels::induced::CoverageGauge<Width>::promise(*state, usual_waste_)
               : kernels::induced::LengthGauge<Width>::promise(*state);
  }
  /// A pass counts or traces, and never both.
  static std::uint32_t& mark(Word* state) { return state->tag; }

  /// Of two states with one key, the one of less worth is on no longest tour: the other could end
  /// alike.
  Merit combine(Word* known, const Word* other) const {
    const auto merit = [](const Word* state) {
      return unsigned{state->worth} << 12U | state->tilt;
    };
    if (merit(other) < merit(known)) return Merit::worse;
    if (merit(other) > merit(known)) {
      *known = *other;
      return Merit::better;
    }
    if (modulus_) known->tag = reduced(std::uint64_t{known->tag} + other->tag, *modulus_);
    return Merit::tied;
  }

  Merit record(Longest& longest, const Word* tour) const {
    return merge(longest, {tour->worth, tour->tag});
  }

  Merit merge(Longest& longest, Longest more) const { return longest.absorb(more, modulus_); }

 private:
  const Pass& pass_;
  std::optional<std::uint32_t> modulus_;
  bool keys_by_score_;
  /// Of a vertex, on a tour that meets the target, in quarters.
  unsigned usual_waste_ = 0;
};

template <unsigned Width>
PassResult run_wide(runtime::Run& run, runtime::Team& team, const Pass& pass,
                    const VisitPlaces& visit) {
  const LongestTours<Width> problem(pass);
  frontier::Settings settings{pass.most_states, pass.is_beam, pass.portion};
  // The ways to the tours are too large to save.
  if (run.is_long() && !visit) settings.name = name_of_pass(pass);
  settings.halvings = pass.halvings;
  std::vector<kernels::induced::Stepper<Width>> steppers;
  const auto replay = [&](std::span<const std::uint32_t> ordinals) {
    if (run.must_stop()) throw runtime::Stopped();
    while (steppers.size() < ordinals.size())
      steppers.push_back(problem.step_at(pass.rules.begin + steppers.size()).stepper);
    kernels::induced::Child<Width> child{steppers.front().first_state()};
    kernels::induced::Trail trail;
    bool outscores_image = false;
    for (std::size_t i = 0; i < ordinals.size(); ++i) {
      child = steppers[i].replay(child.state, ordinals[i], trail);
      outscores_image = outscores_image || child.outscores_image;
    }
    return visit(std::move(trail).places(), outscores_image);
  };
  if (visit) settings.visit = replay;
  return frontier::run_pass(run, team, problem, settings);
}

}  // namespace

Merit Longest::absorb(Longest more, std::optional<std::uint32_t> modulus) {
  if (more.worth < worth) return Merit::worse;
  const bool is_longer = more.worth > worth;
  if (is_longer) *this = {more.worth};
  if (modulus) count = reduced(std::uint64_t{count} + more.count, *modulus);
  return is_longer ? Merit::better : Merit::tied;
}

PassResult run_pass(runtime::Run& run, runtime::Team& team, const Pass& pass, unsigned width,
                    const VisitPlaces& visit) {
  if (width == 64) return run_wide<64>(run, team, pass, visit);
  if (width == 128) return run_wide<128>(run, team, pass, visit);
  return run_wide<widest_window>(run, team, pass, visit);
}

}  // namespace destrier::enumerate::induced
