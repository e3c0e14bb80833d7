#include "cli/session.hpp"
#include "cli/tour_flags.hpp"
#include "formats/pictures/pictures.hpp"

namespace destrier::cli {
namespace {

class TrivialCommand final : public Command {
 public:
  [[nodiscard]] Help help() const override {
    return {"trivial", "Find a maximal trivial tour: a longest induced cycle or path", R"(
  destrier trivial knight:8x8                    32 squares, no two a move apart but neighbours
  destrier trivial hypercube:5 --open            a snake in the box
  destrier trivial knight:12x12 --time-limit 1   the best found in a second)"};
  }

  void declare(Flags& flags) override {
    tours_.declare_ends(flags);
    session_.declare(flags);
  }

  ExitCode run(const Console& console) override {
    return session_.run(console, Answer::figure, [&](Job& job) {
      session_.ignore_required_edges(console, job);
      const Graph& graph = job.question.graph();
      tours_.apply(graph, job.question.problem);
      const TrivialResult result = longest_trivial_tour(graph, job.question.problem, job.options);
      job.report([&](auto& writer) { writer.trivial(job.question, result); });
      if (result.optimal || !result.tour.empty()) {
        job.picture([&] { return formats::tour_svg(job.question, result.tour); });
      }
      return result.status;
    });
  }

 private:
  Session session_{"trivial"};
  TourFlags tours_;
};

}  // namespace

std::unique_ptr<Command> trivial_command() {
  return std::make_unique<TrivialCommand>();
}

}  // namespace destrier::cli
