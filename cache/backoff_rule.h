// When repeated failures stop further searches.
#pragma once

#include <cstdint>

namespace tusk::internal {

struct BackoffRule {
  std::uint64_t failures = 0;  // This many in a row arm it; 0 is off.
  std::uint64_t ticks = 0;     // How long it lasts, from the last of them.

  bool enabled() const { return failures > 0 && ticks > 0; }
};

// Failures in a row.
struct Streak {
  std::uint64_t failures = 0;
  std::uint64_t last_tick = 0;

  void Add(std::uint64_t now) { *this = {failures + 1, now}; }
};

// A streak from the future, as when time has run backwards, stops nothing.
inline bool IsArmed(const BackoffRule& rule, const Streak& streak, std::uint64_t now) {
  return rule.enabled() && streak.failures >= rule.failures && now >= streak.last_tick &&
         now - streak.last_tick < rule.ticks;
}

}  // namespace tusk::internal
