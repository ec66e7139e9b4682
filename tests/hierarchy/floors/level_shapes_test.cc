// The shapes that levels are made of: stairs, doorways, islands and props, and when each is sliced.
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "core/base/hash.h"
#include "core/geometry/vec.h"
#include "tests/hierarchy/floors/trips.h"
#include "tests/support/driving.h"
#include "tests/support/storey_oracle.h"
#include "tools/scenes/storeys.h"
#include "tusk/level.h"

namespace tusk::test {
namespace {

using internal::AtHeight;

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
