// The small queries that game logic asks, for one body.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "tusk/geometry.h"
#include "tusk/sweep_hit.h"

namespace tusk {

namespace internal::crowd {
class Surroundings;
}

// One version of the world, as one body with one set of profiles meets it; later edits do not
// show. It belongs to one thread at a time, may outlive its service, and is quickest when
// successive calls are near each other. Touching is allowed. Nothing fits at a point that is not
// finite.
class BodyView {
 public:
  BodyView(BodyView&&) noexcept;
  BodyView& operator=(BodyView&&) noexcept;
  ~BodyView();

  bool Fits(Point at);
  // Whether the body fits at both ends and all the way between.
  bool IsClear(Point from, Point to);
  // The share of the way, 0 to 1, that the body can go. 0 if it does not fit at `from`.
  double Sweep(Point from, Point to);
  // A sweep that says what it hit. Nothing if the way is clear.
  std::optional<SweepHit> Cast(Point from, Point to);
  // Where the body ends if it moves toward `to` and slides along the walls that it meets. It never
  // crosses one, and stays put if it does not fit at `from`. `way`, if given, is set to the points
  // that it goes through, both ends included.
  Point Slide(Point from, Point to, std::vector<Point>* way = nullptr);
  // The nearest place within `reach` where the body fits, on whichever side of a wall.
  std::optional<Point> NearestFit(Point at, double reach);
  // The same, without crossing any obstacle but those that `at` is inside.
  std::optional<Point> NearestWayOut(Point at, double reach);
  // The first segment of a path that cannot be taken; nothing if all can. `links` and `heights` are
  // as in PathUpdate.
  std::optional<std::size_t> FirstBlocked(std::span<const Point> points,
                                          std::span<const std::size_t> links = {},
                                          std::span<const double> heights = {});

  // In a world with floors, each call takes its first point on the floor under this height, and
  // follows that floor from there. It is 0 at first.
  void SetHeight(double height);
  // The height of the floor under a point, whether or not the body fits there. A flat world's is 0.
  std::optional<double> FloorAt(Point at);
  // The same at `to`, for one who walks straight there. Nothing if the floor ends on the way.
  std::optional<double> FloorAlong(Point from, Point to);
  // As NearestFit, but on whichever floor is nearest in 3D.
  std::optional<Point3> NearestFloor(Point at, double reach);

  std::uint64_t world_version() const;

 private:
  friend class Service;
  friend class internal::crowd::Surroundings;
  struct State;
  explicit BodyView(std::unique_ptr<State> state);

  std::unique_ptr<State> state_;
};

}  // namespace tusk
