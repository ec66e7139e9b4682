#include "core/geometry/collision_shape.h"

#include <array>
#include <string>
#include <utility>

namespace tusk::internal {
namespace {

Result<> CheckElevation(Role role, const Elevation& elevation) {
  const auto [min, max] = elevation.heights;
  if (role <= Role::kArea) {
    if (min <= max && min <= kMaxCoordinate && max >= -kMaxCoordinate) return {};
    return Error{"heights must be numbers, and their min must not exceed their max"};
  }
  if (!IsInRange(min) || !IsInRange(max)) return Error{"a height must be finite, at most 1e12"};
  if (!IsInRange(elevation.slope)) return Error{"a layer's slope must be finite"};
  return {};
}

}  // namespace

Result<> CheckPoint(Point point, const char* what) {
  if (IsInRange(point)) return {};
  return Error{std::string(what) + " must have finite coordinates, within 1e12 of the origin"};
}

Result<> CheckPoint(const Point3& point, const char* what) {
  return CheckPoint(IsInRange(point.z) ? PlanOf(point) : Point{point.z, 0}, what);
}

Result<> CheckLength(double length, const char* what) {
  if (length >= 0 && IsInRange(length)) return {};
  return Error{std::string(what) + " must be a number from 0 to 1e12"};
}

// Appends each kind of outline to a shape.
class CollisionShape::Appender {
 public:
  explicit Appender(CollisionShape& shape) : shape_(shape) {}

  Result<> operator()(const Box& box) {
    if (box.min.x > box.max.x || box.min.y > box.max.y) {
      return Error{"a box's min must not exceed its max"};
    }
    const std::array<Point, 4> corners{
        {box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}}};
    AddRing(corners);
    return {};
  }

  Result<> operator()(const Polygon& polygon) {
    if (polygon.outline.size() < 3) return Error{"a polygon needs at least 3 points"};
    AddRing(polygon.outline);
    for (std::size_t i = 0; i < polygon.holes.size(); ++i) {
      if (polygon.holes[i].size() < 3) {
        return Error{"hole " + std::to_string(i) + " of a polygon needs at least 3 points"};
      }
      AddRing(polygon.holes[i]);
    }
    return SetRadius(polygon.radius);
  }

  Result<> operator()(const Wall& wall) {
    if (wall.points.size() < 2) return Error{"a wall needs at least 2 points"};
    AddLine(wall.points);
    return SetRadius(wall.radius);
  }

  Result<> operator()(const Circle& circle) {
    AddLine({&circle.center, 1});
    return SetRadius(circle.radius);
  }

  Result<> operator()(const Capsule& capsule) {
    AddLine(std::array{capsule.a, capsule.b});
    return SetRadius(capsule.radius);
  }

  void AddLine(std::span<const Point> points) {
    std::vector<Vertex>& vertices = shape_.vertices_;
    const std::size_t first = vertices.size();
    if (first == 0) vertices.reserve(points.size());
    for (const Point point : points) {
      if (vertices.size() == first || point != vertices.back().at) {
        vertices.push_back({point, nullptr, -1, 1});
      }
    }
    vertices[first].to_previous = 0;
    vertices.back().to_next = 0;
  }

 private:
  void AddRing(std::span<const Point> points) {
    while (points.size() > 1 && points.back() == points.front()) {
      points = points.first(points.size() - 1);
    }
    std::vector<Vertex>& vertices = shape_.vertices_;
    const std::size_t first = vertices.size();
    AddLine(points);
    const auto span = static_cast<std::int32_t>(vertices.size() - 1 - first);
    vertices[first].to_previous = span;
    vertices.back().to_next = -span;
    shape_.filled_ = true;
  }

  Result<> SetRadius(double radius) {
    shape_.radius_ = radius;
    return CheckLength(radius, "a shape's radius");
  }

  CollisionShape& shape_;
};

Result<ShapePtr> CollisionShape::Of(const Feature& feature) {
  if (const auto* link = std::get_if<Link>(&feature)) return OfLink(*link);
  if (const auto* area = std::get_if<Area>(&feature)) {
    return OfShape(Role::kArea, area->shape, area->tags, {area->heights});
  }
  const auto& obstacle = std::get<Obstacle>(feature);
  return OfShape(Role::kObstacle, obstacle.shape, obstacle.tags, {obstacle.heights});
}

