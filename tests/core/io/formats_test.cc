// WKT, Moving AI grids and GeoJSON.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <string>
#include <utility>
#include <vector>

#include "tests/core/io/covers.h"
#include "tusk/map.h"

namespace tusk::internal::io {
namespace {

using Points = std::vector<Point>;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

Map Read(const std::string& text, const MapOptions& options = {}) {
  Result<Map> map = ParseMap(text, "map", options);
  EXPECT_TRUE(map) << map.error().message;
  return *std::move(map);
}

std::string Refusal(const std::string& text, const char* name, const MapOptions& options = {}) {
  const Result<Map> map = ParseMap(text, name, options);
  return map ? "accepted" : map.error().message;
}

TEST(Wkt, EverySpellingGivesTheSameFloor) {
  for (const char* text : {
           "POLYGON ((0 0, 9 0, 9 -4.5, 0 0), (6 -1, 8 -1, 8 -2, 6 -1))",
           "\xEF\xBB\xBF\r\n polygon(\r\n\t(0 0,+9 0,9 -45e-1),(6\t-1,8 -1,8 -2))\r\n",
           "SRID=3857;MultiPolygon Z (EMPTY, ((0 0 1,9 0 1,9 -4.5 1), (6 -1 0,8 -1 0,8 -2 0)))",
           "POLYGON ((0 0 7, 9 0 7, 9 -4.5 7), (6 -1 7, 8 -1 7, 8 -2 7))",
           "GEOMETRYCOLLECTION (POLYGONZM ((0 0 1 2,9 0 1 2,9 -4.5 1 2),(6 -1 0 0,8 -1 0 0,8 -2 0 "
           "0)))",
       }) {
    const Map map = Read(text);
    ASSERT_EQ(map.floor.size(), 1) << text;
    EXPECT_EQ(map.floor[0].outline, (Points{{0, 0}, {9, 0}, {9, -4.5}}));
    EXPECT_THAT(map.floor[0].holes, ElementsAre(Points{{6, -1}, {8, -1}, {8, -2}}));
    EXPECT_EQ(map.bounds, (Box{{0, -4.5}, {9, 0}}));
  }
}

TEST(Wkt, PassesOverEmptyPartsMeasuresAndWhatHasNoArea) {
  for (const std::string part :
       {"POINT EMPTY", "LINESTRING ZM EMPTY", "MULTIPOINT EMPTY", "CURVEPOLYGON Z EMPTY",
        "POLYGON (EMPTY)", "GEOMETRYCOLLECTION EMPTY", "MULTIPOINT (1 1, (2 2), EMPTY)",
        "POINT M (1 2 3)", "MULTILINESTRING ((0 0, 1 1))"}) {
    const Map map =
        Read("GEOMETRYCOLLECTION (" + part + ", POLYGON M ((0 0 NaN, 9 0 1, 9 4 2), EMPTY))");
    ASSERT_EQ(map.floor.size(), 1) << part;
    EXPECT_EQ(map.floor[0].outline, (Points{{0, 0}, {9, 0}, {9, 4}}));
    EXPECT_EQ(map.notes.size(), part.find('1') == std::string::npos ? 0 : 1) << part;
  }
}

TEST(Wkt, ANoteSaysWhenItSeemsToBeInDegrees) {
  const std::string floor = "POLYGON((10 50,10.01 50,10.01 50.01,10 50.01,10 50))";
  EXPECT_THAT(Read("SRID=4326;" + floor).notes,
              ElementsAre(AllOf(HasSubstr("SRID 4326"), HasSubstr("--coords degrees"))));
  EXPECT_THAT(Read(floor).notes, ElementsAre(HasSubstr("--coords degrees")));
  EXPECT_THAT(Read("SRID=3857;" + floor).notes, ElementsAre());
  EXPECT_THAT(Read("SRID=4326;" + floor, {.coords = Coords::kPlanar}).notes, ElementsAre());
}

TEST(Wkt, NamesThePlaceOfEachFault) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"POLYGON ((0 0,\n NaN 0, 1 1))",
       "line 2, column 2: expected a finite number, found \"NaN\""},
      {"POLYGON ((0 0, 1e999 0, 1 1))", "column 16: expected a finite number"},
      {"POLYGON ((0 0, 1 0 1 1, 0 1))", "column 16: this point has 4 numbers where 2 are expected"},
      {"POLYGON ((0,5 0,5, 1 0, 1 1))", "column 12: expected the point's y"},
      {"POLYGON ((0 0, 1.2.3 0, 1 1))", "found \"1.2.3\""},
      {"POLYGON ((0 0, 1 0, 0 0))", "column 10: a ring needs at least 3 corners"},
      {"POLYGON ((0 0, 1 0, 1 1)", "found the end of the file"},
      {"POLYGON ((0 0, 1 0, 1 1)) x", "column 27: expected POLYGON or MULTIPOLYGON"},
      {"LINESTRING (0 0, 1 1)", "f.wkt: line 1, column 1: expected POLYGON or MULTIPOLYGON"},
      {"POLYGON EMPTY", "the floor is empty"},
      {" \n", "the file is empty"},
  };
  for (const auto& [text, cause] : cases) EXPECT_THAT(Refusal(text, "f.wkt"), HasSubstr(cause));
}

