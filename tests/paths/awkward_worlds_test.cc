// Piles, outlines of countless vertices, long walls and giants: the answers there are right.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <string>
#include <utility>
#include <vector>

#include "core/collision/terrain.h"
#include "core/geometry/vec.h"
#include "core/smooth/string_puller.h"
#include "core/world/world_state.h"
#include "tests/paths/trial.h"
#include "tools/scenes/awkward.h"
#include "tools/scenes/scenes.h"

namespace tusk::test {
namespace {

using internal::Around;
using scenes::Chance;

// The roadmap is too slow for these, so paths are held only to the collision checker.
TEST(AwkwardWorlds, EveryKindGivesClearPathsAndTheRightStatus) {
  for (const scenes::AwkwardKind& kind : scenes::AwkwardKinds()) {
    SCOPED_TRACE(kind.name);
    const scenes::AwkwardScene scene = kind.make(std::max<std::size_t>(kind.full_count / 40, 400));
    const Service service = Open(scene.map);
    const oracle::Solids solids(scene.map);
    for (const Point goal : {scene.to, scene.sealed}) {
      const PathUpdate path = service.FindNow({.from = scene.from, .to = goal, .body = scene.body});
      if (!scene.body_fits) {
        EXPECT_EQ(path.status, Status::kStartBlocked);
        continue;
      }
      ASSERT_EQ(path.status, goal == scene.to ? Status::kFound : Status::kUnreachable);
      EXPECT_GE(solids.Clearance(scene.body, path.points), -oracle::AllowedOverlap(scene.body));
      // The closest point is one from which a step toward the goal is blocked.
      const Point end = path.points.back();
      const Point nearer =
          end + internal::Unit(goal - end) * (0.02 * oracle::RoundedHull(scene.body).Reach());
      EXPECT_TRUE(end == goal || solids.Clearance(scene.body, nearer, nearer) < 0);
    }
  }
}

// Counts ticks, not time: each box has ended before it begins.
TEST(AwkwardWorlds, ACrowdedTileAndALongPathTakeManyBoxes) {
  const scenes::AwkwardScene scene =
      std::ranges::find(scenes::AwkwardKinds(), std::string_view("smooth-obstacle"),
                        &scenes::AwkwardKind::name)
          ->make(40'000);
  const PathRequest request{.from = scene.from, .to = scene.to, .body = scene.body};
  const double length = Open(scene.map).FindNow(request).length;
  Service service = Open(scene.map, {.service = {.threads = false, .time_box_ms = 1e-6}});
  const oracle::Solids solids(scene.map);
  service.Request(request);
  std::size_t ticks = 0;
  for (; service.open_requests() > 0; ++ticks) {
    for (const PathUpdate& path : service.Tick()) {
      if (!path.final() && ticks % 500 != 0) continue;
      EXPECT_GE(solids.Clearance(scene.body, path.points), -oracle::AllowedOverlap(scene.body));
      EXPECT_TRUE(!path.final() || std::abs(path.length / length - 1) < 1e-3);
    }
  }
  EXPECT_GT(ticks, 4 * service.metrics().surveys);
}

TEST(AwkwardWorlds, AStringRoundAFineOutlineIsPulledInStints) {
  constexpr int kSides = 50'000;
  Polygon round;
  for (int i = 0; i < kSides; ++i) round.outline.push_back(scenes::Heading(1.0 * i / kSides) * 9);
  World world = *World::InBounds(Around({}, 30));
  world.Add(round);
  const auto snapshot = internal::WorldState::Of(world).Publish();
  const internal::BodyShape hull(Disc{1}, snapshot->epsilon());
  internal::Collider collider(*snapshot, hull, internal::Rules::None(), true);
  const std::vector<Point> walk{{-20, 0}, {-9, 11}, {-3, 12}, {3, 12}, {9, 11}, {20, 0}};
  std::vector<Point> path{walk.front()};
  internal::StringPuller puller;
  puller.Begin(collider, walk);
  int pauses = 0;
  for (; !puller.Continue(path); ++pauses) ASSERT_EQ(path.size(), 1U);
  EXPECT_GT(pauses, 0);
  // Two tangents to a circle of radius 10, and a sixth of it.
  const double shortest = 2 * std::sqrt(300.0) + 10 * std::numbers::pi / 3;
  EXPECT_NEAR(internal::Terrain(collider).Cost(path), shortest, 1e-3 * shortest);
}

// Only the tile graph keeps lists of the edges that are not buried, so the plain search checks
// them.
TEST(AwkwardWorlds, TheClosestPointInGravelIsThatOfThePlainSearch) {
  for (const std::uint64_t seed : Seeds(4)) {
    SCOPED_TRACE("TUSK_SEED=" + std::to_string(seed));
    Random random(seed);
    Map map{.bounds = Around({}, 12)};
    for (int i = 0; i < 500; ++i) scenes::AddObstacle(map, Around(random.In(Around({}, 2)), 0.01));
    scenes::AddObstacle(map, Wall{{random.In(Around({}, 4)), random.In(Around({}, 4))}});
    const Body body = seed % 2 == 0 ? Disc{random.Between(0.5, 1)} : AnyConvex(random);
    Service service = Open(map);
    Service plain = Open(map, {.hierarchy = {.enabled = false}});
    const Circle lid{random.In(Around({}, 1)), 3};
    const ObstacleId on_service = service.Add(lid);
    const ObstacleId on_plain = plain.Add(lid);
    for (int i = 0; i < 4; ++i) {
      if (i == 1) {  // What it buried is now exposed.
        ASSERT_TRUE(service.Remove(on_service) && plain.Remove(on_plain));
      }
      const PathRequest request{{-8, 8}, random.In(Around({}, 2)), body};
      const PathUpdate path = service.FindNow(request);
      const PathUpdate expected = plain.FindNow(request);
      ASSERT_EQ(path.status, expected.status);
      EXPECT_NEAR(oracle::Apart(path.points.back(), request.to),
                  oracle::Apart(expected.points.back(), request.to), 1e-3);
    }
  }
}

// Only what is always solid can be out of reach, so the same gravel with a tag is listed in full.
TEST(AwkwardWorlds, LeavingOutDeepGravelChangesNoAnswer) {
  for (const std::uint64_t seed : Seeds(3)) {
    SCOPED_TRACE("TUSK_SEED=" + std::to_string(seed));
    Random random(seed);
    const Body body = seed % 3 == 1
                          ? Convex{{{-0.4, -0.35}, {0.4, -0.35}, {0.4, 0.35}, {-0.4, 0.35}}}
                          : Body(Disc{0.5});
    const double lane = random.Between(0.4, 0.7);
    Map map{.bounds = Around({}, 9)};
    Map tagged = map;
    for (int i = 0; i < 14'000; ++i) {
      const Point at = random.In(Around({}, 2));
      if (std::abs(at.y - 1) < lane && (seed % 3 == 0 || at.x < 1)) continue;
      map.features.push_back({Obstacle{Around(at, 0.002)}});
      tagged.features.push_back({Obstacle{Around(at, 0.002), {"stone"}}});
    }
    World world = std::move(BuildWorld(map)->world);
    const auto snapshot = internal::WorldState::Of(world).Publish();
    const internal::BodyShape shape(Disc{0.5}, snapshot->epsilon());
    const internal::Collider collider(*snapshot, shape, internal::Rules::None(), true);
    EXPECT_LT(internal::AtOnce([&](auto& pacer) {
                return ListEdges(pacer, collider, map.bounds);
              }).size(),
              4 * map.features.size() * 9 / 10);

    const Service service(std::move(world));
    const Service in_full = Open(tagged);
    const oracle::Solids solids(map);
    for (const Point goal : {Point{6, 1}, Point{6, -1}, Point{0, -0.5}, Point{0.4, 1}}) {
      const PathUpdate path = service.FindNow({{-6, 0.5}, goal, body});
      const PathUpdate expected = in_full.FindNow({{-6, 0.5}, goal, body});
      ASSERT_EQ(path.status, expected.status);
      EXPECT_NEAR(path.length, expected.length, 0.01);
      EXPECT_NEAR(oracle::Apart(path.points.back(), expected.points.back()), 0, 1e-3);
      EXPECT_GE(solids.Clearance(body, path.points), -oracle::AllowedOverlap(body));
    }
  }
}

TEST(AwkwardWorlds, ABodyOfManyCornersHasFewWaypointsAndFitsAnExactCorridor) {
  const auto tile_bytes = [](int corners) {
    Convex round;
    for (int i = 0; i < corners; ++i) round.corners.push_back(scenes::Heading(1.0 * i / corners));
    Map map{.bounds = {{0, 0}, {30, 20}}};
    scenes::AddObstacle(map, Box{{10, 0}, {20, 9}});
    scenes::AddObstacle(map, Box{{10, 11}, {20, 20}});
    const Service service = Open(map);
    const PathUpdate path = service.FindNow({{3, 3}, {27, 17}, round});
    EXPECT_EQ(path.status, Status::kFound);
    EXPECT_GE(oracle::Solids(map).Clearance(round, path.points), -oracle::AllowedOverlap(round));
    return service.metrics().survey_bytes;
  };
  EXPECT_LT(tile_bytes(256), 2 * tile_bytes(24));
}

// The flood from the goal takes turns with the search, however often that pauses to build a tile.
TEST(AwkwardWorlds, PausingBuildsTheSameTiles) {
  const scenes::Scene scene = scenes::Continent(1, 500);
  const PathRequest request{
      .from = scene.map.bounds.min, .to = scene.to, .body = Disc{0.5}, .snap = 50};
  const auto tiles_built = [&](double time_box_ms) {
    Service service = Open(scene.map, {.service = {.threads = false, .time_box_ms = time_box_ms}});
    for (service.Request(request); service.open_requests() > 0;) service.Tick();
    EXPECT_EQ(service.metrics().count(Status::kUnreachable), 1U);
    return service.metrics().surveys;
  };
  EXPECT_EQ(tiles_built(1e-6), tiles_built(1e6));
}

Shape AnyPiled(Random& random, Point center, std::uint64_t kind) {
  const Point heading = scenes::Heading(random.Between(0, 0.1));
  if (kind == 0) return Around({std::round(center.x * 8) / 8, 0}, 2);
  if (kind == 1) return Circle{center, random.Between(2, 2.1)};
  if (kind == 2) return Capsule{center - heading, center + heading, 1.2};
  Polygon polygon =
      kind == 3 ? scenes::Rectangle(center, {2, 1.5}, heading) : scenes::Blob(random, center, 3, 7);
  if (kind == 5) polygon.radius = 0.2;
  if (kind == 6) polygon.holes.push_back(scenes::Rectangle({}, {0.5, 0.5}, {1, 0}).outline);
  return polygon;
}

// Along rays toward the pile, the body must stop where it first meets any of its obstacles.
void ExpectSolidAsAll(const Service& service, const Map& map, Random& random) {
  const oracle::Solids solids(map);
  const Disc body{0.05};
  for (int i = 0; i < 40; ++i) {
    const Point from = scenes::Heading(random.Between(0, 1)) * 8;
    const Point stop = from * (1 - service.Sweep(body, from, {}));
    EXPECT_NEAR(solids.Clearance(body, from, stop, 1), 0, 1e-3);
    const Point at = random.In(Around({}, 3));
    const double clearance = solids.Clearance(body, at, at, 1);
    EXPECT_TRUE(std::abs(clearance) < 1e-3 || service.Fits(body, at) == (clearance > 0));
  }
}

TEST(AwkwardWorlds, APileIsAsSolidAsAllItsObstaclesThroughEdits) {
  for (const std::uint64_t seed : Seeds(8)) {
    SCOPED_TRACE("TUSK_SEED=" + std::to_string(seed));
    Random random(seed);
    Map map{.bounds = Around({}, 10)};
    Service service = Open(map);
    std::vector<ObstacleId> ids;
    for (const std::size_t count : {130U, 70U, 90U, 3U}) {
      while (ids.size() < count) {
        const std::uint64_t kind = seed % 8 == 7 ? random.Below(7) : seed % 8;
        const Shape shape = AnyPiled(random, random.In({{0, 0}, {0.3, 0.3}}), kind);
        ids.push_back(service.Add(scenes::AddObstacle(map, shape).feature));
      }
      while (ids.size() > count) {
        const auto gone = static_cast<std::ptrdiff_t>(random.Below(ids.size()));
        EXPECT_TRUE(service.Remove(*(ids.begin() + gone)));
        ids.erase(ids.begin() + gone);
        map.features.erase(map.features.begin() + gone);
      }
      ExpectSolidAsAll(service, map, random);
    }
  }
}

TEST(AwkwardWorlds, APileForgetsItsHistoryAndHidesMostOfItself) {
  Random random(1);
  World edited = *World::InBounds(Around({}, 10));
  World fresh = *World::InBounds(Around({}, 10));
  const auto load_of = [](World& world) {
    return internal::WorldState::Of(world).Publish()->root().load.entries;
  };
  for (int i = 0; i < 1000; ++i) {
    const Circle circle{random.In({{0, 0}, {0.1, 0.1}}), 2};
    edited.Add(circle);
    fresh.Add(circle);
    load_of(edited);
  }
  EXPECT_LT(load_of(fresh), 200);
  EXPECT_NE(load_of(edited), load_of(fresh));
  internal::WorldState::Of(edited).ForgetHistory();
  EXPECT_EQ(load_of(edited), load_of(fresh));
}

void Subdivide(std::vector<Point>& line, bool closed) {
  if (closed) line.push_back(line.front());
  std::vector<Point> dense;
  for (std::size_t i = 0; i + 1 < line.size(); ++i) {
    const int parts = 1 + static_cast<int>(oracle::Apart(line[i], line[i + 1]) / 0.04);
    for (int k = 0; k < parts; ++k)
      dense.push_back(internal::Lerp(line[i], line[i + 1], static_cast<double>(k) / parts));
  }
  if (!closed) dense.push_back(line.back());
  line = std::move(dense);
}

// Circles become polygons that are within 1e-5 of them, and edges are cut into short ones.
Map WithCountlessVertices(Map map) {
  for (MapFeature& item : map.features) {
    Shape& shape = std::get<Obstacle>(item.feature).shape;
    if (auto* polygon = std::get_if<Polygon>(&shape)) Subdivide(polygon->outline, true);
    if (auto* wall = std::get_if<Wall>(&shape)) Subdivide(wall->points, false);
    const auto* circle = std::get_if<Circle>(&shape);
    if (circle == nullptr || circle->radius == 0) continue;
    const int sides = 8 + static_cast<int>(710 * std::sqrt(circle->radius));
    Polygon round;
    for (int i = 0; i < sides; ++i) {
      round.outline.push_back(circle->center +
                              scenes::Heading(static_cast<double>(i) / sides) * circle->radius);
    }
    shape = round;
  }
  return map;
}

TEST(AwkwardWorlds, CountlessVerticesChangeNoAnswer) {
  RunTrials(30, [](Random& random) {
    Trial trial{.map = scenes::Messy(random.Next(), {6}), .redraw = &WithCountlessVertices};
    for (int i = 0; i < 3; ++i) {
      const Point center = AnyPoint(random, trial.map.bounds);
      scenes::AddObstacle(trial.map, Circle{center, random.Between(0.5, 4)});
    }
    const oracle::Solids solids(trial.map);
    const Body body = Chance(random, 0.7) ? Disc{random.Between(0.4, 1.5)} : AnyConvex(random);
    const Point from = AnyFit(random, trial.map.bounds, solids, body);
    for (int i = 0; i < 4; ++i)
      trial.requests.push_back({from, AnyPoint(random, trial.map.bounds), body});
    return trial;
  });
}

// Two rounded blocks, with a corridor between them that is exactly as wide as the body.
TEST(AwkwardWorlds, AnExactFitIsFoundBetweenCurvesOfCountlessVertices) {
  Map map{.bounds = Around({}, 10)};
  for (const double side : {-1.0, 1.0}) {
    Polygon block{{{4, 11 * side}, {-4, 11 * side}}};
    for (int i = 0; i <= 1000; ++i) {
      const Point round = scenes::Heading(0.5 + i / 2000.0);
      block.outline.push_back({round.x + (i <= 500 ? -3 : 3), (round.y + 1.5) * side});
      if (i == 500) block.outline.push_back({3, 0.5 * side});
    }
    scenes::AddObstacle(map, block);
  }
  const PathUpdate path = Open(map).FindNow({{-6, 8}, {6, -8}, Disc{0.5}});
  ASSERT_EQ(path.status, Status::kFound);
  EXPECT_GE(oracle::Solids(map).Clearance(Disc{0.5}, path.points),
            -oracle::AllowedOverlap(Disc{0.5}));
}

}  // namespace
}  // namespace tusk::test
