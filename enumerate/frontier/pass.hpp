#pragma once

// The frontier engine: takes a problem's states through all its levels, on all threads.
//
// Each thread deals the children of its states into bins by hash. Then one thread merges each bin
// in a table that stays in its cache, so no state needs a lock.

#include <cassert>
#include <map>

#include "enumerate/frontier/pages.hpp"
#include "enumerate/frontier/problem.hpp"
#include "enumerate/frontier/settings.hpp"
#include "enumerate/frontier/trace.hpp"
#include "graph/random.hpp"
#include "kernels/instruction_set.hpp"
#include "runtime/job_sequence.hpp"
#include "runtime/notes.hpp"
#include "runtime/snapshot.hpp"
#include "runtime/team.hpp"

namespace destrier::enumerate::frontier {

/// A beam keeps the states of a higher promise, and this part of 2^16 of those with just this one.
struct BeamCutoff {
  unsigned promise = 0;
  std::uint64_t part = 0;
};

template <Problem P>
class Pass {
 public:
  using Findings = typename P::Findings;

  Pass(runtime::Run& run, runtime::Team& team, const P& problem, const Settings& settings)
      : run_(run),
        team_(team),
        problem_(problem),
        settings_(settings),
        is_tracing_(settings.visit != nullptr),
        budget_(run.memory_limit(), team.size()),
        pool_(budget_, words()),
        trace_(is_tracing_ ? team.size() : 0, budget_),
        workers_(team.size()),
        level_(problem.levels().first) {
    // Every rank may run the same pass, and two must never write one file.
    if (!settings.name.empty()) snapshot_.emplace(run, settings.name, run.sequence()->rank());
  }

  Result<Findings> run() && {
    try {
      if (!snapshot_ || !snapshot_->load([&](const auto& source) { load(source); })) begin();
      while (level_ < problem_.levels().end && advance(problem_.step_at(level_))) {
        ++level_;
        save_if_due();
      }
    } catch (const kernels::OverBudget&) {
      return {false, {}, result_.states, true, crowded_level()};
    } catch (const runtime::Stopped&) {
      save_if_due();
      throw;
    }
    result_ = with_findings();
    if (is_tracing_) visit_ways();
    constexpr std::uint64_t worth_keeping = 100'000;
    if (snapshot_ && result_.states >= worth_keeping) runtime::note(run_, settings_.name, result_);
    if (snapshot_) snapshot_->discard();
    return std::move(result_);
  }

 private:
  using Word = typename P::Word;
  using Pool = PagePool<Word>;

  static constexpr std::size_t states_per_bin = 8192;

  struct alignas(64) Worker {
    std::vector<typename Pool::List> bins;
    typename P::Workspace workspace{};
    /// The first state of each key in a bin, into which the others are combined.
    std::vector<Word*> merged;
    /// One more than the index of a merged state, or 0.
    std::vector<std::uint32_t> table;
    typename Pool::List kept;
    /// How many of the kept states have each promise.
    std::vector<std::size_t> by_promise;
    /// Those that any has. They grow with the level, so the others must cost no time.
    std::vector<unsigned> promises;
    Findings findings{};
    /// Of the ways to its best solutions.
    std::vector<Trace::Id> last_steps;
  };

  /// Where a step puts them.
  struct Children {
    Pass& pass;
    Worker& worker;
    unsigned member;

    void keep(Word* child, std::uint32_t ordinal = 0) const {
      trace(child, ordinal);
      pass.deal(worker, child);
    }

    void finish(Word* child, std::uint32_t ordinal = 0) const {
      if (!pass.owns_early_solutions()) return;
      const Merit merit = pass.problem_.record(worker.findings, child);
      if (merit == Merit::better) worker.last_steps.clear();
      if (merit != Merit::worse && pass.is_tracing_)
        worker.last_steps.push_back(trace(child, ordinal));
    }

    Trace::Id trace([[maybe_unused]] Word* child, [[maybe_unused]] std::uint32_t ordinal) const {
      if constexpr (Traceable<P>) {
        Trace::Id& mark = pass.problem_.mark(child);
        if (pass.is_tracing_) return mark = pass.trace_.add(member, mark, ordinal);
      }
      return Trace::none;
    }
  };

  [[nodiscard]] std::size_t words() const { return problem_.words(); }

  template <class Visit>
  void for_each_state(std::span<const typename Pool::Page> pages, Visit visit) const {
    for (const auto page : pages) {
      for (Word* state = page.first; state != page.last; state += words()) visit(state);
    }
  }

  [[nodiscard]] bool owns_early_solutions() const {
    const Portion& portion = settings_.portion;
    return (level_ >= portion.level || portion.range.contains(0)) &&
           std::ranges::none_of(settings_.halvings, [&](const Halving& halving) {
             return level_ < halving.level && halving.is_second;
           });
  }

