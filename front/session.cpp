#include "front/session.hpp"

#include <system_error>

#include <fmt/format.h>

#include "front/round.hpp"

namespace destrier::front {

void Session::declare(Flags& flags, const Output::Offer& offer, const std::vector<Engine>& engines,
                      bool has_long_runs) {
  output_.declare(flags, offer);
  running_.declare(flags, engines);
  long_run_.declare_no_mpi(flags);
  if (has_long_runs) long_run_.declare(flags);
}

void Session::warn(const Console& console, const std::string& warning) const {
  inform(console, "warning: " + warning);
}

void Session::inform(const Console& console, const std::string& remark) const {
  if (!output_.is_quiet()) console.say(remark);
}

void Session::check_reach(const Mode& mode) const {
  const LongRun::Settings& settings = long_run_.settings;
  if (settings.shard && mode.reach != Reach::many_processes) {
    throw InputError(mode.limited_by.empty()
                         ? "an estimate is of the whole job, so leave out --shard"
                         : mode.limited_by + " cannot be divided into shards");
  }
  if (long_run_.is_used() && mode.reach == Reach::one_sitting && !mode.limited_by.empty())
    throw InputError(mode.limited_by + " keeps no checkpoint");
  long_run_.check();
  if (settings.shard && !output_.suits_a_shard())
    throw InputError(
        "a shard always prints JSON: give --format, --histogram, --svg, --html and --certificate "
        "to merge instead");
}

ExitCode Session::run(const Console& console, const Plan& plan) {
  check_reach(plan.mode);
  long_run_.settings.title = console.command_line;
  const bool is_long = plan.mode.reach != Reach::one_sitting;
  if (long_run_.is_used() && !is_long) warn(console, "this job has no use for --checkpoint");
  if (long_run_.joins_ranks()) {
    if (auto launch = is_long ? join_ranks(console.errors) : std::nullopt)
      return run_as_rank(console, plan, *launch);
    if (!output_.is_quiet()) warn_if_one_of_several(console.errors);
  }
  if (!long_run_.is_used() || !is_long)
    return Round(output_, running_, console, plan, nullptr).print();
  LongRun long_run(long_run_.settings);
  const Interrupts::Saver saver(console.interrupts, long_run);
  return saved(
      console, long_run,
      Round(output_, running_, console, plan, &long_run, long_run_.settings.shard).print());
}

ExitCode Session::run_as_rank(const Console& console, const Plan& plan, Launch& launch) {
  if (plan.mode.reach != Reach::many_processes)
    throw InputError(
        "this job cannot be divided among ranks, so start it without mpirun, or pass --no-mpi");
  require_one_command(launch, console.command_line, plan.sources);
  // Before any work, the options that only printing would find fault with.
  output_.open(console, plan.mode.answer, plan.shapes);
  std::ostream nowhere(nullptr);
  const Console quiet{console.input, console.output, nowhere, console.interrupts};
  ExitCode code = ExitCode::answered;
  {
    const Interrupts::Busy busy(console.interrupts);
    LongRun long_run(long_run_.settings, launch);
    const Interrupts::Saver saver(console.interrupts, long_run);
    const bool leads = launch.rank() == 0;
    std::string fault;
    const std::optional<Outcome> early_end =
        Round(output_, running_, leads ? console : quiet, plan, &long_run).work(fault);
    // Rank 0 does what it has left, unless the fault is in the input that they all have.
    if (!leads && !fault.empty())
      warn(console, fmt::format("rank {} left early: {}", launch.rank(), fault));
    long_run.gather();
    if (const auto warning = leads ? std::nullopt : long_run.take_warning())
      warn(console, *warning);
    if (leads) {
      // The first round has given the warnings.
      Round round(output_, running_, quiet, plan, &long_run);
      round.assemble(early_end);
      code = saved(console, long_run, round.print());
    }
  }
  require_written(console.output.flush());
  launch.leave();
  return code;
}

ExitCode Session::saved(const Console& console, LongRun& long_run, ExitCode code) const {
  try {
    long_run.save();
  } catch (const std::system_error& fault) {
    // A run that has printed its answer has lost nothing.
    if (code != ExitCode::answered) throw;
    warn(console, fault.what());
  }
  return code;
}

}  // namespace destrier::front
