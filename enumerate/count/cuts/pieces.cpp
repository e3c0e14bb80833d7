// Each piece is counted for each link that its outlet may leave out, and those counts weigh the
// links of the next. The tree engine takes weights. Any other counts each *case*, which leaves out
// one link at every joint.

#include "graph/cuts/pieces.hpp"

#include <algorithm>
#include <cmath>

#include "enumerate/count/cuts/ways.hpp"
#include "enumerate/count/tree/tours.hpp"
#include "runtime/notes.hpp"

namespace destrier::enumerate::cuts {
namespace {

using graph::Piece;
/// By the link of the outlet that is left out. Without an outlet, all are in the first.
using Ways = std::array<mpz_class, 3>;

constexpr const char* weighed_pieces = "weighed pieces.";
constexpr std::size_t most_joints_for_cases = 10;

/// The outlet comes last.
std::vector<Piece::Joint> joints_of(const Piece& piece) {
  std::vector<Piece::Joint> joints = piece.inlets;
  if (piece.outlet) joints.push_back(*piece.outlet);
  return joints;
}

std::size_t case_count(const Piece& piece) {
  return static_cast<std::size_t>(std::lround(std::pow(3, joints_of(piece).size())));
}

/// Its number's digits name the links. Nothing if two joints, or a required link, disagree.
std::optional<Problem> case_of(const Piece& piece, std::size_t number) {
  std::vector<bool> is_required;
  for (const graph::Link& link : piece.links) is_required.push_back(link.is_required);
  std::vector<std::uint32_t> left_out;
  for (const Piece::Joint& joint : joints_of(piece)) {
    left_out.push_back(joint.links.at(number % 3));
    for (const std::uint32_t link : joint.links)
      is_required[link] = is_required[link] || link != left_out.back();
    number /= 3;
  }
  Problem problem;
  for (const std::uint32_t link : left_out) {
    if (is_required[link]) return std::nullopt;
    problem.forbidden.push_back(piece.edge(link));
  }
  for (std::size_t link = 0; link < piece.links.size(); ++link) {
    if (is_required[link]) problem.required.push_back(piece.edge(link));
  }
  return problem;
}

/// A solution's length is the link that the outlet leaves out. `weights` are those of leaving out
/// each link, and must outlive the question.
tree::Question weighed_question(const Piece& piece, const std::vector<mpz_class>& weights) {
  tree::Question question =
      tree::tours_question(piece.vertex_count(), piece.links, tree::Wanted::count);
  question.rules.most_length = piece.outlet ? 2 : 0;
  question.choices = [&, usual = question.choices](tree::Node leaf, graph::Link link,
                                                   auto& choices) {
    if (weights[leaf] == 0) link.is_required = true;
    usual(leaf, link, choices);
    for (kernels::tree::Choice& choice : choices) {
      if (choice.is_taken) continue;
      choice.ways = &weights[leaf];
      if (piece.outlet)
        choice.length = static_cast<std::uint32_t>(std::ranges::find(piece.outlet->links, leaf) -
                                                   piece.outlet->links.begin()) %
                        3;
    }
  };
  return question;
}

class PieceCounter final : public Counter {
 public:
  PieceCounter(runtime::Run& run, const decide::Contraction& contraction, const Tuning& tuning)
      : run_(run), contraction_(contraction), tuning_(tuning) {}

  EngineChoice forecast(std::optional<double> rival_seconds) override {
    if (!cut(rival_seconds) || (rival_seconds && !is_worth_cutting()))
      return EngineChoice::refused(Engine::cuts, "no small cut was found");
    EngineChoice total{Engine::cuts};
    const auto begun = runtime::recall<std::vector<std::uint8_t>>(run_, weighed_pieces);
    for (std::size_t index = 0; index < pieces_.size() && total.refusal.empty(); ++index) {
      const auto [choice, is_weighed] = forecast_piece(index, rival_seconds);
      add_parts(total, choice, 1);
      seconds_.push_back(choice.seconds);
      is_weighed_.push_back(is_weighed ? 1 : 0);
    }
    if (begun) is_weighed_ = *begun;
    total_seconds_ = total.seconds;
    return total;
  }

  std::optional<Counts> count() override {
    runtime::note(run_, weighed_pieces, is_weighed_);
    ways_.resize(pieces_.size());
    mpz_class total = pieces_.empty() ? 0 : 1;
    for (std::size_t index = 0; index < pieces_.size() && total != 0; ++index) {
      if (run_.must_stop()) throw runtime::Stopped();
      const Piece& piece = pieces_[index];
      const Ways ways = is_weighed_[index] != 0 ? count_weighed(index) : count_cases(index);
      if (piece.outlet) ways_[piece.outlet->number] = ways;
      if (!piece.outlet && !lacks_parts_) total *= ways[0];
    }
    run_.add_to_counter("pieces", pieces_.size());
    return lacks_parts_ ? std::nullopt : std::optional(Counts{total});
  }

 private:
  /// Returns false if that takes too long.
  bool cut(std::optional<double> rival_seconds) {
    constexpr double part_of_job = 0.01;
    constexpr double most_seconds = 3;
    double seconds = never;
    if (rival_seconds) seconds = std::min(most_seconds, part_of_job * *rival_seconds);
    graph::Cutter cutter(contraction_.vertex_count(), contraction_.links);
    for (; !cutter.is_done(); seconds -= 1e-9 * static_cast<double>(cutter.take_step())) {
      if (run_.must_stop()) throw runtime::Stopped();
      if (seconds < 0) return false;
    }
    pieces_ = std::move(cutter).pieces();
    return true;
  }

