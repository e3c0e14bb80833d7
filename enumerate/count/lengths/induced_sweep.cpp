// Induced subtours, as a problem for the frontier engine. A state's key is its length so far, where
// that matters, and the outline that the sweep for trivial tours has: its free vertices and ends.

#include <cmath>
#include <cstring>

#include "enumerate/count/lengths/counters.hpp"
#include "enumerate/frontier/counting.hpp"
#include "enumerate/induced/plan.hpp"
#include "kernels/induced/draft.hpp"
#include "kernels/too_many_ends.hpp"

namespace destrier::enumerate::lengths {
namespace {

class InducedSubtours : public frontier::Counting {
 public:
  static constexpr unsigned width = 64;
  using Draft = kernels::induced::Draft<width>;

  struct Workspace {
    Counting::Workspace child;
    std::vector<Draft> stack;
  };

  // A count is of sets of vertices, so it has no more bits than there are vertices.
  InducedSubtours(const Job& job, const induced::Plan& plan)
      : Counting(sizeof(Key), job.vertex_count()),
        job_(job),
        plan_(plan),
        rules_{.graph = &plan.graph, .end = job.vertex_count()} {
    for (const Vertex end : job.instance.ends) rules_.fixed_terminals.push_back(plan.place[end]);
    if (job.instance.open)
      rules_.free_terminals = 2 - static_cast<unsigned>(job.instance.ends.size());
  }

  [[nodiscard]] std::string rules() const {
    constexpr unsigned version = 1;
    return runtime::fingerprint("induced subtours", version, plan_.name, job_.lengths,
                                job_.by_length);
  }
  [[nodiscard]] runtime::Range levels() const { return {0, rules_.end}; }

  void start(Word* state) const {
    Counting::start(state);
    store({{step_at(0).window.present, {}},
           rules_.free_terminals,
           static_cast<unsigned>(rules_.fixed_terminals.size())},
          state);
  }

  struct Step {
    const InducedSubtours& problem;
    kernels::induced::Window<width> window;
    /// The vertex that the next window has and this has not, if any.
    Draft::Set arrival;

    template <class Children>
    void expand(const Word* state, Workspace& workspace, const Children& children) const {
      Key key;
      std::memcpy(static_cast<void*>(&key), state + 1, sizeof(key));
      const Draft first(window, true, key.outline,
                        {static_cast<std::uint8_t>(key.free_terminals & 3U),
                         static_cast<std::uint8_t>(key.fixed_terminals & 3U)});
      kernels::induced::expand(first, workspace.stack, [&](const Draft& draft) {
        Word* const child = problem.copy(state, workspace.child);
        if (problem.job_.heeds_length()) child[0] += draft.chosen().size();
        if (child[0] > problem.job_.lengths.most) return;
        if (draft.verdict() == Draft::Verdict::closed) {
          // A fixed end may close by itself, and a lone vertex is left to the caller.
          if (!key.outline.ends.empty() || draft.chosen().size() > 1) children.finish(child);
          return;
        }
        store(
            {{draft.live().shifted_down() | arrival, draft.ends().shifted_down(), draft.pairing()},
             draft.unplaced().free,
             draft.unplaced().fixed},
            child);
        children.keep(child);
      });
    }
  };

  [[nodiscard]] Step step_at(std::uint64_t level) const {
    return {*this,
            {rules_, static_cast<Vertex>(level)},
            level + width < rules_.end ? Draft::Set::of(width - 1) : Draft::Set()};
  }

 private:
  struct Key {
    kernels::induced::Outline<width> outline;
    unsigned free_terminals = 0;
    unsigned fixed_terminals = 0;
  };

  static void store(const Key& key, Word* state) {
    std::memcpy(bytes_of(state), &key, sizeof(key));
  }

  const Job& job_;
  const induced::Plan& plan_;
  kernels::induced::Rules rules_;
};

class InducedSweep final : public Counter {
 public:
  InducedSweep(runtime::Run& run, const Job& job) : run_(run), job_(job) {}

  EngineChoice forecast(std::optional<double> /*rival_seconds*/) override {
    if (!plan_) plan_ = induced::plan_sweep(job_.instance.graph, {}, induced::Edition::second);
    if (!plan_ || plan_->width > InducedSubtours::width)
      return EngineChoice::refused(Engine::sweep, "no order was found that keeps neighbours near");
    // Fitted to grids. Denser graphs have fewer states, since one vertex shuts out more others.
    const double n = job_.vertex_count();
    const double degree = 2 * static_cast<double>(job_.instance.graph.edge_count()) / n;
    const double states = std::pow(1 + 4.5 / std::max(degree, 3.5), plan_->border) *
                          (job_.instance.open ? 20 : 1) * (job_.heeds_length() ? std::sqrt(n) : 1);
    constexpr double seconds_per_state = 60e-9;
    constexpr double bytes_per_state = 200;
    return {Engine::sweep, n * states * seconds_per_state, states, states * bytes_per_state};
  }

  std::optional<Counts> count() override try {
    return job_.counts_from(frontier::count_all(run_, InducedSubtours(job_, *plan_)));
  } catch (const kernels::TooManyEnds&) {
    run_.refuse("a state of the sweep has more ends than it can hold");
    return std::nullopt;
  }

 private:
  runtime::Run& run_;
  const Job& job_;
  std::optional<induced::Plan> plan_;
};

}  // namespace

std::unique_ptr<Counter> induced_sweep(runtime::Run& run, const Job& job) {
  return std::make_unique<InducedSweep>(run, job);
}

}  // namespace destrier::enumerate::lengths