Result<ShapePtr> CollisionShape::OfLayer(const Layer& layer) {
  if (layer.floor.radius != 0) return Error{"a layer's floor cannot have a radius"};
  return OfShape(Role::kLayer, layer.floor, layer.tags,
                 {{layer.height, layer.height}, layer.slope});
}

Result<ShapePtr> CollisionShape::OfMesh(std::shared_ptr<const TriangleMesh> mesh,
                                        std::span<const std::string> tags) {
  const Box box = mesh->box();
  return OfShape(Role::kMesh, box, tags, {{0, 0}, {}, std::move(mesh)});
}

Result<ShapePtr> CollisionShape::OfShape(Role role, const Shape& given,
                                         std::span<const std::string> tags,
                                         const Elevation& elevation) {
  auto shape = std::make_shared<CollisionShape>(role);
  if (Result<> read = std::visit(Appender(*shape), given); !read) return read.error();
  shape->SetExtras(TagsOf(tags), 0, &elevation);
  return Finish(std::move(shape));
}

Result<ShapePtr> CollisionShape::OfLink(const Link& link) {
  if (link.cost && !(*link.cost > 0 && IsInRange(*link.cost))) {
    return Error{"a link's cost must be positive and finite, at most 1e12"};
  }
  if (link.from == link.to && link.from_height == link.to_height)
    return Error{"a link's ends must differ"};
  auto shape = std::make_shared<CollisionShape>(Role::kLink);
  shape->vertices_ = {{.at = link.from}, {.at = link.to}};
  shape->one_way_ = link.one_way;
  const Elevation elevation{{link.from_height, link.to_height}};
  shape->SetExtras(TagsOf(link.tags), link.cost.value_or(0), &elevation);
  return Finish(std::move(shape));
}

ShapePtr CollisionShape::OfAtlasWall(std::span<const Point> points, bool is_seam) {
  auto shape = std::make_shared<CollisionShape>(Role::kObstacle);
  Appender(*shape).AddLine(points);
  shape->is_seam_ = is_seam;
  return *Finish(std::move(shape));
}

ShapePtr CollisionShape::OfSeamLink(Point from, Point to, double cost) {
  auto shape = std::make_shared<CollisionShape>(Role::kLink);
  shape->vertices_ = {{.at = from}, {.at = to}};
  shape->is_seam_ = true;
  shape->SetExtras({}, cost);
  return *Finish(std::move(shape));
}

Result<ShapePtr> CollisionShape::OfCostGrid(const CostGrid& grid) {
  const Point size = grid.area.max - grid.area.min;
  const double cell = std::min(size.x / grid.width, size.y / grid.height);
  if (!(size.x > 0 && size.y > 0 && cell > 1e-12))
    return Error{"a cost grid's area must have a width and a height"};
  auto shape = std::make_shared<CollisionShape>(Role::kCostGrid);
  if (Result<> read = Appender(*shape)(grid.area); !read) return read.error();
  shape->SetExtras(TagsOf(grid.tags), cell);
  return Finish(std::move(shape));
}

Result<ShapePtr> CollisionShape::OfFloor(const std::vector<Polygon>& floor) {
  if (floor.empty()) return Error{"the floor needs at least one polygon"};
  auto shape = std::make_shared<CollisionShape>(Role::kFloor);
  for (std::size_t i = 0; i < floor.size(); ++i) {
    Result<> read = Appender(*shape)(floor[i]);
    if (read && floor[i].radius != 0) read = Error{"a floor cannot have a radius"};
    if (!read) return Error{"floor polygon " + std::to_string(i) + ": " + read.error().message};
  }
  return Finish(std::move(shape));
}

