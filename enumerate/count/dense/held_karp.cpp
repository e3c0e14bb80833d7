#include "kernels/count/dense/held_karp.hpp"

#include <bit>
#include <cmath>
#include <map>

#include <fmt/format.h>

#include "destrier/text.hpp"
#include "enumerate/count/dense/methods.hpp"
#include "kernels/memory.hpp"
#include "runtime/team.hpp"

namespace destrier::enumerate::dense {
namespace {

using kernels::dense::HeldKarp;
using kernels::dense::Modulus;

double log2_factorial(std::size_t n) {
  double bits = 0;
  for (std::size_t factor = 2; factor <= n; ++factor) bits += std::log2(factor);
  return bits;
}

double density_of(const Graph& graph) {
  const double n = graph.vertex_count();
  return 2 * static_cast<double>(graph.edge_count()) / (n * (n - 1));
}

/// The paths through twelve vertices fit 32 bits in any graph, and so do their sums.
bool is_surely_narrow(const Graph& graph) {
  return (graph.vertex_count() - 1) / 2 <= 12;
}

HeldKarp::Shape shape_for(const runtime::Run& run, const Graph& graph, bool is_whole,
                          const Tuning& tuning) {
  const Vertex half = (graph.vertex_count() - 1) / 2;
  const double expected_bits = log2_factorial(half - 1) + half * std::log2(density_of(graph));
  // Processes that share a job cannot change their minds.
  const bool is_narrow =
      tuning.narrow_bits > 0 && !is_whole &&
      (is_surely_narrow(graph) || (expected_bits < tuning.narrow_bits && !run.is_shared()));
  const unsigned high = HeldKarp::high_count(graph.vertex_count());
  constexpr unsigned fewest_high_to_share = 6;
  const bool is_alone = run.threads() == 1 || high < fewest_high_to_share;
  return {is_whole, is_narrow,
          is_alone ? 0 : std::min(high - 1, 7 + std::bit_width(run.threads()))};
}

std::string lack_of_room(runtime::Run& run, const Graph& graph, HeldKarp::Shape shape) {
  if (!run.is_shared())
    return run.lack_of_room(HeldKarp::bytes_for(graph.vertex_count(), shape), "Held-Karp's table");
  shape.parallel_vertices = 0;
  if (HeldKarp::bytes_for(graph.vertex_count(), shape) <= runtime::shared_job_bytes) return {};
  return "Held-Karp's table would be too large for a shard";
}

std::vector<Modulus> moduli_of(double count_bits) {
  return kernels::dense::moduli_for(count_bits, HeldKarp::most_vertices);
}

/// Empty if narrow counts may have overflowed.
std::vector<mpz_class> fill_table(runtime::Run& run, const Graph& graph, Vertex anchor,
                                  HeldKarp::Shape shape, Modulus modulus, double weight,
                                  const Tuning& tuning) {
  const double bytes = HeldKarp::bytes_for(graph.vertex_count(), shape);
  if (!run.has_room_for(bytes, "Held-Karp's table")) throw runtime::Stopped();
  // The size is known to fit, and the end of a rounded request is never touched.
  kernels::MemoryBudget memory(~std::size_t{0} / 2, 1);
  runtime::Team team(run);
  const auto table =
      HeldKarp::make(graph, anchor, shape, modulus, team.size(), memory, tuning.instructions);
  std::vector<std::vector<std::uint32_t>> layers(shape.parallel_vertices + 1);
  const std::uint32_t stride = 1U << shape.parallel_vertices;
  for (std::uint32_t set = 0; set < stride; ++set)
    layers[static_cast<std::size_t>(std::popcount(set))].push_back(set);

  const std::uint32_t blocks = 1U << HeldKarp::high_count(graph.vertex_count());
  constexpr std::size_t blocks_at_once = 4;
  for (std::uint32_t upper = 0; upper < blocks; upper += stride) {
    for (const std::vector<std::uint32_t>& layer : layers) {
      team.for_each((layer.size() + blocks_at_once - 1) / blocks_at_once,
                    [&](std::size_t item, unsigned member) {
                      const std::size_t end = std::min(layer.size(), (item + 1) * blocks_at_once);
                      for (std::size_t i = item * blocks_at_once; i < end; ++i)
                        table->take_block(upper | layer[i], member);
                    });
    }
    if (!is_surely_narrow(graph) && table->is_in_doubt()) return {};
    run.advance(std::uint64_t{stride} << HeldKarp::most_low, weight * stride / blocks);
  }
  run.add_to_counter("blocks", blocks);
  return table->results();
}

}  // namespace

// A directed tour is a permutation, so this is Brègman's bound on a permanent. A path is closed by
// one more arc, from its last vertex, which then has no other.
double most_count_bits(const Graph& graph) {
  std::map<std::size_t, double> vertices_by_degree;
  for (Vertex v = 0; v < graph.vertex_count(); ++v)
    ++vertices_by_degree[graph.neighbours(v).size()];
  double bits = 0.01;
  for (const auto& [degree, vertices] : vertices_by_degree) {
    if (degree > 0) bits += vertices * log2_factorial(degree) / static_cast<double>(degree);
  }
  return bits;
}

EngineChoice forecast_held_karp(runtime::Run& run, const Graph& graph, bool is_whole,
                                const Tuning& tuning) {
  const Vertex n = graph.vertex_count();
  if (n > HeldKarp::most_vertices) {
    return EngineChoice::refused(
        Engine::dense, fmt::format("Held-Karp takes at most {} vertices", HeldKarp::most_vertices));
  }
  const HeldKarp::Shape shape = shape_for(run, graph, is_whole, tuning);
  const double sets = std::exp2(n - (is_whole ? 1 : 2));
  const double passes = is_whole ? std::ceil(most_count_bits(graph) / 58) : 1;
  const double per_set = (shape.is_narrow ? 3e-9 : 5e-9) * n * (0.25 + 0.25 * density_of(graph));
  return {Engine::dense, passes * (100e-6 + sets * per_set), sets, HeldKarp::bytes_for(n, shape),
          lack_of_room(run, graph, shape)};
}

std::optional<mpz_class> cycles_by_held_karp(runtime::Run& run, const Graph& graph,
                                             const Tuning& tuning) {
  HeldKarp::Shape shape = shape_for(run, graph, false, tuning);
  // No half has so many paths that this changes one.
  const Modulus modulus{58, 0};
  auto cycles = fill_table(run, graph, 0, shape, modulus, 1, tuning);
  if (!cycles.empty()) return cycles[0];
  run.rewind_progress(0);
  shape.is_narrow = false;
  if (!lack_of_room(run, graph, shape).empty()) return std::nullopt;
  return fill_table(run, graph, 0, shape, modulus, 1, tuning)[0];
}

std::vector<mpz_class> paths_by_held_karp(runtime::Run& run, const Graph& graph, Vertex from,
                                          double weight, const Tuning& tuning) {
  const std::vector<Modulus> moduli = moduli_of(most_count_bits(graph));
  std::vector<std::vector<mpz_class>> residues(graph.vertex_count());
  for (const Modulus modulus : moduli) {
    const auto paths = fill_table(run, graph, from, shape_for(run, graph, true, tuning), modulus,
                                  weight / static_cast<double>(moduli.size()), tuning);
    for (Vertex v = 0; v < graph.vertex_count(); ++v) residues[v].push_back(paths[v]);
  }
  std::vector<mpz_class> paths;
  paths.reserve(residues.size());
  for (const auto& own : residues) paths.push_back(kernels::dense::from_residues(own, moduli));
  return paths;
}

}  // namespace destrier::enumerate::dense
