// Searches a short trip again, with no gates in the way.
#pragma once

#include <vector>

#include "core/corner_search.h"
#include "core/finder.h"

namespace tusk::internal {

// A gate stands for a whole stretch of border, which can send a trip of a few tiles round the wrong
// side of an obstacle. This comes after smoothing, since the smoothed cost leaves few waypoints
// worth trying.
class SecondLook {
 public:
  // True if it finds a track that beats `cost`.
  Task<bool> Look(Pacer& pacer, Finder& finder, CornerSearch::Setting setting, double cost);
  void Trace(Track& track) const { search_.Trace(track); }

 private:
  double KeepNearest(const CornerSearch::Setting& setting, double limit);

  CornerSearch search_;
  std::vector<double> bounds_;
  std::vector<Waypoint> waypoints_;
  std::vector<Segment> shut_;
};

}  // namespace tusk::internal
