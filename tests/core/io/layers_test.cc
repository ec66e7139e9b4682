// Floors and heights in GeoJSON.
#include <gmock/gmock.h>

#include <string>
#include <variant>

#include "tusk/map.h"
#include "tusk/service.h"

namespace tusk {
namespace {

constexpr char kFlatDeck[] = R"("Polygon","coordinates":[[[2,2],[6,2],[6,4],[2,4]]])";
constexpr char kRisingDeck[] =
    R"("Polygon","coordinates":[[[2,2,1],[6,2,3],[6,4,2.5],[2,4,0.5],[2,2,1]]])";
constexpr char kLadder[] = R"("LineString","coordinates":[[1,3,0],[3,3,4]])";

std::string FeatureWith(const std::string& properties, const std::string& geometry) {
  return R"({"type":"Feature","properties":{)" + properties + R"(},"geometry":{"type":)" +
         geometry + "}}";
}

Result<Map> MapWith(const std::string& features,
                    const std::string& members = R"("bbox":[0,0,9,9])") {
  return ParseMap("{" + members + R"(,"features":[)" + features + "]}", "map.geojson");
}

TEST(GeoJsonLayers, ThirdCoordinatesAndHeightsOfBuildingsLeaveAMapFlat) {
  const Result<Map> map =
      MapWith(FeatureWith(R"("height":12,"min_height":3,"layer":1,"slope":4)", kRisingDeck) + "," +
              FeatureWith(R"("role":"link")", kLadder));
  ASSERT_TRUE(map);
  EXPECT_EQ(std::get<Obstacle>(map->features[0].feature).heights, Heights{});
  EXPECT_EQ(std::get<Link>(map->features[1].feature).to_height, 0);
  EXPECT_THAT(map->notes, testing::IsEmpty());
  EXPECT_FALSE(Service(std::move(BuildWorld(*map)->world)).has_floors());
}

TEST(GeoJsonLayers, APlaneComesFromPropertiesOrElseFromTheCorners) {
  const Result<Map> map =
      MapWith(FeatureWith(R"("role":"layer","id":"deck","tags":"wood")", kRisingDeck) + "," +
                  FeatureWith(R"("role":"Layer","height":"7","slope":[0,0.1])", kRisingDeck) + "," +
                  FeatureWith(R"("role":"layer")", kFlatDeck) + "," +
                  FeatureWith(R"("role":"link")", kLadder),
              R"("bbox":[0,0,9,9],"ground":false)");
  ASSERT_TRUE(map) << map.error().message;
  ASSERT_EQ(map->floor_layers.size(), 3);
  const Layer &fitted = map->floor_layers[0].layer, &given = map->floor_layers[1].layer;
  EXPECT_EQ(fitted.height, 1);
  EXPECT_EQ(fitted.slope, (Point{0.5, -0.25}));
  EXPECT_THAT(fitted.tags, testing::ElementsAre("wood"));
  EXPECT_EQ(given.height, 7);
  EXPECT_EQ(given.slope, (Point{0, 0.1}));
  EXPECT_THAT(map->notes, testing::ElementsAre(testing::HasSubstr("put 1 layer at height 0")));
  EXPECT_EQ(std::get<Link>(map->features.at(0).feature).to_height, 4);

  Result<MapWorld> built = BuildWorld(*map);
  ASSERT_TRUE(built);
  EXPECT_THAT(built->by_id["deck"], testing::ElementsAre(built->floor_layer_ids[0]));
  Result<BodyView> view = Service(std::move(built->world)).ViewFor(Disc{});
  EXPECT_EQ(view->FloorAt({8, 8}), std::nullopt);
}

TEST(GeoJsonLayers, ASlopeInDegreesIsPerMetre) {
  const Result<Map> map = MapWith(
      FeatureWith(R"("role":"layer")", R"("Polygon","coordinates":[[[10,50,0],[10.0001,50,0],
                  [10.0001,50.0002,4],[10,50.0002,4]]])"),
      R"("type":"FeatureCollection")");
  ASSERT_TRUE(map && map->projection);
  EXPECT_NEAR(map->floor_layers.at(0).layer.slope.y, 4 / 22.246, 1e-4);
  EXPECT_NEAR(map->floor_layers.at(0).layer.slope.x, 0, 1e-4);
}

TEST(GeoJsonLayers, HeightsAreARangeOrTheEndsOfALink) {
  const auto read = [](const std::string& properties, const std::string& geometry) {
    return ParseFeature(FeatureWith(properties, geometry))->front().feature;
  };
  EXPECT_EQ(std::get<Obstacle>(read(R"("heights":[1,2.5])", kFlatDeck)).heights, (Heights{1, 2.5}));
  EXPECT_EQ(std::get<Area>(read(R"("role":"area","heights":[null,2])", kFlatDeck)).heights,
            (Heights{.max = 2}));
  const Link link = std::get<Link>(read(R"("role":"link","heights":[6,3])", kLadder));
  EXPECT_EQ((Heights{link.from_height, link.to_height}), (Heights{6, 3}));
  for (const char* bad : {R"("heights":[2,1])", R"("heights":"tall")", R"("heights":[1,2,3])"}) {
    EXPECT_FALSE(ParseFeature(FeatureWith(bad, kFlatDeck)));
    const Result<Map> map = MapWith(FeatureWith(bad, kFlatDeck));
    EXPECT_THAT(map->notes, testing::ElementsAre(testing::HasSubstr("ignored \"heights\"")));
  }
}

TEST(GeoJsonLayers, RefusesALayerThatItCannotPlace) {
  const auto refusal = [](const std::string& properties, const std::string& geometry) {
    const Result<Map> map = MapWith(FeatureWith(R"("role":"layer")" + properties, geometry));
    return map ? "it was read" : map.error().message;
  };
  using testing::HasSubstr;
  EXPECT_THAT(refusal("", R"("Polygon","coordinates":[[[2,2,0],[6,2,0],[6,4,1],[2,4,0]]])"),
              HasSubstr("feature 1: a layer must lie in one plane"));
  EXPECT_THAT(refusal("", R"("Polygon","coordinates":[[[2,2,0],[6,2],[6,4,1]]])"),
              HasSubstr("only some"));
  EXPECT_THAT(refusal(R"(,"height":1,"slope":30)", kFlatDeck), HasSubstr("two numbers"));
  EXPECT_THAT(refusal(R"(,"height":"high")", kFlatDeck), HasSubstr("height"));
  EXPECT_THAT(refusal(R"(,"radius":1)", kFlatDeck), HasSubstr("radius"));
  const std::string layer = FeatureWith(R"("role":"layer","height":2)", kFlatDeck);
  EXPECT_FALSE(ParseFeature(layer));
  EXPECT_EQ(ParseLayer(layer)->at(0).layer.height, 2);
  EXPECT_FALSE(ParseLayer(FeatureWith(R"("role":"layer")", kLadder)));
}

}  // namespace
}  // namespace tusk