TEST(MovingAi, MergesRunsAndKeepsDiagonalCellsApart) {
  const Map map = Read("Type octile\r\nWIDTH  4\r\nheight 2\r\nmap\r\n.GS@\r\nTWO.");
  ASSERT_EQ(map.floor.size(), 2);
  EXPECT_EQ(map.floor[0].outline, (Points{{3, 0}, {3, 1}, {0, 1}, {0, 0}}));
  EXPECT_EQ(map.floor[1].outline, (Points{{4, 1}, {4, 2}, {3, 2}, {3, 1}}));
  EXPECT_EQ(map.bounds, (Box{{0, 0}, {4, 2}}));
}

TEST(MovingAi, TheFloorIsExactlyTheWalkableCells) {
  std::mt19937 random(1);
  for (unsigned round = 0; round < 200; ++round) {
    std::vector<std::string> rows(11, std::string(13, '.'));
    std::string text = "type octile\nheight 11\nwidth 13\nmap\n";
    for (std::string& row : rows) {
      for (char& cell : row) cell = random() % 10 < round % 8 ? '@' : '.';
      text += row + "\n";
    }
    const Map map = Read(text);
    for (int i = 0; i < 11 * 13; ++i) {
      const int row = i / 13;
      const auto covers = [&](const Polygon& p) { return Covers(p, {i % 13 + 0.5, row + 0.5}); };
      ASSERT_EQ(std::count_if(map.floor.begin(), map.floor.end(), covers),
                rows[row][i % 13] == '.' ? 1 : 0)
          << text;
    }
  }
}

TEST(MovingAi, NamesThePlaceOfEachFault) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"height 2\nwidth 2\nmap\n..\n.", "line 5: this row has 1 cell, but the header says width 2"},
      {"height 2\nwidth 2\nmap\n..", "ends after 1 row"},
      {"height 1\nwidth 2\nmap\n..\n..", "line 5: one row too many"},
      {"height -1", "line 1: the height must be a whole number"},
      {"height 1\nmap\n.", "must give a width and a height"},
      {"height 60000\nwidth 60000\nmap\n", "over the limit"},
      {"height 1\nwidth 1\nmap\n@", "no cell is walkable"},
  };
  for (const auto& [text, cause] : cases) EXPECT_THAT(Refusal(text, "f.map"), HasSubstr(cause));
}

std::string FeatureJson(const std::string& type, const std::string& coordinates,
                        const std::string& properties = "null") {
  return R"({"type":"Feature","id":7,"properties":)" + properties + R"(,"geometry":{"type":")" +
         type + R"(","coordinates":)" + coordinates + "}}";
}

