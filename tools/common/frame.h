// Between a map's own coordinates, which users type and read, and its world's.
#pragma once

#include <optional>
#include <vector>

#include "tools/common/numbers.h"
#include "tusk/level_file.h"
#include "tusk/map.h"
#include "tusk/path.h"

namespace tusk::tools {

struct Frame {
  Frame(const std::optional<Projection>& degrees = {}, std::optional<Up> axis = {})
      : projection(degrees), up(axis) {}

  std::optional<Projection> projection;
  std::optional<Up> up;  // Set where points are shown with three numbers.
};

// z is up if the map has floors: a layer, a feature with heights, or no ground.
Frame FrameOf(const Map& map);

// Points of the plan. Where y is up, they are typed as x and z.
Result<Point> ToWorld(Point typed, const Frame& frame);
Point FromWorld(Point point, const Frame& frame);
// The same in either direction for an offset or a velocity, which is never in degrees.
Point Turned(Point offset, const Frame& frame);
Body Turned(Body body, const Frame& frame);

// Points with heights. Two numbers stand for a point at height 0, unless y is up.
Result<Point3> ToWorld(const Coordinates& typed, const Frame& frame);
Coordinates FromWorld(Point point, double height, const Frame& frame);

struct ShownPath {
  std::vector<Coordinates> points{};
  std::vector<std::size_t> links{};
  std::optional<Coordinates> closest{};
};

// A straight leg curves in degrees, so a long one gets points between its ends.
ShownPath FromWorld(const PathUpdate& path, const Frame& frame);

}  // namespace tusk::tools
