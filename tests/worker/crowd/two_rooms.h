// Two crowds that swap the rooms of scenes::Door.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "core/base/hash.h"
#include "core/geometry/vec.h"

namespace tusk {

// Forty start in each room, each bound for the place opposite its own.
inline std::vector<std::pair<Point, Point>> TripsBetweenTwoRooms(std::uint64_t seed) {
  internal::Random random(seed);
  std::vector<std::pair<Point, Point>> trips;
  for (int column = 0; column < 5; ++column) {
    for (int row = 0; row < 8; ++row) {
      const Point jitter = random.In(internal::Around({}, 0.05));
      const Point left = Point{1 + 1.3 * column, 0.8 + 1.2 * row} + jitter;
      const Point right{21 - left.x, left.y};
      trips.emplace_back(left, right);
      trips.emplace_back(right, left);
    }
  }
  return trips;
}

}  // namespace tusk
