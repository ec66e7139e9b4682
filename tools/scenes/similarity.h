// The same scene turned, scaled and shifted, which must give the same paths.
#pragma once

#include "tusk/map.h"

namespace tusk::scenes {

// Applied in the order of its fields.
struct Similarity {
  Point heading{1, 0};  // The unit vector that the x axis turns to.
  double scale = 1;
  Point shift{};

  Point Apply(Point p) const;
  Point Undo(Point p) const;
  Body Apply(const Body& body) const;
  // Bounds that are turned become a floor. The costs of links are scaled too.
  Map Apply(const Map& map) const;
};

}  // namespace tusk::scenes
