// Settles whether a star can be reached, and roughly by which way.
#pragma once

#include <span>
#include <vector>

#include "core/stars/flood.h"
#include "hierarchy/stars/sector_search.h"

namespace tusk::internal {

struct StarQuery {
  StarNo from = kNoStar;
  StarNo to = kNoStar;
  double range = 0;
  bool shortest = false;
  bool use_sectors = true;
  double least_weight = 1;  // Of the heuristic, unless `shortest`.
  // A catalog of at most this many stars can be searched whole, so it gets nearly the shortest
  // route and needs no sectors.
  std::size_t small_catalog = 131072;
};

// Appends some of the stars of a greedy path, which wanders too much to be followed closely.
void AppendMilestones(std::span<const StarNo> path, std::vector<Milestone>& route);

// Searches the sector graph, and if that finds no way, floods from both ends. Keeps its memory from
// one query to the next.
class CoarseRouter {
 public:
  CoarseRouter(const Catalog& catalog, Pacer& pacer, const StarQuery& query)
      : catalog_(catalog), pacer_(pacer), query_(query) {}

  // `route` holds the start, and is extended to the goal or else to the closest star seen. If the
  // goal is unreachable, returns the island of one end: all the stars that it can reach, some more
  // than once. That is valid until the next call.
  Task<std::span<const StarNo>> Find(std::vector<Milestone>& route);
  std::size_t bytes() const {
    return outward_.bytes() + inward_.bytes() + forward_.bytes() + backward_.bytes();
  }

 private:
  Task<StarNo> HubNear(StarNo star);
  Task<bool> BySectors(std::vector<Milestone>& route);
  Task<std::span<const StarNo>> ByFloods(std::vector<Milestone>& route);

  const Catalog& catalog_;
  Pacer& pacer_;
  const StarQuery& query_;
  StarFlood outward_{catalog_.tree};  // From the start's side.
  StarFlood inward_{catalog_.tree};   // From the goal's.
  SectorSearch forward_{catalog_.sectors};
  SectorSearch backward_{catalog_.sectors};
};

}  // namespace tusk::internal
