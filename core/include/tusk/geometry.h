// Points, shapes and bodies. Coordinates are in any unit, and y may point up or down.
#pragma once

#include <limits>
#include <variant>
#include <vector>

// Xlib has a macro of this name.
#pragma push_macro("Convex")
#undef Convex

namespace tusk {

struct Point {
  double x = 0;
  double y = 0;

  friend bool operator==(const Point&, const Point&) = default;
};

// A point of the plane, and a height above it.
struct Point3 {
  double x = 0;
  double y = 0;
  double z = 0;

  friend bool operator==(const Point3&, const Point3&) = default;
};

// A range of heights, which by default is all of them.
struct Heights {
  double min = -std::numeric_limits<double>::infinity();
  double max = std::numeric_limits<double>::infinity();

  friend bool operator==(const Heights&, const Heights&) = default;
};

struct Box {  // Its sides follow the axes.
  Point min{};
  Point max{};

  friend bool operator==(const Box&, const Box&) = default;
};

// Rings close themselves, wind either way and may cross: a point is inside when an odd number of
// rings surround it.
struct Polygon {
  std::vector<Point> outline{};
  std::vector<std::vector<Point>> holes{};
  double radius = 0;  // Grows the shape by this much, with round corners.
};

// A line through two or more points. It blocks even with no thickness.
struct Wall {
  std::vector<Point> points{};
  double radius = 0;  // Half its thickness.
};

struct Circle {
  Point center{};
  double radius = 0;
};

struct Capsule {  // All that is within `radius` of the line from `a` to `b`.
  Point a{};
  Point b{};
  double radius = 0;
};

using Shape = std::variant<Box, Polygon, Wall, Circle, Capsule>;

// A round body. Radius 0 is a point.
struct Disc {
  double radius = 0;

  friend bool operator==(const Disc&, const Disc&) = default;
};

// A convex body that does not rotate. Corners are relative to its position, wound either way.
struct Convex {
  std::vector<Point> corners{};

  friend bool operator==(const Convex&, const Convex&) = default;
};
using ConvexBody = Convex;  // For a file that includes Xlib.

using Body = std::variant<Disc, Convex>;

}  // namespace tusk

#pragma pop_macro("Convex")
