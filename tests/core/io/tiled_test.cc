#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <random>
#include <string>
#include <utility>
#include <vector>

#include "core/io/maps/features.h"
#include "tests/core/io/covers.h"
#include "tusk/map.h"
#include "tusk/service.h"

namespace tusk::internal::io {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

// Three by two cells of 10 pixels. Tile 3 has a shape in its top left corner, tile 4 is solid by a
// property, and tile 5 has a shape that fills it.
std::string Tmx(const std::string& layers, const std::string& attributes = "") {
  return "<map width='3' height='2' tilewidth='10' tileheight='10' " + attributes + R"(>
    <tileset firstgid='1' tilewidth='10' tileheight='10'>
      <tile id='2' type='rock'><objectgroup><object width='4' height='2'/></objectgroup></tile>
      <tile id='3' class='water'><properties><property name='Collides' value='true'/>
        <property name='kind' value='deep'/></properties></tile>
      <tile id='4'><objectgroup><object width='10' height='10'/></objectgroup></tile>
    </tileset>)" +
         layers + "</map>";
}

std::string Tiles(const std::string& name, const std::string& csv) {
  return "<layer name='" + name + "' width='3' height='2'><data encoding='csv'>" + csv +
         "</data></layer>";
}

std::string Objects(const std::string& name, const std::string& objects) {
  return "<objectgroup name='" + name + "'>" + objects + "</objectgroup>";
}

class Tiled : public testing::Test {
 protected:
  Tiled() { std::filesystem::create_directories(folder_ / "sets"); }
  ~Tiled() override { std::filesystem::remove_all(folder_); }

  void Save(const std::string& name, const std::string& text) const {
    std::ofstream(folder_ / name) << text;
  }

  Map Read(const std::string& text, const MapOptions& options = {}) const {
    Result<Map> map = ParseMap(text, folder_ / "map", options);
    EXPECT_TRUE(map) << map.error().message;
    return *std::move(map);
  }

  std::string Refusal(const std::string& text, const MapOptions& options = {}) const {
    const Result<Map> map = ParseMap(text, folder_ / "map", options);
    return map ? "accepted" : map.error().message;
  }

  Box ExtentOfOnly(const std::string& text) const {
    const std::vector<Feature> all = AllFeatures(Read(text));
    EXPECT_EQ(all.size(), 1) << text;
    return ExtentOf(all.at(0));
  }

  std::vector<std::string> NamesTaken(const std::string& text,
                                      const MapOptions& options = {}) const {
    std::vector<std::string> names;
    for (const MapFeature& part : Read(text, options).features) names.push_back(part.name);
    return names;
  }

 private:
  std::filesystem::path folder_ =
      testing::TempDir() + "tusk " + testing::UnitTest::GetInstance()->current_test_info()->name();
};

