// A quick first look at all the steps from one waypoint to the others of its room.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/astar/astar.h"
#include "core/waypoints/waypoints.h"

namespace tusk::internal {

// It works in floats, on many places at once, and is lenient by more than their rounding. Keeps
// its memory from search to search.
class StepSieve {
 public:
  // A run of places, measured from one middle.
  struct Room {
    NodeId first = 0;
    NodeId end = 0;
    Point middle{};
    float longest_leg = 0;
    float extent = 0;
  };
  struct Terms {
    double slack;
    double least_factor;  // Of the terrain.
    double most;          // That a step and the estimate after it may cost.
  };

  void Clear();
  // Places are numbered in order, over all rooms. One may be added after its room's end.
  void Add(const Waypoint& waypoint, double estimate, Room& room);
  // The places of the room that a step from `from` may be tangent toward, within the terms. Valid
  // until the next call.
  std::span<const NodeId> Sift(NodeId from, const Waypoint& waypoint, const Room& room,
                               const Terms& terms);

 private:
  std::vector<float> x_;
  std::vector<float> y_;
  std::vector<float> estimates_;
  std::vector<std::int32_t> passes_;
  std::vector<NodeId> sifted_;
};

}  // namespace tusk::internal
