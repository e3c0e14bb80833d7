#include "destrier/filter.hpp"

#include <fmt/format.h>

#include "cli/command.hpp"
#include "cli/long_run_flags.hpp"
#include "cli/output_file.hpp"
#include "cli/output_paths.hpp"
#include "cli/run_flags.hpp"
#include "destrier/error.hpp"
#include "destrier/text.hpp"

namespace destrier::cli {
namespace {

struct TraitFlag {
  Trait trait;
  const char* name;
  const char* help;
  bool is_set = false;
};

std::string summary_of(const FilterResult& result) {
  std::string text = fmt::format("{} graph{} read, {} written", result.read,
                                 result.read == 1 ? "" : "s", result.passed);
  if (result.undecided > 0) text += fmt::format(", {} undecided", result.undecided);
  text += fmt::format("; {:.2f} s", result.stats.seconds);
  return result.status == Status::done ? text
                                       : text + "; stopped before the rest: " + result.message;
}

class FilterCommand final : public Command {
 public:
  [[nodiscard]] Help help() const override {
    return {"filter",
            "Copy the graph6 or sparse6 lines that have a property, in order",
            R"(
  nauty-geng -c 9 | destrier filter --hamiltonian
  nauty-geng -c -d3 -D3 16 | destrier filter --hamiltonian --invert
  destrier filter snarks.g6 --hypohamiltonian --time-limit-each 1 --undecided hard.g6)",
            {Engine::search, Engine::sweep, Engine::sat, Engine::rotations, Engine::harvest,
             Engine::refutation, Engine::construct, Engine::tree, Engine::cuts}};
  }

  void declare(Flags& flags) override {
    flags.operands("GRAPH", "Files, names or ranges (default: standard input)", Flags::Need::none,
                   [this](const auto& source) { sources_.push_back(source); });
    for (TraitFlag& flag : traits_) flags.flag(flag.name, flag.help, flag.is_set);
    flags.flag("--invert", "Copy the graphs that lack the property, or one of several", invert_);
    flags.value("--undecided", "FILE", "For the graphs that a limit leaves undecided",
                [this](const auto& path) { undecided_path_ = path; });
    flags.flag("--quiet", "No warnings, and no summary unless a graph is undecided", quiet_);
    running_.declare(flags, help().engines);
    flags.value("--shard", "I/N", "Take only every Nth line, from line I on, counted from 0",
                [this](const auto& value) { shard_ = parse_shard(value); });
  }

  ExitCode run(const Console& console) override {
    FilterRequest request{chosen_traits(), invert_, running_.time_limit_each, shard_,
                          &console.input};
    if (sources_.empty()) sources_ = {"-"};
    if (shard_.count == 1 && !quiet_) warn_if_one_of_several(console.errors);
    request.on_passed = [&](std::string_view lines) {
      require_written((console.output << lines).flush());
    };
    request.warn = [&](const std::string& warning) {
      if (!quiet_) console.errors << "destrier: warning: " << warning << '\n';
    };
    request.inform = [&](const std::string& remark) {
      if (!quiet_) console.errors << "destrier: " << remark << '\n';
    };
    std::optional<OutputFile> undecided;
    if (undecided_path_) {
      require_safe_target("--undecided", *undecided_path_, sources_);
      request.on_undecided = [&file = undecided.emplace(*undecided_path_)](std::string_view lines) {
        file.stream() << lines;
        file.flush();
      };
    }

    running_.options.stop = console.interrupts.token();
    const FilterResult result = filter_graphs(sources_, request, running_.options);
    if (undecided && result.status == Status::done) undecided->commit();
    for (const std::string& option : result.ignored)
      request.warn("this job has no use for --" + option);
    if (result.simplified > 0)
      request.warn(fmt::format("loops or repeated edges were ignored in {} of the graphs",
                               result.simplified));
    const bool is_whole = result.undecided == 0 && result.status == Status::done;
    if (!quiet_ || !is_whole) {
      console.errors << "destrier: "
                     << (shard_.count > 1 ? fmt::format("shard {}/{}: ", shard_.index, shard_.count)
                                          : "")
                     << summary_of(result) << '\n';
    }
    return is_whole ? ExitCode::answered : ExitCode::stopped;
  }

 private:
  [[nodiscard]] std::vector<Trait> chosen_traits() const {
    std::vector<Trait> chosen;
    std::string names;
    for (const TraitFlag& flag : traits_) {
      if (flag.is_set) chosen.push_back(flag.trait);
      names.append(" ").append(flag.name);
    }
    if (chosen.empty()) throw InputError("filter needs a property:" + names);
    return chosen;
  }

  std::array<TraitFlag, 5> traits_{{
      {Trait::hamiltonian, "--hamiltonian", "It has a Hamiltonian cycle"},
      {Trait::traceable, "--traceable", "It has a Hamiltonian path"},
      {Trait::laceable, "--laceable", "It is bipartite, with one between any opposite colours"},
      {Trait::hamilton_connected, "--hamilton-connected", "It has one between any two vertices"},
      {Trait::hypohamiltonian, "--hypohamiltonian",
       "It has no cycle, but has without any one vertex"},
  }};
  std::vector<std::string> sources_;
  bool invert_ = false;
  bool quiet_ = false;
  std::optional<std::string> undecided_path_;
  RunFlags running_;
  Shard shard_;
};

const Registration<FilterCommand> filter_command(40);

}  // namespace
}  // namespace destrier::cli
