// A picture of routes among stars, seen along the axis in which the catalog is thinnest.
#pragma once

#include <string>
#include <vector>

#include "tools/draw/svg.h"
#include "tusk/stars.h"

namespace tusk::tools {

struct DrawnRoute {
  StarRequest request;
  StarUpdate update;
  std::string caption;  // May be empty.
};

// Frames the routes, over a sample of the stars round them.
Svg DrawStars(const StarCatalog& catalog, const std::vector<DrawnRoute>& routes);

}  // namespace tusk::tools
