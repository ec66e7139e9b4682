// The small queries that game logic asks, for one body.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>

#include "tusk/geometry.h"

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
