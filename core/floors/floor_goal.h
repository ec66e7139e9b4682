// A request's goal in a world with floors, where ranges and sight are in 3D.
#pragma once

#include <cstddef>
#include <vector>

#include "core/floors/floor_path.h"
#include "tusk/path.h"

namespace tusk::internal {

// Holds the points, or the shape, that a request's range is measured from.
Box BoxOfGoal(const PathRequest& request, const CollisionShape* target);

// The rim of a range is no circle on stairs and storeys. So a search makes for samples of it, and
// its path is then cut where it first meets the goal.
class FloorGoal {
 public:
  // All three must outlive it. `target` is what a ToObstacle names. A Wander counts as a ToPoint.
  FloorGoal(FloorProbe& probe, const PathRequest& request, const CollisionShape* target);

  // Whether it is more than points to stand on.
  bool is_region() const { return is_region_; }
  // Whether all that it concerns is bare ground, where the search can take it as it is.
  bool IsOnBareGround() const;
  bool Meets(const Footing& footing);
  // Places that meet it and where the body fits.
  std::vector<Footing> Stands();
  // The point of it that is nearest to `from`.
  Point3 Focus(const Point3& from) const;
  std::size_t IndexNear(const Point3& end) const;

  // Ends a path where it first meets the goal. False if it never does.
  bool Cut(std::vector<FloorPath::Stop>& stops);

 private:
  Point3 NearestOnTarget(const Point3& from) const;
  bool IsInRange(const Point3& position, const Point3& focus) const;
  void SampleRound(const Box& box, int blocks, std::vector<Footing>& stands);
  std::optional<Footing> FirstMeeting(Footing from, Point to);
  void AimEnd(std::vector<FloorPath::Stop>& stops);

  FloorProbe& probe_;
  const PathRequest& request_;
  const CollisionShape* target_;
  std::vector<Point3> centers_;
  double range_;
  bool flees_;
  bool is_region_;
};

}  // namespace tusk::internal
