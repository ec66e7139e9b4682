#include "core/figure.h"

#include <array>
#include <string>
#include <utility>

namespace tusk::internal {
namespace {

bool IsInRange(double value) { return std::abs(value) <= kMaxCoordinate; }
bool IsInRange(Point point) { return IsInRange(point.x) && IsInRange(point.y); }

}  // namespace

Result<> CheckPoint(Point point, const char* what) {
  if (IsInRange(point)) return {};
  return Error{std::string(what) + " must have finite coordinates, within 1e12 of the origin"};
}

Result<> CheckLength(double length, const char* what) {
  if (length >= 0 && IsInRange(length)) return {};
  return Error{std::string(what) + " must be a number from 0 to 1e12"};
}

// Appends each kind of shape to a figure.
class Figure::ShapeReader {
 public:
  explicit ShapeReader(Figure& figure) : figure_(figure) {}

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
    std::vector<Vertex>& vertices = figure_.vertices_;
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
    std::vector<Vertex>& vertices = figure_.vertices_;
    const std::size_t first = vertices.size();
    AddLine(points);
    const auto span = static_cast<std::int32_t>(vertices.size() - 1 - first);
    vertices[first].to_previous = span;
    vertices.back().to_next = -span;
    figure_.filled_ = true;
  }

  Result<> SetRadius(double radius) {
    figure_.radius_ = radius;
    return CheckLength(radius, "a shape's radius");
  }

  Figure& figure_;
};

Result<FigurePtr> Figure::Of(const Feature& feature) {
  if (const auto* link = std::get_if<Link>(&feature)) return OfLink(*link);
  if (const auto* area = std::get_if<Area>(&feature)) {
    return OfShape(Role::kArea, area->shape, area->tags);
  }
  const auto& obstacle = std::get<Obstacle>(feature);
  return OfShape(Role::kObstacle, obstacle.shape, obstacle.tags);
}

Result<FigurePtr> Figure::OfShape(Role role, const Shape& shape,
                                  std::span<const std::string> tags) {
  auto figure = std::make_shared<Figure>(role);
  if (Result<> read = std::visit(ShapeReader(*figure), shape); !read) return read.error();
  figure->SetExtras(TagsOf(tags), 0);
  return Finish(std::move(figure));
}

Result<FigurePtr> Figure::OfLink(const Link& link) {
  if (link.cost && !(*link.cost > 0 && IsInRange(*link.cost))) {
    return Error{"a link's cost must be positive and finite, at most 1e12"};
  }
  if (link.from == link.to) return Error{"a link's ends must differ"};
  auto figure = std::make_shared<Figure>(Role::kLink);
  figure->vertices_ = {{.at = link.from}, {.at = link.to}};
  figure->one_way_ = link.one_way;
  figure->SetExtras(TagsOf(link.tags), link.cost.value_or(0));
  return Finish(std::move(figure));
}

Result<FigurePtr> Figure::OfFloor(const std::vector<Polygon>& floor) {
  if (floor.empty()) return Error{"the floor needs at least one polygon"};
  auto figure = std::make_shared<Figure>(Role::kFloor);
  for (std::size_t i = 0; i < floor.size(); ++i) {
    Result<> read = ShapeReader(*figure)(floor[i]);
    if (read && floor[i].radius != 0) read = Error{"a floor cannot have a radius"};
    if (!read) return Error{"floor polygon " + std::to_string(i) + ": " + read.error().message};
  }
  return Finish(std::move(figure));
}

Result<FigurePtr> Figure::Finish(std::shared_ptr<Figure> figure) {
  Figure& self = *figure;
  if (self.vertices_.size() > kMaxVertices) {
    return Error{"a shape may have at most " + std::to_string(kMaxVertices) + " points"};
  }
  Digest digest =
      Mix(static_cast<Digest>(self.role_), (self.filled_ ? 2U : 0U) | (self.one_way_ ? 1U : 0U));
  digest = MixReal(MixReal(digest, self.radius_), self.own_link_cost());
  for (const Tag tag : self.tags()) digest = Mix(digest, static_cast<Digest>(tag));
  Box box = kEmptyBox;
  for (std::size_t i = 0; i < self.vertices_.size(); ++i) {
    Vertex& vertex = self.vertices_[i];
    if (!IsInRange(vertex.at)) {
      return CheckPoint(vertex.at, ("point " + std::to_string(i)).c_str()).error();
    }
    vertex.figure = &self;
    box = Union(box, vertex.at);
    digest = MixPoint(digest + static_cast<Digest>(vertex.to_next), vertex.at);
  }
  self.box_ = Grown(box, self.radius_);
  self.digest_ = digest;
  return FigurePtr(std::move(figure));
}

void Figure::SetExtras(std::vector<Tag> tags, double link_cost) {
  if (tags.empty() && link_cost == 0) return;
  extras_ = std::make_unique<const Extras>(Extras{std::move(tags), link_cost});
}

std::shared_ptr<Figure> Figure::Copy(std::vector<Tag> tags) const {
  auto figure = std::make_shared<Figure>(role_);
  figure->filled_ = filled_;
  figure->one_way_ = one_way_;
  figure->radius_ = radius_;
  figure->vertices_ = vertices_;
  figure->SetExtras(std::move(tags), own_link_cost());
  return figure;
}

Result<FigurePtr> Figure::Moved(Point by) const {
  std::shared_ptr<Figure> figure = Copy({tags().begin(), tags().end()});
  for (Vertex& vertex : figure->vertices_) vertex.at = vertex.at + by;
  return Finish(std::move(figure));
}

FigurePtr Figure::Retagged(std::span<const std::string> tags) const {
  return *Finish(Copy(TagsOf(tags)));
}

bool Figure::IsSolidByTags(const Rules& rules) const {
  if (role_ == Role::kLink) return false;
  const Effect effect = rules.EffectOf(tags());
  return effect.forbidden || (role_ == Role::kObstacle && !effect.allowed);
}

std::size_t Figure::bytes() const {
  return sizeof(Figure) + vertices_.capacity() * sizeof(Vertex) +
         (extras_ ? sizeof(Extras) + tags().size_bytes() : 0);
}

}  // namespace tusk::internal
