#include "tools/draw/map_picture.h"

#include <algorithm>
#include <array>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "core/geometry/vec.h"
#include "core/world/grid_features.h"

namespace tusk::tools {
namespace {

using internal::Cross;

constexpr std::string_view kGround = "#f6f3ea";
constexpr std::string_view kSolid = "#5d6673";
constexpr std::string_view kLink = "#8e44ad";
constexpr double kBandOpacity = 0.28;

// Tags that games commonly use get the colour that one would expect.
constexpr std::array<std::pair<std::string_view, std::string_view>, 14> kTagColours = {{
    {"water", "#9ccbe8"},
    {"river", "#9ccbe8"},
    {"tree", "#6fa565"},
    {"hedge", "#57894f"},
    {"forest", "#6fa565"},
    {"grass", "#d3e5b8"},
    {"field", "#ecdfa4"},
    {"mud", "#d9c7a8"},
    {"road", "#e4dac3"},
    {"house", "#b98b73"},
    {"stall", "#d9b25f"},
    {"fence", "#8b6b4a"},
    {"door", "#b5533c"},
    {"gate", "#b5533c"},
}};

std::string_view ColourOf(const std::vector<std::string>& tags, std::string_view plain) {
  for (const auto& [tag, colour] : kTagColours) {
    if (std::find(tags.begin(), tags.end(), tag) != tags.end()) return colour;
  }
  return plain;
}

Polygon ToPolygon(const Box& box) {
  return {{box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}}};
}

// A round stroke of twice the radius is exactly what a radius adds to a shape.
struct ShapePainter {
  Svg& svg;
  std::string_view colour;

  double Width(double radius, double least) const {
    return std::max(2 * radius * svg.scale(), least);
  }
  void operator()(const Polygon& polygon) const {
    // The hairline closes the cracks that smoothing opens between shapes that abut.
    svg.Fill(polygon, {.fill = colour, .stroke = colour, .width = Width(polygon.radius, 0.4)});
  }
  void operator()(const Box& box) const { (*this)(ToPolygon(box)); }
  void operator()(const Wall& wall) const {
    svg.Line(wall.points, {.stroke = colour, .width = Width(wall.radius, 1.5)});
  }
  void operator()(const Capsule& capsule) const {
    (*this)(Wall{{capsule.a, capsule.b}, capsule.radius});
  }
  void operator()(const Circle& circle) const {
    svg.Dot(circle.center, Width(circle.radius, 1) / 2, {.fill = colour});
  }
};

void Draw(Svg& svg, const Area& area) {
  std::visit(ShapePainter{svg, ColourOf(area.tags, "#dcd6ee")}, area.shape);
}

void Draw(Svg& svg, const Obstacle& obstacle) {
  std::visit(ShapePainter{svg, ColourOf(obstacle.tags, kSolid)}, obstacle.shape);
}

void Draw(Svg& svg, const Link& link) {
  svg.Line(std::array{link.from, link.to}, {.stroke = kLink, .width = 1.5, .dashed = true});
  svg.Dot(link.from, 3.5, {.fill = kLink});
  svg.Dot(link.to, 3.5, {.fill = link.one_way ? kGround : kLink, .stroke = kLink});
}

template <class Kind>
void DrawAll(Svg& svg, const std::vector<const Feature*>& features) {
  for (const Feature* feature : features) {
    if (const Kind* found = std::get_if<Kind>(feature)) Draw(svg, *found);
  }
}

// The hull of a convex body at both ends of a step: the corners in front at `to`, those behind at
// `from`. It always winds the same way.
std::vector<Point> Swept(std::vector<Point> corners, Point from, Point to) {
  const std::size_t count = corners.size();
  double area = 0;
  for (std::size_t i = 0; i < count; ++i) area += Cross(corners[i], corners[(i + 1) % count]);
  if (area < 0) std::reverse(corners.begin(), corners.end());
  std::vector<Point> hull;
  for (std::size_t i = 0; i < count; ++i) {
    const Point a = corners[i];
    const Point b = corners[(i + 1) % count];
    const Point at = Cross(to - from, b - a) > 0 ? to : from;
    hull.insert(hull.end(), {at + a, at + b});
  }
  return hull;
}

void DrawBand(Svg& svg, const Body& body, std::span<const Point> points, std::string_view colour) {
  if (const auto* disc = std::get_if<Disc>(&body)) {
    const double width = 2 * disc->radius * svg.scale();
    if (width > 0) svg.Line(points, {.stroke = colour, .width = width, .opacity = kBandOpacity});
    return;
  }
  std::vector<std::vector<Point>> hulls;
  for (std::size_t i = 1; i < points.size(); ++i) {
    hulls.push_back(Swept(std::get<Convex>(body).corners, points[i - 1], points[i]));
  }
  svg.FillUnion(hulls, {.fill = colour, .opacity = kBandOpacity});
}

void DrawBody(Svg& svg, const Body& body, Point at, const Style& style) {
  if (const auto* disc = std::get_if<Disc>(&body)) {
    svg.Dot(at, std::max(disc->radius * svg.scale(), 3.0), style);
  } else {
    svg.Fill({Swept(std::get<Convex>(body).corners, at, at)}, style);
  }
}

Style Hollow(std::string_view colour) { return {.fill = "#ffffff", .stroke = colour, .width = 2}; }

}  // namespace

