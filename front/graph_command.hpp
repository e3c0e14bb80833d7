#pragma once

// A command that asks one question of each graph. It says what the question is, and this does the
// rest.

#include "destrier/sequences.hpp"
#include "front/let.hpp"
#include "front/session.hpp"

namespace destrier::front {

class GraphCommand : public Command {
 public:
  void declare(Flags& flags) override;
  [[nodiscard]] ExitCode run(const Console& console) final;

  /// A merge sets these options from the fields of the same names in its shards' `problem`.
  virtual void declare_question(Flags& flags) = 0;
  /// Throws InputError for options that do not go together.
  [[nodiscard]] virtual Mode prepare(const Console& console, const Output& output) = 0;
  [[nodiscard]] virtual Report answer(Job job) const = 0;
  [[nodiscard]] virtual Output::Offer offer() const { return {}; }

  /// A new one, if there is a command of that name and it is of this kind.
  [[nodiscard]] static std::shared_ptr<GraphCommand> named(const std::string& name);

 protected:
  /// The question and the graphs, which may depend on --let.
  void declare_job(Flags& flags);
  /// By default, one for each graph.
  [[nodiscard]] virtual Tasks tasks(const Console& console, const Remark& remark);
  /// For a name with the letter N. By default that is bad input.
  [[nodiscard]] virtual Report answer_strip(const Strip& strip, StripProblem& problem,
                                            const Options& options) const;
  /// For a mode that has a series: tells it of a job, and returns what it does.
  [[nodiscard]] virtual bool expect(Job& /*job*/) const { return false; }
  /// For a question that has no use for the edges that a file requires.
  void ignore_required_edges(Job& job) const;

  [[nodiscard]] Session& session() { return session_; }
  [[nodiscard]] const std::vector<std::string>& sources() const { return sources_; }
  [[nodiscard]] bool has_strips() const;
  [[nodiscard]] bool is_repeated() const { return let_.size() > 1; }
  /// Null unless it is of use.
  [[nodiscard]] CountSeries* series() const { return series_.get(); }

 private:
  void declare_own_job(Flags& flags);
  [[nodiscard]] std::optional<RangeShape> shape_of(const std::string& source,
                                                   const Console& console) const;
  /// The command for one value of the variables, without the graphs that do not exist for it.
  [[nodiscard]] std::shared_ptr<GraphCommand> member(std::size_t index,
                                                     const Console& console) const;
  /// Each returns whether all graphs are named.
  bool survey(Plan& plan, const Console& console) const;
  bool survey_members(Plan& plan, const Console& console) const;
  [[nodiscard]] Tasks strip_tasks() const;
  [[nodiscard]] Tasks all_tasks(const Console& console, const Remark& remark);
  void look_for_strips(const Console& console);

  Session session_;
  Let let_;
  std::vector<std::string> sources_;
  std::vector<std::string> removed_;
  ReadSettings reading_;
  std::optional<GraphSource> graphs_;
  std::shared_ptr<CountSeries> series_;
};

}  // namespace destrier::front
