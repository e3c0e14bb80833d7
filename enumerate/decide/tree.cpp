// The tree engine as a method. Its tables keep only enough pairings to represent the rest.

#include "enumerate/decide/contraction.hpp"
#include "enumerate/decide/method.hpp"
#include "enumerate/tree/solver.hpp"

namespace destrier::enumerate::decide {
namespace {

class TreeMethod final : public Method {
 public:
  explicit TreeMethod(const CycleInstance& subject) : subject_(subject) {}

  Finding advance(Turn& turn) override try {
    const kernels::CycleProblem& problem = subject_.problem;
    if (!solver_) {
      if (!tree::refusal_by_size(subject_.run, problem.vertex_count(), problem.graph.size() / 2)
               .empty())
        return {.gave_up = true};
      contraction_ = contract(problem);
      solver_.emplace(
          subject_.run,
          tree::tours_question(contraction_.vertex_count(), contraction_.links, tree::Wanted::any),
          tree::Settings{.tables = tree::Tables::kept,
                         .threads = tree::Workshop::Threads::callers,
                         .bytes = subject_.table_bytes,
                         .seed = subject_.seed});
    }
    using Seconds = std::chrono::duration<double>;
    bool goes_on = true;
    while (goes_on && !solver_->is_solved()) {
      if (solver_->has_given_up()) return {.gave_up = true};
      constexpr double least_lap = 100e-6;
      solver_->advance(least_lap + solver_->seconds_spent() / 2, [&](std::size_t work) {
        goes_on = turn.spend(Seconds(tree::seconds_per_work) * work);
        if (!turn.is_wanted()) throw runtime::Stopped();
      });
    }
    if (!solver_->is_solved()) return {};
    if (solver_->solutions().empty()) return {.obstacle = Obstacle{}};
    return {contraction_.cycle_of(solver_->witness(0))};
  } catch (const runtime::Stopped&) {
    return {.gave_up = true};
  }

  [[nodiscard]] double promise() const override { return solver_ ? solver_->promise() : 1; }

 private:
  const CycleInstance& subject_;
  Contraction contraction_;
  std::optional<tree::Solver> solver_;
};

}  // namespace

std::unique_ptr<Method> tree_method(const CycleInstance& subject) {
  return std::make_unique<TreeMethod>(subject);
}

}  // namespace destrier::enumerate::decide
