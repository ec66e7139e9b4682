#include "core/search/step_sieve.h"

#include <algorithm>
#include <cmath>

namespace tusk::internal {
namespace {

constexpr float kLeniency = 1e-5F;

}  // namespace

void StepSieve::Clear() {
  x_.clear();
  y_.clear();
  estimates_.clear();
}

void StepSieve::Add(const Waypoint& waypoint, double estimate, Room& room) {
  const Point place = waypoint.at - room.middle;
  x_.push_back(static_cast<float>(place.x));
  y_.push_back(static_cast<float>(place.y));
  estimates_.push_back(static_cast<float>(estimate));
  room.longest_leg = std::max(room.longest_leg, waypoint.tangents.leg);
  room.extent = std::max(room.extent, std::abs(x_.back()) + std::abs(y_.back()));
}

std::span<const NodeId> StepSieve::Sift(NodeId from, const Waypoint& waypoint, const Room& room,
                                        const Terms& terms) {
  const Tangents own = waypoint.tangents;
  const float tolerance = static_cast<float>(4 * terms.slack) + room.extent * kLeniency;
  const float near = room.longest_leg + 2 * tolerance;
  const float most = static_cast<float>(terms.most) * (1 + kLeniency);
  const auto factor = static_cast<float>(terms.least_factor);
  const std::size_t first = room.first;
  const std::size_t count = room.end - first;
  const float from_x = x_[from];
  const float from_y = y_[from];
  passes_.resize(count);
  for (std::size_t i = 0; i < count; ++i) {
    const float x = x_[first + i] - from_x;
    const float y = y_[first + i] - from_y;
    const float length = std::sqrt(x * x + y * y);
    const float off_course = std::min(own.OffTangent(x, y) - tolerance, length - near);
    const float over_limit = factor * (length - tolerance) + estimates_[first + i] - most;
    passes_[i] = std::max(off_course, over_limit) <= 0 ? 1 : 0;
  }
  sifted_.resize(count);
  std::size_t kept = 0;
  for (std::size_t i = 0; i < count; ++i) {
    sifted_[kept] = static_cast<NodeId>(first + i);
    kept += static_cast<std::size_t>(passes_[i]);
  }
  return {sifted_.data(), kept};
}

}  // namespace tusk::internal
