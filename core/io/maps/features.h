// Makes features out of the shapes in a map file, and measures them.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "tusk/map.h"

namespace tusk::internal::io {

enum class Role : std::uint8_t { kObstacle, kArea, kLink };

std::optional<Role> ToRole(std::string_view word);

// The world takes no greater radius or cost.
inline constexpr double kMaxProperty = 1e12;

// All of a feature but its shape.
struct Attributes {
  Role role = Role::kObstacle;
  std::vector<std::string> tags{};
  std::optional<double> cost{};  // These two are for links.
  bool one_way = false;
  std::optional<Heights> heights{};  // For a link, those of its two ends.
};

// Why a shape cannot be a link, or null if it can or is not meant to be one.
const char* FaultOfLink(const Shape& shape, const Attributes& attributes);
// The shape must have no FaultOfLink.
Feature MakeFeature(Shape shape, const Attributes& attributes);

// The property that `name` is a near miss for, as "oneway" is for "one_way", or else "".
std::string IntendedProperty(std::string_view name);

// Collects the properties that a map's reader passed over, to make one note for each.
class PropertyNotes {
 public:
  void Add(const std::string& property, const std::string& cause);
  void CheckSpelling(std::string_view name, bool on_link);
  void AppendTo(std::vector<std::string>& notes) const;

 private:
  std::map<std::string, std::pair<std::string, std::size_t>> ignored_;  // First cause, and count.
  std::map<std::string, std::string> misspelt_;                         // By the intended name.
};

// Null for a link. The feature may be const or not.
template <class AnyFeature>
auto ShapeOf(AnyFeature& feature) -> decltype(&std::get<Area>(feature).shape) {
  if (auto* obstacle = std::get_if<Obstacle>(&feature)) return &obstacle->shape;
  if (auto* area = std::get_if<Area>(&feature)) return &area->shape;
  return nullptr;
}

inline const std::vector<std::string>& TagsOf(const Feature& feature) {
  return std::visit(
      [](const auto& kind) -> auto& { return kind.tags; }, feature);
}

// Bounding boxes, radii included. A map's is that of its floor and features, or kEmptyBox.
Box ExtentOf(const Feature& feature);
Box ExtentOf(const Map& map);

}  // namespace tusk::internal::io
