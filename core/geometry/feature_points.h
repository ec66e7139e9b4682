// Visits the points that define a shape or feature, to measure or move it.
#pragma once

#include <type_traits>
#include <variant>

#include "tusk/geometry.h"
#include "tusk/world.h"

namespace tusk::internal {

// Calls `visit` on each point of a Feature, a Shape or one of their alternatives, const or not.
template <class T, class Visit>
void ForEachPoint(T& item, const Visit& visit) {
  using Plain = std::remove_const_t<T>;
  if constexpr (std::is_same_v<Plain, Feature> || std::is_same_v<Plain, Shape>) {
    std::visit([&](auto& alternative) { ForEachPoint(alternative, visit); }, item);
  } else if constexpr (std::is_same_v<Plain, Obstacle> || std::is_same_v<Plain, Area>) {
    ForEachPoint(item.shape, visit);
  } else if constexpr (std::is_same_v<Plain, Link>) {
    visit(item.from);
    visit(item.to);
  } else if constexpr (std::is_same_v<Plain, Box>) {
    visit(item.min);
    visit(item.max);
  } else if constexpr (std::is_same_v<Plain, Circle>) {
    visit(item.center);
  } else if constexpr (std::is_same_v<Plain, Capsule>) {
    visit(item.a);
    visit(item.b);
  } else if constexpr (std::is_same_v<Plain, Wall>) {
    for (auto& point : item.points) visit(point);
  } else {
    static_assert(std::is_same_v<Plain, Polygon>);
    for (auto& point : item.outline) visit(point);
    for (auto& hole : item.holes) {
      for (auto& point : hole) visit(point);
    }
  }
}

}  // namespace tusk::internal