TEST_F(Tiled, EveryEncodingGivesTheSameCells) {
  std::vector<std::string> maps;
  for (const char* data : {
           "encoding='csv'>\r\n1,0,0,\r\n0,2,2147483649\r\n",
           "><tile gid='1'/><tile/><tile/><tile/><tile gid='2'/><tile gid='2147483649'/>",
           "encoding='base64'>\n AQAAAAAAAAAAAAAAAAAAAAIAAAABAACA\n",
           "encoding='base64' compression='zlib'>eJxjZEAFTEDMyMDQAAAAxACF",
           "encoding='base64' compression='gzip'>H4sIAAAAAAACA2NkQAVMQMzIwNAAAD9MxTUYAAAA",
           "encoding='base64' compression='zstd'>KLUv/QRYhQAAUAEAAgAAAAEAAIABADLAAt95TX8=",
       }) {
    maps.push_back(Tmx(std::string("<layer name='Walls' width='3' height='2'><data ") + data +
                       "</data></layer>"));
  }
  for (const char* data :
       {R"("data":[1,0,0,0,2,2147483649])",
        R"("encoding":"base64","compression":"zlib","data":"eJxjZEAFTEDMyMDQAAAAxACF")"}) {
    maps.push_back(std::string(R"({"width":3,"height":2,"tilewidth":10,"tileheight":10,"layers":[
      {"type":"tilelayer","name":"Walls","width":3,"height":2,)") +
                   data + "}]}");
  }
  for (const std::string& text : maps) {
    const Map map = Read(text);
    EXPECT_THAT(map.layers.at(0).grid.values, ElementsAre(1, 0, 0, 0, 2, 0x80000001)) << text;
    EXPECT_EQ(map.bounds, (Box{{0, 0}, {30, 20}}));
    EXPECT_TRUE(IsSolid(map, {5, 5}) && IsSolid(map, {25, 15}) && !IsSolid(map, {15, 5}));
  }
}

TEST_F(Tiled, CollisionShapesFollowTheirTilesFlips) {
  const std::vector<Box> by_flags = {// Horizontal, vertical and diagonal, as three bits.
                                     {{0, 0}, {4, 2}},   {{0, 0}, {2, 4}},  {{0, 8}, {4, 10}},
                                     {{0, 6}, {2, 10}},  {{6, 0}, {10, 2}}, {{8, 0}, {10, 4}},
                                     {{6, 8}, {10, 10}}, {{8, 6}, {10, 10}}};
  for (std::uint32_t flags = 0; flags < 8; ++flags) {
    const std::string gid = std::to_string(flags << 29 | 3);
    EXPECT_EQ(ExtentOfOnly(Tmx(Tiles("Ground", gid + ",1,1,1,1,1"))), by_flags[flags]) << flags;
  }
}

TEST_F(Tiled, ObjectsLieWhereTheyAreDrawn) {
  const std::vector<std::pair<std::string, Box>> cases = {
      {"width='4' height='2' rotation='90'>", {{8, 20}, {10, 24}}},
      {"width='4' height='2' rotation='-90'>", {{10, 16}, {12, 20}}},
      {"width='4' height='4' rotation='180'><ellipse/>", {{6, 16}, {10, 20}}},
      {"width='2' height='8'><capsule/>", {{10, 20}, {12, 28}}},
      {"><polygon points='0,0 5,-1 2,3'/>", {{10, 19}, {15, 23}}},
      {"rotation='90'><polyline points='0,0 5,0'/>", {{10, 20}, {10, 25}}},
      {"gid='1' width='20' height='5'>", {{10, 15}, {30, 20}}},
      {"gid='1' rotation='90'>", {{10, 20}, {20, 30}}},
      {"gid='2147483651' width='20' height='5'>", {{22, 15}, {30, 16}}},
  };
  for (const auto& [object, box] : cases) {
    EXPECT_EQ(ExtentOfOnly(Tmx("<group offsetx='4' offsety='5' name='Collision'>"
                               "<objectgroup offsetx='5' offsety='13'><object x='1' y='2' " +
                               object + "</object></objectgroup></group>")),
              box)
        << object;
  }
}

TEST_F(Tiled, AnEllipseIsEnclosedWithinATenthOfAPixel) {
  const Map map =
      Read(Tmx(Objects("Solid", "<object width='200' height='40'><ellipse/></object>")));
  for (int i = 0; i < 360; ++i) {
    const Point out{std::cos(i), std::sin(i)};
    EXPECT_TRUE(IsSolid(map, {100 + 99.999 * out.x, 20 + 19.999 * out.y}));
    EXPECT_FALSE(IsSolid(map, {100 + 100.11 * out.x, 20 + 20.11 * out.y}));
  }
}

TEST_F(Tiled, ChoosesLayersByNameClassAndProperty) {
  const auto box = [](const std::string& name, const std::string& more = ">") {
    return "<object name='" + name + "' width='1' height='1' " + more + "</object>";
  };
  const std::string others = Objects("Things", box("crate") + box("guard", "type='NPC'>")) +
                             Objects("playerSpawns", box("here")) +
                             Objects("No collision", box("post", "class='Wall'>"));
  const std::string all =
      Tmx(others + "<objectgroup name='x' class='Colliders' visible='0'>" + box("wall") +
          box("sensor", "><properties><property name='solid' value='false'/></properties>") +
          box("mark", "><point/>") + "</objectgroup>");
  EXPECT_THAT(NamesTaken(all), ElementsAre("post", "wall"));
  EXPECT_THAT(NamesTaken(all, {.layers = {"things"}}), ElementsAre("crate", "guard", "post"));
  EXPECT_THAT(NamesTaken(all, {.skipped_layers = {"No collision"}}), ElementsAre("wall"));
  EXPECT_THAT(NamesTaken(Tmx(others)), ElementsAre("crate", "post"));
  EXPECT_THAT(Read(all).notes,
              ElementsAre(R"(took "No collision" (1 object), "x" (1 of 3 objects))",
                          R"(took nothing from "Things", "playerSpawns")"));
  EXPECT_THAT(Refusal(all, {.layers = {"Thongs"}}), HasSubstr(R"("Thongs"; there are "Things", )"));
}

TEST_F(Tiled, ClassesBecomeTagsAndWholeCellsMerge) {
  const std::string text = Tmx(Tiles("Ground", "4,4,1,5,5,5"));
  const std::vector<Feature> all = AllFeatures(Read(text));
  ASSERT_EQ(all.size(), 2);
  EXPECT_EQ(ExtentOf(all[0]), (Box{{0, 10}, {30, 20}}));
  EXPECT_THAT(std::get<Obstacle>(all[1]).tags, ElementsAre("water"));
  EXPECT_TRUE(IsSolid(Read(text, {.solid_property = "kind=deep"}), {5, 5}));
  EXPECT_FALSE(IsSolid(Read(text, {.solid_property = "kind=shallow"}), {5, 5}));
  const Map mud = Read(Tmx(Tiles("Mud", "1,1,0,0,0,0")), {.area_layers = {"Mud"}});
  EXPECT_THAT(std::get<Area>(AllFeatures(mud).at(0)).tags, ElementsAre("Mud"));
}

TEST_F(Tiled, ReadsLinks) {
  const Map map = Read(Tmx(Objects("Stairs", R"(<object x='1' y='2'><polyline points='0,0 9,0'/>
    <properties><property name='role' value='link'/><property name='cost' value='2'/>
    <property name='one_way' value='true'/></properties></object>)")));
  const auto& link = std::get<Link>(map.features.at(0).feature);
  EXPECT_TRUE(link.to == (Point{10, 2}) && link.cost == 2 && link.one_way);
}

TEST_F(Tiled, AnInfiniteMapSpansItsChunks) {
  const Map map = Read(Tmx(R"(<layer name='Walls' width='3' height='2'><data encoding='csv'>
    <chunk x='-4' y='-2' width='2' height='1'>1,0</chunk>
    <chunk x='6' y='0' width='2' height='1'>0,1</chunk></data></layer>)",
                           "infinite='1'"));
  EXPECT_EQ(map.bounds, (Box{{-40, -20}, {80, 10}}));
  EXPECT_TRUE(IsSolid(map, {-35, -15}) && IsSolid(map, {75, 5}) && !IsSolid(map, {65, 5}));
}

TEST_F(Tiled, FollowsTemplatesAndTilesetsOfEitherSyntax) {
  Save("sets/big.tsj", R"({"tilewidth":20,"tileheight":40,"objectalignment":"center",
    "tileoffset":{"x":1,"y":2},"tiles":[{"id":0,"objectgroup":{"objects":[
    {"template":"foot.tx","x":0,"y":30}]}}]})");
  Save("sets/foot.tx", "<template><object width='20' height='10'/></template>");
  Save("sets/tree.tj", R"({"tileset":{"firstgid":1,"source":"big.tsj"},
    "object":{"gid":1,"name":"oak","width":20,"height":40}})");
  const std::string object = Objects("Decor", "<object id='9' template='sets\\tree.tj' x='50'/>");
  EXPECT_EQ(ExtentOfOnly(Tmx(object)), (Box{{41, 12}, {61, 22}}));
  EXPECT_THAT(NamesTaken(Tmx(object)), ElementsAre("oak"));
  // A tall tile stands on its cell's bottom edge.
  EXPECT_EQ(ExtentOfOnly(Tmx("<tileset firstgid='50' source='sets/big.tsj'/>" +
                             Tiles("Trees", "0,0,0,0,50,0"))),
            (Box{{11, 12}, {31, 22}}));
}

