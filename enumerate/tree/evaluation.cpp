#include "enumerate/tree/evaluation.hpp"

#include <algorithm>

namespace destrier::enumerate::tree {

using kernels::tree::Block;
using kernels::tree::Cursor;
using kernels::tree::Leaf;
using kernels::tree::Side;
using kernels::tree::Table;

namespace {

runtime::Sums solutions_in(kernels::tree::Blocks blocks, const kernels::tree::Rules& rules) {
  runtime::Sums sums;
  for (const Block& block : blocks) {
    if (block.pattern != rules.last_pattern()) continue;
    for (std::size_t i = 0; i < block.size; ++i) sums[*block.entry(i)] += block.count(i);
  }
  return sums;
}

}  // namespace

Evaluation::Evaluation(Workshop& workshop, const Question& question, const Plan& plan,
                       Tables tables)
    : workshop_(workshop),
      question_(question),
      plan_(plan),
      tree_(plan.tree()),
      keeps_(tables),
      choices_([&question](Node leaf, auto& choices) {
        question.choices(leaf, question.links[leaf], choices);
      }),
      tables_(tree_.root() + 1),
      states_(tables_.size(), State::done),
      parents_(tables_.size(), tree_.root()),
      slice_(&workshop.memory()) {
  for (Node fork = tree_.leaf_count(); fork <= tree_.root(); ++fork) {
    states_[fork] = State::open;
    for (const Node child : tree_.children(fork)) parents_[child] = fork;
  }
}

Evaluation::Hand Evaluation::new_hand() const {
  return {{question_.rules, workshop_.memory()}};
}

Side Evaluation::side(Node node, Leaf& leaf) const {
  const kernels::tree::Slots slots = plan_.layout.borders[node].slots;
  if (node == sliced_) return {slice_, slots};
  if (!tree_.is_leaf(node)) return {tables_[node].blocks(), slots};
  return {leaf.fill(plan_.layout, question_.rules, choices_, node), slots};
}

void Evaluation::begin(Node fork, Hand& hand) const {
  const auto [one, other] = tree_.children(fork);
  hand.join.begin(side(one, hand.leaves[0]), side(other, hand.leaves[1]),
                  plan_.layout.borders[fork], plan_.entries[fork]);
}

void Evaluation::make(Node fork, Hand& hand, unsigned member, const Spend& spend) {
  begin(fork, hand);
  std::atomic<std::size_t> work = 0;
  tables_[fork] = workshop_.make(hand.join, member, [&work, &spend](std::size_t more) {
    work += more;
    spend(more);
  });
  planned_work_ += plan_.work[fork];
  work_ += static_cast<double>(work);
}

/// Each is a piece of the tree: its open forks, in order, of which the last is the others'
/// ancestor.
std::vector<std::vector<Node>> Evaluation::tasks() const {
  constexpr double least_work = 10'000;
  const double most_work = std::max(least_work, plan_.total_work / 256);
  std::vector<double> uncut(states_.size());
  std::vector<bool> ends_a_task(states_.size());
  for (Node fork = tree_.leaf_count(); fork <= tree_.root(); ++fork) {
    if (states_[fork] != State::open) continue;
    const auto [one, other] = tree_.children(fork);
    // Of two children that are both worth a task, either can run beside the other.
    const bool is_balanced = std::min(uncut[one], uncut[other]) >= least_work;
    for (const Node child : {one, other}) {
      ends_a_task[child] = is_balanced || uncut[child] >= most_work;
      if (!ends_a_task[child]) uncut[fork] += uncut[child];
    }
    uncut[fork] += plan_.work[fork];
  }
  std::vector<std::vector<Node>> tasks;
  std::vector<std::size_t> task_of(states_.size());
  for (Node fork = tree_.root(); !tree_.is_leaf(fork); --fork) {
    if (states_[fork] != State::open) continue;
    const bool is_last =
        ends_a_task[fork] || fork == tree_.root() || states_[parents_[fork]] != State::open;
    task_of[fork] = is_last ? tasks.size() : task_of[parents_[fork]];
    if (is_last) tasks.emplace_back();
    tasks[task_of[fork]].push_back(fork);
  }
  for (std::vector<Node>& task : tasks) std::ranges::reverse(task);
  return tasks;
}

bool Evaluation::is_ready(const std::vector<Node>& task) const {
  return std::ranges::all_of(task, [&](Node fork) {
    return std::ranges::all_of(tree_.children(fork), [&](Node child) {
      return states_[child] == State::done || std::ranges::binary_search(task, child);
    });
  });
}

void Evaluation::run_task(const std::vector<Node>& task, unsigned member, const Spend& spend) {
  Hand hand = new_hand();
  for (const Node fork : task) {
    if (is_empty_) return;
    make(fork, hand, member, spend);
    states_[fork] = State::done;
    if (tables_[fork].blocks().empty()) is_empty_ = true;
    if (keeps_ == Tables::kept) continue;
    for (const Node child : tree_.children(fork)) tables_[child] = {};
  }
}

void Evaluation::run_tasks(const Spend& spend, const std::function<void()>& between_waves) {
  // The next comes last. A wave takes only the first few, since each leaves a table waiting.
  std::vector<std::vector<Node>> left = tasks();
  const std::size_t most_in_wave = 4 * std::size_t{workshop_.threads()} - 3;
  while (!left.empty() && !is_empty_) {
    std::vector<std::vector<Node>> wave;
    const std::size_t last_looked_at = left.size() - std::min(left.size(), 128 * most_in_wave);
    for (std::size_t i = left.size(); i-- > last_looked_at && wave.size() < most_in_wave;) {
      if (!wave.empty() && !is_ready(left[i])) continue;
      wave.push_back(std::move(left[i]));
      left.erase(left.begin() + static_cast<std::ptrdiff_t>(i));
    }
    workshop_.for_each(wave.size(),
                       [&](std::size_t i, unsigned member) { run_task(wave[i], member, spend); });
    between_waves();
  }
}

void Evaluation::fill(const Spend& spend) {
  run_tasks(spend, [] {});
}

void Evaluation::fill_below(Node fork, runtime::Snapshot& snapshot, const Spend& spend) {
  snapshot.load([&](const runtime::Source& source) { read(source); });
  for (Node node = fork; states_[node] == State::open; node = parents_[node])
    states_[node] = State::held_back;
  const auto save_if_due = [&] {
    if (!is_empty_ && snapshot.is_due(static_cast<double>(workshop_.memory().in_use())))
      snapshot.save([&](const runtime::Sink& sink) { write(sink); });
  };
  try {
    run_tasks(spend, save_if_due);
  } catch (const runtime::Stopped&) {
    save_if_due();
    throw;
  }
}

void Evaluation::fill_slices(Node fork, runtime::Range slices, std::uint64_t count,
                             const Spend& spend) {
  if (is_empty_) return;
  Hand hand = new_hand();
  // Processes must agree on the child, and their tables may be in different orders.
  const Node larger =
      std::ranges::max(tree_.children(fork), {}, [&](Node child) { return plan_.entries[child]; });
  slice_.clear();
  std::ranges::copy_if(
      tables_[larger].blocks(), std::back_inserter(slice_), [&](const Block& block) {
        return slices.contains((kernels::tree::hash_of(block.pattern.word()) >> 32U) % count);
      });
  // A leaf is too small to slice, and goes whole to the first.
  sliced_ = tree_.is_leaf(larger) && slices.first == 0 ? std::nullopt : std::optional(larger);
  for (Node node = fork, below = fork;; below = std::exchange(node, parents_[node])) {
    tables_[node] = {};
    workshop_.for_each(1, [&](std::size_t, unsigned member) { make(node, hand, member, spend); });
    if (keeps_ == Tables::dropped && below != node) tables_[below] = {};
    if (node == tree_.root()) return;
  }
}

runtime::Sums Evaluation::solutions() const {
  Leaf leaf;
  return solutions_in(side(tree_.root(), leaf).blocks, question_.rules);
}

std::vector<std::vector<Node>> Evaluation::trace(std::uint64_t length,
                                                 std::span<const mpz_class> numbers,
                                                 const Spend& spend) const {
  std::vector<std::vector<Node>> taken(numbers.size());
  std::vector<std::pair<Node, std::vector<Cursor>>> pending{{tree_.root(), {}}};
  for (const mpz_class& number : numbers)
    pending[0].second.push_back({question_.rules.last_pattern(), length, number});
  kernels::tree::Linker linker(workshop_.memory());
  Hand hand = new_hand();
  while (!pending.empty()) {
    auto [node, cursors] = std::move(pending.back());
    pending.pop_back();
    if (tree_.is_leaf(node)) {
      hand.leaves[0].fill(plan_.layout, question_.rules, choices_, node);
      for (std::size_t i = 0; i < cursors.size(); ++i) {
        if (hand.leaves[0].choice(cursors[i].pattern, cursors[i].code).is_taken)
          taken[i].push_back(node);
      }
      continue;
    }
    begin(node, hand);
    std::vector<Cursor> others;
    others.reserve(cursors.size());
    for (Cursor& cursor : cursors) {
      auto halves = hand.join.split(std::move(cursor), linker, spend);
      cursor = std::move(halves[0]);
      others.push_back(std::move(halves[1]));
    }
    // The second child is the smaller, so few wait.
    pending.emplace_back(tree_.children(node)[0], std::move(cursors));
    pending.emplace_back(tree_.children(node)[1], std::move(others));
  }
  return taken;
}

// The table of all that is outside a node is the join of its parent's and its sibling's own.
std::vector<mpz_class> Evaluation::count_through(std::span<const Node> leaves,
                                                 const Spend& spend) const {
  std::vector<mpz_class> counts(tree_.leaf_count());
  std::vector<bool> is_wanted(tables_.size());
  for (const Node leaf : leaves) {
    for (Node node = leaf; !is_wanted[node]; node = parents_[node]) is_wanted[node] = true;
  }
  const kernels::tree::ListChoices taken = [&](Node leaf, auto& choices) {
    choices_(leaf, choices);
    std::erase_if(choices, [](const kernels::tree::Choice& choice) { return !choice.is_taken; });
  };
  Hand hand = new_hand();
  const auto join = [&](Side one, Side other, const kernels::tree::Border& border, double entries) {
    Table table;
    hand.join.begin(one, other, border, entries);
    workshop_.for_each(
        1, [&](std::size_t, unsigned member) { table = workshop_.make(hand.join, member, spend); });
    return table;
  };

  std::vector<std::pair<Node, Table>> pending;
  if (!is_empty_) pending.emplace_back(tree_.root(), Table());
  while (!pending.empty()) {
    const auto [node, table] = std::move(pending.back());
    pending.pop_back();
    const kernels::tree::Slots slots = plan_.layout.borders[node].slots;
    const Side outside = node == tree_.root() ? hand.join.nothing() : Side{table.blocks(), slots};
    if (tree_.is_leaf(node)) {
      const Side own{hand.leaves[0].fill(plan_.layout, question_.rules, taken, node), slots};
      counts[node] = solutions_in(join(outside, own, {}, 1).blocks(), question_.rules)[0];
      continue;
    }
    for (const unsigned which : {0U, 1U}) {
      const Node child = tree_.children(node).at(which);
      if (!is_wanted[child]) continue;
      const Side sibling = side(tree_.children(node).at(1 - which), hand.leaves[0]);
      pending.emplace_back(child, join(outside, sibling, plan_.layout.borders[child].from_outside(),
                                       plan_.entries[child]));
    }
  }
  std::vector<mpz_class> wanted;
  wanted.reserve(leaves.size());
  for (const Node leaf : leaves) wanted.push_back(std::move(counts[leaf]));
  return wanted;
}

void Evaluation::write(const runtime::Sink& sink) const {
  for (Node fork = tree_.leaf_count(); fork <= tree_.root(); ++fork) {
    const kernels::tree::Blocks blocks = tables_[fork].blocks();
    sink.put(std::pair(states_[fork] == State::done, blocks.size()));
    for (const Block& block : blocks) {
      const std::array head{block.pattern.low, block.pattern.high, block.size, block.limbs};
      sink.put_raw(std::as_bytes(std::span(head)));
      sink.put_raw(std::as_bytes(std::span(block.words, block.entry(block.size))));
    }
  }
}

void Evaluation::read(const runtime::Source& source) {
  constexpr std::size_t words_per_part = 1U << 16U;
  std::vector<Block> blocks;
  std::vector<kernels::tree::Word> words;
  for (Node fork = tree_.leaf_count(); fork <= tree_.root(); ++fork) {
    const auto [is_done, block_count] = source.get<std::pair<bool, std::size_t>>();
    std::vector<Table> parts;
    for (std::size_t left = block_count; left-- > 0;) {
      std::array<std::uint32_t, 4> head{};
      source.get_raw(std::as_writable_bytes(std::span(head)));
      blocks.push_back({{head[0], head[1]}, nullptr, head[2], head[3]});
      const std::size_t size = std::size_t{head[2]} * (1 + head[3]);
      words.resize(words.size() + size);
      source.get_raw(std::as_writable_bytes(std::span(words).last(size)));
      if (left > 0 && words.size() < words_per_part) continue;
      parts.emplace_back(blocks, words, workshop_.memory());
      blocks.clear();
      words.clear();
    }
    tables_[fork] = {std::move(parts), workshop_.memory()};
    states_[fork] = is_done ? State::done : State::open;
  }
}

}  // namespace destrier::enumerate::tree
