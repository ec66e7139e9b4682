// Worlds that are legal but that no level designer would draw, at any size.
#pragma once

#include <cstddef>
#include <span>
#include <string_view>

#include "tusk/map.h"

namespace tusk::scenes {

struct AwkwardScene {
  Map map;
  Point from;
  Point to;      // Reached only by way of the awkward part.
  Point sealed;  // A goal in that part that cannot be reached.
  Body body = Disc{0.5};
  bool body_fits = true;
  bool starts_empty = false;  // Its features are to be added to a running service, one by one.
};

struct AwkwardKind {
  std::string_view name;
  std::size_t full_count;  // Of obstacles, vertices, walls or the body's corners.
  // The extent is the same at any count, so more means denser. `count` is at least 16.
  AwkwardScene (*make)(std::size_t count);
};

std::span<const AwkwardKind> AwkwardKinds();

}  // namespace tusk::scenes
