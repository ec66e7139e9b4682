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
#include "core/geometry/triangle_mesh.h"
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

enum class Role : std::uint8_t { kFloor, kObstacle, kArea, kLink, kCostGrid, kLayer, kMesh };

// Where a shape lies in the third dimension.
struct Elevation {
  // The range of an obstacle or area. For a link, the heights of its two ends. Otherwise `min` is
  // a layer's height at its first vertex, or how far a mesh has been raised.
  Heights heights{};
  Point slope{};  // Of a layer.
  // The shape is the box of this mesh, moved with it.
  std::shared_ptr<const TriangleMesh> mesh{};

  friend bool operator==(const Elevation&, const Elevation&) = default;
};

// Immutable once made.
class CollisionShape {
 public:
  static Result<ShapePtr> Of(const Feature& feature);
  // The solid is all that lies outside these polygons.
  static Result<ShapePtr> OfFloor(const std::vector<Polygon>& floor);

  // Only the grid's outline: its multipliers are in CostCells.
  static Result<ShapePtr> OfCostGrid(const CostGrid& grid);

  static Result<ShapePtr> OfLayer(const Layer& layer);
  static Result<ShapePtr> OfMesh(std::shared_ptr<const TriangleMesh> mesh,
                                 std::span<const std::string> tags);
  // What those are made by. Only a mesh may have one in its elevation, and it must.
  static Result<ShapePtr> OfShape(Role role, const Shape& given, std::span<const std::string> tags,
                                  const Elevation& elevation);

  // For an atlas: the edge of a floor or of a seam's apron, and the link across a seam.
  static ShapePtr OfAtlasWall(std::span<const Point> points, bool is_seam);
  static ShapePtr OfSeamLink(Point from, Point to, double cost);

  explicit CollisionShape(Role role) : role_(role) {}

  Result<ShapePtr> Moved(Point by) const;
  Result<ShapePtr> Raised(double by) const;
  // A moved copy that is at every height, with the same id.
  ShapePtr Flattened(Point by) const;
  // Fails on heights that are not numbers, or are out of order.
  Result<ShapePtr> WithElevation(const Elevation& elevation) const;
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
  // Null for a shape that is at every height, and for a link on the ground.
  const Elevation* elevation() const { return extras_ ? extras_->elevation.get() : nullptr; }
  // Whether it is a layer or a mesh.
  bool has_floors() const { return role_ >= Role::kLayer; }
  std::size_t bytes() const;

  bool always_solid() const { return role_ <= Role::kObstacle && !extras_; }
  bool IsSolid(const Rules& rules) const { return always_solid() || IsSolidByTags(rules); }

  // For a link, whose two vertices are its ends. With no cost of its own it costs its length.
  double link_cost() const { return number() > 0 ? number() : Distance3(LinkEnd(0), LinkEnd(1)); }
  Point3 LinkEnd(std::size_t end) const {
    const Heights heights = elevation() != nullptr ? elevation()->heights : Heights{0, 0};
    return AtHeight(vertices_[end].at, end == 0 ? heights.min : heights.max);
  }
  bool one_way() const { return one_way_; }
  // It is there only because an atlas has seams.
  bool is_seam() const { return is_seam_; }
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
    std::shared_ptr<const Elevation> elevation;
  };

  static Result<ShapePtr> OfLink(const Link& link);
  static Result<ShapePtr> Finish(std::shared_ptr<CollisionShape> shape);
  // An unfinished copy with other tags.
  std::shared_ptr<CollisionShape> Copy(std::vector<Tag> tags) const;
  void SetExtras(std::vector<Tag> tags, double number, const Elevation* elevation = nullptr);
  bool IsSolidByTags(const Rules& rules) const;

  Role role_;
  bool filled_ = false;
  bool one_way_ = false;
  bool is_seam_ = false;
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

inline bool IsInRange(double value) { return std::abs(value) <= kMaxCoordinate; }
inline bool IsInRange(Point point) { return IsInRange(point.x) && IsInRange(point.y); }
inline bool IsInRange(const Point3& point) {
  return IsInRange(PlanOf(point)) && IsInRange(point.z);
}

// Fails, naming `what`, on a point that is not finite or is beyond kMaxCoordinate.
Result<> CheckPoint(Point point, const char* what);
Result<> CheckPoint(const Point3& point, const char* what);
// Likewise, and on a negative length.
Result<> CheckLength(double length, const char* what);

}  // namespace tusk::internal