std::string Collection(const std::string& features, const std::string& bbox = "[0,0,20,10]") {
  return R"({"type":"FeatureCollection","bbox":)" + bbox + R"(,"features":[)" + features + "]}";
}

const Shape& ShapeAt(const Map& map, int index) {
  return std::get<Obstacle>(map.features.at(index).feature).shape;
}

TEST(GeoJson, ReadsEveryShapeAndRole) {
  const Map map = Read(Collection(
      FeatureJson("Polygon", "[[[1,1],[9,1,5],[9,9],[1,1]],[[6,2],[8,2],[8,4]]]",
                  R"({"radius":0.5,"tags":["a","b"],"name":"keep"})") +
      "," + FeatureJson("MultiLineString", "[[[0,0],[1,1]],[[2,2],[3,3],[4,2]]]") + "," +
      FeatureJson("point", "[3,4]", R"({"Radius":"2"})") + "," +
      FeatureJson("MultiPolygon", "[[[[0,0],[1,0],[1,1]]]]",
                  R"({"role":"Area","tags":"mud wet"})") +
      "," +
      FeatureJson("LineString", "[[1,2],[3,4]]", R"({"role":"link","cost":3,"one_way":true})") +
      "," + FeatureJson("Point", "[5,5]") + R"(,{"type":"Feature","geometry":null})"));
  EXPECT_EQ(map.bounds, (Box{{0, 0}, {20, 10}}));
  ASSERT_EQ(map.features.size(), 6);
  const auto& polygon = std::get<Polygon>(ShapeAt(map, 0));
  EXPECT_EQ(polygon.outline, (Points{{1, 1}, {9, 1}, {9, 9}}));
  EXPECT_EQ(polygon.holes.size(), 1);
  EXPECT_EQ(polygon.radius, 0.5);
  EXPECT_THAT(std::get<Obstacle>(map.features[0].feature).tags, ElementsAre("a", "b"));
  EXPECT_EQ(map.features[0].name, "keep");
  EXPECT_EQ(map.features[2].id, "7");
  EXPECT_EQ(std::get<Wall>(ShapeAt(map, 2)).points.size(), 3);
  EXPECT_EQ(std::get<Circle>(ShapeAt(map, 3)).radius, 2);
  EXPECT_THAT(std::get<Area>(map.features[4].feature).tags, ElementsAre("mud", "wet"));
  const auto& link = std::get<Link>(map.features[5].feature);
  EXPECT_TRUE(link.one_way && link.cost == 3 && link.to == (Point{3, 4}));
  EXPECT_THAT(map.notes, ElementsAre("left out 1 point with no \"radius\"",
                                     "left out 1 feature with no geometry"));
}

TEST(GeoJson, BoundsComeFromTheFeaturesWhenThereIsNoBbox) {
  EXPECT_EQ(Read(FeatureJson("Point", "[500,0]", R"({"radius":10})")).bounds,
            (Box{{489, -11}, {511, 11}}));
}

TEST(GeoJson, NamesThePlaceOfEachFault) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"{\n \"type\": oops}", "f.json: line 2, column 10: broken JSON"},
      {Collection(FeatureJson("Polygon", "[[[0,0],[1,0],[\"x\",1]]]")),
       "feature 1: id \"7\": ring 1: position 3: expected two numbers"},
      {Collection(FeatureJson("Polygon", "[[0,0],[1,0],[1,1]]")), "expected a list of positions"},
      {Collection(FeatureJson("LineString", "[[0,0]]")), "a line needs at least 2 positions"},
      {Collection(FeatureJson("Blob", "[0,0]")), "unknown type of geometry \"Blob\""},
      {Collection(FeatureJson("Point", "[0,1e999]")), "number overflow"},
      {Collection("", "[0,0,20]"), "\"bbox\" must be four numbers"},
      {Collection("", "[0,10,20,0]"), "the bounds are empty"},
      {Collection("", "null"), "no feature to take bounds from"},
      {R"({"type":"Topology"})", "its type is \"Topology\""},
      {std::string(100000, '['), "nested more than 128 deep"},
  };
  for (const auto& [text, cause] : cases) EXPECT_THAT(Refusal(text, "f.json"), HasSubstr(cause));
}

