#include "cli/session.hpp"
#include "cli/tour_flags.hpp"
#include "cli/values.hpp"

namespace destrier::cli {
namespace {

class CountCommand final : public Command {
 public:
  [[nodiscard]] Help help() const override {
    return {"count", "Count Hamiltonian cycles or paths, undirected and each once", R"(
  destrier count knight:8x8                      closed tours
  destrier count knight:8x8 --up-to-symmetry     the same, up to rotation and reflection
  destrier count knight:8x10 --estimate          what that would cost
  destrier count knight:3x4..12 --open           open tours on a range of boards
  destrier count knight:6x6 --pairs --orbits     paths for each class of start and finish
  destrier count knight:6x6 --pairs --from a1    a board of counts from one square
  destrier count hypercube:4 --require-edge 0 1 --json)"};
  }

  void declare(Flags& flags) override {
    tours_.declare_ends(flags);
    flags.flag("--pairs", "Paths between every two vertices", pairs_);
    flags.flag("--orbits", "With --pairs: one row for each class of symmetric pairs", orbits_);
    flags.flag("--up-to-symmetry", "Count symmetric tours as one", up_to_symmetry_);
    flags.value("--group", "G",
                "With --up-to-symmetry: board (the default on one) or automorphisms",
                [this](const auto& value) {
                  const bool is_board =
                      parse_choice("--group", value, {"board", "automorphisms"}) == "board";
                  group_ = is_board ? Group::board : Group::automorphisms;
                });
    flags.flag("--estimate", "Only say which engine would count, in what memory and time",
               estimate_);
    tours_.declare_edges(flags);
    session_.declare(flags);
  }

  ExitCode run(const Console& console) override {
    if (orbits_ && !pairs_) throw InputError("--orbits goes with --pairs");
    if (group_ && !up_to_symmetry_) throw InputError("--group goes with --up-to-symmetry");
    if (pairs_ && up_to_symmetry_) {
      throw InputError(
          "--pairs does not go with --up-to-symmetry; for classes of pairs, use --orbits");
    }
    if (estimate_ && up_to_symmetry_) {
      console.errors << "destrier: warning: the estimate leaves out the count of symmetric tours\n";
    }
    return session_.run(console, [this](Job& job) {
      job.question.problem = tours_.problem_on(job.question.graph());
      return answer(job);
    });
  }

 private:
  Status answer(Job& job) const {
    const Graph& graph = job.question.graph();
    const Problem& problem = job.question.problem;
    if (estimate_) {
      const Estimate result =
          (pairs_ ? estimate_pairs : estimate_tours)(graph, problem, job.options);
      job.writer().estimate(job.question, result, pairs_);
      return result.status;
    }
    if (pairs_) {
      const PairsResult result = count_pairs(graph, problem, job.options);
      job.writer().pairs(job.question, result,
                         orbits_ ? formats::PairRows::one_an_orbit : formats::PairRows::every_pair);
      return result.status;
    }
    if (up_to_symmetry_) {
      const Group group = group_.value_or(graph.board() ? Group::board : Group::automorphisms);
      const ClassesResult result = count_classes(graph, problem, group, job.options);
      job.writer().classes(job.question, result, group);
      return result.status;
    }
    const CountResult result = count_tours(graph, problem, job.options);
    job.writer().count(job.question, result);
    return result.status;
  }

  Session session_{"count"};
  TourFlags tours_;
  bool pairs_ = false;
  bool orbits_ = false;
  bool up_to_symmetry_ = false;
  std::optional<Group> group_;
  bool estimate_ = false;
};

}  // namespace

std::unique_ptr<Command> count_command() {
  return std::make_unique<CountCommand>();
}

}  // namespace destrier::cli
