// Many sweeps from one point, against the same sweeps one at a time.
#include "core/collision/fan_sweep.h"

#include <gtest/gtest.h>

#include <numeric>
#include <utility>
#include <vector>

#include "core/base/pacing.h"
#include "core/waypoints/tile_sites.h"
#include "core/world/world_state.h"
#include "tests/paths/draws.h"
#include "tools/scenes/scenes.h"

namespace tusk::internal {
namespace {

// A tile's own sites graze its corners, and whole coordinates put places in line with its edges.
std::vector<Point> PlacesIn(const Node& tile, const Stepper& stepper, const Box& bounds,
                            const scenes::Similarity& by, Random& random) {
  const TileSites sites = AtOnce(
      [&](Pacer& pacer) { return FindSites(pacer, stepper.collider, stepper.terrain, tile); });
  std::vector<Point> places = sites.portals;
  for (const Waypoint& waypoint : sites.waypoints) places.push_back(waypoint.at);
  for (int i = 0; i < 60; ++i) {
    const Point place = by.Apply(test::AnyPoint(random, bounds));
    if (Contains(tile.quad.box(), place) && stepper.collider.Fits(place)) places.push_back(place);
  }
  return places;
}

// Returns how many of the sweeps were blocked.
std::size_t ExpectSameSweeps(const Stepper& stepper, const Box& tile,
                             const std::vector<Point>& places) {
  FanSweep fan;
  fan.Aim(stepper, tile);
  std::size_t blocked = 0;
  for (const Point from : places) {
    std::vector<std::uint32_t> chosen(places.size());
    std::iota(chosen.begin(), chosen.end(), 0);
    std::vector<std::uint32_t> expected = chosen;
    blocked += std::erase_if(expected,
                             [&](std::uint32_t to) { return !stepper.IsClear(from, places[to]); });
    fan.KeepClear(stepper, from, places, chosen);
    EXPECT_EQ(chosen, expected);
  }
  return blocked;
}

TEST(RandomSweeps, AFanKeepsWhatSingleSweepsDo) {
  std::size_t blocked = 0;
  for (const std::uint64_t seed : test::Seeds(120)) {
    Random random(seed);
    const Map map = scenes::Messy(seed, {.obstacles = 4 + static_cast<int>(random.Below(20)),
                                         .areas = seed % 2 == 0 ? 0 : 4,
                                         .links = seed % 7 == 0 ? 2 : 0});
    const auto by = seed % 3 == 0 ? test::AnySimilarity(random) : scenes::Similarity{};
    World world = std::move(BuildWorld(by.Apply(map))->world);
    const std::shared_ptr<const Snapshot> snapshot = WorldState::Of(world).Publish();
    const Body body = seed % 5 == 0 ? test::AnyConvex(random) : test::AnyDisc(random);
    const BodyShape hull(by.Apply(body), snapshot->epsilon());
    Collider collider(*snapshot, hull, Rules::None(), seed % 4 != 0);
    Terrain terrain(collider);
    const Stepper stepper{collider, terrain};
    Tiling(*snapshot, hull).ForEachTileIn(kEverywhere, [&](const Node& tile) {
      blocked += ExpectSameSweeps(stepper, tile.quad.box(),
                                  PlacesIn(tile, stepper, map.bounds, by, random));
    });
    ASSERT_FALSE(HasFailure()) << "TUSK_SEED=" << seed << " TUSK_SCENES=1";
  }
  EXPECT_GT(blocked, 0);
}

}  // namespace
}  // namespace tusk::internal
