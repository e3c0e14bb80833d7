#pragma once

#include <atomic>
#include <stop_token>

namespace destrier::cli {

/// Turns Ctrl-C and SIGTERM into a request to stop, so that a run can still say where it stands.
class Interrupts {
 public:
  /// Takes over both signals for the rest of the process. Call it before any thread starts.
  void listen();

  [[nodiscard]] std::stop_token token() const { return source_.get_token(); }
  void request_stop() { source_.request_stop(); }

  /// Between jobs there is nothing to report, and the program may be blocked on its input, so a
  /// signal ends it after a moment. So does a second signal.
  void set_job_running(bool running) { job_running_ = running; }

 private:
  std::stop_source source_;
  std::atomic<bool> job_running_ = false;
};

}  // namespace destrier::cli
