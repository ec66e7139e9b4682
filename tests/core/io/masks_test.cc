// PNG and PGM masks, and ROS maps.
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <png.h>

#include <cmath>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <numbers>
#include <random>
#include <string>
#include <utility>
#include <vector>

#include "tests/core/io/covers.h"
#include "tusk/map.h"
#include "tusk/service.h"

namespace tusk::internal::io {
namespace {

using std::string_literals::operator""s;
using testing::HasSubstr;

template <class Level>
std::string Png(png_uint_32 format, png_uint_32 width, const std::vector<Level>& levels) {
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  image.format = format;
  image.width = width;
  image.height = levels.size() / width / PNG_IMAGE_PIXEL_CHANNELS(format);
  std::string bytes(4096, '\0');
  std::size_t size = bytes.size();
  EXPECT_NE(png_image_write_to_memory(&image, bytes.data(), &size, 0, levels.data(), 0, nullptr),
            0);
  return bytes.substr(0, size);
}

template <class IsFree>
Map MaskOf(int side, const IsFree& is_free) {
  std::string pgm = "P5 " + std::to_string(side) + " " + std::to_string(side) + " 255\n";
  for (int i = 0; i < side * side; ++i) pgm += is_free(i % side, i / side) ? '\xFF' : '\0';
  return *ParseMap(pgm, "mask");
}

bool IsFloor(const Map& map, Point at) {
  return std::ranges::any_of(map.floor, [&](const Polygon& part) { return Covers(part, at); });
}

TEST(Mask, EveryKindOfPictureGivesTheSameFloor) {
  using Bytes = std::vector<std::uint8_t>;
  for (const std::string& bytes : {
           "P5\n3 1\n255\n\xFF\x80\x7F"s,
           "P5\r\n# made by hand\r\n3 1\r\n255\r\n\xFF\xFF\0"s,
           "P5 3 1 65535 \xFF\xFF\xC0\0\x0A\xFF"s,
           "P2\n3 1 # size\n1\n1 1\n0\n"s,
           "P6 3 1 255\n\xFF\xFF\0\xFF\xFF\xFF\xFF\0\0"s,
           Png(PNG_FORMAT_GRAY, 3, Bytes{255, 128, 127}),
           Png(PNG_FORMAT_GA, 3, Bytes{0, 0, 255, 255, 0, 255}),
           Png(PNG_FORMAT_RGB, 3, Bytes{255, 255, 0, 200, 200, 200, 255, 0, 0}),
           Png(PNG_FORMAT_RGBA, 3, Bytes{0, 0, 0, 0, 255, 255, 255, 255, 0, 0, 90, 255}),
           Png(PNG_FORMAT_LINEAR_Y, 3, std::vector<std::uint16_t>{65535, 50000, 0}),
       }) {
    const Result<Map> map = ParseMap(bytes, "mask");
    ASSERT_TRUE(map) << map.error().message;
    EXPECT_EQ(map->bounds, (Box{{0, 0}, {3, 1}}));
    EXPECT_THAT(map->floor.at(0).outline,
                testing::UnorderedElementsAre(Point{0, 0}, Point{2, 0}, Point{2, 1}, Point{0, 1}))
        << bytes;
  }
}

TEST(Mask, NamesTheCauseOfEachRefusal) {
  const std::string png = Png(PNG_FORMAT_GRAY, 2, std::vector<std::uint8_t>{255, 255});
  const std::vector<std::pair<std::string, std::string>> cases = {
      {png.substr(0, 20), "f: broken PNG"},
      {png.substr(0, png.size() - 22), "f: broken PNG"},
      {"P5 2 2 255 abc", "cut short"},
      {"P5 0 2 255 ", "the width must be a whole number"},
      {"P2 2 1 9 1 10", "each level must be a whole number from 0 to 9"},
      {"P2 1 1 9 0", "no pixel is walkable"},
  };
  for (const auto& [bytes, cause] : cases)
    EXPECT_THAT(ParseMap(bytes, "f").error().message, HasSubstr(cause));
}

TEST(Mask, ASlantedWallHasFewCorners) {
  for (const double slope : {1.0, 0.6, 0.37, 0.05, 2.3}) {
    const Map map = MaskOf(400, [&](int x, int y) { return y > slope * x; });
    EXPECT_LT(map.floor.at(0).outline.size(), 30) << slope;
  }
  const Map round = MaskOf(400, [](int x, int y) { return std::hypot(x - 200, y - 200) < 190; });
  EXPECT_LT(round.floor.at(0).outline.size(), 200);
}

TEST(Mask, StraighteningNeitherOpensAWallNorShutsAPassage) {
  constexpr int kSide = 24;
  std::mt19937 random(1);
  for (int round = 0; round < 60; ++round) {
    // Thin slanted lines, as walls or as corridors, under a little noise.
    std::vector<int> free(std::size_t{kSide} * kSide, round % 2);
    for (int line = 0; line < 7; ++line) {
      const double angle = random() % 360 * std::numbers::pi / 180;
      Point at{1.0 * (random() % kSide), 1.0 * (random() % kSide)};
      for (; Contains({{}, {kSide - 1, kSide - 1}}, at);
           at = at + Point{std::cos(angle), std::sin(angle)} * 0.1) {
        free[static_cast<int>(at.y) * kSide + static_cast<int>(at.x)] = 1 - round % 2;
      }
    }
    for (int speck = 0; speck < 12; ++speck) free[random() % free.size()] ^= 1;
    const auto is_free = [&](int x, int y) {
      return x >= 0 && y >= 0 && x < kSide && y < kSide && free[y * kSide + x] == 1;
    };
    const Map map = MaskOf(kSide, is_free);
    for (int i = 0; i < kSide * kSide * 16; ++i) {
      const int row = i / (kSide * 4);
      const Point at{i % (kSide * 4) / 4.0 + 0.13, row / 4.0 + 0.11};
      bool clear = true;
      for (int k = 0; k < 9; ++k)
        clear &= is_free(static_cast<int>(at.x) + k % 3 - 1, static_cast<int>(at.y) + k / 3 - 1);
      ASSERT_TRUE(IsFloor(map, at) ? is_free(static_cast<int>(at.x), static_cast<int>(at.y))
                                   : !clear)
          << round;
    }
    // No two edges cross, so each polygon is still in one piece.
    std::vector<std::pair<Point, Point>> edges;
    for (const Polygon& polygon : map.floor) {
      std::vector<std::vector<Point>> rings = polygon.holes;
      rings.push_back(polygon.outline);
      for (const auto& ring : rings) {
        for (std::size_t i = 0; i < ring.size(); ++i)
          edges.emplace_back(ring[i], ring[(i + 1) % ring.size()]);
      }
    }
    for (const auto& [a, b] : edges) {
      for (const auto& [c, d] : edges) {
        ASSERT_FALSE(Cross(b - a, c - a) * Cross(b - a, d - a) < 0 &&
                     Cross(d - c, a - c) * Cross(d - c, b - c) < 0)
            << round;
      }
    }
  }
  const Map corridor = MaskOf(40, [](int x, int y) { return x == y || x == y + 1; });
  const Service service(std::move(BuildWorld(corridor)->world));
  EXPECT_EQ(service.FindNow({.from = {2.5, 2}, .to = {37.5, 37}, .body = Disc{0.3}}).status,
            Status::kFound);
}

class RosMap : public testing::Test {
 protected:
  // Free, unknown and occupied above; free below.
  RosMap() { std::ofstream(image_) << "P2 3 2 255  254 205 0  254 254 254"; }
  ~RosMap() override { std::filesystem::remove(image_); }

