// A bridge over a road: what heights mean to each kind of request.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <string>
#include <utility>

#include "core/geometry/vec.h"
#include "tests/hierarchy/floors/trips.h"
#include "tests/support/driving.h"
#include "tusk/service.h"

namespace tusk::test {
namespace {

using internal::Distance3;

// The deck is 3 high from x = 20 to 40 and y = 18 to 22, with a ramp 10 long at either end.
class Bridge : public testing::Test {
 protected:
  static Service Open(const Config& config = {}) {
    Service service(*World::InBounds({{0, 0}, {200, 40}}), config);
    service.AddLayer({Rectangle({{10, 18}, {20, 22}}), 0, {0.3, 0}});
    service.AddLayer({Rectangle({{40, 18}, {50, 22}}), 3, {-0.3, 0}});
    return service;
  }
  static Layer Deck() { return {Rectangle({{20, 18}, {40, 22}}), 3, {}, {"deck"}}; }

  PathUpdate Find(const Point3& from, const Point3& to) {
    return service_.FindNow(TripOnFloors(from, to));
  }
  // From one end to the other, with a river across the ground between.
  PathRequest Crossing() {
    service_.Add(Obstacle{Box{{28, -1}, {32, 41}}, {}, {-1, 1}});
    return TripOnFloors({2, 19, 0}, {58, 21, 0});
  }

