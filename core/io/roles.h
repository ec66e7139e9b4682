// What a shape in a map file stands for.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tusk/world.h"

namespace tusk::internal::io {

enum class Role : std::uint8_t { kObstacle, kArea, kLink };

std::optional<Role> ToRole(std::string_view word);

// All of a feature but its shape.
struct Meaning {
  Role role = Role::kObstacle;
  std::vector<std::string> tags{};
  std::optional<double> cost{};  // These two are for links.
  bool one_way = false;
};

// Throws BadInput if the shape cannot play the role.
Feature MakeFeature(Shape shape, const Meaning& meaning);

}  // namespace tusk::internal::io
