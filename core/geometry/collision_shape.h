// A feature in the form that the world stores: one list of vertices, grown by one radius.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "core/base/hash.h"
#include "core/base/rules.h"
#include "core/geometry/vec.h"
#include "tusk/world.h"

namespace tusk::internal {

// Far beyond any map, and well short of where squared lengths lose their meaning in floats.
inline constexpr double kMaxCoordinate = 1e12;
inline constexpr std::size_t kMaxVertices = 20'000'000;

class CollisionShape;
using ShapePtr = std::shared_ptr<const CollisionShape>;

// A vertex, which also names the edge from it to the next. The ends of a wall, and the centre of a
// circle, are their own neighbours.
struct Vertex {
  Point at;
  const CollisionShape* shape = nullptr;
  std::int32_t to_previous = 0;
  std::int32_t to_next = 0;

  Point previous() const { return (this + to_previous)->at; }
  Point next() const { return (this + to_next)->at; }
};

enum class Role : std::uint8_t { kFloor, kObstacle, kArea, kLink, kCostGrid };

// Immutable once made.
class CollisionShape {
 public:
  static Result<ShapePtr> Of(const Feature& feature);
  // The solid is all that lies outside these polygons.
  static Result<ShapePtr> OfFloor(const std::vector<Polygon>& floor);

  // Only the grid's outline: its multipliers are in CostCells.
  static Result<ShapePtr> OfCostGrid(const CostGrid& grid);

  explicit CollisionShape(Role role) : role_(role) {}

  Result<ShapePtr> Moved(Point by) const;
  ShapePtr Retagged(std::span<const std::string> tags) const;
  // For loading a saved game. The tags must be sorted, without repeats.
  ShapePtr WithExtras(std::vector<Tag> tags, double number) const;

  // Null for the floor. A world sets it once, before any snapshot holds the shape.
  ObstacleId id() const { return id_; }
  void set_id(ObstacleId id) const { id_ = id; }

  Role role() const { return role_; }
  // Whether its rings enclose an inside.
  bool filled() const { return filled_; }
  double radius() const { return radius_; }
  const Box& box() const { return box_; }
  // Equal for equal features. Sorting by it gives an order that does not depend on that of edits.
  Hash hash() const { return hash_; }
  std::span<const Vertex> vertices() const { return vertices_; }
  std::span<const Tag> tags() const {
    return extras_ ? std::span<const Tag>(extras_->tags) : std::span<const Tag>();
  }
  std::size_t bytes() const;

  bool always_solid() const { return role_ <= Role::kObstacle && !extras_; }
  bool IsSolid(const Rules& rules) const { return always_solid() || IsSolidByTags(rules); }

  // For a link, whose two vertices are its ends. With no cost of its own it costs its length.
  double link_cost() const {
    return number() > 0 ? number() : Distance(vertices_[0].at, vertices_[1].at);
  }
  bool one_way() const { return one_way_; }
  // For a cost grid: the shorter side of a cell.
  double cell_size() const { return extras_->number; }
  // A link's own cost or a grid's cell size, and otherwise 0.
  double number() const { return extras_ ? extras_->number : 0; }

 private:
  class Appender;
  // Kept apart, since a large world has millions of shapes with neither.
  struct Extras {
    std::vector<Tag> tags;
    double number = 0;  // A link's own cost, or a grid's cell size.
  };

  static Result<ShapePtr> OfShape(Role role, const Shape& given, std::span<const std::string> tags);
  static Result<ShapePtr> OfLink(const Link& link);
  static Result<ShapePtr> Finish(std::shared_ptr<CollisionShape> shape);
  // An unfinished copy with other tags.
  std::shared_ptr<CollisionShape> Copy(std::vector<Tag> tags) const;
  void SetExtras(std::vector<Tag> tags, double number);
  bool IsSolidByTags(const Rules& rules) const;

  Role role_;
  bool filled_ = false;
  bool one_way_ = false;
  double radius_ = 0;
  Box box_ = kEmptyBox;
  Hash hash_ = 0;
  mutable ObstacleId id_;
  std::vector<Vertex> vertices_;
  std::unique_ptr<const Extras> extras_;
};

// Whether an edge meets a box that is grown by the edge's radius.
inline bool EdgeTouches(const Vertex& edge, const Box& box) {
  const Box grown = Grown(box, edge.shape->radius());
  const Point next = edge.next();
  if (!Overlap(grown, BoxOf(edge.at, next))) return false;
  const Point along = next - edge.at;
  const Point half = (grown.max - grown.min) * 0.5;
  return std::abs(Cross(along, Center(grown) - edge.at)) <=
         half.x * std::abs(along.y) + half.y * std::abs(along.x);
}

// Fails, naming `what`, on a point that is not finite or is beyond kMaxCoordinate.
Result<> CheckPoint(Point point, const char* what);
// Likewise, and on a negative length.
Result<> CheckLength(double length, const char* what);

}  // namespace tusk::internal
