// A path as a search finds it, before smoothing.
#pragma once

#include <cstddef>
#include <vector>

#include "tusk/geometry.h"

namespace tusk::internal {

struct Track {
  std::vector<Point> points;
  std::vector<std::size_t> links;  // Each i for which points[i] to points[i + 1] is a link.

  void Clear() {
    points.clear();
    links.clear();
  }
  void WalkTo(Point p) {
    if (points.empty() || points.back() != p) points.push_back(p);
  }
  void LinkTo(Point p) {
    links.push_back(points.size() - 1);
    points.push_back(p);
  }
};

}  // namespace tusk::internal
