#include "cli/interrupts.hpp"

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <thread>

#include "cli/command.hpp"

namespace destrier::cli {

void Interrupts::listen() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGINT);
  sigaddset(&signals, SIGTERM);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  // A thread of its own, since a signal handler may not touch a stop_source.
  std::thread([this, signals] {
    int signal = 0;
    sigwait(&signals, &signal);
    request_stop();
    // `timeout` and shells may deliver one interrupt twice, to the process and to its group, so
    // only a later one counts as the second.
    const timespec tick{.tv_sec = 0, .tv_nsec = 100'000'000};
    constexpr int ticks_of_patience = 5;
    for (int ticks = 0, idle_ticks = 0; idle_ticks < 2; ++ticks) {
      if (sigtimedwait(&signals, nullptr, &tick) > 0 && ticks >= ticks_of_patience) break;
      idle_ticks = job_running_ ? 0 : idle_ticks + 1;
    }
    std::fputs("destrier: interrupted\n", stderr);
    std::_Exit(static_cast<int>(ExitCode::stopped));
  }).detach();
}

}  // namespace destrier::cli
