#include "tools/scenes/scenes.h"

#include <gtest/gtest.h>

#include <cmath>
#include <numbers>
#include <sstream>

#include "tests/support/roadmap.h"
#include "tools/common/geojson_writer.h"
#include "tools/scenes/props.h"
#include "tools/scenes/similarity.h"

namespace tusk::scenes {
namespace {

constexpr Disc kBody{0.5};

std::string TextOf(const Map& map) {
  std::ostringstream text;
  tools::WriteGeoJson(map, text);
  return text.str();
}

double LengthOf(const Scene& scene) {
  const oracle::Solids solids(scene.map);
  EXPECT_EQ(solids.Clearance(kBody, scene.from, scene.from), 0);
  EXPECT_EQ(solids.Clearance(kBody, scene.to, scene.to), 0);
  return oracle::Roadmap(solids, kBody, oracle::Bound::kOuter, scene.from).LengthTo(scene.to);
}

TEST(Scenes, HeadingFollowsSineAndCosine) {
  for (int i = -50; i < 150; ++i) {
    const double turns = i / 97.0;
    EXPECT_NEAR(Heading(turns).x, std::cos(2 * std::numbers::pi * turns), 1e-11);
    EXPECT_NEAR(Heading(turns).y, std::sin(2 * std::numbers::pi * turns), 1e-11);
  }
}

// Recorded figures and golden hashes elsewhere rest on the scenes staying as they are.
TEST(Scenes, AreTheSameOnEveryPlatform) {
  internal::Hash hash = 0;
  for (const Map& map : {Level(1, 100), Continent(1, 300).map, Messy(1, {20, 5, 5}), Maze(1).map}) {
    hash = internal::MixText(hash, TextOf(map));
  }
  EXPECT_EQ(hash, 10438768088117098841U);
  EXPECT_NE(TextOf(Level(1, 100)), TextOf(Level(2, 100)));
}

TEST(Scenes, AContinentHasAnObstacleTo64SquareMetres) {
  EXPECT_EQ(Continent(1, 104).map.features.size(), 169U);
  EXPECT_EQ(Continent(2, 1600).map.features.size(), 40000U);
}

TEST(Scenes, EnclosuresAreShutByTheirDoorsAlone) {
  for (auto [scene, door] : {std::pair{Continent(3, 100), "hut_door"},
                             std::pair{Pen(3, 40), "gate"}, std::pair{Door(), "door"}}) {
    EXPECT_TRUE(std::isinf(LengthOf(scene))) << door;
    const std::string id = door;
    EXPECT_EQ(std::erase_if(scene.map.features, [&](const MapFeature& f) { return f.id == id; }),
              1U);
    EXPECT_LT(LengthOf(scene), 30) << door;
  }
}

TEST(Scenes, PuzzlesNeedALongWayRound) {
  EXPECT_NEAR(LengthOf(UTrap(40)), 43 + 40 + 20 + 3, 2);
  const Scene maze = Maze(5, 6);
  EXPECT_EQ(maze.map.features.size(), 25U);  // 60 inner walls, less 35 for a spanning tree.
  EXPECT_LT(LengthOf(maze), 72);
}

TEST(Scenes, ReadBackFromGeoJson) {
  for (std::uint64_t seed = 0; seed < 50; ++seed) {
    const std::string text = TextOf(seed == 0 ? Pen(seed).map : Messy(seed, {12, 4, 3}));
    const Result<Map> read = ParseMap(text, "scene.geojson");
    ASSERT_TRUE(read) << read.error().message;
    ASSERT_EQ(TextOf(*read), text);
  }
}

TEST(Scenes, ASimilarityKeepsClearances) {
  const Similarity by{Heading(0.1), 32, {1000, -500}};
  const Map map = Messy(7);
  const oracle::Solids before(map);
  const oracle::Solids after(by.Apply(map));
  const Body body = Convex{{{-1, 0}, {1, -0.5}, {0, 0.5}}};
  Random random(1);
  for (int i = 0; i < 200; ++i) {
    const Point p = random.In(map.bounds);
    EXPECT_NEAR(after.Clearance(by.Apply(body), by.Apply(p), by.Apply(p), 64) / 32,
                before.Clearance(body, p, p, 2), 1e-9);
    EXPECT_NEAR(oracle::Apart(by.Undo(by.Apply(p)), p), 0, 1e-9);
  }
}

}  // namespace
}  // namespace tusk::scenes
