#include "cli/interrupts.hpp"

#include <chrono>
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
    // `timeout` and shells may deliver one interrupt twice, to the process and to its group.
    const auto patience = std::chrono::steady_clock::now() + std::chrono::milliseconds(500);
    while (job_running_ && sigwait(&signals, &signal) == 0 &&
           std::chrono::steady_clock::now() < patience) {
    }
    std::fputs("destrier: interrupted\n", stderr);
    std::_Exit(static_cast<int>(ExitCode::stopped));
  }).detach();
}

}  // namespace destrier::cli