Result<ShapePtr> CollisionShape::Finish(std::shared_ptr<CollisionShape> shape) {
  CollisionShape& self = *shape;
  if (self.vertices_.size() > kMaxVertices) {
    return Error{"a shape may have at most " + std::to_string(kMaxVertices) + " points"};
  }
  Hash hash = Mix(static_cast<Hash>(self.role_),
                  (self.filled_ ? 2U : 0U) | (self.one_way_ ? 1U : 0U) | (self.is_seam_ ? 4U : 0U));
  hash = MixReal(MixReal(hash, self.radius_), self.number());
  for (const Tag tag : self.tags()) hash = Mix(hash, static_cast<Hash>(tag));
  if (const Elevation* elevation = self.elevation()) {
    if (Result<> checked = CheckElevation(self.role_, *elevation); !checked) return checked.error();
    hash = MixPoint(MixPoint(hash, {elevation->heights.min, elevation->heights.max}),
                    elevation->slope);
    if (elevation->mesh) hash = Mix(hash, elevation->mesh->hash());
  }
  Box box = kEmptyBox;
  for (std::size_t i = 0; i < self.vertices_.size(); ++i) {
    Vertex& vertex = self.vertices_[i];
    if (!IsInRange(vertex.at)) {
      return CheckPoint(vertex.at, ("point " + std::to_string(i)).c_str()).error();
    }
    vertex.shape = &self;
    box = Union(box, vertex.at);
    hash = MixPoint(hash + static_cast<Hash>(vertex.to_next), vertex.at);
  }
  self.box_ = Grown(box, self.radius_);
  self.hash_ = hash;
  return ShapePtr(std::move(shape));
}

void CollisionShape::SetExtras(std::vector<Tag> tags, double number, const Elevation* elevation) {
  const Elevation none = role_ == Role::kLink ? Elevation{{0, 0}} : Elevation{};
  if (elevation != nullptr && *elevation == none && !has_floors()) elevation = nullptr;
  extras_ = nullptr;
  if (tags.empty() && number == 0 && elevation == nullptr) return;
  extras_ = std::make_unique<const Extras>(
      Extras{std::move(tags), number,
             elevation != nullptr ? std::make_shared<Elevation>(*elevation) : nullptr});
}

std::shared_ptr<CollisionShape> CollisionShape::Copy(std::vector<Tag> tags) const {
  auto shape = std::make_shared<CollisionShape>(role_);
  shape->filled_ = filled_;
  shape->one_way_ = one_way_;
  shape->radius_ = radius_;
  shape->vertices_ = vertices_;
  shape->SetExtras(std::move(tags), number(), elevation());
  return shape;
}

Result<ShapePtr> CollisionShape::Moved(Point by) const {
  std::shared_ptr<CollisionShape> shape = Copy({tags().begin(), tags().end()});
  for (Vertex& vertex : shape->vertices_) vertex.at = vertex.at + by;
  return Finish(std::move(shape));
}

Result<ShapePtr> CollisionShape::Raised(double by) const {
  if (!IsInRange(by)) return Error{"a height must be finite, at most 1e12"};
  if (role_ != Role::kLink && elevation() == nullptr)
    return Error{"a feature that is at every height cannot be raised"};
  Elevation raised = elevation() != nullptr ? *elevation() : Elevation{{0, 0}};
  raised.heights = {raised.heights.min + by, raised.heights.max + by};
  return WithElevation(raised);
}

ShapePtr CollisionShape::Flattened(Point by) const {
  std::shared_ptr<CollisionShape> shape = Copy({});
  shape->SetExtras({tags().begin(), tags().end()}, number());
  shape->id_ = id_;
  for (Vertex& vertex : shape->vertices_)
    vertex.at = NearestInBox(vertex.at + by, Around({}, kMaxCoordinate));
  return *Finish(std::move(shape));
}

Result<ShapePtr> CollisionShape::WithElevation(const Elevation& elevation) const {
  std::shared_ptr<CollisionShape> copy = Copy({});
  copy->SetExtras({tags().begin(), tags().end()}, number(), &elevation);
  return Finish(std::move(copy));
}

ShapePtr CollisionShape::WithExtras(std::vector<Tag> tags, double number) const {
  std::shared_ptr<CollisionShape> copy = Copy({});
  copy->SetExtras(std::move(tags), number, elevation());
  return *Finish(std::move(copy));
}

ShapePtr CollisionShape::Retagged(std::span<const std::string> tags) const {
  return *Finish(Copy(TagsOf(tags)));
}

bool CollisionShape::IsSolidByTags(const Rules& rules) const {
  if (role_ > Role::kArea) return false;
  const Effect effect = rules.EffectOf(tags());
  return effect.forbidden || (role_ == Role::kObstacle && !effect.allowed);
}

std::size_t CollisionShape::bytes() const {
  return sizeof(CollisionShape) + vertices_.capacity() * sizeof(Vertex) +
         (extras_ ? sizeof(Extras) + tags().size_bytes() : 0) +
         (role_ == Role::kMesh ? elevation()->mesh->bytes() : 0);
}

}  // namespace tusk::internal
