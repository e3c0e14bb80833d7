#pragma once

#include <istream>
#include <memory>
#include <ostream>
#include <string>

#include "cli/flags.hpp"
#include "cli/interrupts.hpp"

namespace destrier::cli {

enum class ExitCode { answered = 0, failed = 1, bad_input = 2, stopped = 3 };

/// The program's surroundings, which tests replace.
struct Console {
  std::istream& input;
  std::ostream& output;
  std::ostream& errors;
  Interrupts& interrupts;
  /// The width of the terminal that `errors` goes to; 0 if it goes elsewhere.
  unsigned terminal_columns = 0;
};

class Command {
 public:
  struct Help {
    std::string name;
    std::string summary;
    std::string examples;
  };

  Command() = default;
  Command(const Command&) = delete;
  Command& operator=(const Command&) = delete;
  virtual ~Command() = default;

  [[nodiscard]] virtual Help help() const = 0;
  virtual void declare(Flags& flags) = 0;
  [[nodiscard]] virtual ExitCode run(const Console& console) = 0;
};

[[nodiscard]] std::unique_ptr<Command> count_command();
[[nodiscard]] std::unique_ptr<Command> tour_command();
[[nodiscard]] std::unique_ptr<Command> lace_command();
[[nodiscard]] std::unique_ptr<Command> trivial_command();
[[nodiscard]] std::unique_ptr<Command> graph_command();

}  // namespace destrier::cli
