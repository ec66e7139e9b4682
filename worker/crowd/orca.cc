#include "worker/crowd/orca.h"

#include <algorithm>
#include <optional>

namespace tusk::internal::crowd {
namespace {

constexpr double kParallel = 1e-9;
constexpr int kHalvings = 5;

// Limits are met one at a time. When the best so far breaks one, the new best is on its edge.
std::optional<Point> Solve(Point wanted, double speed, std::span<const Limit> limits,
                           std::size_t firm, double ease) {
  const auto least = [&](std::size_t i) { return limits[i].least - (i < firm ? 0 : ease); };
  Point best = wanted;
  for (std::size_t i = 0; i < limits.size(); ++i) {
    if (Dot(limits[i].normal, best) >= least(i)) continue;
    if (least(i) > speed) return std::nullopt;
    const Point foot = limits[i].normal * least(i);
    const Point along = Left(limits[i].normal);
    double high = std::sqrt(std::max(0.0, Square(speed) - Square(least(i))));
    double low = -high;
    for (std::size_t j = 0; j < i; ++j) {
      const double rate = Dot(limits[j].normal, along);
      const double lack = least(j) - Dot(limits[j].normal, foot);
      if (rate > kParallel) {
        low = std::max(low, lack / rate);
      } else if (rate < -kParallel) {
        high = std::min(high, lack / rate);
      } else if (lack > kParallel * speed) {
        return std::nullopt;
      }
    }
    if (low > high) return std::nullopt;
    best = foot + along * std::clamp(Dot(wanted, along), low, high);
  }
  return best;
}

}  // namespace

// The closing velocities that collide within the horizon form a cone about the offset, with its
// tip rounded off by a disc. The limit is the cone's nearest tangent.
Limit OrcaLimit(const Encounter& encounter, Point velocity, double share, double horizon) {
  const auto& [offset, closing, reach] = encounter;
  const double distance2 = Length2(offset);
  const Point from_tip = closing - offset * (1 / horizon);
  const double toward = Dot(from_tip, offset);
  Point normal;
  double depth = 0;  // How far the closing velocity is inside the cone.
  if (distance2 <= Square(reach)) {
    normal = -Unit(offset);
    depth = reach / horizon - Dot(from_tip, normal);
  } else if (toward < 0 && Square(toward) > Square(reach) * Length2(from_tip)) {
    normal = Unit(from_tip);
    depth = reach / horizon - Dot(from_tip, normal);
  } else {
    const double leg = std::sqrt(distance2 - Square(reach));
    const double side = Cross(offset, closing) > 0 ? leg : -leg;
    normal = (Left(offset) * side - offset * reach) * (1 / distance2);
    depth = -Dot(closing, normal);
  }
  return {normal, Dot(normal, velocity) + share * depth};
}

Point BestVelocity(Point wanted, double speed, std::span<const Limit> limits, std::size_t firm) {
  if (const std::optional<Point> best = Solve(wanted, speed, limits, firm, 0)) return *best;
  double enough = 0;  // Eased this much, every limit allows standing still.
  for (const Limit& limit : limits.subspan(firm)) enough = std::max(enough, limit.least);
  double too_little = 0;
  std::optional<Point> best;
  for (int i = 0; i < kHalvings; ++i) {
    const double ease = (too_little + enough) / 2;
    const std::optional<Point> found = Solve(wanted, speed, limits, firm, ease);
    (found ? enough : too_little) = ease;
    if (found) best = found;
  }
  return best ? *best : Solve(wanted, speed, limits, firm, enough).value_or(Point{});
}

}  // namespace tusk::internal::crowd