  Result<Map> Open(const std::string& rest) const {
    return ParseMap("image: " + image_.filename().string() + "\n" + rest,
                    image_.parent_path() / "map.yaml");
  }

  const std::filesystem::path image_ =
      testing::TempDir() + "tusk " + testing::UnitTest::GetInstance()->current_test_info()->name() +
      ".pgm";
};

TEST_F(RosMap, IsInMetresFromItsBottomLeftCornerAndOnlyFreeCellsAreFloor) {
  const Map map =
      *Open("resolution: 0.5 # m\norigin: [-1, 10, -nan]\nnegate: 0\nfree_thresh: 0.196");
  EXPECT_EQ(map.bounds, (Box{{-1, 10}, {0.5, 11}}));
  EXPECT_TRUE(IsFloor(map, {-0.75, 10.75}) && IsFloor(map, {0.25, 10.25}));
  EXPECT_FALSE(IsFloor(map, {-0.25, 10.75}) || IsFloor(map, {0.25, 10.75}) || map.y_down);
  EXPECT_THAT(map.sources, testing::ElementsAre(image_));
}

TEST_F(RosMap, FollowsItsThresholdNegationModeAndYaw) {
  const std::string plain = "resolution: 1\norigin:\n- 0\n- 0\n";
  EXPECT_TRUE(IsFloor(*Open(plain + "free_thresh: 0.25"), {1.5, 1.5}));
  for (const char* dark_is_free : {"negate: true", "mode: raw"}) {
    const Map map = *Open(plain + dark_is_free);
    EXPECT_TRUE(IsFloor(map, {2.5, 1.5}) && !IsFloor(map, {1.5, 1.5}) && !IsFloor(map, {0.5, 0.5}));
  }
  const Map turned = *Open(plain + "- 1.5707963");
  EXPECT_TRUE(IsFloor(turned, {-0.5, 2.5}) && IsFloor(turned, {-1.5, 0.5}) &&
              !IsFloor(turned, {-1.5, 2.5}));
}

TEST_F(RosMap, NamesTheCauseOfEachRefusal) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"origin: [0, 0, 0]", "\"resolution\" is missing"},
      {"resolution: 0,05\norigin: [0, 0, 0]", "\"resolution\" must be a finite number"},
      {"resolution: -1\norigin: [0, 0, 0]", "must be positive"},
      {"resolution: 1\norigin: [0,5, 0,5, 0]", "with decimal points"},
      {"resolution: 1\norigin: [0, 0", "broken YAML"},
  };
  for (const auto& [rest, cause] : cases) EXPECT_THAT(Open(rest).error().message, HasSubstr(cause));
  std::filesystem::remove(image_);
  EXPECT_THAT(Open("resolution: 1\norigin: [0, 0, 0]").error().message,
              HasSubstr(".pgm: no such file"));
}

}  // namespace
}  // namespace tusk::internal::io