TEST(GeoJson, APropertyOfAnotherProgramGetsANoteInAMapAndIsRefusedInAnEdit) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {R"({"radius":-1})", "must not be negative"},
      {R"({"radius":"1,5"})", "must be a finite number"},
      {R"({"radius":1e13})", "over 1e12"},
      {R"({"role":"aera"})", "obstacle, area, link or layer"},
      {R"({"role":["outer"]})", "must be text"},
      {R"({"role":"link"})", "exactly 2 points"},
      {R"({"tags":5})", "a list of strings"},
      {R"({"tags":[{"k":"v"}]})", "must be a string"},
  };
  for (const auto& [properties, cause] : cases) {
    const std::string feature = FeatureJson("LineString", "[[0,0],[1,1],[2,0]]", properties);
    const Map map = Read(Collection(feature + "," + feature));
    EXPECT_EQ(std::get<Wall>(ShapeAt(map, 1)).radius, 0);
    EXPECT_THAT(map.notes, ElementsAre(AllOf(HasSubstr("on 2 features"), HasSubstr(cause))));
    EXPECT_THAT(ParseFeature(feature).error().message, HasSubstr(cause));
  }
  const Map map = Read(Collection(
      FeatureJson("LineString", "[[0,0],[1,1]]", R"({"role":"link","cost":"free","one_way":-1})")));
  EXPECT_FALSE(std::get<Link>(map.features.at(0).feature).cost);
  EXPECT_EQ(map.notes.size(), 2);
}

TEST(GeoJson, AMisspeltPropertyGetsANoteWhereItWouldHaveCounted) {
  const auto notes = [](const std::string& properties) {
    return Read(Collection(FeatureJson("LineString", "[[0,0],[1,1]]", properties))).notes;
  };
  EXPECT_THAT(notes(R"({"role":"link","oneway":true})"),
              ElementsAre(R"(ignored the property "oneway"; did you mean "one_way"?)"));
  EXPECT_THAT(notes(R"({"tag":"lava"})"), ElementsAre(HasSubstr(R"("tags"?)")));
  EXPECT_THAT(notes(R"({"oneway":"yes"})"), ElementsAre());
}

TEST(GeoJson, EmptyAndMeasuredPartsAreValid) {
  const std::string wall = FeatureJson("Polygon", "[[[1,1,0,7],[9,1,0,8],[9,9,0,9]],[]]");
  for (const std::string& empty :
       {FeatureJson("Polygon", "[[]]"), FeatureJson("MultiPolygon", "[[[]]]"),
        FeatureJson("Point", "null"),
        std::string(R"({"type":"GeometryCollection","geometries":[]})")}) {
    const Map map = Read(Collection(empty + "," + wall, "[0,0,0,0,20,10,0,9]"));
    EXPECT_EQ(map.features.size(), 1) << empty;
    EXPECT_EQ(map.bounds, (Box{{0, 0}, {20, 10}}));
    EXPECT_THAT(map.notes, ElementsAre("left out 1 feature with no geometry"));
  }
  EXPECT_EQ(Read(Collection(FeatureJson("LineString", "[[5,0],[5,20]]"), "[5,0,5,20]")).bounds,
            (Box{{4, -1}, {6, 21}}));
}

