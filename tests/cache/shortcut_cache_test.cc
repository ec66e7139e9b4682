#include "cache/shortcut_cache.h"

#include <gtest/gtest.h>

#include "core/vec.h"
#include "tests/support/solids.h"
#include "tools/scenes/scenes.h"
#include "tusk/service.h"

namespace tusk::internal {
namespace {

constexpr Disc kBody{0.5};

Lesson RampAt(Digest heading, Digest gate, float cost) {
  const auto shortcut = std::make_shared<Shortcut>();
  shortcut->bends.resize(8);
  return {.heading = heading, .ramps = {{gate, {shortcut, 0, cost}}}};
}

TEST(ShortcutCache, KeepsWhatIsUsedMostAndSpansMostWithinItsLimit) {
  constexpr std::size_t kLimit = 64 << 10;
  constexpr Digest kUsed = 1;
  constexpr Digest kLong = 2;
  constexpr Digest kIdle = 3;
  ShortcutCache cache;
  cache.SetLimit(kLimit);
  for (Lesson lesson : {RampAt(0, kUsed, 1), RampAt(0, kLong, 1000), RampAt(0, kIdle, 1)})
    cache.Learn(lesson);
  for (Digest gate = 10; gate < 2000; ++gate) {
    Lesson lesson = RampAt(0, gate, 2);
    lesson.taken = kUsed;
    cache.Learn(lesson);
    ASSERT_LE(cache.stats().bytes, kLimit);
  }
  EXPECT_TRUE(cache.Find(0, kUsed));
  EXPECT_TRUE(cache.Find(0, kLong));
  EXPECT_FALSE(cache.Find(0, kIdle));
  EXPECT_FALSE(cache.Find(16, kLong));
}

class Commuters : public testing::TestWithParam<bool> {
 protected:
  static Service Open(const Map& map, bool cache) {
    Config config;
    config.cache.enabled = cache;
    config.hierarchy.enabled = GetParam();
    return Service(std::move(BuildWorld(map)->world), config);
  }

  // Trips between the surroundings of two far corners.
  PathRequest NextTrip() {
    return {.from = random_.In({{8, 8}, {20, 20}}),
            .to = random_.In({{130, 130}, {136, 136}}),
            .body = kBody,
            .snap = 5};
  }

  Random random_{7};
};

TEST_P(Commuters, TakeShortcutsThatAreClearAndNearlyAsShortWhileTheWorldChanges) {
  Map map = scenes::Level(3, 150);
  Service cached = Open(map, true);
  Service plain = Open(map, false);
  for (int round = 0; round < 4; ++round) {
    const oracle::Solids solids(map);
    PathUpdate last;
    for (int trip = 0; trip < (GetParam() ? 60 : 12); ++trip) {
      const PathRequest request = NextTrip();
      const PathUpdate with = cached.FindNow(request);
      const PathUpdate without = plain.FindNow(request);
      ASSERT_EQ(with.status, without.status);
      if (with.status != Status::kFound) continue;
      ASSERT_GE(solids.Clearance(kBody, with.points), -oracle::AllowedOverlap(kBody));
      EXPECT_LE(with.length, without.length * 1.05);
      last = with;
    }
    // A rock on the way that they have all been taking.
    ASSERT_GT(last.points.size(), 2);
    const Circle rock{last.points[last.points.size() / 2], 2};
    ASSERT_TRUE(cached.Add(rock) && plain.Add(rock));
    map.features.push_back({.feature = Obstacle{rock}});
  }
  EXPECT_GT(cached.metrics().shortcut_hits, cached.metrics().shortcut_misses / 4);
  EXPECT_EQ(plain.metrics().shortcut_hits + plain.metrics().shortcut_misses, 0);
}

TEST_P(Commuters, NoDetourOutlivesItsWall) {
  const Map map = scenes::Level(3, 150);
  Service cached = Open(map, true);
  Service fresh = Open(map, false);
  const ObstacleId wall = cached.Add(Wall{{{45, 105}, {105, 45}}});
  for (int trip = 0; trip < 20; ++trip) cached.FindNow(NextTrip());
  const std::uint64_t hits = cached.metrics().shortcut_hits;
  ASSERT_GT(hits, 0);
  ASSERT_TRUE(cached.Remove(wall));
  PathRequest request = NextTrip();
  while (fresh.FindNow(request).status != Status::kFound) request = NextTrip();
  EXPECT_LE(cached.FindNow(request).length, fresh.FindNow(request).length * 1.005);
  EXPECT_EQ(cached.metrics().shortcut_hits, hits);
}

TEST_P(Commuters, PartialPathsStopAtAOneWayLinkThatLeadsToAShortcut) {
  Map map = scenes::Level(3, 150);
  map.bounds.min.x = -20;
  map.features.push_back({.feature = Obstacle{Box{{-10, -1}, {0, 151}}}});
  Config config;
  config.hierarchy.enabled = GetParam();
  config.service.lockstep = true;
  config.service.steps_per_tick = 3;
  Service service(std::move(BuildWorld(map)->world), config);
  const PathUpdate trip = service.FindNow(NextTrip());
  const Point ledge{-12, 10};
  ASSERT_TRUE(service.Add(Link{.from = ledge, .to = trip.points.front(), .one_way = true}));
  const auto ask = [&](Point from) {
    service.Request({.from = from, .to = trip.points.back(), .body = kBody});
    for (;;) {
      for (const PathUpdate& update : service.Tick()) {
        if (update.final()) return update.status;
        EXPECT_TRUE(update.links.empty());
      }
    }
  };
  for (int i = 0; i < 4; ++i) ASSERT_EQ(ask(trip.points.front()), Status::kFound);
  const std::uint64_t hits = service.metrics().shortcut_hits;
  EXPECT_EQ(ask({-15, 10}), Status::kFound);
  EXPECT_GT(service.metrics().shortcut_hits, hits);
}

INSTANTIATE_TEST_SUITE_P(WithHierarchy, Commuters, testing::Bool());

}  // namespace
}  // namespace tusk::internal
