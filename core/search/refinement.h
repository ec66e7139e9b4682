// Searches a short trip again, with no portals in the way.
#pragma once

#include <vector>

#include "core/search/corner_search.h"
#include "core/search/finder.h"

namespace tusk::internal {

// A portal stands for a whole stretch of border, which can send a trip of a few tiles round the
// wrong side of an obstacle. This comes after smoothing, since the smoothed cost leaves few
// waypoints worth trying.
class Refinement {
 public:
  // True if it finds a raw path that beats `cost`.
  Task<bool> Look(Pacer& pacer, Finder& finder, CornerSearch::Setting setting, double cost);
  void Trace(RawPath& raw_path) const { search_.Trace(raw_path); }

 private:
  double KeepNearest(const CornerSearch::Setting& setting, double limit);

  CornerSearch search_;
  std::vector<double> bounds_;
  std::vector<Waypoint> waypoints_;
  std::vector<Segment> shut_;
};

}  // namespace tusk::internal
