#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <string>
#include <utility>
#include <vector>

#include "tests/core/io/covers.h"
#include "tusk/map.h"
#include "tusk/service.h"

namespace tusk::internal::io {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

// Three by two cells of 10 pixels.
std::string IntGrid(const std::string& name, const std::string& csv, const std::string& more = "") {
  return R"({"__type":"IntGrid","__gridSize":10,"__cWid":3,"__cHei":2,"__identifier":")" + name +
         R"(","intGridCsv":[)" + csv + "]" + more + "}";
}

std::string LevelJson(const std::string& name, int x, const std::string& layers,
                      const std::string& more = "") {
  return R"({"pxWid":30,"pxHei":20,"worldY":0,"identifier":")" + name + R"(","worldX":)" +
         std::to_string(x) + R"(,"layerInstances":[)" + layers + "]" + more + "}";
}

std::string Project(const std::string& levels, const std::string& layout = "Free") {
  return R"({"jsonVersion":"1.5.3","worlds":[],"defs":{"layers":[
    {"identifier":"Collisions","intGridValues":[{"value":1,"identifier":"dirt"},{"value":2,"identifier":"ladder"}]},
    {"identifier":"Terrain","intGridValues":[{"value":1,"identifier":"walls"},{"value":5,"identifier":"water"}]}]},
    "worldLayout":")" +
         layout + R"(","levels":[)" + levels + "]}";
}

Map OpenLdtk(const std::string& text, const MapOptions& options = {}) {
  Result<Map> map = ParseMap(text, testing::TempDir() + "map.ldtk", options);
  EXPECT_TRUE(map) << map.error().message;
  return *std::move(map);
}

// The cells of a level at 0,0.
std::string SolidCells(const Map& map) {
  std::string cells;
  for (const double y : {5, 15}) {
    for (const double x : {5, 15, 25}) cells += IsSolid(map, {x, y}) ? '#' : '.';
  }
  return cells;
}

TEST(Ldtk, ChoosesSolidCellsByTheNamesOfLayersAndValues) {
  const std::string both = Project(LevelJson(
      "A", 0, IntGrid("Collisions", "1,2,0,0,0,0") + "," + IntGrid("Terrain", "0,0,0,1,5,0")));
  EXPECT_EQ(SolidCells(OpenLdtk(both)), "#..#..");
  EXPECT_EQ(SolidCells(OpenLdtk(both, {.layers = {"terrain"}})), "...##.");
  EXPECT_EQ(SolidCells(OpenLdtk(both, {.area_layers = {"Collisions"}})), "...#..");
  EXPECT_EQ(SolidCells(OpenLdtk(both, {.skipped_layers = {"Terrain"}})), "#.....");
  EXPECT_EQ(SolidCells(OpenLdtk(both, {.solid_property = "water,2"})), ".#..#.");
  EXPECT_THAT(OpenLdtk(both).layers.at(1).grid.legend(5).tags, ElementsAre("Terrain", "water"));
  EXPECT_THAT(OpenLdtk(both).notes,
              testing::Contains(R"(took as obstacles "Collisions: dirt", "Terrain: walls")"));

  const Map unnamed = OpenLdtk(Project(LevelJson("A", 0, IntGrid("IntGrid", "0,3,0,0,0,1"))));
  EXPECT_EQ(SolidCells(unnamed), ".#...#");
  EXPECT_THAT(unnamed.notes, testing::Contains(HasSubstr("no layer or value sounds solid")));
}

TEST(Ldtk, LevelsJoinIntoOneFloorWhoseCellsCanChange) {
  const auto level = [](const char* name, int x) {
    return LevelJson(name, x, IntGrid("Collisions", "0,1,0,0,0,0"));
  };
  for (const std::string& text :
       {Project(level("A", 0) + "," + level("B", 30)),
        Project(level("A", -1) + "," + level("B", -1), "LinearHorizontal")}) {
    MapWorld built = *BuildWorld(OpenLdtk(text));
    Service paths(std::move(built.world));
    const PathRequest request{.from = {5, 15}, .to = {55, 15}, .body = Disc{4}};
    EXPECT_EQ(paths.FindNow(request).length, 50);
    paths.Edit(
        [&](World& world) { EXPECT_TRUE(built.layers.at("B/Collisions").Set(world, 1, 1, 1)); });
    EXPECT_EQ(paths.FindNow(request).status, Status::kUnreachable);
  }
  const Map apart = OpenLdtk(Project(level("A", 0) + "," + level("B", 10) + "," + level("C", 50)));
  ASSERT_EQ(apart.floor.size(), 2);
  EXPECT_THAT(apart.floor[0].outline, testing::UnorderedElementsAre(Point{0, 0}, Point{40, 0},
                                                                    Point{40, 20}, Point{0, 20}));
}