TEST(GeoJson, WhereChoosesFeaturesAndANoteSaysWhatWasTaken) {
  const auto line = [](const std::string& properties) {
    return FeatureJson("LineString", "[[0,0],[1,1]]", properties);
  };
  const std::string text = Collection(line(R"({"name":"a","building":"yes","levels":2})") + "," +
                                      line(R"({"name":"b","highway":"path","building":null})") +
                                      "," + line(R"({"name":"c","tags":{"barrier":"wall"}})"));
  const auto taken = [&](const std::vector<std::string>& where) {
    std::string names;
    for (const MapFeature& part : Read(text, {.where = where}).features) names += part.name;
    return names;
  };
  EXPECT_EQ(taken({"building"}), "a");
  EXPECT_EQ(taken({"levels=2.0", "Barrier = Wall"}), "ac");
  EXPECT_EQ(taken({"highway=path", "barrier=fence"}), "b");
  EXPECT_THAT(Read(text).notes,
              ElementsAre(AllOf(HasSubstr(R"(1 with "highway")"), HasSubstr("--where"))));
  EXPECT_THAT(Read(text, {.where = {"building", "wall"}}).notes,
              ElementsAre(R"(took 1 of 3 features: 1 with "building", 0 with "wall")"));
  EXPECT_THAT(Refusal(text, "f", {.where = {"biulding"}}), HasSubstr("no feature has"));
  EXPECT_THAT(Refusal("POLYGON ((0 0,1 0,1 1))", "f", {.where = {"a"}}), HasSubstr("only GeoJSON"));
}

TEST(GeoJson, ReadsOneFeature) {
  EXPECT_EQ(ParseFeature(FeatureJson("MultiPoint", "[[1,1],[2,2]]", R"({"radius":1})"))->size(), 2);
  EXPECT_THAT(ParseFeature(FeatureJson("Point", "[1,1]")).error().message, HasSubstr("\"radius\""));
  const auto parts =
      ParseFeature(FeatureJson("Point", "[7,48]", R"({"radius":3})"), Projection{{7, 48}});
  const auto& pillar = std::get<Circle>(std::get<Obstacle>(parts->at(0).feature).shape);
  EXPECT_TRUE(pillar.center == Point{} && pillar.radius == 3);
}

TEST(Degrees, AreRecognisedAndSmallScenesAreNotMistakenForThem) {
  const std::string street = FeatureJson("LineString", "[[7.001,48.001],[7.002,48.001]]");
  EXPECT_TRUE(Read(street).projection);
  EXPECT_TRUE(Read(Collection(street, "[7,48,7.01,48.01]")).projection);
  EXPECT_FALSE(Read(street, {.coords = Coords::kPlanar}).projection);
  EXPECT_FALSE(Read(Collection(FeatureJson("LineString", "[[8,2],[8,7]]"))).projection);
  EXPECT_FALSE(Read(Collection("", "[10,10,12,11]")).projection);
  const std::string tiny =
      Collection(FeatureJson("LineString", "[[0,0],[0,0.001]]"), "[0,0,0.02,0.01]");
  EXPECT_FALSE(Read(tiny).projection);
  EXPECT_NEAR(Read(tiny, {.coords = Coords::kDegrees}).bounds.max.x, 1113.195, 0.01);
  EXPECT_THAT(Refusal(Collection("", "[0,0,500,500]"), "f", {.coords = Coords::kDegrees}),
              HasSubstr("are not longitudes and latitudes"));
}

TEST(Degrees, AMapMayCrossTheDateLine) {
  const std::string bridge =
      FeatureJson("LineString", "[[179.999,-16],[179.9995,-16],[-179.999,-16]]");
  for (const Map& map : {Read(Collection(bridge, "[179.99,-16.01,-179.99,-15.99]")),
                         Read(bridge, {.coords = Coords::kDegrees})}) {
    const Points& ends = std::get<Wall>(ShapeAt(map, 0)).points;
    EXPECT_NEAR(Distance(ends[0], ends[2]), 214.07, 0.01);
  }
}

