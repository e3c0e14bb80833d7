#include "front/graph_command.hpp"

#include <algorithm>
#include <utility>

namespace destrier::front {

std::shared_ptr<GraphCommand> GraphCommand::named(const std::string& name) {
  return std::dynamic_pointer_cast<GraphCommand>(std::shared_ptr(command_named(name)));
}

void GraphCommand::declare(Flags& flags) {
  declare_job(flags);
  session_.declare(flags, offer(), help().engines, true);
}

void GraphCommand::declare_job(Flags& flags) {
  let_.declare(flags, [this](Flags& recorded) { declare_own_job(recorded); });
}

void GraphCommand::declare_own_job(Flags& flags) {
  declare_question(flags);
  flags.heading("The graph");
  flags.operands("GRAPH", "Names, ranges or files (default: standard input)", Flags::Need::none,
                 [this](const auto& source) { sources_.push_back(source); });
  flags.repeated("--remove", "V", "Leave out a vertex; may be repeated",
                 [this](const auto& label) { removed_.push_back(label); });
  flags.value("--piece", "PIECE[:SURFACE]",
              "Read files as boards drawn with # for a square and . for a hole",
              [this](const auto& piece) { reading_.piece = piece; });
  const auto names = readable_format_names();
  flags.choice("--input-format", {names.begin(), names.end()},
               "By default the content and the extension decide",
               [this, names](const auto& name) { reading_.format = format_named(name, names); });
}

void GraphCommand::ignore_required_edges(Job& job) const {
  if (!std::exchange(job.problem.required, {}).empty())
    job.remark("warning: " + job.subject.title() + ": " + help().name + " ignores its fixed edges");
}

Report GraphCommand::answer_strip(const Strip& /*strip*/, StripProblem& /*problem*/,
                                  const Options& /*options*/) const {
  throw InputError("the letter N is for count --recurrence, trivial, longest and prove");
}

bool GraphCommand::has_strips() const {
  return std::ranges::any_of(sources_, Strip::is_name);
}

Tasks GraphCommand::strip_tasks() const {
  std::vector<Task> all;
  for (const std::string& source : sources_) {
    std::size_t index = 0;
    for (const Strip& strip : Strip::named(source)) {
      all.push_back(
          {{Graph::from_edges(0, {}), strip.name()}, [this, strip, index](const Job& job) {
             StripProblem problem;
             for (const std::string& label : removed_)
               problem.removed.push_back(StripSquare::named(strip, label));
             Report report = answer_strip(strip, problem, job.options);
             std::tie(report.index, report.let) = std::tie(index, job.subject.let);
             return report;
           }});
      ++index;
    }
  }
  return [all = std::move(all), next = std::size_t{0}]() mutable {
    return next == all.size() ? std::nullopt : std::optional(all[next++]);
  };
}

Tasks GraphCommand::tasks(const Console& console, const Remark& remark) {
  if (has_strips()) return strip_tasks();
  reading_.warn = [remark](const std::string& warning) { remark("warning: " + warning); };
  reading_.inform = remark;
  graphs_.reset();
  return [this, &console, next = sources_.begin()]() mutable -> std::optional<Task> {
    std::optional<Subject> subject;
    while (!graphs_ || !(subject = graphs_->next())) {
      if (next == sources_.end()) return std::nullopt;
      graphs_ = console.open(*next++, reading_);
    }
    return Task{blaming(*subject, [&] { return subject->without(removed_); }),
                [this](Job job) { return answer(std::move(job)); }, std::nullopt,
                [this](Job job) { return expect(job); }};
  };
}

std::optional<RangeShape> GraphCommand::shape_of(const std::string& source,
                                                 const Console& console) const {
  auto shape = has_strips() ? RangeShape{Strip::named(source).size()} : console.shape_of(source);
  if (reading_.piece && (reading_.format || shape))
    throw InputError(
        "--piece is for a board drawn in a file, and goes with no name or --input-format");
  return shape;
}

std::shared_ptr<GraphCommand> GraphCommand::member(std::size_t index,
                                                   const Console& console) const {
  std::shared_ptr<GraphCommand> command = named(help().name);
  let_.repeat(let_.at(index), [&](Flags& flags) { command->declare_own_job(flags); });
  command->series_ = series_;
  // Its warnings have been given.
  std::ostream nowhere(nullptr);
  (void)command->prepare({console.input, console.output, nowhere, console.interrupts},
                         session_.output());
  std::erase_if(command->sources_, [&](const std::string& source) {
    try {
      return (void)command->shape_of(source, console), false;
    } catch (const NoSuchGraph&) {
      return true;
    }
  });
  return command;
}

bool GraphCommand::survey(Plan& plan, const Console& console) const {
  for (const std::string& source : sources_) {
    plan.sources.push_back(source);
    plan.shapes.push_back(shape_of(source, console));
  }
  return std::ranges::all_of(plan.shapes, [](const auto& shape) { return shape.has_value(); });
}

bool GraphCommand::survey_members(Plan& plan, const Console& console) const {
  if (std::ranges::count(sources_, "-") != 0)
    throw InputError("--let needs names or files, since standard input can be read only once");
  session_.output().require_no_offset();
  RangeShape all;
  bool are_named = true;
  bool is_sequence = let_.at(0).size() == 1;
  for (std::size_t index = 0; index < let_.size(); ++index) {
    // Of very many names, the first and the last show nearly every fault.
    constexpr std::size_t most_surveyed = 10'000;
    if (are_named && index == most_surveyed && all.members > 0) index = let_.size() - 1;
    Plan own;
    are_named = member(index, console)->survey(own, console) && are_named;
    std::size_t members = 0;
    for (const auto& shape : own.shapes) members += shape ? shape->members : 1;
    all.members += members;
    is_sequence = is_sequence && members <= 1;
    std::ranges::move(own.sources, std::back_inserter(plan.sources));
  }
  // This names the cause.
  if (all.members == 0) (void)shape_of(sources_.front(), console);
  if (is_sequence) all.first_value = 0;
  plan.shapes = {all};
  return are_named;
}

Tasks GraphCommand::all_tasks(const Console& console, const Remark& remark) {
  if (!let_.is_set()) return tasks(console, remark);
  return [this, &console, remark, begun = std::size_t{0}, command = std::shared_ptr<GraphCommand>(),
          next = Tasks()]() mutable -> std::optional<Task> {
    std::optional<Task> task;
    while (!next || !(task = next())) {
      if (begun == let_.size()) return std::nullopt;
      command = member(begun++, console);
      next = command->sources_.empty() ? Tasks() : command->tasks(console, remark);
    }
    task->subject.let = let_.at(begun - 1);
    // A task refers to its command.
    task->answer = [command, answer = std::move(task->answer)](Job job) {
      return answer(std::move(job));
    };
    return task;
  };
}

void GraphCommand::look_for_strips(const Console& console) {
  series_ = std::make_shared<CountSeries>();
  try {
    const Tasks next = all_tasks(console, [](const std::string& /*remark*/) {});
    for (auto task = next(); task && task->expect({task->subject});) task = next();
  } catch (const InputError&) {
    // It comes again in its turn, after the answers before it.
  }
  if (!series_->has_strips()) series_.reset();
}

ExitCode GraphCommand::run(const Console& console) {
  if (sources_.empty()) sources_ = {console.default_source()};
  Plan plan{help().name, prepare(console, session_.output())};
  if (has_strips()) {
    if (session_.output().wants_pictures() || session_.output().wants_certificates())
      throw InputError("the rule for a whole strip has no picture or certificate");
    plan.mode = {Answer::sequence, Reach::one_sitting, "a whole strip"};
  }
  const bool are_named = let_.is_set() ? survey_members(plan, console) : survey(plan, console);
  if (plan.mode.has_series && are_named && (plan.shapes.size() > 1 || plan.shapes[0]->members > 1))
    look_for_strips(console);
  plan.mode.runs_alone = plan.mode.runs_alone || series_;
  plan.begin = [&](const Remark& remark) { return all_tasks(console, remark); };
  plan.is_ready = [this] { return !graphs_ || graphs_->is_ready(); };
  if (!removed_.empty() || let_.is_set()) plan.mode.measure.reset();
  plan.next_lines = [this](std::size_t bytes) {
    return graphs_ ? graphs_->next_lines(bytes) : std::nullopt;
  };
  plan.answer = [this](Job job) { return answer(std::move(job)); };
  return session_.run(console, plan);
}

}  // namespace destrier::front
