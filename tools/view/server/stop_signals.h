// Lets a program finish its work when it is told to stop.
#pragma once

#include <atomic>
#include <functional>
#include <thread>

namespace tusk::tools::view {

// While it lives, Ctrl-C, SIGTERM and a closed terminal do not end the program: another thread
// calls `stop`, until it returns true. There may be only one at a time.
class StopSignals {
 public:
  explicit StopSignals(std::function<bool()> stop);
  ~StopSignals();

 private:
  std::atomic<bool> ended_ = false;
  std::thread watcher_;
};

}  // namespace tusk::tools::view
