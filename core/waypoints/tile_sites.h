// Everywhere that a search may step to inside one tile.
#pragma once

#include <cstdint>
#include <vector>

#include "core/base/task.h"
#include "core/collision/radius_sharing.h"
#include "core/waypoints/waypoints.h"

namespace tusk::internal {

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
  std::vector<Tag> tags;  // Of all that was read, sorted.
  Bottlenecks bottlenecks;
  double lattice_spacing = 0;    // As from AddLatticeWaypoints,
  std::size_t lattice_size = 0;  // which adds these last.
};

// It pauses when time is up, and costs no steps.
Task<TileSites> FindSites(Pacer& pacer, Collider& collider, Terrain& terrain, const Node& tile,
                          SharedRadius radius = {});

}  // namespace tusk::internal
