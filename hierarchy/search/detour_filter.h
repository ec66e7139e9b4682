// Picks the sites that the shortest path may pass, by the detour that each is on the tile graph.
#pragma once

#include <vector>

#include "core/search/corner_search.h"
#include "hierarchy/search/portal_search.h"

namespace tusk::internal {

// Floods the portals from both ends. That leaves out the dead ends and the long ways round, which a
// straight-line bound would keep. Keeps its memory from search to search.
class DetourFilter {
 public:
  struct Trip {
    Pacer& pacer;
    GraphView& view;
    const EndpointConnection& from;
    GoalConnections& to;
    Point start;
    const Heuristic& heuristic;
    double cost;  // Of the best raw path.
  };

  // It pauses when time is up.
  Task<bool> List(Trip trip, Sites& sites);

 private:
  struct Entry {
    std::size_t portal;
    float cost;
  };
  struct Candidate {
    float cost;
    Waypoint waypoint;
  };

  void AddFrom(const Trip& trip, const TileCosts& tile, float limit, float stretch, Sites& sites);

  PortalSearch forward_;
  PortalSearch backward_;
  Corridor reached_;
  std::vector<const TileCosts*> tiles_;
  std::vector<Entry> from_start_;
  std::vector<Entry> to_goal_;
  std::vector<Candidate> candidates_;
};

}  // namespace tusk::internal
