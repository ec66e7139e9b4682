#include "worker/crowd/half_planes.h"

#include <algorithm>

namespace tusk::internal::crowd {

// Limits are met one at a time. When the best so far breaks one, the new best is on its edge.
Point BestVelocity(Point wanted, double speed, std::span<const Limit> limits) {
  constexpr double kParallel = 1e-9;
  Point best = wanted;
  for (std::size_t i = 0; i < limits.size(); ++i) {
    if (Dot(limits[i].normal, best) >= limits[i].least) continue;
    const Point foot = limits[i].normal * limits[i].least;
    const Point along = Left(limits[i].normal);
    double high = std::sqrt(std::max(0.0, Square(speed) - Square(limits[i].least)));
    double low = -high;
    for (const Limit& earlier : limits.first(i)) {
      const double rate = Dot(earlier.normal, along);
      const double lack = earlier.least - Dot(earlier.normal, foot);
      if (rate > kParallel) low = std::max(low, lack / rate);
      if (rate < -kParallel) high = std::min(high, lack / rate);
    }
    if (low > high + kParallel * speed) return {};  // Only by rounding.
    best = foot + along * std::clamp(Dot(wanted, along), std::min(low, high), high);
  }
  return best;
}

}  // namespace tusk::internal::crowd
