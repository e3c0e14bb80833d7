// Uniformly random tours. The counts number the tours, so one random number names one: its place
// among the meetings, then among the pairs of entries, then among each entry's sources.

#include <algorithm>
#include <cmath>
#include <numeric>

#include "enumerate/count/sweep/counting.hpp"
#include "enumerate/count/sweep/meeting_index.hpp"
#include "kernels/count/sweep/block_reading.hpp"

namespace destrier::enumerate::sweep {
namespace {

using kernels::Block;
using kernels::Layer;
using kernels::Pattern;

/// A partial tour of one half, by its number among those of its state.
struct Cursor {
  Pattern pattern = 0;
  kernels::Rank rank = 0;
  mpz_class number{};
};

struct Draw : NumberedTour {
  /// The symmetry of the layout that takes the tour to the meeting that was really drawn.
  std::optional<std::size_t> symmetry{};
  std::array<Cursor, 2> cursors{};
  std::vector<std::uint32_t> edges{};
};

/// The entry under which `number` falls, which becomes the number within that entry. `tours_in`
/// counts the tours of a block.
template <class ToursIn>
std::uint32_t find_entry(const Block& block, unsigned ends, mpz_class& number,
                         kernels::Arena& arena, ToursIn tours_in) {
  const std::vector<std::uint32_t> all = kernels::entries_by_rank(block, ends);
  std::span<const std::uint32_t> entries = all;
  while (entries.size() > 1) {
    const auto lower = entries.first(entries.size() / 2);
    const kernels::Arena::Mark mark = arena.mark();
    const mpz_class tours = tours_in(kernels::part_of(block, ends, lower, arena));
    arena.rewind(mark);
    if (number < tours) {
      entries = lower;
    } else {
      number -= tours;
      entries = entries.subspan(lower.size());
    }
  }
  return entries.front();
}

class Sampler {
 public:
  Sampler(Sweeper& sweeper, const Plan& plan)
      : sweeper_(sweeper),
        plan_(plan),
        branches_(sweeper, plan),
        program_(plan.model, plan.layout, false),
        meetings_(program_.meetings),
        index_(
            std::min(sweeper.tuning().most_itemised, sweeper.budget().limit() / 16 / item_bytes)) {
    constexpr double share_of_counting = 0.9;
    branches_.count(index_, meetings_.all(), share_of_counting);
    total_ = index_.close();
  }

  [[nodiscard]] const mpz_class& total() const { return total_; }

  /// The edges, in the model, of the tours with these numbers.
  std::vector<std::vector<Edge>> tours(std::span<const mpz_class> numbers) {
    std::vector<Draw> draws = start(numbers);
    const std::array routes{route_to(0, draws), route_to(1, draws)};
    std::array checkpoints{sweep_to(0, routes[0], draws), sweep_to(1, routes[1], draws)};
    sweeper_.team().for_each(draws.size(), [&](std::size_t i, unsigned member) {
      choose_entries(draws[i], *checkpoints[0].back(), *checkpoints[1].back(),
                     sweeper_.tools_of(member).joiner);
    });
    for (const unsigned half : {0U, 1U})
      walk_back(half, routes.at(half), std::move(checkpoints.at(half)), draws);

    std::vector<std::vector<Edge>> tours;
    tours.reserve(draws.size());
    for (const Draw& draw : draws) tours.push_back(edges_of(draw));
    return tours;
  }

 private:
  /// GMP allocates on its own, outside the budget.
  static constexpr std::size_t item_bytes = 64;

  /// Layers by the number of steps taken; null where one was not kept.
  using Layers = std::vector<std::shared_ptr<const Layer>>;

  [[nodiscard]] const Program::Half& program(unsigned half) const {
    return program_.halves.at(half);
  }

  std::vector<Draw> start(std::span<const mpz_class> numbers) {
    std::vector<Draw> draws;
    for (const mpz_class& number : numbers) draws.push_back({{number}});
    std::vector<NumberedTour*> pointers;
    pointers.reserve(draws.size());
    for (Draw& draw : draws) pointers.push_back(&draw);
    index_.find_meetings(branches_, pointers);
    for (Draw& draw : draws) {
      if (const auto images = meetings_.orbit(draw.meeting); !images.empty()) {
        draw.symmetry =
            images[mpz_fdiv_q_ui(draw.number.get_mpz_t(), draw.number.get_mpz_t(), images.size())];
      }
      draw.cursors[0].pattern = draw.meeting;
      draw.cursors[1].pattern = meetings_.complement(draw.meeting);
    }
    return draws;
  }