  [[nodiscard]] bool is_worth_cutting() const {
    // A triangle less changes little.
    return std::ranges::all_of(pieces_, [&](const Piece& piece) {
      return piece.vertex_count() + 3 <= contraction_.vertex_count();
    });
  }

  [[nodiscard]] static std::size_t part_number(std::size_t piece, std::size_t own_case) {
    return piece * 100'000 + own_case;
  }

  /// And whether the tree engine is to take it with weights.
  std::pair<EngineChoice, bool> forecast_piece(std::size_t index,
                                               std::optional<double> rival_seconds) {
    const Piece& piece = pieces_[index];
    if (piece.vertex_count() <= tuning_.tiny_piece) {
      const double entries = std::exp2(static_cast<double>(piece.links.size()) / 3);
      return {{Engine::tree, 5e-6 * entries, entries, 32 * entries}, true};
    }
    EngineChoice by_cases = EngineChoice::refused(Engine::cuts, "it has too many joints");
    if (joints_of(piece).size() <= most_joints_for_cases) by_cases = forecast_cases(index);
    if (case_count(piece) == 1 || (!tuning_.may_use_tree && by_cases.refusal.empty()))
      return {by_cases, false};

    const runtime::Run::Part part(run_, part_number(index, 0), 0);
    const std::vector<mpz_class> weights(piece.links.size(), 1);
    tree::Solver solver(run_, weighed_question(piece, weights), {});
    if (by_cases.refusal.empty())
      rival_seconds = std::min(by_cases.seconds, rival_seconds.value_or(never));
    EngineChoice weighed = tree::forecast_of(run_, solver, rival_seconds);
    weighed.seconds += solver.seconds_spent();
    // Shards cannot share this work, since it needs the counts of all of them.
    constexpr double most_unshared_seconds = 10;
    if (run_.is_shared() && weighed.seconds > most_unshared_seconds && by_cases.refusal.empty())
      return {by_cases, false};
    return by_cases.beats(weighed) ? std::pair(by_cases, false) : std::pair(weighed, true);
  }

  /// The cases are much alike, so the first that needs any work stands for all.
  EngineChoice forecast_cases(std::size_t index) {
    const Piece& piece = pieces_[index];
    const Graph graph = piece.graph();
    EngineChoice one;
    for (std::size_t number = 0; number < case_count(piece) && one.seconds == 0; ++number) {
      if (const auto problem = case_of(piece, number))
        one = forecast_part(run_, part_number(index, number), graph, *problem);
    }
    EngineChoice all;
    add_parts(all, one, static_cast<double>(case_count(piece)));
    all.refusal = one.refusal;
    return all;
  }

  Ways count_weighed(std::size_t index) {
    if (lacks_parts_) return {};
    const Piece& piece = pieces_[index];
    std::vector<mpz_class> weights(piece.links.size(), 1);
    for (const Piece::Joint& joint : piece.inlets) {
      for (std::size_t i = 0; i < joint.links.size(); ++i)
        weights[joint.links.at(i)] *= ways_[joint.number].at(i);
    }
    const runtime::Run::Part part(run_, part_number(index, 0), seconds_[index] / total_seconds_);
    const bool is_tiny = piece.vertex_count() <= tuning_.tiny_piece;
    tree::Solver solver(
        run_, weighed_question(piece, weights),
        {.threads = is_tiny ? tree::Workshop::Threads::callers : tree::Workshop::Threads::all});
    auto sums = is_tiny || run_.is_shared() ? solver.finish_whole() : solver.finish();
    if (!sums) throw runtime::Stopped();
    return {(*sums)[0], (*sums)[1], (*sums)[2]};
  }

  /// A shard has no counts, and still does its part of each.
  Ways count_cases(std::size_t index) {
    const Piece& piece = pieces_[index];
    const Graph graph = piece.graph();
    const double weight = seconds_[index] / total_seconds_ / static_cast<double>(case_count(piece));
    Ways ways;
    for (std::size_t number = 0; number < case_count(piece); ++number) {
      const auto problem = case_of(piece, number);
      mpz_class factor = 1;
      std::size_t digits = number;
      for (const Piece::Joint& joint : piece.inlets)
        factor *= ways_[joint.number].at(std::exchange(digits, digits / 3) % 3);
      if (!problem || (factor == 0 && !run_.is_shared())) continue;
      const auto count = count_part(run_, part_number(index, number), weight, graph, *problem);
      if (count) ways.at(digits) += factor * *count;
      if (!count) lacks_parts_ = true;
    }
    return ways;
  }

  runtime::Run& run_;
  const decide::Contraction& contraction_;
  Tuning tuning_;
  std::vector<Piece> pieces_;
  /// For each piece.
  std::vector<std::uint8_t> is_weighed_;
  std::vector<double> seconds_;
  double total_seconds_ = 0;
  /// For each joint, those of the piece whose outlet it is.
  std::vector<Ways> ways_;
  /// Other processes have some.
  bool lacks_parts_ = false;
};

}  // namespace

std::unique_ptr<Counter> by_pieces(runtime::Run& run, const decide::Contraction& contraction,
                                   const Tuning& tuning) {
  return std::make_unique<PieceCounter>(run, contraction, tuning);
}

}  // namespace destrier::enumerate::cuts
