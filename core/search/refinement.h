// Searches a trip again, with no portals in the way.
#pragma once

#include <vector>

#include "core/search/corner_search.h"
#include "core/search/finder.h"

namespace tusk::internal {

// A portal stands for a whole stretch of border, which can send a trip round the wrong side of an
// obstacle. This comes after smoothing, since the smoothed cost leaves few waypoints worth trying.
class Refinement {
 public:
  // Each is true if it finds a raw path that may be smoothed to less than `cost`.
  // A quick second look, at short trips only. `length` is that of the path to beat.
  Task<bool> Look(Pacer& pacer, Finder& finder, CornerSearch::Setting setting, double cost,
                  double length);
  // The search for the shortest path, at any length.
  Task<bool> Finish(Pacer& pacer, Finder& finder, CornerSearch::Setting setting, double cost);
  void Trace(RawPath& raw_path) const { search_.Trace(raw_path); }

 private:
  double KeepNearest(const CornerSearch::Setting& setting, double length, std::size_t most);
  void SplitWideTurn(Collider& collider, std::size_t i);
  Task<bool> Search(Pacer& pacer, CornerSearch::Setting setting, Box box, double limit);

  CornerSearch search_;
  std::vector<double> bounds_;
  Sites sites_;
  Heuristic local_;
};

}  // namespace tusk::internal
