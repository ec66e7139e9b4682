// A path as a search finds it, before smoothing.
#pragma once

#include <cstddef>
#include <vector>

#include "tusk/geometry.h"

namespace tusk::internal {

struct RawPath {
  struct Portal {
    Point at;
    Point tile;   // The centre of the tile that it leaves.
    double cost;  // From the start.
  };

  std::vector<Point> points;
  std::vector<std::size_t> links;  // Each i for which points[i] to points[i + 1] is a link.
  std::vector<Portal> portals;     // Those that it passes.

  double cost = 0;  // Once it has reached its end.

  // If it took a shortcut: these points are already smooth and swept.
  std::size_t smooth_begin = 0;
  std::size_t smooth_end = 0;
  Point before_smooth{};  // Their neighbours on the path that they were smoothed in.
  Point after_smooth{};
  std::size_t portals_before_jump = 0;
  double discount = 0;  // What the preference for shortcuts has taken off the search's costs.

  void Clear() {
    points.clear();
    links.clear();
    portals.clear();
    smooth_begin = smooth_end = portals_before_jump = 0;
    cost = discount = 0;
  }
  void PassPortal(Point tile, double search_cost) {
    portals.push_back({points.back(), tile, search_cost + discount});
  }
  void EndAt(std::size_t point) {
    points.resize(point + 1);
    std::erase_if(links, [point](std::size_t link) { return link >= point; });
    if (smooth_end > points.size()) smooth_begin = smooth_end = 0;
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
