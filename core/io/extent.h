// The box round what a map holds.
#pragma once

#include <span>

#include "core/geometry/feature_points.h"
#include "tusk/map.h"

namespace tusk::internal::io {

// Calls `visit` on each point of a map's floor and features.
template <class MapType, class Visit>
void ForEachPointOfMap(MapType& map, const Visit& visit) {
  for (auto& polygon : map.floor) ForEachPoint(polygon, visit);
  for (auto& part : map.features) ForEachPoint(part.feature, visit);
}

// Each gives kEmptyBox where there is nothing.
Box ExtentOf(std::span<const Point> points);
Box ExtentOf(const Feature& feature);
// Of the floor and the features.
Box ExtentOf(const Map& map);
// Without radii, which are in metres even where points are in degrees.
Box ExtentOfPoints(const Map& map);

// Null for a link.
const Shape* ShapeOf(const Feature& feature);

}  // namespace tusk::internal::io
