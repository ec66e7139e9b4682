// Sines and cosines with the same bits on every platform, which the C library's do not have. Peers
// in lockstep must read the same world from a map.
#pragma once

#include <cmath>
#include <numbers>

#include "core/geometry/vec.h"

namespace tusk::internal::io {

// The cosine as x and the sine as y. Within a few turns of zero, both are good to about 1e-15.
inline Point Direction(double radians) {
  constexpr double kQuarter = std::numbers::pi / 2;
  const double within = std::remainder(radians, 4 * kQuarter);
  const double quarters = std::round(within / kQuarter);
  const double angle = within - quarters * kQuarter;
  // Taylor's series, by Horner's rule. Up to an eighth of a turn, later terms are below rounding.
  Point series{1, 1};
  for (int n = 18; n > 0; n -= 2) {
    series = {1 - series.x * Square(angle) / (n * (n - 1)),
              1 - series.y * Square(angle) / (n * (n + 1))};
  }
  const Point turned{series.x, series.y * angle};
  if (std::abs(quarters) == 2) return -turned;
  return quarters == 0 ? turned : Left(turned) * quarters;
}

}  // namespace tusk::internal::io
