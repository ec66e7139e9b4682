// A small scene with a service on it, for tests whose answers are worked out from the geometry.
#pragma once

#include <gtest/gtest.h>

#include <utility>
#include <vector>

#include "tests/paths/trial.h"

namespace tusk::test {

// 40 by 30, unless other bounds are given.
class Stage {
 public:
  explicit Stage(const std::vector<Feature>& features, const Config& config = {},
                 const Box& bounds = {{0, 0}, {40, 30}})
      : map_(MapOf(features, bounds)), service_(Open(map_, config)) {}

  // Every answer also goes before the judge.
  PathUpdate Ask(const PathRequest& request) const { return Judged(service_, map_, request); }

  // Expects a path that costs at most 1% more than `cheapest`.
  PathUpdate ExpectCost(const PathRequest& request, double cheapest) const {
    PathUpdate path = Ask(request);
    EXPECT_EQ(ToString(path.status), "found");
    EXPECT_NEAR(path.cost, 1.0045 * cheapest, 0.0055 * cheapest + 1e-3) << "best: " << cheapest;
    return path;
  }

  // Expects no way, and a path that ends at `closest`.
  PathUpdate ExpectStop(const PathRequest& request, Point closest) const {
    PathUpdate path = Ask(request);
    EXPECT_EQ(ToString(path.status), "unreachable");
    EXPECT_TRUE(!path.points.empty() && oracle::Apart(path.points.back(), closest) < 0.02);
    return path;
  }

  Service& service() { return service_; }

 private:
  static Map MapOf(const std::vector<Feature>& features, const Box& bounds) {
    Map map{.bounds = bounds};
    for (const Feature& feature : features) map.features.push_back({feature});
    return map;
  }

  Map map_;
  Service service_;
};

// The length of the line through these points.
inline double Along(const std::vector<Point>& points) {
  double length = 0;
  for (std::size_t i = 1; i < points.size(); ++i) length += oracle::Apart(points[i - 1], points[i]);
  return length;
}

}  // namespace tusk::test
