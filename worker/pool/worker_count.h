// How many workers an executor gets.
#pragma once

#include <algorithm>
#include <thread>

namespace tusk::internal {

inline constexpr int kMaxWorkers = 256;

// 0 asks for the cores, less one for the game.
inline int WorkerCount(int asked) {
  const int count = asked > 0 ? asked : static_cast<int>(std::thread::hardware_concurrency()) - 1;
  return std::clamp(count, 1, kMaxWorkers);
}

}  // namespace tusk::internal
