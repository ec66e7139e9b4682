// Finds raw paths with no tile graph: the on-the-fly search alone, led by straight-line distance.
#pragma once

#include "core/search/corner_search.h"
#include "core/search/finder.h"

namespace tusk::internal {

// It remembers nothing from one request to the next.
class FlatSearch : public Finder {
 public:
  void Begin(Pacer& pacer, Collider& collider, Terrain& terrain, Point start, double weight);

  Task<bool> Find(Aim aim) override;
  // The waypoints have been made already, so refinement is worth it at any length.
  double TilesCrossed(double /*length*/) override { return 0; }
  Task<bool> ListNear(Box box, Sites& sites) override {
    search_.AddSitesIn(box, sites);
    co_return true;
  }
  Task<bool> ListAlong(Aim /*aim*/, Box box, Sites& sites) override { return ListNear(box, sites); }
  Task<bool> FindClosest(Focus focus) override;
  UnreachabilityProof proof() const override;
  void Trace(RawPath& raw_path) override;
  void AddVisited(std::vector<Point>& points) const override { search_.AddVisited(points); }

 private:
  Pacer* pacer_ = nullptr;
  Collider* collider_ = nullptr;
  Terrain* terrain_ = nullptr;
  Point start_;
  double weight_ = 1;
  CornerSearch search_;
  RawPath found_;
};

}  // namespace tusk::internal