  static std::vector<Pattern> cursor_patterns(unsigned half, const std::vector<Draw>& draws,
                                              Pattern mask = ~Pattern{0}) {
    std::vector<Pattern> patterns;
    patterns.reserve(draws.size());
    for (const Draw& draw : draws) patterns.push_back(draw.cursors.at(half).pattern & mask);
    std::ranges::sort(patterns);
    return patterns;
  }

  /// The patterns of every step, in the draws' branches.
  Route route_to(unsigned half, const std::vector<Draw>& draws) {
    Position position = sweeper_.start();
    const Program::Half& own = program(half);
    for (std::size_t step = 0; step < own.steps.size(); ++step) {
      position.ahead.push_back(sweeper_.reach(own.word_steps[step], position.farthest()));
      if (own.depth_after(step + 1) == own.depth_after(step)) continue;
      const Pattern mask = meetings_.mask(own.depth_after(step + 1));
      const std::vector<Pattern> wanted = cursor_patterns(half, draws, mask);
      position.ahead.back() = sweeper_.filter(
          position.farthest(),
          [&](Pattern settled) { return std::ranges::binary_search(wanted, settled); }, mask);
    }
    return std::move(position.ahead);
  }

  /// Computes the layers after some steps, for the draws' cursors alone, and
  /// keeps every `stride`th and the last.
  void fill(unsigned half, const Route& route, Layers& layers, runtime::Range steps,
            std::size_t stride, const std::vector<Draw>& draws) {
    auto targets = std::make_shared<kernels::PatternSet>(&sweeper_.budget());
    for (const Pattern pattern : cursor_patterns(half, draws)) kernels::append(*targets, pattern);
    Position position = Position::of(steps.first, layers[steps.first]);
    for (std::size_t step = steps.first; step + 1 < steps.end; ++step)
      position.ahead.push_back(route[step]);
    position.ahead.push_back(std::move(targets));
    sweeper_.narrow(program(half), position);
    while (position.steps_done < steps.end) {
      sweeper_.advance(program(half), position, 0);
      if ((position.steps_done - steps.first) % stride == 0 || position.steps_done == steps.end)
        layers[position.steps_done] = position.layer;
    }
  }

  /// Keeping all layers would take far more memory than counting does. So only the square root of
  /// them are kept, and the way back recomputes the few patterns that it needs in between.
  Layers sweep_to(unsigned half, const Route& route, const std::vector<Draw>& draws) {
    Layers layers(route.size() + 1);
    layers[0] = Layer::first(sweeper_.budget());
    const auto stride = static_cast<std::size_t>(std::sqrt(route.size())) + 1;
    fill(half, route, layers, {0, route.size()}, stride, draws);
    return layers;
  }

  void choose_entries(Draw& draw, const Layer& first, const Layer& second,
                      kernels::BlockJoiner& joiner) const {
    const unsigned ends = kernels::end_count(draw.meeting);
    const auto tours_of = [&](const Block& x, const Block& y) {
      mpz_class tours;
      joiner.join({x, y, ends}, plan_.model.wanted, 1, {&tours, 1});
      return tours;
    };
    const Block x = first.find(draw.cursors[0].pattern);
    const Block y = second.find(draw.cursors[1].pattern);
    kernels::Arena arena(sweeper_.budget());
    const std::uint32_t y_entry = find_entry(y, ends, draw.number, arena,
                                             [&](const Block& part) { return tours_of(x, part); });
    const Block chosen = kernels::part_of(y, ends, {&y_entry, 1}, arena);
    const std::uint32_t x_entry = find_entry(
        x, ends, draw.number, arena, [&](const Block& part) { return tours_of(part, chosen); });

    const mpz_class y_count = kernels::count_at(y, ends, y_entry, sweeper_.tuning().digit_bits);
    draw.cursors[0].rank = kernels::ranks_of(x, ends)[x_entry];
    draw.cursors[0].number = draw.number / y_count;
    draw.cursors[1].rank = kernels::ranks_of(y, ends)[y_entry];
    draw.cursors[1].number = draw.number % y_count;
  }

