// The pace of a game's loop.
#pragma once

#include <chrono>
#include <thread>

namespace tusk::bench {

inline constexpr int kTicksPerSecond = 60;

class FrameClock {
 public:
  // Sleeps out the rest of the frame. A frame that ran late is not made up for.
  void EndFrame() {
    std::this_thread::sleep_until(frame_began_ +
                                  std::chrono::microseconds(1'000'000 / kTicksPerSecond));
    frame_began_ = std::chrono::steady_clock::now();
  }

 private:
  std::chrono::steady_clock::time_point frame_began_ = std::chrono::steady_clock::now();
};

}  // namespace tusk::bench
