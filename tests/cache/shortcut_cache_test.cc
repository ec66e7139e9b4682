#include "cache/shortcut_cache.h"

#include <gtest/gtest.h>

#include <map>

#include "core/vec.h"
#include "tests/support/solids.h"
#include "tools/scenes/scenes.h"
#include "tusk/service.h"

namespace tusk::internal {
namespace {

constexpr Disc kBody{0.5};

constexpr Heading kHeading{.tile = 1};

Digest Gate(int number) { return RampTable::KeyOf({1.0 * number, 0}); }

Lesson RampAt(Digest gate, float cost) {
  const auto shortcut = std::make_shared<Shortcut>();
  shortcut->bends.resize(8);
  return {.heading = kHeading, .ramps = {{gate, {shortcut, 0, cost}}}};
}

TEST(ShortcutCache, KeepsWhatIsUsedMostAndSpansMostWithinItsLimit) {
  constexpr std::size_t kLimit = 64 << 10;
  const Digest used = Gate(1);
  const Digest far = Gate(2);
  const Digest idle = Gate(3);
  ShortcutCache cache;
  cache.SetLimit(kLimit);
  for (Lesson lesson : {RampAt(used, 1), RampAt(far, 1000), RampAt(idle, 1)}) cache.Learn(lesson);
  for (int gate = 10; gate < 2000; ++gate) {
    Lesson lesson = RampAt(Gate(gate), 2);
    lesson.taken = used;
    cache.Learn(lesson);
    ASSERT_LE(cache.stats().bytes, kLimit);
  }
  const std::shared_ptr<const RampTable> ramps = cache.DemandFor(kHeading).ramps;
  EXPECT_TRUE(ramps->Find(used));
  EXPECT_TRUE(ramps->Find(far));
  EXPECT_FALSE(ramps->Find(idle));
  EXPECT_FALSE(cache.DemandFor({.tile = 17}).ramps);
}

TEST(ShortcutCache, HoldsWhatAPlainMapDoes) {
  ShortcutCache cache;
  std::map<Digest, float> plain;
  Random random(3);
  const auto any_gate = [&random] { return Gate(static_cast<int>(random.Below(300))); };
  for (int round = 0; round < 2000; ++round) {
    Lesson lesson = RampAt(any_gate(), static_cast<float>(round));
    lesson.dead = {any_gate()};
    plain.erase(lesson.dead[0]);
    plain[lesson.ramps[0].gate] = lesson.ramps[0].ramp.cost;
    cache.Learn(lesson);
    const Digest gate = any_gate();
    const RampTable::Entry* entry = cache.DemandFor(kHeading).ramps->Find(gate);
    ASSERT_EQ(entry != nullptr ? entry->ramp.cost : -1, plain.contains(gate) ? plain[gate] : -1);
  }
}

TEST(ShortcutCache, GivesAPointRampsOfItsOwnOnlyWhenItRecurs) {
  ShortcutCache cache;
  const auto ask = [&cache](Digest point) {
    const Heading heading{.tile = 1, .point = point};
    Lesson lesson{.heading = heading, .to_point = cache.DemandFor(heading).to_point};
    cache.Learn(lesson);
    return lesson.to_point;
  };
  for (Digest point = 2; point < 50; ++point) EXPECT_FALSE(ask(point));
  for (int i = 0; i < 4; ++i) EXPECT_FALSE(ask(99));
  EXPECT_TRUE(ask(99));
  EXPECT_FALSE(ask(98));
  EXPECT_TRUE(ask(99));
}

TEST(ShortcutCache, WantsMoreDemandWhereEditsHaveLatelySpoiledRamps) {
  ShortcutCache cache;
  const auto is_popular_at_one_in = [&cache](int searches) {
    for (int search = 0; search < 3 * searches; ++search) {
      Lesson lesson{.heading = search % searches == 0 ? kHeading : Heading{.tile = 2}};
      cache.Learn(lesson);
    }
    return cache.DemandFor(kHeading).is_popular;
  };
  EXPECT_FALSE(is_popular_at_one_in(400));
  EXPECT_TRUE(is_popular_at_one_in(100));

  Lesson found_another{.heading = kHeading, .taken = Gate(1), .spoiled = true};
  cache.Learn(found_another);
  EXPECT_TRUE(is_popular_at_one_in(100));

  Lesson found_none{.heading = kHeading, .spoiled = true};
  cache.Learn(found_none);
  EXPECT_FALSE(is_popular_at_one_in(100));
  EXPECT_TRUE(is_popular_at_one_in(20));
  EXPECT_TRUE(is_popular_at_one_in(300)) << "The edit is long past.";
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
