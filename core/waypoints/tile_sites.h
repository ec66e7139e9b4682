// Everywhere that a search may step to inside one tile.
#pragma once

#include <cstdint>
#include <vector>

#include "core/base/task.h"
#include "core/waypoints/waypoints.h"

namespace tusk::internal {

// Lets sites made for one disc serve all up to `widest`. They are then right for the disc `radius`
// among those, and for any other that the same bottlenecks stop.
struct SizeRange {
  double widest = 0;  // Zero if the sites are for the collider's body alone.
  double radius = 0;  // At its swept size.
};

struct TileSites {
  // A run of portals that lead to one neighbour, or the one portal that is the end of a link.
  struct Border {
    const Node* neighbour = nullptr;
    const Vertex* link_end = nullptr;
    std::uint32_t first_portal = 0;
    std::uint32_t portal_count = 0;
  };

  std::vector<Point> portals;
  std::vector<Border> borders;
  std::vector<Waypoint> waypoints;
  std::vector<Tag> tags;      // Of all that was read, sorted.
  std::vector<Segment> shut;  // The bottlenecks that stop the disc.
  double least_radius =
      0;  // The same bottlenecks stop the discs in (least_radius, greatest_radius].
  double greatest_radius = kInfinity;
};

// It pauses when time is up, and costs no steps.
Task<TileSites> FindSites(Pacer& pacer, Collider& collider, Terrain& terrain, const Node& tile,
                          SizeRange sizes = {});

}  // namespace tusk::internal
