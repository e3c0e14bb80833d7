#include "bench/workloads.hpp"

#include "bench/graphs.hpp"

namespace destrier::bench {
namespace {

/// A fixed limit keeps the work counters the same on every machine.
constexpr std::size_t fixed_memory = std::size_t{4} << 30U;

/// `solve` takes the graph and the options. Without `make`, the graph is that of the name.
template <class Solve>
Workload workload(Engine engine, const std::string& kind, const std::string& name, Solve solve,
                  const std::function<Graph()>& make = {}) {
  return {
      std::string(name_of(engine)) + "/" + kind + "/" + name, [=](unsigned threads) -> Measurement {
        return solve(make ? make() : Graph::named(name),
                     Options{.threads = threads, .memory_limit = fixed_memory, .engine = engine});
      }};
}

Measurement of_count(const CountResult& result) {
  return {result, result.count.value().get_str(), result.count.value().get_d()};
}

Measurement cycles(const Graph& graph, const Options& options) {
  return of_count(count_tours(graph, {}, options));
}

Measurement lengths(const Graph& graph, const Options& options) {
  return of_count(count_any_length(graph, {}, {.by_length = true}, options));
}

Measurement all_cycles(const Graph& graph, const Options& options) {
  return of_count(count_any_length(graph, {}, {}, options));
}

Measurement holes(const Graph& graph, const Options& options) {
  return of_count(count_any_length(graph, {}, {.induced = true}, options));
}

Measurement longest(const Graph& graph, const Options& options) {
  const LongestResult result = longest_tour(graph, {}, {}, options);
  return {result, std::to_string(result.tour.size())};
}

/// Its answer is what `add_up` makes of so many random graphs.
Workload small_workload(const std::string& kind, Vertex vertices, unsigned graphs,
                        const std::function<std::uint64_t(GraphLines)>& add_up) {
  const auto text = std::make_shared<std::string>();
  return {"small/" + kind + "/random-" + std::to_string(vertices),
          [=](unsigned /*threads*/) -> Measurement {
            if (text->empty()) *text = random_lines(vertices, graphs);
            const std::uint64_t sum = add_up({*text, text, "-"});
            return {{.method = "small"}, std::to_string(sum), static_cast<double>(graphs)};
          }};
}

auto sum_of(Measure measure) {
  return [=](GraphLines lines) {
    const Census census(measure, Census::Form::histogram, lines);
    std::uint64_t sum = 0;
    while (!lines.text.empty()) {
      const Census::Sheet sheet = census.take(lines);
      // One that is too hard for its kernel adds nothing.
      if (sheet.graphs == 0) (void)lines.take({});
      for (const auto& [value, bar] : sheet.bars) sum += value * bar.graphs;
    }
    return sum;
  };
}

auto number_that_are(Trait trait) {
  return [=](const GraphLines& lines) {
    std::istringstream input{std::string(lines.text)};
    return filter_graphs({"-"}, {.traits = {trait}, .standard_input = &input}, {.threads = 1})
        .passed;
  };
}

std::uint64_t sum_over_pairs(GraphLines lines) {
  std::uint64_t sum = 0;
  while (!lines.text.empty())
    sum += count_pairs(lines.take({}).graph, {.threads = 1}).count.value().get_ui();
  return sum;
}

auto sets_that_make(const Figure& figure) {
  return [=](const Graph& graph, const Options& options) -> Measurement {
    const RealizeResult result = realize(graph, figure, options);
    return {result, result.count.value().get_str()};
  };
}

Measurement cycles_in_little_memory(const Graph& graph, Options options) {
  options.memory_limit = std::size_t{16} << 20U;
  return cycles(graph, options);
}

Measurement paths(const Graph& graph, const Options& options) {
  return of_count(count_tours(graph, {.open = true}, options));
}

Measurement pairs(const Graph& graph, const Options& options) {
  return of_count(count_pairs(graph, options));
}

Measurement classes(const Graph& graph, const Options& options) {
  return of_count(count_classes(graph, {}, Group::automatic, options));
}

Measurement draws(const Graph& graph, const Options& options) {
  constexpr std::uint64_t count = 1000;
  const DrawResult result = draw_tours(
      graph, {}, count, [](const Tour&) { return true; }, options);
  return {result, result.population.value().get_str(), count};
}

Measurement list(const Graph& graph, const Options& options) {
  const ListResult result = for_each_tour(
      graph, {}, [](const Tour&) { return true; }, options);
  return {result, std::to_string(result.visited), static_cast<double>(result.visited)};
}

Measurement tour(const Graph& graph, const Options& options) {
  const TourResult result = find_tour(graph, {}, options);
  return {result, result.tour ? "yes" : "no"};
}

Measurement lace(const Graph& graph, const Options& options) {
  const LaceResult result = decide_lacing(graph, {.all_failures = true}, options);
  return {result, std::to_string(result.failing_pairs.size())};
}

Measurement snake(const Graph& graph, const Options& options) {
  const TrivialResult result = longest_induced_path(graph, options);
  return {result, std::to_string(result.tour.size())};
}

Measurement trivial(const Graph& graph, const Options& options) {
  const TrivialResult result = longest_trivial_tour(graph, {}, options);
  return {result, std::to_string(result.tour.size())};
}

Measurement placements(const Graph& graph, const Options& options) {
  const PlaceResult result = place(graph, {.count = true}, options);
  return {result, result.count.value().get_str()};
}

Measurement symmetric(const Graph& graph, const Options& options) {
  const SymmetricResult result = count_symmetric(graph, {}, {}, options);
  return {result, result.classes.value().get_str()};
}

Measurement sampled(const Graph& graph, const Options& options) {
  const ApproximateResult result = approximate_tours(graph, {}, {0.03}, options);
  return {result, result.approximation.value().mean};
}

template <ProofKind Kind>
Measurement no_tour_proved(const Graph& graph, const Options& options) {
  Report none = report({graph}, {}, TourResult{{}, std::nullopt, Obstacle{}});
  return {add_proofs(none, graph, Kind, options), "proved"};
}

Workload recurrence_workload(const std::string& name) {
  return {"transfer/recurrence/" + name, [=](unsigned threads) -> Measurement {
            const auto result =
                find_recurrence(Strip::named(name).at(0), {.open = true}, {}, {.threads = threads});
            return {result, std::to_string(result.recurrence.value().coefficients.size())};
          }};
}

Workload formula_workload(const std::string& name) {
  return {"transfer/formula/" + name, [=](unsigned threads) -> Measurement {
            const auto result = find_length_formula(Strip::named(name).at(0), {}, Chords::forbidden,
                                                    {.threads = threads});
            return {result, std::to_string(result.formula.value().length_at(1000))};
          }};
}

Workload strip_workload(const std::string& name) {
  return {"auto/prove/" + name, [=](unsigned threads) -> Measurement {
            const ProofResult result = prove(Strip::named(name).at(0), {.threads = threads});
            return {result, std::to_string(result.cases.size())};
          }};
}

Workload mate_workload(const std::string& name, const ChessProblem& problem, unsigned moves) {
  return {"search/mate/" + name, [=](unsigned threads) -> Measurement {
            const MateResult result =
                find_mates(problem, moves, {}, {.threads = threads, .memory_limit = fixed_memory});
            return {result, std::to_string(result.keys.value().size())};
          }};
}

}  // namespace

std::vector<Workload> tracked_workloads() {
  using enum Engine;
  return {
      workload(search, "pairs", "knight:6x6", pairs),
      workload(search, "cycles", "knight:6x7", cycles),
      workload(search, "cycles", "grid:10x10", cycles),
      workload(search, "cycles", "knight:3x100", cycles),
      workload(search, "cycles", "queen:3x6", cycles),
      workload(search, "cycles", "complete:40", cycles),
      workload(search, "paths", "knight:5x7", paths),
      workload(search, "paths", "queen:4x4", paths),
      workload(search, "list", "king:4x5", list),
      workload(search, "tour", "petersen:101,2", tour),
      workload(search, "lace", "knight:10x10", lace),
      workload(search, "lace", "knight:4x8", lace),
      workload(search, "trivial", "knight:8x8", trivial),
      workload(search, "trivial", "queen:9x9", trivial),
      workload(search, "trivial", "grid:9x9", trivial),
      workload(search, "snake", "knight:8x9", snake),
      workload(automatic, "trivial", "queen:11x11", trivial),
      workload(automatic, "lace", "knight:30x30", lace),
      workload(automatic, "lace", "petersen:60,20", lace),
      workload(rotations, "tour", "grid:200x200", tour),
      workload(refutation, "tour", "zebra:12x1000:cylinder", tour),
      workload(sweep, "tour", "petersen:1001,2", tour),
      workload(sat, "tour", "petersen:47,2", tour),
      workload(sweep, "lengths", "grid:8x8", lengths),
      workload(join, "all-cycles", "grid:13x13", all_cycles),
      workload(search, "all-cycles", "knight:5x5", all_cycles),
      workload(tree, "all-cycles", "grid:10x10", all_cycles),
      workload(dense, "lengths", "queen:3x6", lengths),
      workload(sweep, "holes", "grid:12x12", holes),
      workload(automatic, "longest", "knight:151x151", longest),
      workload(search, "longest", "petersen:29,2", longest),
      workload(tree, "longest", "antelope:10x10", longest),
      workload(sat, "longest", "antelope:10x10", longest),
      small_workload("cycles", 9, 100'000, sum_of(Measure::cycles)),
      small_workload("cycles", 18, 10'000, sum_of(Measure::cycles)),
      small_workload("longest", 12, 50'000, sum_of(Measure::circumference)),
      small_workload("trivial", 9, 200'000, sum_of(Measure::induced_cycle)),
      small_workload("snake", 16, 20'000, sum_of(Measure::induced_path)),
      small_workload("tour", 14, 100'000, number_that_are(Trait::hamiltonian)),
      small_workload("lace", 10, 100'000, number_that_are(Trait::hamilton_connected)),
      small_workload("pairs", 10, 2'000, sum_over_pairs),
      workload(search, "realize", "queen:8x8",
               sets_that_make({.graph = Graph::named("petersen:5,2"), .count = true})),
      workload(search, "realize", "knight:7x7", sets_that_make({.degree = 3, .count = true})),
      workload(sweep, "trivial", "knight:11x11", trivial),
      workload(sweep, "trivial", "king:12x12", trivial),
      workload(sweep, "trivial", "grid:11x11:torus", trivial),
      workload(sweep, "snake", "grid:12x12", snake),
      workload(sweep, "cycles", "grid:12x12", cycles),
      workload(sweep, "paths", "knight:4x30", paths),
      workload(join, "cycles", "knight:7x8", cycles),
      workload(join, "cycles", "grid:8x8:torus", cycles),
      workload(join, "pairs", "knight:6x7", pairs),
      workload(join, "cycles", "grid:15x16", cycles),
      workload(join, "paths", "knight:7x7", paths),
      workload(join, "cycles-in-16M", "knight:7x8", cycles_in_little_memory),
      workload(tree, "cycles", "grid:12x12", cycles),
      workload(tree, "cycles", "gasket:8", cycles),
      workload(tree, "pairs", "knight:4x8", pairs),
      workload(tree, "tour", "knight:5x30", tour),
      workload(tree, "trivial", "grid:8x30", trivial),
      workload(tree, "place", "king:12x12", placements),
      workload(dense, "cycles", "queen:4x6", cycles),
      workload(dense, "cycles", "rook:5x5", cycles),
      workload(dense, "pairs", "queen:4x5", pairs),
      workload(cuts, "cycles", "cube-of-cliques", cycles,
               [] { return of_cliques(Graph::named("hypercube:3"), 20); }),
      workload(cuts, "tour", "petersen-of-cliques", tour,
               [] { return of_cliques(Graph::named("petersen:11,2"), 15); }),
      workload(automatic, "classes", "grid:6x9:cylinder", classes),
      workload(automatic, "draws", "knight:6x7", draws),
      workload(harvest, "lace", "knight:12x12", lace),
      workload(construct, "tour", "knight:500x500", tour),
      workload(construct, "tour", "zebra:99x999:cylinder", tour),
      workload(sweep, "symmetric", "grid:12x12", symmetric),
      workload(automatic, "sampled", "knight:8x8", sampled),
      workload(automatic, "proof-by-order", "petersen:2003,2", no_tour_proved<ProofKind::order>),
      workload(automatic, "proof-by-clauses", "petersen:35,2", no_tour_proved<ProofKind::clauses>),
      recurrence_workload("knight:4xN"),
      formula_workload("king:12xN"),
      strip_workload("zebra:9xN:cylinder"),
      workload(search, "place", "queen:13x13", placements),
      workload(sweep, "place", "king:14x14", placements),
      mate_workload("mach", {"4k3/8/8/1N3Q2/8/8/4K3/8", Surface::torus}, 4),
  };
}

std::vector<Workload> scaling_workloads() {
  using enum Engine;
  return {
      workload(search, "pairs", "knight:6x6", pairs),
      workload(search, "pairs", "knight:6x8", pairs),
      workload(search, "cycles", "queen:3x7", cycles),
      workload(search, "trivial", "knight:9x10", trivial),
      workload(automatic, "trivial", "knight:12x12", trivial),
      workload(automatic, "pairs", "knight:6x6", pairs),
      workload(automatic, "cycles", "knight:8x8", cycles),
      workload(automatic, "place", "queen:16x16", placements),
  };
}

}  // namespace destrier::bench
