// A hub closes the paths. Its link to one source is required, and the solutions through each of its
// other links are the paths to that end. So one pass up the tree and one down serve all of them.

#include <algorithm>

#include "enumerate/count/pair_sources.hpp"
#include "enumerate/count/tree/tours.hpp"
#include "enumerate/stored.hpp"
#include "runtime/tally.hpp"

namespace destrier::enumerate::tree {
namespace {

class PairTree final : public Counter {
 public:
  PairTree(runtime::Run& run, const Instance& instance, const PairOrbits& orbits)
      : run_(run), instance_(instance), orbits_(orbits) {}

  EngineChoice forecast(std::optional<double> rival_seconds) override {
    const Graph& graph = instance_.graph;
    if (!solver_) {
      std::string refusal = refusal_by_size(run_, graph.vertex_count(), graph.edge_count());
      if (!refusal.empty()) return EngineChoice::refused(Engine::tree, std::move(refusal));
      sources_ = sources_for(orbits_, graph.vertex_count());
      constexpr double passes = 3;
      solver_.emplace(run_, question(),
                      Settings{.tables = Tables::kept,
                               .has_fixed_plan = true,
                               .load = passes * static_cast<double>(sources_.size())});
    }
    return forecast_of(run_, *solver_, rival_seconds);
  }

  std::optional<Counts> count() override {
    runtime::Tally tally(run_, "tree pairs", instance_.graph, sources_);
    tally.lay_out(sources_.size());
    tally.for_each_open([&](runtime::Range range) {
      for (std::uint64_t unit = range.first; unit < range.end; ++unit) {
        auto sums = count_from(sources_[unit]);
        if (!sums) return false;
        tally.add({unit, unit + 1}, std::move(*sums));
      }
      return true;
    });
    auto sums = tally.total();
    return sums ? std::optional(runtime::in_order(std::move(*sums), orbits_.size())) : std::nullopt;
  }

 private:
  /// The first links are the hub's, numbered as their other ends.
  [[nodiscard]] Question question() const {
    const Vertex hub = instance_.graph.vertex_count();
    std::vector<graph::Link> links;
    for (Vertex v = 0; v < hub; ++v) links.push_back({v, hub});
    for (const Edge& edge : instance_.graph.edges())
      links.push_back(
          {edge.first, edge.second, std::ranges::binary_search(instance_.required, edge)});
    Question question = tours_question(hub + 1, std::move(links), Wanted::count);
    question.choices = [this, hub, usual = question.choices](Node leaf, graph::Link link,
                                                             auto& choices) {
      if (leaf == source_) link.is_required = true;
      usual(leaf, link, choices);
      if (leaf < hub && leaf != source_ && !is_target_[leaf])
        std::erase_if(choices, [](const kernels::tree::Choice& choice) { return choice.is_taken; });
    };
    return question;
  }

  std::optional<runtime::Sums> count_from(const PairSource& source) {
    source_ = source.from;
    is_target_.assign(instance_.graph.vertex_count(), false);
    std::vector<Node> leaves;
    for (const auto& target : source.targets) is_target_[leaves.emplace_back(target.first)] = true;
    auto counts = solver_->count_through(leaves);
    if (!counts) return std::nullopt;
    runtime::Sums sums;
    for (std::size_t i = 0; i < leaves.size(); ++i)
      sums[source.targets[i].second] = std::move((*counts)[i]);
    return sums;
  }

  runtime::Run& run_;
  const Instance& instance_;
  const PairOrbits& orbits_;
  std::vector<PairSource> sources_;
  std::optional<Solver> solver_;
  Vertex source_ = 0;
  std::vector<bool> is_target_;
};

}  // namespace

std::unique_ptr<Counter> pair_counter(runtime::Run& run, const Instance& instance,
                                      const PairOrbits& orbits) {
  return std::make_unique<PairTree>(run, instance, orbits);
}

}  // namespace destrier::enumerate::tree
