#include "cli/session.hpp"
#include "cli/tour_flags.hpp"

namespace destrier::cli {
namespace {

class CountCommand final : public Command {
 public:
  [[nodiscard]] Help help() const override {
    return {"count", "Count Hamiltonian cycles or paths, undirected and each once", R"(
  destrier count knight:6x6                      closed tours
  destrier count knight:3x4..12 --open           open tours on a range of boards
  destrier count knight:6x6 --pairs --orbits     paths for each class of start and finish
  destrier count knight:6x6 --pairs --from a1    a board of counts from one square
  destrier count hypercube:4 --require-edge 0 1 --json)"};
  }

  void declare(Flags& flags) override {
    tours_.declare_ends(flags);
    flags.flag("--pairs", "Paths between every two vertices", pairs_);
    flags.flag("--orbits", "With --pairs: one row for each class of symmetric pairs", orbits_);
    tours_.declare_edges(flags);
    session_.declare(flags);
  }

  ExitCode run(const Console& console) override {
    if (orbits_ && !pairs_) throw InputError("--orbits goes with --pairs");
    return session_.run(console, [this](Job& job) {
      const Graph& graph = job.question.graph();
      job.question.problem = tours_.problem_on(graph);
      if (pairs_) {
        const PairsResult result = count_pairs(graph, job.question.problem, job.options);
        job.writer().pairs(
            job.question, result,
            orbits_ ? formats::PairRows::one_an_orbit : formats::PairRows::every_pair);
        return result.status;
      }
      const CountResult result = count_tours(graph, job.question.problem, job.options);
      job.writer().count(job.question, result);
      return result.status;
    });
  }

 private:
  Session session_{"count"};
  TourFlags tours_;
  bool pairs_ = false;
  bool orbits_ = false;
};

}  // namespace

std::unique_ptr<Command> count_command() {
  return std::make_unique<CountCommand>();
}

}  // namespace destrier::cli
