// Floors above and below one another, and who walks on them.
#pragma once

#include <string>
#include <vector>

#include "tusk/geometry.h"

namespace tusk {

// A flat or sloping floor that a 2D game declares: a bridge, a ramp, an upstairs. It joins other
// floors, and the ground, wherever they meet within a step.
struct Layer {
  Polygon floor{};
  double height = 0;                // At the first point of the outline.
  Point slope{};                    // What the height gains for each unit along x, and along y.
  std::vector<std::string> tags{};  // Profiles treat a tagged layer as they do an area.
};

// What decides where the floors are, in the map's units. The body's width stays with each request,
// so one walker serves every radius. A flat world takes no notice of it.
struct Walker {
  double height = 2;  // The headroom that it needs.
  double step = 0.5;  // The most that it steps up or down. Less than its height.
  double slope = 45;  // The steepest floor, in degrees.
  double cell = 0;  // The side of the cells in which floors are found. 0: an eighth of its height.

  friend bool operator==(const Walker&, const Walker&) = default;
};

}  // namespace tusk