TEST(Ldtk, TakesOneDepthOfOneWorldUnlessLevelsAreNamed) {
  const std::string text = R"({"levels":[],"worlds":[{"identifier":"Over","levels":[)" +
                           LevelJson("Cellar", 100, "", R"(,"worldDepth":-1)") + "," +
                           LevelJson("Hall", 0, "") + R"(]},{"identifier":"Under","levels":[)" +
                           LevelJson("Cave", 200, "") + "]}]}";
  EXPECT_EQ(OpenLdtk(text).bounds, (Box{{0, 0}, {30, 20}}));
  EXPECT_THAT(OpenLdtk(text).notes, testing::Contains(HasSubstr("1 of 3 levels")));
  EXPECT_EQ(OpenLdtk(text, {.levels = {"cellar"}}).bounds, (Box{{100, 0}, {130, 20}}));
  EXPECT_EQ(OpenLdtk(text, {.levels = {"Under"}}).bounds, (Box{{200, 0}, {230, 20}}));
}

TEST(Ldtk, ReadsSeparateLevelFilesOffsetsAndTheOldListOfCells) {
  const std::string file = testing::TempDir() + "tusk level.ldtkl";
  std::ofstream(file) << LevelJson(
      "A", 0,
      IntGrid("Collisions", "1,0,0,0,0,0", R"(,"__pxTotalOffsetX":20,"__pxTotalOffsetY":10)"));
  const Map map = OpenLdtk(Project(
      R"({"pxWid":30,"pxHei":20,"layerInstances":null,"externalRelPath":"tusk level.ldtkl"})"));
  EXPECT_EQ(SolidCells(map), ".....#");
  EXPECT_THAT(map.sources, ElementsAre(file));
  EXPECT_EQ(SolidCells(*ReadMap(file)), ".....#");
  std::filesystem::remove(file);
  EXPECT_EQ(SolidCells(OpenLdtk(Project(LevelJson(
                "A", 0, R"({"__type":"IntGrid","__identifier":"Collisions","__gridSize":10,
    "__cWid":3,"__cHei":2,"intGridCsv":[-1,-1,-1,-1,0,1],
    "intGrid":[{"coordId":4,"v":0},{"coordId":5,"v":1}]})")))),
            "....#.");
}

TEST(Ldtk, NamesTheCauseOfEachRefusal) {
  const auto refusal = [](const std::string& levels, const MapOptions& options = {}) {
    return ParseMap(Project(levels), "f", options).error().message;
  };
  const std::string good = LevelJson("A", 0, IntGrid("Terrain", "0,0,0,0,0,0"));
  EXPECT_EQ(refusal(""), "f: the project has no levels");
  EXPECT_THAT(refusal(LevelJson("A", 0, IntGrid("T", "0,0"))),
              HasSubstr(R"(level "A": layer "T": "intGridCsv" must be 6)"));
  EXPECT_THAT(refusal(R"({"pxWid":1,"pxHei":1,"externalRelPath":"lost"})"),
              HasSubstr("lost: no such file"));
  EXPECT_THAT(refusal(good, {.levels = {"B"}}), HasSubstr(R"("B"; there are "A")"));
  EXPECT_THAT(refusal(good, {.layers = {"B"}}), HasSubstr(R"("B"; there are "Terrain")"));
  EXPECT_THAT(refusal(good, {.solid_property = "lava"}), HasSubstr(R"("lava"; there are "walls")"));
}

}  // namespace
}  // namespace tusk::internal::io