  [[nodiscard]] bool owns(const Word* state) const {
    const std::uint64_t hash = problem_.hash(state);
    const Portion& portion = settings_.portion;
    if (level_ == portion.level && !portion.range.contains((hash >> 8U) % Portion::buckets))
      return false;
    // Fresh bits, so that the tables of a part are still filled evenly.
    std::uint64_t bits = graph::Random(hash).next();
    return std::ranges::all_of(settings_.halvings, [&](const Halving& halving) {
      return ((bits >>= 1U) & 1U) == (halving.is_second ? 1 : 0) || halving.level != level_;
    });
  }

  /// While the layers are still cheap to make again, but late enough that the halves do not grow
  /// back into the whole. A trace holds all layers, and must be spared most of them.
  [[nodiscard]] std::uint64_t crowded_level() const {
    constexpr std::size_t longest_lead = 6;
    std::size_t lead = 0;
    std::uint64_t spared = 0;
    for (; lead + 1 < sizes_.size(); ++lead) {
      const std::size_t size = sizes_[sizes_.size() - 1 - lead];
      spared += size;
      if (is_tracing_ ? 3 * spared > 2 * result_.states : lead == longest_lead || 4 * size < size_)
        break;
    }
    return level_ - lead;
  }

  void begin() {
    std::vector<Word> first(words());
    problem_.start(first.data());
    if constexpr (Traceable<P>) {
      if (is_tracing_) problem_.mark(first.data()) = Trace::none;
    }
    pool_.append(layer_, first.data(), words());
  }

  void make_bins() {
    const std::size_t size = std::min(size_, settings_.most_states);
    // A small layer has enough bins for all threads, as long as each would fill a page.
    const std::size_t for_threads =
        team_.size() == 1 ? 0 : std::min<std::size_t>(size / 256, 2 * team_.size() - 1);
    bin_bits_ =
        static_cast<unsigned>(std::bit_width(std::max(size * 2 / states_per_bin, for_threads)));
    for (Worker& worker : workers_) worker.bins.resize(std::size_t{1} << bin_bits_);
  }

  void deal(Worker& worker, const Word* state) {
    const std::size_t bin = bin_bits_ == 0 ? 0 : problem_.hash(state) >> (64 - bin_bits_);
    pool_.append(worker.bins[bin], state, words());
  }

  /// A step that is stopped leaves parents that it has not expanded, and children, merged or not.
  void save_if_due() {
    if (!snapshot_ || !snapshot_->is_due(static_cast<double>(size_ * words() * sizeof(Word))))
      return;
    typename Pool::List children;
    for (const Worker& worker : workers_) {
      for (const auto& bin : worker.bins) std::ranges::copy(bin, std::back_inserter(children));
      std::ranges::copy(worker.kept, std::back_inserter(children));
    }
    snapshot_->save([&](const runtime::Sink& sink) {
      sink.put(std::tuple(level_, size_, cutoff_, with_findings()));
      Pool::write(sink, layer_, words());
      Pool::write(sink, children, words());
    });
  }

  void load(const runtime::Source& source) {
    std::tie(level_, size_, cutoff_, result_) = source.get<
        std::tuple<std::uint64_t, std::size_t, std::optional<BeamCutoff>, Result<Findings>>>();
    workers_[0].findings = std::exchange(result_.findings, {});
    make_bins();
    Pool::read(source, words(), [&](const Word* parent) { pool_.append(layer_, parent, words()); });
    Pool::read(source, words(), [&](const Word* child) { deal(workers_[0], child); });
  }

  /// Returns whether to go on.
  template <class Step>
  bool advance(const Step& step) {
    make_bins();
    // The threads wait for the last task, so a small layer has small ones.
    const std::size_t pages_per_task =
        std::clamp<std::size_t>(layer_.size() / team_.size() / 32, 1, 8);
    team_.for_each((layer_.size() + pages_per_task - 1) / pages_per_task,
                   [&](std::size_t task, unsigned member) {
                     const auto rest = std::span(layer_).subspan(task * pages_per_task);
                     const auto pages = rest.first(std::min(pages_per_task, rest.size()));
                     kernels::run_with(instructions_, [&] { expand(step, pages, member); });
                     pool_.give_back(pages);
                   });
    team_.for_each(std::size_t{1} << bin_bits_, [&](std::size_t bin, unsigned member) {
      kernels::run_with(instructions_, [&] { merge(bin, workers_[member]); });
    });

    layer_.clear();
    for (Worker& worker : workers_)
      std::ranges::copy(std::exchange(worker.kept, {}), std::back_inserter(layer_));
    size_ = Pool::size_of(layer_, words());
    result_.states += size_;
    sizes_.push_back(size_);
    run_.advance(size_, 1.0 / static_cast<double>(problem_.levels().size()));
    if (size_ > settings_.most_states) result_.is_exact = false;
    if (settings_.is_beam) set_cutoff();
    return size_ > 0 && (result_.is_exact || settings_.is_beam);
  }