TEST_F(Tiled, ATileObjectInheritsItsTilesClass) {
  const std::string set =
      "<tileset firstgid='9' tilewidth='10' tileheight='10'><tile id='0' "
      "type='Obstacle'/></tileset>";
  EXPECT_THAT(
      NamesTaken(
          Tmx(set + Objects("Props",
                            "<object name='a' gid='9'/><object name='b' gid='9' type='Decor'/>"))),
      ElementsAre("a"));
  EXPECT_EQ(ExtentOfOnly(Tmx(set + Tiles("Ground", "0,9,1,0,0,0"))), (Box{{10, 0}, {20, 10}}));
}

TEST_F(Tiled, ReadsClassAndListPropertiesInBothSyntaxes) {
  const std::string xml = Tmx(Tiles("Walls", "0,0,0,0,0,0") +
                              Objects("Props", R"(<object width='1' height='1'><properties>
    <property name='physics' type='class'><properties><property name='body' type='class'>
      <properties><property name='solid' value='true'/></properties></property></properties></property>
    <property name='tags' type='list'><item value='door'/><item value='old oak'/></property></properties></object>)"));
  const std::string json = R"({"width":3,"height":2,"tilewidth":10,"tileheight":10,"layers":[
    {"type":"objectgroup","name":"Walls"},{"type":"objectgroup","objects":[{"width":1,"height":1,"properties":[
    {"name":"physics","type":"class","value":{"body":{"solid":true}}},
    {"name":"tags","type":"list","value":[{"type":"string","value":"door"},{"type":"string","value":"old oak"}]}]}]}]})";
  for (const std::string& text : {xml, json}) {
    EXPECT_THAT(TagsOf(Read(text).features.at(0).feature), ElementsAre("door", "old oak"));
    EXPECT_EQ(NamesTaken(text, {.solid_property = "physics.body.solid"}).size(), 1);
    EXPECT_EQ(NamesTaken(text, {.solid_property = "tags=door"}).size(), 1);
    EXPECT_EQ(NamesTaken(text, {.solid_property = "tags=gate"}).size(), 0);
  }
  EXPECT_THAT(NamesTaken(Tmx(Objects(
                  "Walls",
                  R"(<object width='1' height='1'><properties><property name='solid' value='false'/>
    <property name='z' type='class'><properties><property name='solid' value='true'/></properties></property></properties></object>)"))),
              ElementsAre());
}

TEST_F(Tiled, ASolidTileBlocksWhereItsImageIsDrawn) {
  const auto extent = [&](const std::string& tileset) {
    return ExtentOfOnly(
        Tmx("<tileset firstgid='9' " + tileset + "</tileset>" + Tiles("Walls", "0,0,0,0,9,0")));
  };
  EXPECT_EQ(extent("tilewidth='20' tileheight='15'>"), (Box{{10, 5}, {30, 20}}));
  EXPECT_EQ(extent("tilewidth='10' tileheight='10'><tileoffset x='3' y='-4'/>"),
            (Box{{13, 6}, {23, 16}}));
  EXPECT_EQ(extent("tilewidth='20' tileheight='15' tilerendersize='grid'>"),
            (Box{{10, 10}, {20, 20}}));
}

TEST_F(Tiled, PropertiesThatCannotMakeALinkGetANote) {
  const auto notes = [&](const std::string& shape, const std::string& property) {
    return Read(Tmx(Objects("Walls",
                            "<object width='1' height='1'>" + shape +
                                "<properties><property name='role' value='link'/><property " +
                                property + "/></properties></object>")))
        .notes;
  };
  const std::string line = "<polyline points='0,0 9,0'/>";
  EXPECT_THAT(notes("", "name='a'").back(), HasSubstr("exactly 2 points"));
  EXPECT_THAT(notes(line, "name='cost' value='0'").back(), HasSubstr("must be positive"));
  EXPECT_THAT(notes(line, "name='oneWay' value='true'").back(),
              HasSubstr(R"("oneWay"; did you mean "one_way")"));
}

// Tiles of 20 by 10 on screen are cells of 10 by 10 on the map.
std::string Isometric(const std::string& content) {
  return "<map orientation='isometric' width='3' height='2' tilewidth='20' tileheight='10'>" +
         content + "</map>";
}

TEST_F(Tiled, AnIsometricMapIsInTheCoordinatesOfItsObjects) {
  EXPECT_EQ(Read(Isometric("")).bounds, (Box{{0, 0}, {30, 20}}));
  EXPECT_EQ(ExtentOfOnly(Isometric(Tiles("Walls", "0,0,0,0,0,1"))), (Box{{20, 10}, {30, 20}}));
  EXPECT_EQ(ExtentOfOnly(Isometric(Objects("Walls", "<object x='3' y='4' width='5' height='6'/>"))),
            (Box{{3, 4}, {8, 10}}));
  // An offset is in screen pixels: one tile to the right is one cell up x and one down y.
  EXPECT_EQ(ExtentOfOnly(Isometric("<objectgroup name='Walls' offsetx='20'><object y='10' "
                                   "width='5' height='6'/></objectgroup>")),
            (Box{{10, 0}, {15, 6}}));
  // A diamond at the foot of a tall image, drawn in the image's pixels or on an isometric grid.
  for (const std::string shape :
       {"<tile id='0'><objectgroup><object><polygon points='10,20 20,25 10,30 0,25'/></object>",
        "<grid orientation='isometric' width='20' height='10'/><tile id='0'><objectgroup><object "
        "width='10' height='10'/>"}) {
    const std::string set = "<tileset firstgid='1' tilewidth='20' tileheight='30'>" + shape +
                            "</objectgroup></tile></tileset>";
    EXPECT_EQ(ExtentOfOnly(Isometric(set + Tiles("Ground", "0,0,0,0,1,1"))),
              (Box{{10, 10}, {30, 20}}));
    EXPECT_EQ(ExtentOfOnly(Isometric(set + Objects("Props", "<object gid='1' x='20' y='10'/>"))),
              (Box{{10, 0}, {20, 10}}));
  }
}

std::string RandomCells(std::vector<int>& cells, std::mt19937& random, unsigned kinds) {
  std::string csv;
  for (int& cell : cells) {
    cell = static_cast<int>(random() % kinds);
    csv += std::to_string(cell) + ",";
  }
  return csv;
}

TEST_F(Tiled, StaggeredAndHexagonalCellsAreSolidRightToTheirCorners) {
  constexpr int kSide = 19;  // More than one block.
  std::mt19937 random(1);
  for (int variant = 0; variant < 8; ++variant) {
    const bool columns = variant % 2 == 1;
    const int shifted = variant / 2 % 2;
    const double side = variant < 4 ? 0 : 8;
    std::vector<int> cells(std::size_t{kSide} * kSide);
    const Map map =
        Read(std::string("<map width='19' height='19' tilewidth='16' tileheight='16' "
                         "hexsidelength='8' orientation='") +
             (side == 0 ? "staggered" : "hexagonal") + "' staggeraxis='" + (columns ? "x" : "y") +
             "' staggerindex='" + (shifted == 1 ? "odd" : "even") +
             "'><layer name='Walls' width='19' height='19'><data encoding='csv'>" +
             RandomCells(cells, random, 2) + "</data></layer></map>");
    ASSERT_TRUE(BuildWorld(map));
    EXPECT_LT(map.features.size(), 80);
    const auto turned = [&](Point p) { return columns ? Point{p.y, p.x} : p; };
    for (int i = 0; i < kSide * kSide; ++i) {
      const int along = columns ? i / kSide : i % kSide;
      const int course = columns ? i % kSide : i / kSide;
      const Point centre{along * 16.0 + (course % 2 == shifted ? 16 : 8),
                         course * (8 + side / 2) + 8};
      for (const Point corner :
           {Point{0.01, 8}, Point{8, side / 2 + 0.01}, Point{8, -side / 2 - 0.01}}) {
        for (const double reach : {0.97, -0.97}) {
          const Point at = turned(centre + corner * reach);
          ASSERT_EQ(IsSolid(map, at), cells[i] == 1) << variant << " " << i;
          ASSERT_TRUE(Covers(map.floor.at(0), at));
        }
      }
    }
    EXPECT_FALSE(Covers(map.floor.at(0), {0.5, 0.5}));
  }
}

TEST_F(Tiled, FixedTilesCoverTheSameGroundWithFewerShapes) {
  const auto map_of = [](const std::string& csv) {
    return Tmx("<layer name='Walls' width='20' height='40'><data encoding='csv'>" + csv +
               "</data></layer>");
  };
  std::mt19937 random(1);
  std::vector<int> cells(800);
  const std::string mixed = map_of(RandomCells(cells, random, 6));
  const Map fixed = Read(mixed, {.fixed_tiles = true});
  const Map changeable{.features = [&] {
    std::vector<MapFeature> parts;
    for (const Feature& feature : AllFeatures(Read(mixed))) parts.push_back({feature});
    return parts;
  }()};
  EXPECT_TRUE(fixed.layers.empty());
  for (int i = 0; i < 1600; ++i) {
    const int row = i / 40;
    const Point at{i % 40 * 5 + 1.0, row * 10 + 1.0};
    ASSERT_EQ(IsSolid(fixed, at), IsSolid(changeable, at)) << i;
  }
  std::string solid;
  for (int i = 0; i < 800; ++i) solid += "1,";
  const Map plain = Read(map_of(solid), {.fixed_tiles = true});
  ASSERT_EQ(plain.features.size(), 1);
  EXPECT_EQ(ExtentOf(plain.features[0].feature), (Box{{0, 0}, {200, 400}}));
}

TEST_F(Tiled, NamesTheCauseOfEachRefusal) {
  Save("loop.tx", "<template><object template='sets/../loop.tx'/></template>");
  const auto packed = [](const std::string& compression, const std::string& data) {
    return Tmx("<layer width='3' height='2'><data encoding='base64' compression='" + compression +
               "'>" + data + "</data></layer>");
  };
  std::string deep;
  for (int i = 0; i < 200; ++i) deep = "<group>" + deep + "</group>";
  const std::vector<std::pair<std::string, std::string>> cases = {
      {Tmx("", "orientation='oblique'"), "the orientation \"oblique\" is not supported"},
      {"<tileset/>", "not a Tiled map: the file holds a \"tileset\""},
      {"<map>\n<layer></map>", "line 2, column 10: broken XML"},
      {"<map width='3' height='2'/>", "\"tilewidth\" is missing"},
      {Tmx(Tiles("A", "1,2")), "layer \"A\": found 2 cells where 3 by 2 are expected"},
      {Tmx(Tiles("A", "1,x")), "layer \"A\": cell 2: not a tile id"},
      {packed("zlib", "eNrtwTEBAAAAwqD1T20ND6AAAAAAAAAAAAAAAAAAAAAAAAAAeDBOIAAB"),
       "more than the layer's size"},
      {packed("zstd", "AAAA"), "the compressed cells are damaged"},
      {packed("lz4", "AAAA"), "unknown compression \"lz4\""},
      {packed("", "!!"), "not valid base64"},
      {Tmx("<layer width='60000' height='60000'><data/></layer>"), "more than the limit"},
      {Tmx(Objects("A", "<object id='4' x='1,5'/>")), "object 4: \"x\" must be a finite number"},
      {Tmx(Objects("A", "<object template='loop.tx'/>")), "it refers back to itself"},
      {Tmx("<tileset firstgid='9' source='lost.tsx'/>"), "lost.tsx: no such file"},
      {Tmx(deep), "nested more than 128 deep"},
  };
  for (const auto& [text, cause] : cases) EXPECT_THAT(Refusal(text), HasSubstr(cause));
}

TEST_F(Tiled, AGameOpensItsDoorAndChangesItsTiles) {
  MapWorld level = *BuildWorld(Read(Tmx(
      Tiles("Walls", "0,1,0,0,0,0") +
      Objects("Collision", "<object id='8' name='door' x='14' y='10' width='2' height='10'/>"))));
  Service paths(std::move(level.world));
  const PathRequest request{.from = {5, 5}, .to = {25, 5}, .body = Disc{4}};
  EXPECT_EQ(paths.FindNow(request).status, Status::kUnreachable);
  EXPECT_EQ(level.by_name.at("door"), level.by_id.at("8"));
  ASSERT_TRUE(paths.SetEnabled(level.by_name.at("door")[0], false));
  EXPECT_GT(paths.FindNow(request).length, 25);
  paths.Edit([&](World& world) { EXPECT_TRUE(level.layers.at("Walls").Set(world, 1, 0, 0)); });
  EXPECT_EQ(paths.FindNow(request).length, 20);
}

}  // namespace
}  // namespace tusk::internal::io