  Service service_ = Open(ConfigWith(
      {"profiles.heavy.forbid=['deck']", "profiles.slow.cost.deck=2", "profiles.slow.cost.mud=3"}));
  ObstacleId deck_ = service_.AddLayer(Deck());
};

TEST_F(Bridge, IsCrossedAndPassedUnderWithNoKink) {
  const PathUpdate under = Find({29, 2, 0}, {31, 38, 0});
  EXPECT_EQ(under.points, (std::vector<Point>{{29, 2}, {31, 38}}));
  EXPECT_EQ(under.heights, (std::vector<double>{0, 0}));

  const PathUpdate over = service_.FindNow(Crossing());
  ASSERT_EQ(over.status, Status::kFound);
  EXPECT_TRUE(over.links.empty());
  EXPECT_EQ(std::ranges::max(over.heights), 3);
  EXPECT_NEAR(internal::LengthOf(over.points), std::hypot(56, 2), 1e-9);
  EXPECT_NEAR(over.length, std::hypot(56, 2) + 2 * (std::hypot(10, 3) - 10), 0.1);
  EXPECT_EQ(over.cost, over.length);
}

TEST_F(Bridge, APathThatBendsIsTautAcrossSeams) {
  const PathUpdate path = Find({30, 2, 0}, {30, 20, 3});
  ASSERT_EQ(path.status, Status::kFound);
  // Round the ramp's side, where it is a step high, and no farther.
  const Point corner{10 + 0.5 / 0.3, 18};
  const double shortest =
      internal::Distance({30, 2}, corner) + internal::Distance(corner, {30, 20});
  EXPECT_GT(internal::LengthOf(path.points), shortest);
  EXPECT_LT(internal::LengthOf(path.points), shortest + 1.3);
}

// The straight line from the start to the deck is clear, but passes under it.
TEST_F(Bridge, AStringThatWouldSlipUnderARampWrapsItsFoot) {
  const PathUpdate path = Find({10, 39, 0}, {30, 19, 3});
  ASSERT_EQ(path.status, Status::kFound);
  const Point corner{10 + 0.5 / 0.3, 22};
  EXPECT_LT(internal::LengthOf(path.points),
            internal::Distance({10, 39}, corner) + internal::Distance(corner, {30, 19}) + 0.8);
}

TEST_F(Bridge, AnObstacleStopsOnlyThoseAtItsHeight) {
  const PathRequest crossing = Crossing();
  const double length = service_.FindNow(crossing).length;
  const ObstacleId crate = service_.Add(Obstacle{Box{{23, 15}, {25, 25}}, {}, {0, 1}});
  EXPECT_EQ(service_.FindNow(crossing).length, length);
  EXPECT_GT(Find({24, 2, 0}, {24, 38, 0}).length, 36.05);
  ASSERT_TRUE(service_.Raise(crate, 3));
  EXPECT_EQ(service_.FindNow(crossing).status, Status::kUnreachable);
  EXPECT_EQ(Find({24, 2, 0}, {24, 38, 0}).length, 36);
}

TEST_F(Bridge, ACrateOnASeamLeavesTheRestOfItOpen) {
  const PathRequest crossing = Crossing();
  for (int i = 0; i < 12; ++i) {
    const ObstacleId crate = service_.Add(Circle{{9.5 + 0.25 * i, 20}, 0.6});
    EXPECT_LT(service_.FindNow(crossing).length, 57.2) << i;
    ASSERT_TRUE(service_.Remove(crate));
  }
}

TEST_F(Bridge, ProfilesPriceAndForbidItsFloorAlone) {
  PathRequest crossing = Crossing();
  crossing.profiles = {"slow"};
  const PathUpdate priced = service_.FindNow(crossing);
  EXPECT_NEAR(priced.cost - priced.length, 20, 0.1);
  service_.Add(Area{Box{{22, 10}, {26, 30}}, {"mud"}, {0, 0}});
  EXPECT_NEAR(service_.FindNow(crossing).cost, priced.cost, 0.01);
  crossing.profiles = {"heavy"};
  EXPECT_EQ(service_.FindNow(crossing).status, Status::kUnreachable);
  PathRequest under = TripOnFloors({35, 2, 0}, {35, 38, 0});
  under.profiles = {"heavy"};
  EXPECT_EQ(service_.FindNow(under).cost, 36);
}

TEST_F(Bridge, ACostGridCountsOnEveryFloorAndFollowsItsCells) {
  PathRequest crossing = Crossing();
  crossing.profiles = {"slow"};
  const double cost = service_.FindNow(crossing).cost;
  const ObstacleId grid =
      service_.AddCostGrid({.area = {{44, 0}, {46, 40}}, .width = 1, .height = 1, .tags = {"mud"}});
  EXPECT_NEAR(service_.FindNow(crossing).cost, cost, 0.2);
  ASSERT_TRUE(service_.SetCosts(grid, 0, 0, 1, std::vector{2.0F}));
  EXPECT_NEAR(service_.FindNow(crossing).cost, cost + 2 * 3, 0.3);
}

TEST_F(Bridge, ARangeIsMeasuredIn3D) {
  PathRequest request = TripOnFloors({30, 20, 0}, {30, 20, 3});
  request.range = 2;
  const PathUpdate up = service_.FindNow(request);
  ASSERT_EQ(up.status, Status::kFound);
  EXPECT_EQ(up.heights.back(), 3);
  EXPECT_NEAR(Distance3(EndOf(up), {30, 20, 3}), 2, 1e-3);

  request = TripOnFloors({30, 2, 0}, {30, 20, 3});
  request.range = 5;
  EXPECT_NEAR(service_.FindNow(request).length, 18 - 4, 0.01);
}

TEST_F(Bridge, OneWhoFleesGetsAwayIn3D) {
  PathRequest request = TripOnFloors({30, 20, 3}, {30, 20, 0});
  request.goal = AwayFrom();
  request.range = 5;
  const PathUpdate path = service_.FindNow(request);
  ASSERT_EQ(path.status, Status::kFound);
  EXPECT_NEAR(path.length, 4, 0.05);
  EXPECT_GE(Distance3(EndOf(path), {30, 20, 0}), 5);
}

TEST_F(Bridge, AnArcherSeesOntoItButNotThroughIt) {
  PathRequest request = TripOnFloors({30, 8, 0}, {30, 20, 3});
  request.range = 15;
  request.clear_line = true;
  // The river is too low to hide anything.
  service_.Add(Obstacle{Box{{20, 10}, {40, 12}}, {}, {-1, 1}});
  EXPECT_EQ(service_.FindNow(request).length, 0);
  request.from = {30, 20};
  const PathUpdate out = service_.FindNow(request);
  ASSERT_EQ(out.status, Status::kFound);
  // From eye to eye, the line passes the deck's edge at 3 if it starts 2 / 0.6 from its middle.
  EXPECT_NEAR(out.length, 2 / 0.6, 0.5);
  request.from = {30, 8};
  service_.Add(Obstacle{Box{{25, 14}, {35, 15}}, {}, {0, 9}});
  EXPECT_GT(service_.FindNow(request).length, 5);
}

TEST_F(Bridge, OtherGoalsKnowTheirStorey) {
  PathRequest request = TripOnFloors({30, 12, 0}, {});
  request.goal = ToAnyOf{{{30, 20}, {30, 30}}, {3, 0}};
  EXPECT_EQ(service_.FindNow(request).goal_index, 1U);

  request.goal = ToObstacle{service_.Add(Obstacle{Circle{{30, 20}, 0.5}, {}, {3, 4}})};
  const PathUpdate touch = service_.FindNow(request);
  ASSERT_EQ(touch.status, Status::kFound);
  EXPECT_NEAR(Distance3(EndOf(touch), {30, 20, 3}), 0.9, 0.01);

  request = TripOnFloors({25, 20, 3}, {25, 20, 3});
  request.range = 2.5;
  for (std::uint64_t seed = 0; seed < 8; ++seed) {
    request.goal = Wander{seed};
    const PathUpdate stroll = service_.FindNow(request);
    ASSERT_EQ(stroll.status, Status::kFound);
    EXPECT_GT(stroll.length, 0);
    EXPECT_LE(Distance3(EndOf(stroll), {25, 20, 3}), 2.5);
  }
}

TEST_F(Bridge, ALiftJoinsTwoStoreys) {
  service_.Add(Link{.from = {30, 20}, .to = {30, 20}, .from_height = 0, .to_height = 3});
  const PathUpdate path = Find({30, 10, 0}, {35, 20, 3});
  EXPECT_EQ(path.links, std::vector<std::size_t>{1});
  EXPECT_EQ(path.heights, (std::vector<double>{0, 0, 3, 3}));
  EXPECT_NEAR(path.cost, 10 + 3 + 5, 1e-6);
  EXPECT_TRUE(service_.IsClear(Disc{0.4}, path));
}

TEST_F(Bridge, WalkersDifferInWhatTheyPassUnderAndClimb) {
  PathRequest under = TripOnFloors({30, 2, 0}, {30, 38, 0});
  under.walker.height = 3.5;
  EXPECT_GT(service_.FindNow(under).length, 50);
  PathRequest crossing = Crossing();
  crossing.walker.slope = 10;
  EXPECT_EQ(service_.FindNow(crossing).status, Status::kUnreachable);
}

TEST_F(Bridge, TheClosestPointIsClosestIn3D) {
  service_.AddLayer({Rectangle({{28, 23}, {32, 26}}), 5});
  const PathUpdate path = Find({2, 2, 0}, {30, 24, 5});
  ASSERT_EQ(path.status, Status::kUnreachable);
  EXPECT_NEAR(Distance3(EndOf(path), {30, 21.6, 3}), 0, 0.01);
}

TEST_F(Bridge, FarFromItTheGroundIsExact) {
  Service flat(*World::InBounds({{0, 0}, {200, 40}}));
  for (Service* service : {&service_, &flat}) {
    service->Add(Box{{150.03, 0}, {151, 19.99}});
    service->Add(Box{{150.03, 20.01}, {151, 40}});
  }
  PathRequest request = TripOnFloors({140, 3, 0}, {170, 5, 0}, 0.009);
  request.range = 4;
  EXPECT_NEAR(service_.FindNow(request).length, flat.FindNow(request).length, 1e-3);
}

TEST_F(Bridge, AViewFollowsItsFloor) {
  BodyView view = *service_.ViewFor(Disc{0.5});
  EXPECT_EQ(view.FloorAt({30, 20}), 0);
  EXPECT_TRUE(view.IsClear({30, 20}, {30, 30}));
  EXPECT_EQ(view.FloorAlong({2, 20}, {30, 20}), 3);
  EXPECT_TRUE(view.IsClear({2, 20}, {58, 20}));
  view.SetHeight(3.2);
  EXPECT_EQ(view.FloorAt({30, 20}), 3);
  EXPECT_EQ(view.FloorAlong({30, 20}, {30, 30}), std::nullopt);
  const std::optional<SweepHit> hit = view.Cast({30, 20}, {30, 30});
  ASSERT_TRUE(hit);
  EXPECT_NEAR(hit->at.y, 21.5, 1e-3);
  EXPECT_NEAR(hit->normal.y, -1, 1e-6);
  const Point slid = view.Slide({30, 20}, {45, 25});
  EXPECT_NEAR(internal::Distance(slid, {45, 21.5}), 0, 0.01);
  EXPECT_NEAR(Distance3(view.NearestFloor({30, 23}, 5).value_or(Point3()), {30, 21.5, 3}), 0, 0.13);

  // It keeps its version, even where it has not looked yet.
  ASSERT_TRUE(service_.Remove(deck_));
  EXPECT_EQ(service_.ViewFor(Disc{0.5})->FloorAlong({2, 20}, {30, 20}), std::nullopt);
  EXPECT_EQ(view.FloorAt({30, 20}), 3);
}

TEST_F(Bridge, BackoffAndTheThrottleTellStoreysApart) {
  service_.AddLayer({Rectangle({{100, 10}, {110, 20}}), 3});
  PathRequest up = TripOnFloors({90, 15, 0}, {105, 15, 3});
  const auto ask = [this](const PathRequest& request) {
    const Ticket ticket = service_.Request(request);
    return Drain(service_).at(ticket).status;
  };
  ASSERT_TRUE(service_.Reconfigure(
      ConfigWith({"backoff.failures=2", "backoff.ticks=100000", "backoff.repath_ticks=100000"})));
  EXPECT_EQ(ask(up), Status::kUnreachable);
  EXPECT_EQ(ask(up), Status::kUnreachable);
  EXPECT_EQ(ask(up), Status::kBackedOff);
  EXPECT_EQ(ask(TripOnFloors({90, 15, 0}, {105, 15, 0})), Status::kFound);
  EXPECT_EQ(ask(TripOnFloors({102, 15, 3}, {105, 15, 3})), Status::kFound);
  service_.AddLayer({Rectangle({{92, 10}, {100, 14}}), 0, {0.375, 0}});
  up.agent = 1;
  EXPECT_EQ(ask(up), Status::kFound);
  EXPECT_EQ(ask(up), Status::kThrottled);
  up.to_height = 0;
  EXPECT_EQ(ask(up), Status::kFound);
}

TEST_F(Bridge, BadInputNamesItsCause) {
  const auto reason = [this](const Walker& walker, const Body& body = Disc{0.4},
                             double height = 0) {
    const PathUpdate update = service_.FindNow(
        {.from = {2, 2}, .to = {5, 5}, .body = body, .to_height = height, .walker = walker});
    EXPECT_EQ(update.status, Status::kInvalid);
    return update.reason;
  };
  const auto names = [](const std::string& text, const char* word) {
    return text.find(word) != std::string::npos;
  };
  const double nan = std::numeric_limits<double>::quiet_NaN();
  EXPECT_PRED2(names, reason({.height = nan}), "height");
  EXPECT_PRED2(names, reason({.step = 2}), "step");
  EXPECT_PRED2(names, reason({.slope = 90}), "slope");
  EXPECT_PRED2(names, reason({.cell = -1}), "cell");
  EXPECT_PRED2(names, reason({}, Disc{9}), "larger cell");
  EXPECT_PRED2(names, reason({}, Convex{{{1, 1}, {2, 1}, {2, 2}}}), "inside its outline");
  EXPECT_PRED2(names, reason({}, Disc{0.4}, nan), "the goal");
  Error why;
  EXPECT_FALSE(service_.Add(Obstacle{Circle{{1, 1}, 1}, {}, {2, 1}}, &why));
  EXPECT_PRED2(names, why.message, "heights");
  EXPECT_FALSE(service_.AddLayer({Rectangle({{0, 0}, {1, 1}}), nan}, &why));
  EXPECT_PRED2(names, why.message, "height");

  const ObstacleId stray = service_.AddLayer({Rectangle({{0, 0}, {1, 1}}), 1e4});
  EXPECT_PRED2(names, reason({}), "1,000");
  ASSERT_TRUE(service_.Remove(stray));
  EXPECT_EQ(Find({2, 2, 0}, {30, 20, 3}).status, Status::kFound);
}

}  // namespace
}  // namespace tusk::test
