// What a saved game holds of floors. golden_floors_test.cc plays on from one in lockstep.
#include <gtest/gtest.h>

#include <fstream>
#include <sstream>
#include <string>

#include "tests/support/driving.h"
#include "tests/worker/crowd/building.h"

namespace tusk {
namespace {

Mesh CrateMesh() {
  Mesh crate;
  Building::AddPrism(crate, {{{0, 0}, {1, 1}}, 1}, 1);
  return crate;
}

TEST(SavedFloors, AMeshIsSavedOnceHoweverOftenItIsPlaced) {
  Mesh mesh;
  for (int i = 0; i < 50; ++i) Building::AddPrism(mesh, {{{0.1 * i, 0}, {0.1 * i + 1, 1}}, 1}, 1);
  mesh.vertices.push_back({std::nan(""), 0, 0});  // No triangle uses it.
  Service service(*World::InBounds({{0, 0}, {50, 50}}), ConfigWith({"service.threads=false"}));
  const auto size_with = [&](const Mesh& added, double north) {
    service.Edit([&](World& world) {
      EXPECT_TRUE(world.Move(AddMesh(world, added), {0.1, north}));
    });
    return SaveGame(service)->size();
  };
  const std::size_t one = size_with(mesh, 0.3);
  EXPECT_LT(size_with(mesh, 10.3), one + 200);
  size_with(CrateMesh(), 20.3);

  const std::string bytes = *SaveGame(service);
  EXPECT_NE(LoadGame(bytes).error().message.find("LoadGameWithMeshes"), std::string::npos);
  const LoadedGame game = *LoadGameWithMeshes(bytes);
  EXPECT_EQ(*SaveGame(*game.service), bytes);
  BodyView view = *game.service->ViewFor(Disc{});
  view.SetHeight(5);
  EXPECT_NEAR(view.FloorAt({4, 10.8}).value_or(0), 1, 0.05);
  EXPECT_NEAR(view.FloorAt({0.6, 20.8}).value_or(0), 1, 0.05);
  EXPECT_EQ(view.FloorAt({4, 20.8}), 0);
}

TEST(SavedFloors, LayersNeedNoMoreThanLoadGame) {
  Service service(Building(1, 2, 3, true).AsLayers(), ConfigWith({"service.threads=false"}));
  service.Request(
      {.from = {1, 1}, .to = {1, 1}, .body = Disc{0.4}, .to_height = 3, .walker = {.step = 0.1}});
  const LoadedGame game = *LoadGame(*SaveGame(service));
  const PathUpdate update = Drain(*game.service).begin()->second;
  ASSERT_EQ(update.status, Status::kFound);
  EXPECT_EQ(update.heights.back(), 3);
  EXPECT_EQ(update.points, Drain(service).begin()->second.points);
  EXPECT_FALSE(game.service->Fits(Disc{}, {-5, -5}));
}

// It has a mesh, a tagged layer, a link and an obstacle with heights. One agent is on its way up
// the stairs, and a request is open.
TEST(SavedFloors, ASaveOfTheSecondFormatLoads) {
  std::ostringstream bytes;
  bytes
      << std::ifstream(TUSK_SOURCE_DIR "/tests/fixtures/version-2.tusk", std::ios::binary).rdbuf();
  const Result<LoadedGame> game = LoadGameWithMeshes(bytes.str());
  ASSERT_TRUE(game) << game.error().message;
  Crowd& crowd = *game->crowd;
  const AgentId id = crowd.agents().at(0);
  EXPECT_GT(crowd.StatusOf(id)->height, 0.5);
  EXPECT_EQ(crowd.SpecOf(id)->walker.height, 1.8);
  std::vector<double> heights;
  for (int i = 0; i < 200; ++i) {
    crowd.Advance(0.1);
    for (const PathUpdate& update : crowd.other_updates()) heights = update.heights;
  }
  EXPECT_EQ(crowd.StatusOf(id)->at, (Point{33, 7}));
  EXPECT_NEAR(crowd.StatusOf(id)->height, 3.375, 0.05);
  ASSERT_FALSE(heights.empty());
  EXPECT_NEAR(heights.front() - heights.back(), 3, 0.05);
}

}  // namespace
}  // namespace tusk
