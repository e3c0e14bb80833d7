// Subtours by the tree engine.

#include "enumerate/count/lengths/counters.hpp"
#include "enumerate/count/tree/tours.hpp"

namespace destrier::enumerate::lengths {
namespace {

class SubtourTree final : public Counter {
 public:
  SubtourTree(runtime::Run& run, const Job& job)
      : run_(run), job_(job), more_vertices_(job.instance.open ? 1 : 0) {}

  EngineChoice forecast(std::optional<double> rival_seconds) override {
    if (!solver_) {
      std::string refusal =
          tree::refusal_by_size(run_, job_.vertex_count(), job_.instance.graph.edge_count());
      if (!refusal.empty()) return EngineChoice::refused(Engine::tree, std::move(refusal));
      solver_.emplace(run_, question(), tree::Settings{});
    }
    return tree::forecast_of(run_, *solver_, rival_seconds);
  }

  std::optional<Counts> count() override {
    const auto by_edges = solver_->finish();
    if (!by_edges) return std::nullopt;
    runtime::Sums sums;
    for (const auto& [edges, count] : *by_edges) sums[edges + more_vertices_] = count;
    return job_.counts_from(sums);
  }

 private:
  [[nodiscard]] tree::Question question() const {
    const std::uint64_t most_edges = job_.heeds_length() ? job_.lengths.most - more_vertices_ : 0;
    return tree::subtours_question(
        job_.vertex_count(), job_.links(),
        job_.induced ? tree::Chords::barred : tree::Chords::allowed,
        {.states = {.has_choice = true}, .most_length = static_cast<std::uint32_t>(most_edges)});
  }

  runtime::Run& run_;
  const Job& job_;
  std::uint64_t more_vertices_;
  std::optional<tree::Solver> solver_;
};

}  // namespace

std::unique_ptr<Counter> tree_counter(runtime::Run& run, const Job& job) {
  return std::make_unique<SubtourTree>(run, job);
}

}  // namespace destrier::enumerate::lengths
