// The shapes that scenes are furnished with, in metres and rounded to the millimetre.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/base/hash.h"
#include "tusk/map.h"

namespace tusk::scenes {

using internal::Random;

// The unit vector at this share of a full turn. It uses no sine, so every platform agrees.
Point Heading(double turns);
// `p` turned about the origin by the angle of the unit vector `heading`.
Point Turned(Point p, Point heading);
Point Rounded(Point p);
bool Chance(Random& random, double probability);

Polygon Rectangle(Point center, Point half_sides, Point heading);
// An uneven outline that stays within `radius` of `center`.
Polygon Blob(Random& random, Point center, double radius, int corners);
// A rectangle or an L, within 1.5 times `half_side` of `center`.
Polygon House(Random& random, Point center, double half_side, Point heading);
Polygon Crate(Random& random, Point center);
Polygon Rock(Random& random, Point center);
Circle Tree(Random& random, Point center);
Wall Fence(Random& random, Point from, Point heading);
Wall FenceRound(const Box& box);

MapFeature& AddObstacle(Map& map, Shape shape, std::vector<std::string> tags = {});

// A wandering line of `steps` steps.
std::vector<Point> Trail(Random& random, Point from, Point heading, double step, int steps);
// A strip with ragged sides along two points or more.
Polygon Cliff(Random& random, std::span<const Point> spine, double half_width);

}  // namespace tusk::scenes
