// What stands at a point of a map, worked out the slow and obvious way.
#pragma once

#include <algorithm>
#include <cstddef>
#include <variant>
#include <vector>

#include "core/geometry/vec.h"
#include "core/world/grid_features.h"
#include "tusk/map.h"

namespace tusk::internal::io {

inline bool Covers(const Polygon& polygon, Point at) {
  bool inside = false;
  const auto cross = [&](const std::vector<Point>& ring) {
    for (std::size_t i = 0; i < ring.size(); ++i) {
      inside ^= Crosses(at, {at.x + 1e7, at.y}, ring[i], ring[(i + 1) % ring.size()]);
    }
  };
  cross(polygon.outline);
  std::for_each(polygon.holes.begin(), polygon.holes.end(), cross);
  return inside;
}

// Walls cover nothing.
inline bool Covers(const Shape& shape, Point at) {
  if (const auto* polygon = std::get_if<Polygon>(&shape)) return Covers(*polygon, at);
  if (const auto* circle = std::get_if<Circle>(&shape)) {
    return Distance(circle->center, at) < circle->radius;
  }
  const auto* capsule = std::get_if<Capsule>(&shape);
  return capsule != nullptr &&
         Distance2ToSegment(at, capsule->a, capsule->b) < Square(capsule->radius);
}

inline std::vector<Feature> AllFeatures(const Map& map) {
  std::vector<Feature> all;
  for (const MapLayer& layer : map.layers) {
    const std::vector<Feature> cells = *internal::FeaturesOf(layer.grid);
    all.insert(all.end(), cells.begin(), cells.end());
  }
  for (const MapFeature& part : map.features) all.push_back(part.feature);
  return all;
}

inline bool IsSolid(const Map& map, Point at) {
  const std::vector<Feature> all = AllFeatures(map);
  return std::any_of(all.begin(), all.end(), [&](const Feature& feature) {
    return std::holds_alternative<Obstacle>(feature) &&
           Covers(std::get<Obstacle>(feature).shape, at);
  });
}

}  // namespace tusk::internal::io
