// Where the time of searches on the plane goes, for benchmarks.
#pragma once

#include <array>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <utility>

namespace tusk::internal {

enum class Phase : std::uint8_t { kEnds, kSearch, kSmoothing, kSecondLook, kRefinement };
inline constexpr std::size_t kPhases = 5;

struct PhaseClock {
  using Clock = std::chrono::steady_clock;

  void Start() { last = Clock::now(); }
  void End(Phase phase) {
    const Clock::time_point began = std::exchange(last, Clock::now());
    micros[static_cast<std::size_t>(phase)] +=
        std::chrono::duration<double, std::micro>(last - began).count();
  }

  Clock::time_point last;
  std::array<double, kPhases> micros{};
};

}  // namespace tusk::internal
