#pragma once

// Lists of states in pages that are used again, since new memory costs more than filling it does.

#include <algorithm>
#include <mutex>
#include <span>
#include <vector>

#include "kernels/memory.hpp"
#include "runtime/sealed_file.hpp"

namespace destrier::enumerate::frontier {

/// Numbers go one at a time: a vector load would wait for the narrow stores that have just made
/// them.
template <class Word>
void copy_state(const Word* state, std::size_t words, Word* copy) {
  const std::conditional_t<std::is_integral_v<Word>, volatile Word, Word>* const source = state;
  for (std::size_t i = 0; i < words; ++i) copy[i] = source[i];
}

/// Threads may share it, each with its own lists. `words` is always the size of one state; it is
/// passed each time so that a constant one is known to the compiler.
template <class Word>
class PagePool {
 public:
  struct Page {
    Word* first = nullptr;
    Word* last = nullptr;

    [[nodiscard]] std::span<const Word> filled() const { return {first, last}; }
  };
  using List = std::vector<Page>;

  PagePool(kernels::MemoryBudget& budget, std::size_t words)
      : arena_(budget),
        page_words_(words * std::max<std::size_t>(1, page_bytes / sizeof(Word) / words)) {}

  void append(List& list, const Word* state, std::size_t words) {
    if (list.empty() || list.back().last == list.back().first + page_words_) add_page(list);
    copy_state(state, words, list.back().last);
    list.back().last += words;
    // There are too many lists for the processor to follow.
    __builtin_prefetch(reinterpret_cast<const char*>(list.back().last) + 128, 1);
  }

  /// Leaves them empty.
  void give_back(std::span<Page> pages) {
    const std::lock_guard lock(mutex_);
    for (Page& page : pages) spares_.push_back(std::exchange(page, {}).first);
  }

  [[nodiscard]] static std::size_t size_of(const List& list, std::size_t words) {
    std::size_t size = 0;
    for (const Page& page : list) size += page.filled().size();
    return size / words;
  }

  static void write(const runtime::Sink& sink, const List& list, std::size_t words) {
    sink.put(list.size());
    for (const Page& page : list) {
      sink.put(page.filled().size() / words);
      sink.put_raw(std::as_bytes(page.filled()));
    }
  }

  /// Visits the states of a list that was written.
  template <class Visit>
  static void read(const runtime::Source& source, std::size_t words, Visit visit) {
    std::vector<Word> page;
    for (auto pages = source.get<std::size_t>(); pages > 0; --pages) {
      page.resize(source.get<std::size_t>() * words);
      source.get_raw(std::as_writable_bytes(std::span(page)));
      for (std::size_t i = 0; i < page.size(); i += words) visit(&page[i]);
    }
  }

 private:
  static constexpr std::size_t page_bytes = 8192;

  [[gnu::noinline]] void add_page(List& list) {
    const std::lock_guard lock(mutex_);
    if (spares_.empty())
      spares_.push_back(reinterpret_cast<Word*>(arena_.allocate(page_words_ * sizeof(Word))));
    list.push_back({spares_.back(), spares_.back()});
    spares_.pop_back();
  }

  std::mutex mutex_;
  kernels::Arena arena_;
  std::size_t page_words_;
  std::vector<Word*> spares_;
};

}  // namespace destrier::enumerate::frontier
