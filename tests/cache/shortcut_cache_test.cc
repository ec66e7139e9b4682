#include "cache/shortcut_cache.h"

#include <gtest/gtest.h>

#include <map>

#include "core/geometry/vec.h"
#include "tests/support/solids.h"
#include "tools/scenes/scenes.h"
#include "tusk/service.h"

namespace tusk::internal {
namespace {

constexpr Disc kBody{0.5};

constexpr DestinationKey kDestination{.tile = 1};

Hash Portal(int number) { return EntryTable::KeyOf({1.0 * number, 0}); }

CacheUpdate EntryAt(Hash portal, float cost) {
  const auto shortcut = std::make_shared<Shortcut>();
  shortcut->bends.resize(8);
  return {.destination = kDestination, .entries = {{portal, {shortcut, 0, cost}}}};
}

TEST(ShortcutCache, KeepsWhatIsUsedMostAndSpansMostWithinItsLimit) {
  constexpr std::size_t kLimit = 64 << 10;
  const Hash used = Portal(1);
  const Hash far = Portal(2);
  const Hash idle = Portal(3);
  ShortcutCache cache;
  cache.SetLimit(kLimit);
  for (CacheUpdate cache_update : {EntryAt(used, 1), EntryAt(far, 1000), EntryAt(idle, 1)})
    cache.Learn(cache_update);
  for (int portal = 10; portal < 2000; ++portal) {
    CacheUpdate cache_update = EntryAt(Portal(portal), 2);
    cache_update.taken = used;
    cache.Learn(cache_update);
    ASSERT_LE(cache.stats().bytes, kLimit);
  }
  const std::shared_ptr<const EntryTable> entries = cache.DemandFor(kDestination).entries;
  EXPECT_TRUE(entries->Find(used));
  EXPECT_TRUE(entries->Find(far));
  EXPECT_FALSE(entries->Find(idle));
  EXPECT_FALSE(cache.DemandFor({.tile = 17}).entries);
}

TEST(ShortcutCache, HoldsWhatAPlainMapDoes) {
  ShortcutCache cache;
  std::map<Hash, float> plain;
  Random random(3);
  const auto any_portal = [&random] { return Portal(static_cast<int>(random.Below(300))); };
  for (int round = 0; round < 2000; ++round) {
    CacheUpdate cache_update = EntryAt(any_portal(), static_cast<float>(round));
    cache_update.dead = {any_portal()};
    plain.erase(cache_update.dead[0]);
    plain[cache_update.entries[0].portal] = cache_update.entries[0].entry.cost;
    cache.Learn(cache_update);
    const Hash portal = any_portal();
    const EntryTable::Row* row = cache.DemandFor(kDestination).entries->Find(portal);
    ASSERT_EQ(row != nullptr ? row->entry.cost : -1, plain.contains(portal) ? plain[portal] : -1);
  }
}

TEST(ShortcutCache, GivesAPointEntriesOfItsOwnOnlyWhenItRecurs) {
  ShortcutCache cache;
  const auto ask = [&cache](Hash point) {
    const DestinationKey destination{.tile = 1, .point = point};
    CacheUpdate cache_update{.destination = destination,
                             .to_point = cache.DemandFor(destination).to_point};
    cache.Learn(cache_update);
    return cache_update.to_point;
  };
  for (Hash point = 2; point < 50; ++point) EXPECT_FALSE(ask(point));
  for (int i = 0; i < 4; ++i) EXPECT_FALSE(ask(99));
  EXPECT_TRUE(ask(99));
  EXPECT_FALSE(ask(98));
  EXPECT_TRUE(ask(99));
}

TEST(ShortcutCache, WantsEntriesOnlyTowardPlacesThatRecur) {
  ShortcutCache cache;
  const auto is_popular_at_one_in = [&cache](int searches) {
    for (int search = 0; search < 3 * searches; ++search) {
      CacheUpdate cache_update{.destination = search % searches == 0 ? kDestination
                                                                     : DestinationKey{.tile = 2}};
      cache.Learn(cache_update);
    }
    return cache.DemandFor(kDestination).is_popular;
  };
  EXPECT_FALSE(is_popular_at_one_in(100));
  EXPECT_TRUE(is_popular_at_one_in(20));
  EXPECT_FALSE(is_popular_at_one_in(400));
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

TEST(OneGoal, AgentsFromAllOverShareClearPathsWhileTheWorldChanges) {
  Map map = scenes::Level(3, 150);
  Service cached(std::move(BuildWorld(map)->world));
  Service plain(std::move(BuildWorld(map)->world), {.cache = {.enabled = false}});
  const Point goal = plain.NearestFit(kBody, {133, 133}, 10).value();
  Random random(5);
  double shared = 0;
  double alone = 0;
  for (int round = 0; round < 4; ++round) {
    const oracle::Solids solids(map);
    Point busy;
    for (int agent = 0; agent < 150; ++agent) {
      const PathRequest request{.from = random.In(map.bounds), .to = goal, .body = kBody};
      const PathUpdate with = cached.FindNow(request);
      const PathUpdate without = plain.FindNow(request);
      ASSERT_EQ(with.status, without.status);
      if (with.status != Status::kFound) continue;
      ASSERT_GE(solids.Clearance(kBody, with.points), -oracle::AllowedOverlap(kBody));
      EXPECT_EQ(with.points.front(), without.points.front());
      EXPECT_EQ(with.points.back(), goal);
      // The preference may tip the choice between two ways round.
      EXPECT_LE(with.length, without.length * 1.08);
      shared += with.length;
      alone += without.length;
      if (with.length > 100) busy = with.points[with.points.size() * 2 / 3];
    }
    const Circle rock{busy, 1};
    ASSERT_TRUE(cached.Add(rock) && plain.Add(rock));
    map.features.push_back({.feature = Obstacle{rock}});
  }
  EXPECT_GT(cached.metrics().shortcut_hits, cached.metrics().shortcut_misses);
  EXPECT_LE(shared, alone * 1.005);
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
  for (int i = 0; i < 6; ++i) ASSERT_EQ(ask(trip.points.front()), Status::kFound);
  const std::uint64_t hits = service.metrics().shortcut_hits;
  EXPECT_EQ(ask({-15, 10}), Status::kFound);
  EXPECT_GT(service.metrics().shortcut_hits, hits);
}

INSTANTIATE_TEST_SUITE_P(WithHierarchy, Commuters, testing::Bool());

}  // namespace
}  // namespace tusk::internal
