#include "cli/command.hpp"
#include "cli/output_files.hpp"
#include "formats/claims/audit.hpp"

namespace destrier::cli {
namespace {

class VerifyCommand final : public Command {
 public:
  [[nodiscard]] Help help() const override {
    return {"verify", "Check certificates and JSON results, with no search", R"(
  destrier lace knight:8x8 --certificate laced.json && destrier verify laced.json
  destrier tour knight:3x4..12 --json | destrier verify -)"};
  }

  void declare(Flags& flags) override {
    flags.operands("FILE", "Certificates or results; - is standard input", Flags::Need::one,
                   [this](const auto& path) { paths_.push_back(path); });
    flags.value("--graph", "GRAPH",
                "What they must be about, in place of the name or file they give",
                [this](const auto& source) { graph_ = source; });
    flags.flag("--strict", "Also reject a claim that cannot be checked in full", strict_);
    flags.choice("--format", {"text", "json"}, "",
                 [this](const auto& name) { json_ = name == "json"; });
    flags.flag("--json", "The same as --format json: one object a line", json_);
    flags.flag("--quiet", "Print only what is rejected", quiet_);
  }

  ExitCode run(const Console& console) override {
    bool is_valid = true;
    for (const std::string& path : paths_) {
      formats::audit_file(path, console.input, graph_, [&](formats::Audit audit) {
        if (strict_ && !audit.report.fault && !audit.report.unchecked.empty())
          audit.report.fault = "this cannot be checked: " + audit.report.unchecked.front();
        is_valid = is_valid && !audit.report.fault;
        if (quiet_ && !audit.report.fault) return;
        console.output << (json_ ? formats::audit_json(audit) : formats::audit_text(audit)) << '\n';
        require_written(console.output.flush());
      });
    }
    return is_valid ? ExitCode::answered : ExitCode::failed;
  }

 private:
  std::vector<std::string> paths_;
  std::optional<std::string> graph_;
  bool strict_ = false;
  bool json_ = false;
  bool quiet_ = false;
};

}  // namespace

std::unique_ptr<Command> verify_command() {
  return std::make_unique<VerifyCommand>();
}

}  // namespace destrier::cli
