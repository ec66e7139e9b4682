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
  // The first segment of a path that cannot be taken; nothing if all can. `links` is as in
  // PathUpdate.
  std::optional<std::size_t> FirstBlocked(std::span<const Point> points,
                                          std::span<const std::size_t> links = {});

  std::uint64_t world_version() const;

 private:
  friend class Service;
  struct State;
  explicit BodyView(std::unique_ptr<State> state);

  std::unique_ptr<State> state_;
};

}  // namespace tusk