Svg DrawMap(const Map& map) {
  Svg svg(map.bounds, map.y_down, "#ffffff");
  svg.Fill(ToPolygon(map.bounds), {.fill = map.floor.empty() ? kGround : kSolid});
  for (const Polygon& polygon : map.floor) svg.Fill(polygon, {.fill = kGround});
  DrawFeatures(svg, map, [](const Feature&) { return true; });
  return svg;
}

void DrawFeatures(Svg& svg, const Map& map, const std::function<bool(const Feature&)>& wanted) {
  std::vector<Feature> cells;
  for (const MapLayer& layer : map.layers) {
    if (const Result<std::vector<Feature>> more = internal::FeaturesOf(layer.grid)) {
      cells.insert(cells.end(), more->begin(), more->end());
    }
  }
  std::vector<const Feature*> features;
  features.reserve(cells.size() + map.features.size());
  for (const Feature& feature : cells) features.push_back(&feature);
  for (const MapFeature& part : map.features) features.push_back(&part.feature);
  std::erase_if(features, [&](const Feature* feature) { return !wanted(*feature); });
  DrawAll<Area>(svg, features);
  DrawAll<Obstacle>(svg, features);
  DrawAll<Link>(svg, features);
}

void DrawWalk(Svg& svg, const Body& body, std::span<const Point> points, std::string_view colour) {
  DrawBand(svg, body, points, colour);
  svg.Line(points, {.stroke = colour, .width = 2});
}

void DrawPath(Svg& svg, const PathRequest& request, const PathUpdate& path,
              std::string_view colour) {
  const std::span<const Point> points = path.points;
  const Style dashes{.stroke = colour, .width = 2, .dashed = true};
  std::size_t first = 0;
  const auto walk_up_to = [&](std::size_t end) {
    DrawWalk(svg, request.body, points.subspan(first, end - first), colour);
    first = end;
  };
  for (const std::size_t link : path.links) {
    walk_up_to(link + 1);
    svg.Line(points.subspan(link, 2), dashes);
  }
  walk_up_to(points.size());
  DrawStart(svg, request, path, colour);
  DrawGoal(svg, request, path, colour);
}

void DrawStart(Svg& svg, const PathRequest& request, const PathUpdate& path,
               std::string_view colour) {
  DrawBody(svg, request.body, path.points.empty() ? request.from : path.points.front(),
           Hollow(colour));
}

void DrawGoal(Svg& svg, const PathRequest& request, const PathUpdate& path,
              std::string_view colour) {
  const std::span<const Point> points = path.points;
  const Style dashes{.stroke = colour, .width = 2, .dashed = true};
  if (!points.empty()) DrawBody(svg, request.body, points.back(), {.fill = colour});
  if (request.range > 0) svg.Dot(request.to, request.range * svg.scale(), dashes);
  if (path.status == Status::kFound) return;
  if (!points.empty()) svg.Line(std::array{points.back(), request.to}, dashes);
  svg.Dot(request.to, 3, Hollow(colour));
}

std::string_view PathColour(std::size_t index) {
  constexpr std::array<std::string_view, 6> kColours = {"#d62839", "#1d5fd1", "#e07b00",
                                                        "#7b2cbf", "#00897b", "#c2188b"};
  return kColours[index % kColours.size()];
}

}  // namespace tusk::tools
