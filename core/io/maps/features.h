// Makes features out of the shapes in a map file, and measures them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tusk/map.h"

namespace tusk::internal::io {

enum class Role : std::uint8_t { kObstacle, kArea, kLink };

std::optional<Role> ToRole(std::string_view word);

// All of a feature but its shape.
struct Attributes {
  Role role = Role::kObstacle;
  std::vector<std::string> tags{};
  std::optional<double> cost{};  // These two are for links.
  bool one_way = false;
};

// Refuses a link whose shape is not a line of two points.
Feature MakeFeature(Shape shape, const Attributes& attributes);

// Null for a link.
const Shape* ShapeOf(const Feature& feature);

// Bounding boxes, radii included. A map's is that of its floor and features, or kEmptyBox.
Box ExtentOf(const Feature& feature);
Box ExtentOf(const Map& map);

}  // namespace tusk::internal::io
