// Asking for a path on the plane, and the answer.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "tusk/geometry.h"
#include "tusk/update.h"
#include "tusk/world.h"

namespace tusk {

// Get within `range` of `to`.
struct ToPoint {
  friend bool operator==(const ToPoint&, const ToPoint&) = default;
};

// Get within `range` of the outline of an obstacle or area, or as near as touching it.
struct ToObstacle {
  ObstacleId id{};

  friend bool operator==(const ToObstacle&, const ToObstacle&) = default;
};

// Get within `range` of whichever of these points is cheapest to reach.
struct ToAnyOf {
  std::vector<Point> points{};
  std::vector<double> heights{};  // One for each point. If empty, all are at `to_height`.

  friend bool operator==(const ToAnyOf&, const ToAnyOf&) = default;
};

// Get at least `range` away from `to`.
struct AwayFrom {
  friend bool operator==(const AwayFrom&, const AwayFrom&) = default;
};

// Go to a reachable point within `range` of `to`, picked at random by `seed`.
struct Wander {
  std::uint64_t seed = 0;

  friend bool operator==(const Wander&, const Wander&) = default;
};

using Goal = std::variant<ToPoint, ToObstacle, ToAnyOf, AwayFrom, Wander>;

struct PathRequest {  // Lengths are in the map's units.
  Point from{};
  Point to{};
  Body body = Disc{};
  std::vector<std::string> profiles{};  // By name.
  Goal goal = ToPoint{};
  double range = 0;         // Measured from the body's position.
  bool clear_line = false;  // A goal in range counts only with no obstacle in between.
  double margin = 0;        // Extra distance kept from walls, where there is room.
  // How far a start that does not fit may be moved. Default: a tenth of the body's radius.
  std::optional<double> snap{};
  // The game's own number for who asks. Requests that share one throttle and replace each other.
  std::optional<std::uint64_t> agent{};
  int priority = 0;  // Higher is served sooner.
  // Hand out the quick answer as a partial path, and then search on for the shortest. The setting
  // `search.refine` does this for every request.
  bool refine = false;
  // In a world with floors, each end is on the floor under its height.
  double from_height = 0;
  double to_height = 0;
  Walker walker{};
};

struct PathUpdate : Update {
  std::vector<Point> points{};  // Both ends included. Empty if the status comes with no path.
  // Each i for which points[i] to points[i + 1] is a link. Links count in `cost`, not in `length`.
  std::vector<std::size_t> links{};
  std::size_t goal_index = 0;      // Which point of a ToAnyOf the path leads to.
  std::optional<Point> closest{};  // If unreachable or backed off: the closest point seen.
  // In a world with floors: that of each point. The straight line between two points stays within a
  // step of the floor, and `length` is measured in 3D. Empty in a flat world.
  std::vector<double> heights{};
};

}  // namespace tusk
