#include "cli/session.hpp"
#include "cli/values.hpp"

namespace destrier::cli {
namespace {

class LaceCommand final : public Command {
 public:
  [[nodiscard]] Help help() const override {
    return {"lace", "Decide whether a graph is laceable or Hamilton-connected", R"(
  destrier lace knight:8x8                       a path between all squares of opposite colour?
  destrier lace knight:5x6 --all-failures        the 47 pairs that have none
  destrier lace petersen:5..12,1..5              a range of graphs)"};
  }

  void declare(Flags& flags) override {
    flags.value(
        "--property", "P", "laceable (the default for a bipartite graph) or hamilton-connected",
        [this](const auto& value) {
          const auto name = parse_choice("--property", value, {"laceable", "hamilton-connected"});
          problem_.property =
              name == "laceable" ? Property::laceable : Property::hamilton_connected;
        });
    flags.flag("--all-failures", "List every pair that has no path", problem_.all_failures);
    session_.declare(flags);
  }

  ExitCode run(const Console& console) override {
    return session_.run(console, [this](Job& job) {
      const LaceResult result = decide_lacing(job.question.graph(), problem_, job.options);
      job.writer().lace(job.question, result, problem_.all_failures);
      return result.status;
    });
  }

 private:
  Session session_{"lace"};
  LaceProblem problem_;
};

}  // namespace

std::unique_ptr<Command> lace_command() {
  return std::make_unique<LaceCommand>();
}

}  // namespace destrier::cli
