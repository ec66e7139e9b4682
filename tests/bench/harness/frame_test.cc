// The benchmarks' instruments, and the peer that they compare with.
#include <gtest/gtest.h>

#include <cmath>
#include <memory>

#include "bench/harness/chart.h"
#include "bench/harness/samples.h"
#include "bench/harness/table.h"
#include "bench/peers/detour_peer.h"
#include "tests/support/solids.h"
#include "tools/scenes/scenes.h"

namespace tusk::bench {
namespace {

TEST(Samples, GivesRanksAndMeans) {
  Samples samples;
  EXPECT_TRUE(std::isnan(samples.P99()));
  for (int i = 200; i > 0; --i) samples.Add(i);
  EXPECT_EQ(samples.Min(), 1);
  EXPECT_EQ(samples.Median(), 100);
  EXPECT_EQ(samples.P99(), 198);
  EXPECT_EQ(samples.Max(), 200);
  EXPECT_EQ(samples.Mean(), 100.5);
  Samples pair;
  for (const double value : {2, 8}) pair.Add(value);
  EXPECT_NEAR(pair.GeometricMean(), 4, 1e-12);
}

TEST(Table, LinesUpAsMarkdown) {
  Table table({"map", "µs"});
  table.Add({"a", Figure(1.2345)});
  table.Add({"town", Figure(Samples().Mean())});
  EXPECT_EQ(table.Text(), "| map  |   µs |\n|------|-----:|\n| a    | 1.23 |\n| town |    - |\n");
}

TEST(Chart, ScalesBarsAndKeepsTextAsText) {
  const std::string svg = ChartSvg("<b>", {{"time", {{"quick", 1}, {"slow", 5}}}});
  EXPECT_EQ(svg.find("<b>"), std::string::npos);
  ASSERT_NE(svg.find("width='215.0'"), std::string::npos);
  EXPECT_LT(svg.find("width='43.0'"), svg.find("width='215.0'"));
}

TEST(Raster, OpensTheCellsThatNothingEnters) {
  for (std::uint64_t seed = 0; seed < 5; ++seed) {
    const Map map = scenes::Messy(seed);
    const oracle::Solids solids(map);
    const Raster raster(map, 0.5);
    const auto square = [](double side) {
      return Convex{{{0, 0}, {side, 0}, {side, side}, {0, side}}};
    };
    for (int i = 0; i < raster.width() * raster.height(); ++i) {
      const int x = i % raster.width();
      const int y = i / raster.width();
      const double clearance =
          solids.Clearance(square(0.5), raster.Corner(x, y), raster.Corner(x, y), 1);
      ASSERT_TRUE(raster.IsOpen(x, y) ? clearance > -0.05 : clearance < 1e-9)
          << "seed " << seed << ", cell " << x << "," << y << ": " << clearance;
    }
  }
}

TEST(DetourPeer, EveryKindOfMeshLeavesATrap) {
  const scenes::Scene trap = scenes::UTrap(20);
  const oracle::Solids solids(trap.map);
  for (const MeshKind kind : {MeshKind::kStatic, MeshKind::kTiled, MeshKind::kTileCache}) {
    const auto peer = DetourPeer::Bake(trap.map, 0.5, kind);
    ASSERT_TRUE(peer) << peer.error().message;
    (*peer)->Find(trap.from, trap.to);
    ASSERT_TRUE((*peer)->Solved());
    EXPECT_GT(solids.Clearance(Disc{0.5}, (*peer)->Path()), -0.3);
  }
}

TEST(DetourPeer, ATileCacheShutsAndOpensADoor) {
  scenes::Scene door = scenes::Door(3);
  door.map.features.pop_back();
  const auto baked = DetourPeer::Bake(door.map, 0.5, MeshKind::kTileCache);
  ASSERT_TRUE(baked);
  DetourPeer& peer = **baked;
  const Result<dtObstacleRef> crate = peer.Add({{10, 3}, {11, 7}});
  ASSERT_TRUE(crate);
  peer.Find(door.from, door.to);
  EXPECT_FALSE(peer.Solved());
  ASSERT_TRUE(peer.Remove(*crate));
  peer.Find(door.from, door.to);
  EXPECT_TRUE(peer.Solved());
}

}  // namespace
}  // namespace tusk::bench