  void walk_back(unsigned half, const Route& route, Layers layers, std::vector<Draw>& draws) {
    for (std::size_t last = layers.size() - 1; last > 0;) {
      std::size_t first = last - 1;
      while (!layers[first]) --first;
      layers[last].reset();
      fill(half, route, layers, {first, last}, 1, draws);
      sweeper_.team().for_each(draws.size(), [&](std::size_t i, unsigned /*member*/) {
        for (std::size_t step = last; step-- > first;) {
          step_back(program(half).steps[step], *layers[step], draws[i].cursors.at(half),
                    draws[i].edges);
        }
      });
      layers.resize(first + 1);
      last = first;
    }
  }

  void step_back(const kernels::Step& step, const Layer& before, Cursor& cursor,
                 std::vector<std::uint32_t>& edges) const {
    for (const kernels::Choice& choice : step.choices) {
      const Pattern source = choice.source_of(cursor.pattern);
      if ((source & choice.mask) != choice.value) continue;
      const Block block = before.find(source);
      if (block.size == 0) continue;
      const kernels::PairingOp op = choice.op(source, cursor.pattern);
      const std::vector<kernels::Rank> ranks = kernels::ranks_of(block, op.ends);
      std::vector<kernels::Rank> images = ranks;
      sweeper_.pairing_tables().apply(op, images);
      std::vector<std::size_t> entries;
      for (std::size_t entry = 0; entry < block.size; ++entry) {
        if (images[entry] == cursor.rank) entries.push_back(entry);
      }
      std::ranges::sort(entries, {}, [&](std::size_t entry) { return ranks[entry]; });
      for (const std::size_t entry : entries) {
        const mpz_class count =
            kernels::count_at(block, op.ends, entry, sweeper_.tuning().digit_bits);
        if (cursor.number >= count) {
          cursor.number -= count;
          continue;
        }
        cursor.pattern = source;
        cursor.rank = ranks[entry];
        edges.insert(edges.end(), choice.edges.begin(), choice.edges.end());
        return;
      }
    }
    throw std::logic_error("a count of the sweep is more than the sum of its sources");
  }

  [[nodiscard]] std::vector<Edge> edges_of(const Draw& draw) const {
    const auto image = [&](Vertex v) {
      return draw.symmetry ? plan_.layout.symmetries[*draw.symmetry].images[v] : v;
    };
    std::vector<Edge> edges;
    for (const std::uint32_t index : draw.edges) {
      const ModelEdge& edge = plan_.model.edges[index];
      if (edge.second != plan_.model.hub())
        edges.emplace_back(image(edge.first), image(edge.second));
    }
    return edges;
  }

  Sweeper& sweeper_;
  const Plan& plan_;
  Branches branches_;
  /// The way back takes each half by itself.
  Program program_;
  const Meetings& meetings_;
  MeetingIndex index_;
  mpz_class total_;
};

}  // namespace

std::optional<mpz_class> TourSweep::sample(std::uint64_t draws, const Numbering& next_number,
                                           const std::function<bool(const Tour&)>& visit) const {
  mpz_class total;
  const auto start = instance_.ends.empty() ? std::nullopt : std::optional(instance_.ends[0]);
  const bool finished = within_limits(run_, forecast(), [&] {
    Sweeper sweeper(run_, *plan_, tuning_);
    Sampler sampler(sweeper, *plan_);
    total = sampler.total();
    constexpr std::size_t vertices_per_batch = std::size_t{1} << 18U;
    std::size_t batch_size = vertices_per_batch / plan_->model.vertex_count() + 1;
    std::vector<mpz_class> numbers;
    while (total != 0 && (draws > 0 || !numbers.empty())) {
      for (; draws > 0 && numbers.size() < batch_size; --draws)
        numbers.push_back(next_number(total));
      std::vector<std::vector<Edge>> tours;
      try {
        tours = sampler.tours(std::span(numbers).first(std::min(batch_size, numbers.size())));
      } catch (const std::bad_alloc&) {
        // Fewer draws reach fewer patterns.
        batch_size = std::min(batch_size, numbers.size()) / 2;
        if (batch_size == 0) throw;
      }
      numbers.erase(numbers.begin(), numbers.begin() + std::ssize(tours));
      for (const std::vector<Edge>& edges : tours) {
        if (!visit(instance_.tour_of(edges, start))) return;
      }
    }
  });
  if (!finished) return std::nullopt;
  return total;
}

}  // namespace destrier::enumerate::sweep
