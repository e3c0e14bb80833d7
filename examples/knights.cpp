// Counts pairs, streams tours to a callback, and cancels a run.

#include <iostream>
#include <stop_token>

#include <destrier/destrier.hpp>

int main() {
  const auto board = destrier::Graph::named("knight:6x6");
  const auto table = destrier::count_pairs(board, {.threads = 2});
  std::cout << *table.count << " paths join " << table.pairs.size() << " pairs of squares\n";

  // The callback says whether it wants more.
  int printed = 0;
  const auto print = [&](const destrier::Tour& tour) {
    for (const destrier::Vertex square : tour) std::cout << board.label(square) << ' ';
    std::cout << '\n';
    return ++printed < 3;
  };
  destrier::for_each_tour(board, {.from = board.vertex("a1")}, print);

  // Any thread may ask for the stop. Here the first report of progress does.
  std::stop_source stop;
  const destrier::Options options{
      .stop = stop.get_token(),
      .on_progress = [&](const destrier::Progress&) { stop.request_stop(); }};
  const auto cancelled = destrier::count_tours(destrier::Graph::named("knight:8x10"), {}, options);
  if (cancelled.status == destrier::Status::stopped)
    std::cout << "stopped: " << cancelled.message << '\n';
}