  template <class Step>
  void expand(const Step& step, std::span<const typename Pool::Page> pages, unsigned member) {
    const Children children{*this, workers_[member], member};
    const Portion& portion = settings_.portion;
    const bool divides = (level_ == portion.level && !portion.is_all()) ||
                         std::ranges::count(settings_.halvings, level_, &Halving::level) != 0;
    for_each_state(pages, [&](const Word* state) {
      if (cutoff_ && !is_in_beam(state)) return;
      if (divides && !owns(state)) return;
      step.expand(state, children.worker.workspace, children);
    });
  }

  void merge(std::size_t bin, Worker& worker) {
    std::size_t size = 0;
    for (const Worker& dealer : workers_) size += Pool::size_of(dealer.bins[bin], words());
    worker.table.assign(std::bit_ceil(3 * size + 1), 0);
    worker.merged.clear();
    for (Worker& dealer : workers_)
      for_each_state(dealer.bins[bin], [&](Word* state) { insert(state, worker); });
    for (const Word* const state : worker.merged) {
      pool_.append(worker.kept, state, words());
      if (!settings_.is_beam) continue;
      const unsigned promise = promise_of(state);
      if (promise >= worker.by_promise.size()) worker.by_promise.resize(promise + 1);
      if (worker.by_promise[promise]++ == 0) worker.promises.push_back(promise);
    }
    for (Worker& dealer : workers_) {
      pool_.give_back(dealer.bins[bin]);
      dealer.bins[bin].clear();
    }
  }

  void insert(Word* state, Worker& worker) {
    const std::size_t mask = worker.table.size() - 1;
    std::size_t slot = problem_.hash(state) & mask;
    assert(worker.merged.size() < mask);
    for (; worker.table[slot] != 0; slot = (slot + 1) & mask) {
      Word* const known = worker.merged[worker.table[slot] - 1];
      if (!problem_.has_same_key(known, state)) continue;
      [[maybe_unused]] const Merit merit = problem_.combine(known, state);
      if constexpr (Traceable<P>) {
        if (is_tracing_ && merit == Merit::tied)
          problem_.mark(known) = trace_.chain(problem_.mark(state), problem_.mark(known));
      }
      return;
    }
    worker.merged.push_back(state);
    worker.table[slot] = static_cast<std::uint32_t>(worker.merged.size());
  }

  [[nodiscard]] unsigned promise_of([[maybe_unused]] const Word* state) const {
    if constexpr (Promising<P>) return problem_.promise(state);
    return 0;
  }

  /// It depends on the states alone, so a beam repeats on any number of threads.
  void set_cutoff() {
    std::map<unsigned, std::size_t, std::greater<>> totals;
    for (Worker& worker : workers_) {
      for (const unsigned promise : worker.promises)
        totals[promise] += std::exchange(worker.by_promise[promise], 0);
      worker.promises.clear();
    }
    cutoff_.reset();
    std::size_t room = settings_.most_states;
    for (const auto& [promise, total] : totals) {
      if (total > room) return void(cutoff_ = {promise, (room << 16U) / total});
      room -= total;
    }
  }

  [[nodiscard]] bool is_in_beam(const Word* state) const {
    const unsigned promise = promise_of(state);
    return promise > cutoff_->promise ||
           (promise == cutoff_->promise && (problem_.hash(state) >> 24U & 0xffffU) < cutoff_->part);
  }

  [[nodiscard]] Result<Findings> with_findings() const {
    Result<Findings> result = result_;
    for (const Worker& worker : workers_) problem_.merge(result.findings, worker.findings);
    return result;
  }

  void visit_ways() {
    for (const Worker& worker : workers_) {
      if (Findings best = result_.findings; problem_.merge(best, worker.findings) == Merit::worse)
        continue;
      for (const Trace::Id step : worker.last_steps) {
        if (!trace_.for_each_way(step, settings_.visit)) return;
      }
    }
  }

  runtime::Run& run_;
  runtime::Team& team_;
  const P& problem_;
  const Settings& settings_;
  bool is_tracing_;
  kernels::InstructionSet instructions_ = kernels::best_instruction_set();
  kernels::MemoryBudget budget_;
  Pool pool_;
  Trace trace_;
  std::vector<Worker> workers_;
  typename Pool::List layer_;
  std::size_t size_ = 1;
  /// Of the layers up to this one.
  std::vector<std::size_t> sizes_;
  unsigned bin_bits_ = 0;
  std::optional<BeamCutoff> cutoff_;
  Result<Findings> result_;
  std::uint64_t level_;
  std::optional<runtime::Snapshot> snapshot_;
};

/// Throws runtime::Stopped if the run must stop.
template <Problem P>
[[nodiscard]] auto run_pass(runtime::Run& run, runtime::Team& team, const P& problem,
                            const Settings& settings) {
  using Known = Result<typename P::Findings>;
  auto result = settings.name.empty() ? std::nullopt : runtime::recall<Known>(run, settings.name);
  if (!result) result = Pass<P>(run, team, problem, settings).run();
  run.add_to_counter("states", result->states);
  return std::move(*result);
}

}  // namespace destrier::enumerate::frontier
