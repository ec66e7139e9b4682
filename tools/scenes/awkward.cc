#include "tools/scenes/awkward.h"

#include <array>
#include <cmath>
#include <utility>

#include "core/geometry/vec.h"
#include "tools/scenes/props.h"

namespace tusk::scenes {
namespace {

using internal::Around;

Point InDisc(Random& random, double radius) {
  const Point heading = Heading(random.Between(0, 1));
  return heading * (radius * std::sqrt(random.Between(0, 1)));
}

// The trip passes the origin, where `draw` puts each obstacle.
template <class Draw>
AwkwardScene Spot(std::size_t count, const Draw& draw) {
  AwkwardScene scene{{.bounds = Around({}, 50)}, {-20, 0.1}, {20, 0}, {0.1, 0.2}};
  Random random(count);
  for (std::size_t i = 0; i < count; ++i) AddObstacle(scene.map, draw(random));
  return scene;
}

AwkwardScene SameBoxes(std::size_t count) {
  return Spot(count, [](Random&) { return Around({}, 2); });
}

AwkwardScene JitteredBoxes(std::size_t count) {
  return Spot(count, [](Random& random) {
    const Point center = InDisc(random, 0.5);
    return Rectangle(center, {2, 2}, Heading(random.Between(0, 1)));
  });
}

AwkwardScene JitteredCircles(std::size_t count) {
  return Spot(count, [](Random& random) { return Circle{InDisc(random, 0.01), 2}; });
}

// None hides another, and the body is larger than thousands of them.
AwkwardScene Gravel(std::size_t count) {
  return Spot(count, [](Random& random) { return Around(InDisc(random, 2), 0.002); });
}

// Two lobes, 900 across, with a waist of 300 at the origin.
Polygon Peanut(std::size_t count, double jag) {
  Random random(count);
  Polygon polygon;
  for (std::size_t i = 0; i < count; ++i) {
    const Point heading = Heading(static_cast<double>(i) / static_cast<double>(count));
    polygon.outline.push_back(heading *
                              (150 + 300 * heading.x * heading.x + random.Between(0, jag)));
  }
  return polygon;
}

AwkwardScene RoundPeanut(std::size_t count, double jag) {
  AwkwardScene scene{{.bounds = Around({}, 500)}, {50, -300}, {50, 300}, {300, 100}};
  AddObstacle(scene.map, Peanut(count, jag));
  return scene;
}

AwkwardScene OnPeanut(std::size_t count, double jag) {
  return {{.bounds = Around({}, 500), .floor = {Peanut(count, jag)}},
          {-250, 190},
          {250, 190},
          {10, 300}};
}

constexpr double kWalledHalf = 2000;

// The trip goes round a stub in the space just north-east of the origin. `rows` is even.
AwkwardScene Walled(std::size_t rows, bool crossed) {
  const double gap = 2 * kWalledHalf / static_cast<double>(rows);
  const double east = crossed ? gap : kWalledHalf;
  AwkwardScene scene{{.bounds = Around({}, kWalledHalf)},
                     {0.2 * east, 0.3 * gap},
                     {0.8 * east, 0.3 * gap},
                     {-0.75 * kWalledHalf + gap / 2, -0.75 * kWalledHalf + gap / 3}};
  for (std::size_t i = 1; i < rows; ++i) {
    const double at = static_cast<double>(i) * gap - kWalledHalf;
    AddObstacle(scene.map, Wall{{{-kWalledHalf, at}, {kWalledHalf, at}}});
    if (crossed) AddObstacle(scene.map, Wall{{{at, -kWalledHalf}, {at, kWalledHalf}}});
  }
  AddObstacle(scene.map, Wall{{{east / 2, 0}, {east / 2, 0.4 * gap}}});
  return scene;
}

// A round wood, with a rock in the middle.
AwkwardScene Wood(std::size_t count, double radius, Disc body) {
  AwkwardScene scene{
      {.bounds = Around({}, 1.5 * radius)}, {-1.2 * radius, 1}, {1.2 * radius, 0}, {1, 1}, body};
  Random random(count);
  AddObstacle(scene.map, Circle{{}, radius / 10});
  for (std::size_t i = 1; i < count; ++i)
    AddObstacle(scene.map, Tree(random, InDisc(random, radius)));
  return scene;
}

AwkwardScene WithGiant(std::size_t count) {
  AwkwardScene scene = Wood(count, 400, Disc{2000});
  scene.body_fits = false;
  return scene;
}

AwkwardScene Planted(std::size_t count) {
  AwkwardScene scene = Wood(count, 1200, Disc{0.5});
  scene.starts_empty = true;
  return scene;
}

// An ellipse among crates and trees.
AwkwardScene ManyCorners(std::size_t count) {
  AwkwardScene scene = Wood(1000, 50, {});
  Random random(1);
  for (int i = 0; i < 300; ++i) {
    const Point center = InDisc(random, 50);
    AddObstacle(scene.map, Rectangle(center, {0.8, 0.5}, Heading(random.Between(0, 1))));
  }
  Convex ellipse;
  for (std::size_t i = 0, corners = std::min<std::size_t>(count, 256); i < corners; ++i) {
    const Point on = Heading(static_cast<double>(i) / static_cast<double>(corners));
    ellipse.corners.push_back({0.5 * on.x, 0.3 * on.y});
  }
  scene.body = ellipse;
  return scene;
}

constexpr std::array<AwkwardKind, 14> kKinds{{
    {"same-boxes", 100'000, &SameBoxes},
    {"jittered-boxes", 100'000, &JitteredBoxes},
    {"jittered-circles", 100'000, &JitteredCircles},
    {"gravel", 100'000, &Gravel},
    {"smooth-obstacle", 1'000'000, [](std::size_t count) { return RoundPeanut(count, 0); }},
    {"jagged-obstacle", 1'000'000, [](std::size_t count) { return RoundPeanut(count, 1); }},
    {"smooth-floor", 1'000'000, [](std::size_t count) { return OnPeanut(count, 0); }},
    {"jagged-floor", 1'000'000, [](std::size_t count) { return OnPeanut(count, 1); }},
    {"parallel-walls", 2'000, [](std::size_t count) { return Walled(count / 2 * 2, false); }},
    {"crossing-walls", 2'000, [](std::size_t count) { return Walled(count / 4 * 2, true); }},
    {"body-over-tiles", 100'000, [](std::size_t count) { return Wood(count, 400, Disc{20}); }},
    {"body-over-map", 100'000, &WithGiant},
    {"body-corners", 256, &ManyCorners},
    {"filled-by-edits", 100'000, &Planted},
}};

}  // namespace

std::span<const AwkwardKind> AwkwardKinds() { return kKinds; }

}  // namespace tusk::scenes
