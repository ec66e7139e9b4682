// The mobs of the benchmarks in which a crowd gives chase.
#pragma once

namespace tusk::bench {

inline constexpr double kTick = 0.05;   // In seconds.
inline constexpr double kMobSpeed = 5;  // In metres a second.
inline constexpr double kBite = 1.5;    // The range at which a mob has caught its player.

}  // namespace tusk::bench
