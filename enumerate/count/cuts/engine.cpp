#include "enumerate/count/cuts/engine.hpp"

#include <algorithm>

#include "enumerate/count/cuts/ways.hpp"
#include "enumerate/count/tour_count.hpp"
#include "runtime/notes.hpp"
#include "runtime/team.hpp"

namespace destrier::enumerate::cuts {
namespace {

constexpr const char* chosen_way = "by pieces.";

class CutCounter final : public Counter {
 public:
  CutCounter(runtime::Run& run, const Instance& instance, const Tuning& tuning)
      : run_(run), instance_(instance), tuning_(tuning) {}

  EngineChoice forecast(std::optional<double> rival_seconds) override {
    constexpr double bytes_per_edge = 300;
    if (!run_.is_shared()) {
      std::string lack = run_.lack_of_room(
          bytes_per_edge * static_cast<double>(instance_.graph.edge_count()), "its pieces");
      if (!lack.empty()) return EngineChoice::refused(Engine::cuts, std::move(lack));
    }
    contraction_ = decide::contract(instance_, instance_.ends);
    if (contraction_.known_count) return {Engine::cuts};
    const auto begun = runtime::recall<bool>(run_, chosen_way);
    EngineChoice best = EngineChoice::refused(Engine::cuts, "no way was tried");
    for (const bool is_by_pieces : {true, false}) {
      if (begun.value_or(is_by_pieces) != is_by_pieces) continue;
      auto way =
          is_by_pieces ? by_pieces(run_, contraction_, tuning_) : by_tight_set(run_, contraction_);
      const EngineChoice own = way->forecast(rival_seconds);
      if (way_ && !own.beats(best) && !(tuning_.prefers_tight_set && own.refusal.empty())) continue;
      std::tie(best, way_, is_by_pieces_) = std::tuple(own, std::move(way), is_by_pieces);
    }
    return best;
  }

  std::optional<Counts> count() override {
    if (contraction_.known_count) return Counts{*contraction_.known_count};
    runtime::note(run_, chosen_way, is_by_pieces_);
    return way_->count();
  }

 private:
  runtime::Run& run_;
  const Instance& instance_;
  Tuning tuning_;
  decide::Contraction contraction_;
  std::unique_ptr<Counter> way_;
  bool is_by_pieces_ = true;
};

}  // namespace

EngineChoice forecast_part(runtime::Run& run, std::size_t number, const Graph& graph,
                           const Problem& problem) {
  const runtime::Run::Part part(run, number, 0);
  const Instance instance(graph, problem);
  EngineChoice choice =
      TourCount(run, instance, Engine::automatic, TourCount::Cuts::untried).choice();
  if (run.must_stop()) throw runtime::Stopped();
  return choice;
}

std::optional<mpz_class> count_part(runtime::Run& run, std::size_t number, double weight,
                                    const Graph& graph, const Problem& problem) {
  const runtime::Run::Part part(run, number, weight);
  const Instance instance(graph, problem);
  auto count = TourCount(run, instance, Engine::automatic, TourCount::Cuts::untried).count();
  if (run.must_stop()) throw runtime::Stopped();
  return count;
}

void add_parts(EngineChoice& total, const EngineChoice& part, double count) {
  constexpr double seconds_to_plan = 200e-6;
  total.seconds += count * (part.seconds + seconds_to_plan);
  total.states = std::max(total.states, part.states);
  total.bytes = std::max(total.bytes, part.bytes);
  if (!part.refusal.empty()) total.refusal = "one of its parts is too large: " + part.refusal;
}

std::unique_ptr<Counter> tour_counter(runtime::Run& run, const Instance& instance,
                                      const Tuning& tuning) {
  return std::make_unique<CutCounter>(run, instance, tuning);
}

}  // namespace destrier::enumerate::cuts
