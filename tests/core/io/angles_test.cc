// Maps that need sines and cosines must be read to the same bits on every platform.
#include "core/io/maps/angles.h"

#include <gtest/gtest.h>

#include <cmath>
#include <string_view>
#include <variant>

#include "core/base/hash.h"
#include "tusk/map.h"

namespace tusk::internal::io {
namespace {

TEST(Angles, AgreeWithTheCLibrary) {
  for (double radians = -13; radians < 13; radians += 0x1p-10) {
    ASSERT_NEAR(Direction(radians).x, std::cos(radians), 1e-15) << radians;
    ASSERT_NEAR(Direction(radians).y, std::sin(radians), 1e-15) << radians;
  }
  EXPECT_EQ(Direction(0), (Point{1, 0}));
}

TEST(GoldenMaps, AreReadToTheRecordedBits) {
  constexpr std::string_view kTurnedEllipse = R"(
    <map orientation="orthogonal" width="20" height="20" tilewidth="16" tileheight="16">
      <objectgroup name="Collision">
        <object id="1" x="100.1" y="50.7" width="90.3" height="41" rotation="33.3"><ellipse/></object>
      </objectgroup>
    </map>)";
  constexpr std::string_view kInDegrees = R"({"type": "Polygon", "coordinates":
    [[[13.3771, 52.5163], [13.3792, 52.5165], [13.3783, 52.5178], [13.3771, 52.5163]]]})";
  Hash hash = 0;
  for (const Result<Map>& map :
       {ParseMap(kTurnedEllipse, "turned.tmx"),
        ParseMap(kInDegrees, "block.geojson", {.coords = Coords::kDegrees})}) {
    ASSERT_TRUE(map) << map.error().message;
    ASSERT_EQ(map->features.size(), 1);
    for (const Point point :
         std::get<Polygon>(std::get<Obstacle>(map->features[0].feature).shape).outline)
      hash = MixPoint(hash, point);
  }
  EXPECT_EQ(hash, 0x052e60b57fdb9646) << std::hex << "0x" << hash;
}

}  // namespace
}  // namespace tusk::internal::io
