#include "tools/draw/star_picture.h"

#include <algorithm>
#include <array>
#include <cstdint>

#include "core/base/hash.h"
#include "core/stars/catalog.h"
#include "tools/draw/map_picture.h"

namespace tusk::tools {
namespace {

using internal::Along;
using internal::kInfinity;
using internal::StarNo;
using internal::StarTree;

constexpr std::size_t kMostDots = 20000;
constexpr std::size_t kMostNamedStops = 16;

class Camera {
 public:
  explicit Camera(const StarTree& tree) : tree_(tree) {
    std::array<double, 3> spread{};
    const Position middle = tree.At(static_cast<StarNo>(tree.size() / 2));
    for (std::size_t star = 0; star < tree.size(); star += tree.size() / 1000 + 1) {
      for (int axis = 0; axis < 3; ++axis) {
        spread[axis] +=
            std::abs(Along(tree.At(static_cast<StarNo>(star)), axis) - Along(middle, axis));
      }
    }
    const auto thinnest = spread.rend() - 1 - std::min_element(spread.rbegin(), spread.rend());
    across_ = thinnest == 0 ? 1 : 0;
    up_ = thinnest == 2 ? 1 : 2;
  }

  Point See(StarNo star) const {
    const Position at = tree_.At(star);
    return {Along(at, across_), Along(at, up_)};
  }
  Point See(StarIndex star) const { return See(internal::NumberOf(star)); }
  std::string Axes() const {
    return std::string{"xyz"[across_]} + " across, " + "xyz"[up_] + " up";
  }

 private:
  const StarTree& tree_;
  int across_ = 0;
  int up_ = 1;
};

Box Frame(const Camera& camera, const std::vector<DrawnRoute>& routes) {
  if (routes.empty()) return {{-1, -1}, {1, 1}};
  Box box{{kInfinity, kInfinity}, {-kInfinity, -kInfinity}};
  const auto add = [&box](Point p) {
    box = {{std::min(box.min.x, p.x), std::min(box.min.y, p.y)},
           {std::max(box.max.x, p.x), std::max(box.max.y, p.y)}};
  };
  for (const DrawnRoute& route : routes) {
    add(camera.See(route.request.to));
    for (const StarIndex stop : route.update.stops) add(camera.See(stop));
  }
  const double side = std::max(box.max.x - box.min.x, box.max.y - box.min.y);
  const double margin = side > 0 ? side / 4 : std::min(routes[0].request.jump, 1e30);
  return {{box.min.x - margin, box.min.y - margin}, {box.max.x + margin, box.max.y + margin}};
}

void DrawSky(Svg& svg, const StarTree& tree, const Camera& camera, const Box& view) {
  // A reservoir sample: each star in view has the same chance.
  std::vector<Point> dots;
  internal::Random random(1);
  std::uint64_t seen = 0;
  for (StarNo star = 0; star < tree.size(); ++star) {
    const Point p = camera.See(star);
    if (p.x < view.min.x || p.x > view.max.x || p.y < view.min.y || p.y > view.max.y) continue;
    if (++seen <= kMostDots) {
      dots.push_back(p);
    } else if (const std::uint64_t place = random.Below(seen); place < kMostDots) {
      dots[place] = p;
    }
  }
  for (const Point dot : dots) svg.Dot(dot, dots.size() > 2000 ? 0.9 : 1.6, {.fill = "#9aa3b5"});
  svg.Caption(std::to_string(dots.size()) + " of the " + std::to_string(seen) + " stars in view; " +
                  camera.Axes(),
              "#9aa3b5");
}

void DrawRoute(Svg& svg, const StarCatalog& catalog, const Camera& camera, const DrawnRoute& route,
               std::string_view colour) {
  std::vector<Point> points;
  for (const StarIndex stop : route.update.stops) points.push_back(camera.See(stop));
  svg.Line(points, {.stroke = colour, .width = 2});
  svg.Dot(camera.See(route.request.from), 5, {.fill = colour});
  svg.Dot(camera.See(route.request.to), 5, {.stroke = colour, .width = 2});
  if (route.caption.empty()) return;

  std::vector<StarIndex> named = {route.request.from};
  if (points.size() <= kMostNamedStops) named = route.update.stops;
  if (named.back() != route.request.to) named.push_back(route.request.to);
  for (const StarIndex index : named) {
    const Star star = catalog.Get(index).value();
    svg.Dot(camera.See(index), 3, {.fill = colour});
    svg.Label(camera.See(index), star.name.empty() ? star.id : star.name, "#1c2333");
  }
  svg.Caption(route.caption, colour);
}

}  // namespace

Svg DrawStars(const StarCatalog& catalog, const std::vector<DrawnRoute>& routes) {
  const StarTree& tree = internal::Catalog::Of(catalog)->tree;
  const Camera camera(tree);
  const Box view = Frame(camera, routes);
  Svg svg(view, /*y_down=*/false, "#ffffff");
  DrawSky(svg, tree, camera, view);
  for (std::size_t i = 0; i < routes.size(); ++i) {
    DrawRoute(svg, catalog, camera, routes[i], PathColour(i));
  }
  return svg;
}

}  // namespace tusk::tools
