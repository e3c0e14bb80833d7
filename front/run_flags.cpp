#include "front/run_flags.hpp"

#include <algorithm>
#include <limits>

#include <fmt/format.h>
#include <sys/resource.h>

#include "destrier/error.hpp"
#include "destrier/text.hpp"
#include "front/values.hpp"

namespace destrier::front {
namespace {

std::optional<std::size_t> shell_cap_on(decltype(RLIMIT_AS) resource) {
  rlimit limit{};
  if (getrlimit(resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY) return std::nullopt;
  return limit.rlim_cur;
}

}  // namespace

void RunFlags::declare(Flags& flags, const std::vector<Engine>& able) {
  flags.heading("Running");
  flags.value("--threads", "N", "Default: every core that the process may use",
              [this](const auto& value) {
                options.threads = static_cast<unsigned>(std::min<std::uint64_t>(
                    parse_positive("--threads", value), std::numeric_limits<unsigned>::max()));
              });
  std::vector engines{name_of(Engine::automatic)};
  std::ranges::transform(able, std::back_inserter(engines), name_of);
  flags.choice(
      "--engine", engines, "",
      [this](const auto& name) {
        options.engine =
            static_cast<Engine>(std::ranges::find(engine_names, name) - engine_names.begin());
      },
      engine_names);
  flags.flag("--double-check", "Do it again another way, and answer only if both agree",
             options.double_check);
  flags.value("--time-limit", "SECONDS", "For the whole run", [this](const auto& value) {
    options.time_limit = parse_seconds("--time-limit", value);
  });
  flags.value(
      "--time-limit-each", "SECONDS", "For one graph, going on to the next",
      [this](const auto& value) { time_limit_each = parse_seconds("--time-limit-each", value); });
  flags.value(
      "--memory-limit", "SIZE", "For tables, such as 4G (default: 3/4 of what is free)",
      [this](const auto& value) { options.memory_limit = parse_bytes("--memory-limit", value); });
  flags.value("--scratch", "DIR",
              "For a counting sweep's tables once half of that is used, and for proofs",
              [this](const auto& path) {
                if (path.empty()) throw InputError("--scratch needs the name of a folder");
                options.scratch = path;
              });
  flags.value("--seed", "S",
              "Varies which tour is found or drawn, and the plan of a huge count (default: 0)",
              [this](const auto& value) { options.seed = text::parse_number(value, "--seed"); });
}

std::vector<std::string> caps_in_words() {
  std::vector<std::string> caps;
  for (const auto& [resource, option] : {std::pair(RLIMIT_AS, 'v'), std::pair(RLIMIT_DATA, 'd')}) {
    if (const auto cap = shell_cap_on(resource)) {
      caps.push_back(fmt::format("ulimit -{} holds the whole process to {}", option,
                                 text::bytes_in_words(static_cast<double>(*cap))));
    }
  }
  return caps;
}

}  // namespace destrier::front
