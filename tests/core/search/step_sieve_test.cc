#include "core/search/step_sieve.h"

#include <gtest/gtest.h>

#include <algorithm>

#include "core/base/hash.h"

namespace tusk::internal {
namespace {

Waypoint AnyWaypoint(Random& random, const Box& box) {
  const Point first = Unit(random.In({{-1, -1}, {1, 1}}));
  const Point last = Unit(first + Left(first) * random.Between(0, 3));
  const auto narrow = [](double value) { return static_cast<float>(value); };
  return {random.In(box),
          {narrow(first.x), narrow(first.y), narrow(last.x), narrow(last.y),
           narrow(random.Between(0, 2))}};
}

TEST(StepSieve, PassesEveryStepThatMayBeTakenAndFewOthers) {
  constexpr NodeId kPlaces = 150;
  constexpr StepSieve::Terms kTerms{.slack = 1e-3, .least_factor = 0.5, .most = 30};
  Random random(4);
  StepSieve sieve;
  for (const double offset : {0.0, 1e9}) {
    const Box box = Around({offset, -offset}, 25);
    StepSieve::Room room{.end = kPlaces, .middle = Center(box)};
    std::vector<Waypoint> waypoints;
    sieve.Clear();
    while (waypoints.size() < kPlaces) {
      waypoints.push_back(AnyWaypoint(random, box));
      sieve.Add(waypoints.back(), Distance(waypoints.back().at, box.max) / 2, room);
    }
    std::size_t passed = 0;
    for (NodeId from = 0; from < kPlaces; ++from) {
      const std::span<const NodeId> sifted = sieve.Sift(from, waypoints[from], room, kTerms);
      passed += sifted.size();
      for (NodeId to = 0; to < kPlaces; ++to) {
        const Point at = waypoints[to].at;
        const double cost = (Distance(waypoints[from].at, at) + Distance(at, box.max)) / 2;
        if (cost < kTerms.most && MayStep(waypoints[from], waypoints[to], kTerms.slack)) {
          ASSERT_TRUE(std::binary_search(sifted.begin(), sifted.end(), to)) << from << " " << to;
        }
      }
    }
    EXPECT_LT(passed, kPlaces * kPlaces / 4);
  }
}

}  // namespace
}  // namespace tusk::internal
