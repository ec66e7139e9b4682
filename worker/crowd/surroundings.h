// All that a crowd asks of the world.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "tusk/crowd.h"
#include "worker/crowd/half_planes.h"
#include "worker/crowd/position.h"

namespace tusk::internal::crowd {

// Floors that lie over one another are at least this far apart. It is a little under the walker's
// height, since theirs are rounded.
inline double StatureOf(const Walker& walker) { return walker.height * (31.0 / 32); }
// How far from an edit the edges of floors may shift, since they are straightened a tile at a time.
double RippleOf(const Walker& walker);

// One version of the world, as one kind of agent meets it. It is the only part of a crowd that
// knows how floors are found: each query starts at a position, and follows the floor from there.
class Surroundings {
 public:
  // A line across a passage, from wall to wall.
  struct Section {
    Point left;
    Point right;
  };

  explicit Surroundings(BodyView view);
  Surroundings(Surroundings&&) noexcept;
  ~Surroundings();

  std::uint64_t world_version() const;
  bool has_floors() const { return has_floors_; }
  // Whether two positions that are near each other in the plan are on one floor.
  bool AreLevel(Position a, Position b) const { return std::abs(a.height - b.height) < stature_; }

  // These three take no notice of whether the body fits.
  std::optional<Position> Under(Position at) {
    return has_floors_ ? FloorUnder(at) : Position(at, 0);
  }
  // Nothing if the floor ends on the way.
  std::optional<Position> Follow(Position from, Point to) {
    return has_floors_ ? FloorAlong(from, to) : Position(to, 0);
  }
  // If it does, the floor under `to` at the height of `from`, or failing that the very height.
  Position Along(Position from, Point to) {
    return has_floors_ ? FloorAlongOrUnder(from, to) : Position(to, 0);
  }

  // Where the body arrives, if it can go all the way.
  std::optional<Position> Reach(Position from, Point to);
  // The same, and it must arrive on that floor.
  bool IsClear(Position from, Position to);
  // These are as on BodyView.
  bool Fits(Position at);
  double Sweep(Position from, Point to);
  std::optional<Position> NearestFit(Position at, double reach);
  std::optional<Position> NearestWayOut(Position at, double reach);
  std::optional<Position> NearestFloor(Position at, double reach);

  // The passage that a walk through `at` along `way` is in, if that is at most `widest` across.
  // Also sets `clearance` to the distance to the nearest wall, up to `widest`.
  std::optional<Section> SectionAt(Position at, Point way, double widest, double& clearance);
  // The distance to the nearest wall, up to `most`. On floors it is 0, since no one sheet of an
  // atlas is sure to have them all.
  double Clearance(Position at, double most);
  // Nothing if the body can go from `from`, where it fits, to `to`. Otherwise a wall that it meets,
  // as a limit on the step.
  std::optional<Limit> WallBetween(Position from, Point to);
  // Whether no obstacle hides `to` from `from`, which is what Order::clear_line asks.
  bool Sees(Position from, Position to);
  // Whether standing there carries out an order that has a range. Only for a world with floors.
  bool IsInRange(const Service& service, const Order& order, Position at);

  double Cost(Position from, Point to);
  // Where the cost grids that the profiles price have been rewritten.
  std::vector<WorldChange> RepricingsSince(std::uint64_t version) const;
  // What no unit of length costs less than.
  double least_factor() const;
  // Whether `at` is in an area that the body would rather keep out of, when compared with `than`.
  bool IsCostlier(Position at, Position than);

  bool CanTakeLink(Position from, Position to);
  // Infinite if no link joins them.
  double LinkCost(Position from, Position to);
  // The link that a route takes between these points.
  ObstacleId LinkBetween(Position from, Position to) const;
  // To the nearest end of a link, or of one that costs less than walking could.
  double DistanceToLink(const Box& box, bool shortcuts_only) const;

 private:
  struct State;

  std::optional<Position> FloorUnder(Position at);
  std::optional<Position> FloorAlong(Position from, Point to);
  Position FloorAlongOrUnder(Position from, Point to);

  std::unique_ptr<State> state_;
  bool has_floors_;
  double stature_;
};

// The nearest point to `at` that is `range` from the outline of a feature, if that still exists.
std::optional<Point> NearestAtRange(const Service& service, ObstacleId id, Point at, double range);

}  // namespace tusk::internal::crowd
