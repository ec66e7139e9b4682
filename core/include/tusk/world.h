// The plane that bodies move in, and what stands on it.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "tusk/floors.h"
#include "tusk/geometry.h"
#include "tusk/result.h"

namespace tusk {

namespace internal {
class WorldState;
}

// Solid, unless a profile allows one of its tags.
struct Obstacle {
  Shape shape{};
  std::vector<std::string> tags{};
  Heights heights{};  // It stops the walkers whose bodies reach into this range.
};

// Walkable. Profiles give its tags a cost or a toll, or forbid them.
struct Area {
  Shape shape{};
  std::vector<std::string> tags{};
  Heights heights{};  // It lies on the floors in this range.
};

// A door, ladder or teleporter: a step from one point to another that is not swept.
struct Link {
  Point from{};
  Point to{};
  std::optional<double> cost{};  // Positive. Default: its length.
  bool one_way = false;
  std::vector<std::string> tags{};
  double from_height = 0;  // Each end is on the floor under its height.
  double to_height = 0;
};

using Feature = std::variant<Obstacle, Area, Link>;

// A raster of cost multipliers, such as terrain, danger or influence, whose cells can be rewritten
// many times a second. It counts for the requests whose profiles give one of its tags a cost. A
// cost of 1 takes the multipliers as they are, and 2 makes their effect twice as strong.
struct CostGrid {
  Box area{};
  int width = 0;  // In cells.
  int height = 0;
  std::vector<float> multipliers{};  // Positive, row by row from `area.min`. If empty, all are 1.
  std::vector<std::string> tags{};
};

// Names an obstacle, area, link or cost grid. Zero is null, and an id is never handed out twice.
struct ObstacleId {
  std::uint64_t value = 0;

  explicit operator bool() const { return value != 0; }
  friend auto operator<=>(const ObstacleId&, const ObstacleId&) = default;
};

// Fill one, then move it into a Service; ids stay valid there. It belongs to one thread at a time.
// A refused edit changes nothing.
class World {
 public:
  // Bodies stay inside `bounds`.
  static Result<World> InBounds(const Box& bounds);
  // Bodies stay on these polygons, which must not overlap.
  static Result<World> OnFloor(const std::vector<Polygon>& floor);
  // Those two have ground at height 0. This has only the layers and meshes that are added to it.
  static Result<World> WithNoGround(const Box& bounds);

  World(World&&) noexcept;
  // A service lends its own to be edited, and what it has learned would not fit another.
  World& operator=(World&&) = delete;
  ~World();

  // Returns the null id if the feature is refused, with the reason in `why`.
  ObstacleId Add(const Feature& feature, Error* why = nullptr);
  // Adds an obstacle with no tags.
  ObstacleId Add(const Shape& shape, Error* why = nullptr);

  Result<> Remove(ObstacleId id);
  Result<> Move(ObstacleId id, Point by);
  Result<> Raise(ObstacleId id, double by);
  // Puts another feature under the same id.
  Result<> Replace(ObstacleId id, const Feature& feature);
  // What is switched off, like an open door, keeps its id and has no effect.
  Result<> SetEnabled(ObstacleId id, bool enabled);
  Result<> SetTags(ObstacleId id, const std::vector<std::string>& tags);

  // As Add. The layer can be removed, moved, raised, switched off and tagged like any feature.
  ObstacleId AddLayer(const Layer& layer, Error* why = nullptr);

  // As Add. The grid can be removed, moved, switched off and tagged like any feature.
  ObstacleId AddCostGrid(const CostGrid& grid, Error* why = nullptr);
  // Rewrites a rectangle of a cost grid, `width` cells wide, whose first cell is at `x`, `y`.
  Result<> SetCosts(ObstacleId grid, int x, int y, int width, std::span<const float> multipliers);

  Box bounds() const;

 private:
  friend class internal::WorldState;
  explicit World(std::unique_ptr<internal::WorldState> state);

  std::unique_ptr<internal::WorldState> state_;
};

}  // namespace tusk
