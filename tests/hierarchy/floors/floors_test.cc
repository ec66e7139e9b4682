// A bridge over a road, and a house with an upstairs: what heights mean to each kind of request.
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <string>
#include <utility>

#include "core/base/hash.h"
#include "core/geometry/vec.h"
#include "tests/support/driving.h"
#include "tests/support/storey_oracle.h"
#include "tools/scenes/storeys.h"
#include "tusk/level.h"

namespace tusk::test {
namespace {

using internal::AtHeight;
using internal::Distance3;

Polygon Rectangle(const Box& box) {
  return {{box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}}};
}
Point3 EndOf(const PathUpdate& path) { return AtHeight(path.points.back(), path.heights.back()); }

PathRequest TripOnFloors(const Point3& from, const Point3& to, double radius = 0.4) {
  return {.from = {from.x, from.y},
          .to = {to.x, to.y},
          .body = Disc{radius},
          .from_height = from.z,
          .to_height = to.z};
}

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

class Yards : public testing::Test {
 protected:
  scenes::LevelScene scene_ = scenes::Storeys(1, 160);
  Service service_{*WorldOfLevel(scenes::Merged(scene_.parts)),
                   ConfigWith({"hierarchy.survey_ahead=false"})};
  PathRequest trip_ = TripOnFloors(scene_.from, scene_.to);
};

TEST_F(Yards, VoxelsAreMadeOnlyWhereAndWhenNeeded) {
  EXPECT_EQ(service_.metrics().voxel_tiles, 0U);
  const PathUpdate path = service_.FindNow(trip_);
  ASSERT_EQ(path.status, Status::kFound);
  const std::uint64_t first = service_.metrics().voxel_tiles;
  const PrewarmProgress progress = *service_.Prewarm(trip_.body, service_.bounds());
  service_.Wait();
  EXPECT_TRUE(progress.done());
  const std::uint64_t all = service_.metrics().voxel_tiles;
  EXPECT_LT(2 * first, all);
  EXPECT_NEAR(service_.FindNow(trip_).length, path.length, 0.02 * path.length);

  trip_.body = Disc{0.55};
  EXPECT_EQ(service_.FindNow(trip_).status, Status::kFound);
  EXPECT_EQ(service_.metrics().voxel_tiles, all);

  Mesh crate;
  scenes::AddBlock(crate, internal::Around(trip_.from, 0.5), scene_.from.z, scene_.from.z + 1);
  service_.Edit([&](World& world) { AddMesh(world, crate); });
  EXPECT_EQ(service_.FindNow(trip_).status, Status::kStartBlocked);
  EXPECT_LE(service_.metrics().voxel_tiles, all + 4);
}

TEST_F(Yards, AColdSearchHandsOutClearPartialPaths) {
  ASSERT_TRUE(service_.Reconfigure(
      ConfigWith({"service.threads=false", "service.time_box_ms=0.05", "search.refine=true"})));
  service_.Request(trip_);
  std::vector<PathUpdate> updates;
  while (service_.open_requests() > 0)
    std::ranges::copy(service_.Tick(), std::back_inserter(updates));
  ASSERT_GT(updates.size(), 1U);
  EXPECT_EQ(updates.back().status, Status::kFound);
  for (const PathUpdate& update : updates) {
    EXPECT_EQ(update.points.front(), trip_.from);
    EXPECT_TRUE(service_.IsClear(trip_.body, update));
  }
}

// Seen from above, the wall between the flights runs back and forth along one line.
TEST(Stairwell, IsClimbedFlightByFlight) {
  constexpr int kFlights = 9;
  oracle::Storeys model{
      .bounds = {{0, 0}, {10, 4}}, .has_ground = false, .slabs = {{{{0, 0}, {2, 4}}}}};
  for (int flight = 0; flight < kFlights; ++flight) {
    const double low = 2.0 * flight;
    const bool goes_east = flight % 2 == 0;
    model.slabs.push_back(goes_east ? oracle::Slab{{{2, 0}, {8, 2}}, low, {1 / 3.0, 0}}
                                    : oracle::Slab{{{2, 2}, {8, 4}}, low + 2, {-1 / 3.0, 0}});
    model.slabs.push_back({goes_east ? Box{{8, 0}, {10, 4}} : Box{{0, 0}, {2, 4}}, low + 2});
  }
  Service service(*World::WithNoGround(model.bounds));
  for (const oracle::Slab& slab : model.slabs)
    service.AddLayer({Rectangle(slab.box), slab.height, slab.slope});
  const PathUpdate path = service.FindNow(TripOnFloors({1, 1, 0}, {9, 1, 2 * kFlights}));
  ASSERT_EQ(path.status, Status::kFound);
  EXPECT_EQ(oracle::StoreyLattice(model, {.step = 0.7}, 0.2).FaultOf(path, 0.5), "");
  // It turns where two flights are a step apart, 0.75 from the landing, and keeps 0.4 from there.
  EXPECT_LT(internal::LengthOf(path.points),
            2 * 1.75 + kFlights * 4.5 + (kFlights - 1) * (3.15 * 0.4 + 0.5));
}

TEST(Doorways, AreOpenWithFiveCellsToSpareAndShutWithNone) {
  internal::Random random(1);
  for (int scene = 0; scene < 40; ++scene) {
    const double radius = random.Between(0.05, 0.9);
    const bool is_wide = scene % 2 == 0;
    const double half = is_wide ? radius + 2.5 * 0.25 : 0.99 * radius;
    const Point along = internal::Unit(random.In(internal::Around({}, 1)));
    const Point origin = random.In(internal::Around({}, 20));
    const auto turned = [&](const Point3& p) {
      return AtHeight(origin + along * p.x + internal::Left(along) * p.y, p.z);
    };
    Mesh mesh;
    scenes::AddBlock(mesh, internal::Around({}, 5), -1, 0);
    scenes::AddBlock(mesh, {{-0.1, half}, {0.1, 6}}, 0, 4);
    scenes::AddBlock(mesh, {{-0.1, -6}, {0.1, -half}}, 0, 4);
    // A gallery over one side puts a seam in the doorway.
    scenes::AddBlock(mesh, {{random.Between(-1, 1), -5}, {5, 5}}, 4, 4.2);
    std::ranges::transform(mesh.vertices, mesh.vertices.begin(), turned);
    const PathUpdate path =
        Service(*WorldOfLevel(mesh))
            .FindNow(TripOnFloors(turned({-3, 3, 0}), turned({3, 3, 0}), radius));
    EXPECT_EQ(path.status, is_wide ? Status::kFound : Status::kUnreachable) << scene;
  }
}

void AddFace(Mesh& mesh, const std::array<Point3, 4>& corners) {
  const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
  mesh.vertices.insert(mesh.vertices.end(), corners.begin(), corners.end());
  for (const std::uint32_t corner : {0, 1, 2, 0, 2, 3}) mesh.indices.push_back(first + corner);
}

Mesh Yard() {
  Mesh mesh;
  scenes::AddBlock(mesh, {{0, 0}, {20, 20}}, -1, 0);
  return mesh;
}

TEST(Stairwell, SteepStairsAreClimbedButNoStepOverTheLimit) {
  const auto climb = [](double riser, double tread, int steps, const Walker& walker) {
    Mesh mesh = Yard();
    for (int i = 0; i < steps; ++i)
      scenes::AddBlock(mesh, {{5.1 + tread * i, 0}, {20, 20}}, 0, riser * (i + 1));
    PathRequest request = TripOnFloors({2, 10, 0}, {18, 10, riser * steps});
    request.walker = walker;
    return Service(*WorldOfLevel(mesh)).FindNow(request).status;
  };
  EXPECT_EQ(climb(0.3, 0.35, 12, {}), Status::kFound);
  EXPECT_EQ(climb(0.25, 0.25, 12, {.step = 0.4}), Status::kFound);
  EXPECT_EQ(climb(0.2, 1, 1, {.step = 0.05}), Status::kUnreachable);
  EXPECT_EQ(climb(1.1, 1, 1, {.slope = 80}), Status::kUnreachable);
  EXPECT_EQ(climb(0.5, 0.25, 12, {.slope = 30}), Status::kUnreachable);

  Mesh hill = Yard();
  AddFace(hill, {{{5, 0, 0}, {15, 0, 9}, {15, 20, 9}, {5, 20, 0}}});
  PathRequest request = TripOnFloors({2, 10, 0}, {14, 10, 8.1});
  request.walker.step = 0;
  EXPECT_EQ(Service(*WorldOfLevel(hill)).FindNow(request).status, Status::kFound);
}

TEST(Doorways, AnEndInTheCellOfAThinWallKeepsItsSide) {
  Mesh mesh = Yard();
  AddFace(mesh, {{{5.01, 0, 0}, {5.01, 20, 0}, {5.01, 20, 3}, {5.01, 0, 3}}});
  const Service service(*WorldOfLevel(mesh));
  for (const double side : {-1, 1}) {
    const Point3 beside{5.01 + 0.005 * side, 5, 0};
    EXPECT_EQ(service.FindNow(TripOnFloors(beside, {5 + 3 * side, 5, 0}, 0.1)).status,
              Status::kFound);
    EXPECT_EQ(service.FindNow(TripOnFloors(beside, {5 - 3 * side, 5, 0}, 0.1)).status,
              Status::kUnreachable);
  }
}

TEST(Islands, AreProvedAndApproachedWithoutSlicingTheWholeLevel) {
  Mesh mesh;
  scenes::AddBlock(mesh, {{0, 0}, {400, 400}}, -1, 0);
  scenes::AddBlock(mesh, {{30, 30}, {50, 50}}, 0, 4);
  Service service(*WorldOfLevel(mesh));
  EXPECT_EQ(service.FindNow(TripOnFloors({20, 20, 0}, {40, 40, 4})).status, Status::kUnreachable);
  service.Add(Link{.from = {300, 300}, .to = {390, 390}, .cost = 1});
  EXPECT_EQ(service.FindNow(TripOnFloors({20, 25, 0}, {35, 55, 0})).status, Status::kFound);
  EXPECT_LT(service.metrics().voxel_tiles, 50U * 50U / 4);

  const PathUpdate toward =
      Service(*WorldOfLevel(Yard())).FindNow(TripOnFloors({1, 1, 0}, {1e5, 10, 6}));
  EXPECT_NEAR(toward.points.back().x, 19.7, 0.3);
}

// Its halo reaches into tiles that lie wholly outside the world.
TEST(Islands, AreProvedAtTheEdgeOfTheWorld) {
  Service service(*World::InBounds({{1, 1}, {15, 15}}));
  service.AddLayer({Rectangle({{1, 1}, {15, 15}}), 3});
  service.Add(Link{{2, 2}, {3, 3}});
  EXPECT_EQ(service.FindNow(TripOnFloors({5, 5, 0}, {8, 8, 3})).status, Status::kUnreachable);
}

TEST(Islands, AFloorUnderALinksFarEndEndsTheBackoff) {
  Service service(*World::WithNoGround({{0, 0}, {900, 20}}),
                  ConfigWith({"backoff.failures=1", "backoff.ticks=100000"}));
  service.AddLayer({Rectangle({{0, 0}, {6, 6}})});
  service.AddLayer({Rectangle({{894, 0}, {900, 6}})});
  service.Add(Link{{3, 3}, {450, 3}});
  service.Add(Link{{452, 3}, {897, 3}});
  const auto ask = [&service] {
    const Ticket ticket = service.Request(TripOnFloors({2, 2, 0}, {898, 2, 0}));
    return Drain(service).at(ticket).status;
  };
  EXPECT_EQ(ask(), Status::kUnreachable);
  EXPECT_EQ(ask(), Status::kBackedOff);
  service.AddLayer({Rectangle({{448, 0}, {454, 6}})});
  EXPECT_EQ(ask(), Status::kFound);
}

TEST(ClosedProps, APlatformUnderAOneSidedFloorIsNotOne) {
  Mesh mesh = Yard();
  scenes::AddBlock(mesh, {{5, 5}, {10, 10}}, 2.8, 3);
  AddFace(mesh, {{{0, 0, 6}, {20, 0, 6}, {20, 20, 6}, {0, 20, 6}}});
  const Service service(*WorldOfLevel(mesh));
  EXPECT_EQ(service.FindNow(TripOnFloors({6, 6, 3}, {9, 9, 3})).status, Status::kFound);
  BodyView view = *service.ViewFor(Disc{0.4});
  view.SetHeight(4);
  EXPECT_EQ(view.NearestFloor({8, 8}, 5).value_or(Point3()).z, 3);
}

TEST(ClosedProps, NoEndSnapsIntoOne) {
  Mesh mesh;
  scenes::AddBlock(mesh, {{0, 0}, {20, 20}}, -1, 0);
  scenes::AddBlock(mesh, {{8, 8}, {12, 12}}, 0, 4);
  // Its lid is a spike, which nobody can stand on.
  const auto apex = static_cast<std::uint32_t>(mesh.vertices.size());
  mesh.vertices.insert(mesh.vertices.end(),
                       {{10, 10, 12}, {8, 8, 4}, {12, 8, 4}, {12, 12, 4}, {8, 12, 4}});
  for (std::uint32_t i = 0; i < 4; ++i)
    mesh.indices.insert(mesh.indices.end(), {apex, apex + 1 + i, apex + 1 + (i + 1) % 4});
  const Service service(*WorldOfLevel(mesh));
  EXPECT_EQ(service.FindNow(TripOnFloors({10, 10, 12}, {2, 2, 0})).status, Status::kStartBlocked);
  EXPECT_EQ(service.FindNow(TripOnFloors({10, 10, 0}, {11, 11, 0})).status, Status::kStartBlocked);
  BodyView view = *service.ViewFor(Disc{0.4});
  for (const double x : {8.0, 8.1, 9.5}) {
    EXPECT_LT(view.NearestFloor({x, 10}, 3).value_or(Point3{x}).x, 7.7) << x;
    PathRequest request = TripOnFloors({x, 10, 0}, {2, 2, 0});
    request.snap = 3;
    EXPECT_EQ(service.FindNow(request).status, Status::kFound) << x;
  }
}

TEST(ClosedProps, AShutHutIsNotOne) {
  Mesh mesh;
  scenes::AddBlock(mesh, {{0, 0}, {20, 20}}, -1, 0);
  for (const Box& wall : {Box{{8, 8}, {12, 8.2}}, Box{{8, 11.8}, {12, 12}}, Box{{8, 8}, {8.2, 12}},
                          Box{{11.8, 8}, {12, 12}}})
    scenes::AddBlock(mesh, wall, 0, 3);
  scenes::AddBlock(mesh, {{8, 8}, {12, 12}}, 3, 3.2);
  const Service service(*WorldOfLevel(mesh));
  EXPECT_EQ(service.FindNow(TripOnFloors({10, 10, 0}, {11, 11, 0})).status, Status::kFound);
  EXPECT_EQ(service.FindNow(TripOnFloors({10, 10, 0}, {2, 2, 0})).status, Status::kUnreachable);
}

}  // namespace
}  // namespace tusk::test