TEST(Degrees, ALongEdgeIsStraightInLongitudeAndLatitude) {
  for (const auto& [a, b] : std::vector<std::pair<Point, Point>>{
           {{9.9, 60}, {10.3, 60}}, {{20, -1}, {22, 1}}, {{-70, -80}, {-73, -79}}}) {
    const auto spelled = [](Point p) {
      return "[" + std::to_string(p.x) + "," + std::to_string(p.y) + "]";
    };
    const Map map =
        Read(FeatureJson("MultiLineString", "[[" + spelled(a) + "," + spelled(b) + "],[" +
                                                spelled(b) + "," + spelled(a) + "]]"),
             {.coords = Coords::kDegrees});
    const Points& line = std::get<Wall>(ShapeAt(map, 0)).points;
    EXPECT_EQ(Points(line.rbegin(), line.rend()), std::get<Wall>(ShapeAt(map, 1)).points);
    for (int step = 1; step < 97; ++step) {
      const Point on_edge = map.projection->ToMetres(Lerp(a, b, step / 97.0));
      double nearest = kInfinity;
      for (std::size_t i = 1; i < line.size(); ++i)
        nearest = std::min(nearest, Distance2ToSegment(on_edge, line[i - 1], line[i]));
      EXPECT_LT(nearest, Square(0.001));
    }
  }
  // The edge that closes a ring, too.
  const Map floor = Read("POLYGON((10.4 60,10.2 60.1,10 60))", {.coords = Coords::kDegrees});
  EXPECT_TRUE(Covers(floor.floor[0], floor.projection->ToMetres({10.2, 60.00001})));
  EXPECT_FALSE(Covers(floor.floor[0], floor.projection->ToMetres({10.2, 59.99999})));
}

TEST(ForeignFiles, AreRefusedByNameWithWhatToDo) {
  using std::string_literals::operator""s;
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"<?xml version='1.0'?><!-- a --><svg/>",
       "an SVG drawing, which is not read; save it as a PNG"},
      {"<osm version='0.6'/>", "OpenStreetMap XML, which is not read; convert it to GeoJSON"},
      {R"({"version":0.6,"elements":[]})", "OpenStreetMap JSON"},
      {"\0\0\0\x0D\n\tOSMHeader"s, "OpenStreetMap PBF"},
      {"\xEF\xBB\xBF[gd_scene format=3]", "a Godot scene"},
      {"%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:", "a Unity scene"},
      {"\xFF\xD8\xFF\xE0\0\x10JFIF"s, "a JPEG picture"},
      {"\0\0\x27\x0A\0\0"s, "a shapefile"},
  };
  for (const auto& [bytes, cause] : cases)
    EXPECT_THAT(Refusal(bytes, "f"), HasSubstr("f: this is " + cause));
}

TEST(Degrees, LengthsAreTrueAndPointsComeBack) {
  // On WGS 84 at 45 degrees, a degree is 78,847 m east and 111,132 m north.
  const Projection projection{{10, 45}};
  EXPECT_NEAR(projection.ToMetres({10.01, 45}).x, 788.47, 0.01);
  EXPECT_NEAR(projection.ToMetres({10, 45.01}).y, 1111.32, 0.01);
  EXPECT_GT(Length(projection.ToMetres({-170, -45})), 6e6);
  for (const Point origin : Points{{10, 45}, {-70, -85}, {174, 0}}) {
    for (const Point away : Points{{0, 0}, {1e-5, -1e-5}, {-5, 4}}) {
      const Projection local{origin};
      EXPECT_LT(Distance(local.ToDegrees(local.ToMetres(origin + away)), origin + away), 1e-11);
    }
  }
}

TEST(BuildWorld, GivesIdsByIdAndName) {
  const Result<MapWorld> built = BuildWorld(Read(
      Collection(FeatureJson("MultiPoint", "[[1,1],[5,5]]", R"({"radius":1,"name":"posts"})"))));
  ASSERT_TRUE(built);
  EXPECT_EQ(built->ids.size(), 2);
  EXPECT_EQ(built->by_id.at("7"), built->ids);
  EXPECT_EQ(built->by_name.at("posts"), built->ids);
}

}  // namespace
}  // namespace tusk::internal::io
