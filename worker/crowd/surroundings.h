// What a crowd asks of the world beyond what a BodyView answers.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "tusk/service.h"
#include "worker/crowd/half_planes.h"

namespace tusk::internal::crowd {

// The latest version of the world, as one body with one set of profiles meets it.
class Surroundings {
 public:
  // A line across a passage, from wall to wall.
  struct Section {
    Point left;
    Point right;
  };

  // Service::ViewFor must accept the body and profiles.
  Surroundings(const Service& service, const Body& body, const std::vector<std::string>& profiles);
  Surroundings(Surroundings&&) noexcept;
  ~Surroundings();

  // The passage that a walk through `at` along `way` is in, if that is at most `widest` across.
  // Also sets `clearance` to the distance to the nearest wall, up to `widest`.
  std::optional<Section> SectionAt(Point at, Point way, double widest, double& clearance);
  // The distance to the nearest wall, up to `most`.
  double Clearance(Point at, double most);
  // Nothing if the body can go from `from`, where it fits, to `to`. Otherwise a wall that it meets,
  // as a limit on the step.
  std::optional<Limit> WallBetween(Point from, Point to);
  // Whether no obstacle hides `to` from `from`, which is what Order::clear_line asks.
  bool Sees(Point from, Point to);

  double Cost(Point from, Point to);
  // Where the cost grids that the profiles price have been rewritten.
  std::vector<WorldChange> RepricingsSince(std::uint64_t version) const;
  // What no unit of length costs less than.
  double least_factor() const;
  // Whether `at` is in an area that the body would rather keep out of, when compared with `than`.
  bool IsCostlier(Point at, Point than);

  // Infinite if no link joins them.
  double LinkCost(Point from, Point to);
  // The link that a route takes between these points.
  ObstacleId LinkBetween(Point from, Point to) const;
  // To the nearest end of a link, or of one that costs less than walking could.
  double DistanceToLink(const Box& box, bool shortcuts_only) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

// The nearest point to `at` that is `range` from the outline of a feature, if that still exists.
std::optional<Point> NearestAtRange(const Service& service, ObstacleId id, Point at, double range);

}  // namespace tusk::internal::crowd
