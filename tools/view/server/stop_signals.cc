#include "tools/view/server/stop_signals.h"

#include <chrono>
#include <csignal>
#include <utility>

namespace tusk::tools::view {
namespace {

constexpr int kStopSignals[] = {SIGINT, SIGTERM,
#ifdef SIGHUP
                                SIGHUP
#endif
};

// A handler may do no more than set a flag.
std::atomic<bool> is_told_to_stop = false;

void OnStopSignal(int signal) {
  is_told_to_stop = true;
  std::signal(signal, SIG_DFL);  // A second one ends the program at once.
}

// One that is ignored, as under nohup, stays so.
void HandleStopSignals(void (*handler)(int)) {
  for (const int signal : kStopSignals) {
    if (std::signal(signal, handler) == SIG_IGN) std::signal(signal, SIG_IGN);
  }
}

}  // namespace

StopSignals::StopSignals(std::function<bool()> stop)
    : watcher_([this, stop = std::move(stop)] {
        for (; !ended_; std::this_thread::sleep_for(std::chrono::milliseconds(20))) {
          if (is_told_to_stop && stop()) return;
        }
      }) {
  HandleStopSignals(OnStopSignal);
}

StopSignals::~StopSignals() {
  HandleStopSignals(SIG_DFL);
  ended_ = true;
  watcher_.join();
}

}  // namespace tusk::tools::view
