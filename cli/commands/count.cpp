#include "cli/graph_command.hpp"
#include "cli/listing_flags.hpp"
#include "cli/tour_flags.hpp"

namespace destrier::cli {
namespace {

class CountCommand final : public GraphCommand {
 public:
  [[nodiscard]] Help help() const override {
    return {
        "count",
        "Count Hamiltonian cycles or paths, undirected and each once",
        R"(
  destrier count knight:8x8                      closed tours
  destrier count knight:8x8 --up-to-symmetry     the same, up to rotation and reflection
  destrier count knight:8x10 --estimate          what that would cost
  destrier count knight:3x4..12 --open           open tours on a range of boards
  destrier count knight:6x6 --pairs --orbits     paths for each class of start and finish
  destrier count knight:6x6 --pairs --from a1    a board of counts from one square
  destrier count grid:9x9 --by-length            all cycles, by their number of vertices
  destrier count hypercube:4 --require-edge 0 1 --json)",
        {Engine::search, Engine::sweep, Engine::join, Engine::tree, Engine::dense, Engine::cuts}};
  }

  void declare_question(Flags& flags) override {
    tours_.declare_ends(flags);
    flags.flag("--pairs", "Paths between every two vertices", pairs_);
    flags.flag("--orbits", "With --pairs: one row for each class of symmetric pairs",
               style_.orbits);
    flags.flag("--by-length", "Cycles of every length, which need not visit every vertex",
               by_length_);
    symmetry_.declare(flags, "Count symmetric tours as one");
    flags.flag("--both-directions", "Count a tour and its reverse as two, as OEIS often does",
               style_.both_directions);
    flags.flag("--estimate", "Only say which engine would count, in what memory and time",
               estimate_);
    tours_.declare_edges(flags);
  }

  Mode prepare(const Console& console, const Output& output) override {
    if (style_.orbits && !pairs_) throw InputError("--orbits goes with --pairs");
    symmetry_.check();
    if (pairs_ && symmetry_.is_set())
      throw InputError(
          "--pairs does not go with --up-to-symmetry; for classes of pairs, use --orbits");
    if (style_.both_directions && symmetry_.is_set())
      throw InputError("--both-directions does not go with --up-to-symmetry");
    if (by_length_ && (pairs_ || estimate_ || symmetry_.is_set()))
      throw InputError("--by-length does not go with --pairs, --up-to-symmetry or --estimate");
    if (output.wants_pictures() && (!pairs_ || estimate_))
      throw InputError(
          "a count is drawn as a heat map, so --svg needs --pairs, usually with --from");
    if (estimate_ && symmetry_.is_set())
      session().warn(console, "the estimate leaves out the count of symmetric tours");
    if (estimate_) return {Answer::rows, Reach::one_sitting, {}, true};
    return {pairs_ || by_length_ ? Answer::rows : Answer::figure};
  }

  [[nodiscard]] Report answer(Job job) const override {
    const Subject& subject = job.subject;
    const Graph& graph = subject.graph;
    Problem& problem = job.problem;
    tours_.apply(graph, problem);
    if (estimate_) {
      const auto estimate = pairs_ ? estimate_pairs : estimate_tours;
      return report(subject, problem, estimate(graph, problem, job.options), pairs_);
    }
    if (pairs_) return report(subject, problem, count_pairs(graph, problem, job.options), style_);
    if (by_length_)
      return report(subject, problem, count_by_length(graph, problem, job.options), style_);
    if (const auto group = symmetry_.group_for(graph))
      return report(subject, problem, *group, count_classes(graph, problem, *group, job.options));
    return report(subject, problem, count_tours(graph, problem, job.options), style_);
  }

 private:
  TourFlags tours_;
  SymmetryFlags symmetry_;
  CountStyle style_;
  bool pairs_ = false;
  bool by_length_ = false;
  bool estimate_ = false;
};

const Registration<CountCommand> count_command(10);

}  // namespace
}  // namespace destrier::cli
