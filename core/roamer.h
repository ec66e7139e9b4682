// Finds tracks with no tile graph: the on-the-fly search alone, led by straight-line distance.
#pragma once

#include "core/corner_search.h"
#include "core/finder.h"

namespace tusk::internal {

// It remembers nothing from one request to the next.
class Roamer : public Finder {
 public:
  void Begin(Pacer& pacer, Collider& collider, Terrain& terrain, Point start, double weight);

  Task<bool> Find(Aim aim) override;
  // Its rooms are at hand, so a second look is worth it at any length.
  double TilesCrossed(double /*cost*/) override { return 0; }
  Task<bool> SurveyNear(Box /*box*/) override { co_return true; }
  void ListNear(const Box& box, std::vector<Waypoint>& waypoints,
                std::vector<Segment>& shut) const override;
  Task<bool> FindClosest(Point focus) override;
  Seal seal() const override;
  void Trace(Track& track) override;
  void AddVisited(std::vector<Point>& points) const override { search_.AddVisited(points); }

 private:
  Pacer* pacer_ = nullptr;
  Collider* collider_ = nullptr;
  Terrain* terrain_ = nullptr;
  Point start_;
  double weight_ = 1;
  CornerSearch search_;
  Track found_;
};

}  // namespace tusk::internal
