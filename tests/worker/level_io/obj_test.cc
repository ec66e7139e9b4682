#include <gmock/gmock.h>

#include <algorithm>
#include <string>
#include <vector>

#include "core/base/hash.h"
#include "tests/worker/level_io/levels.h"
#include "tools/scenes/props.h"

namespace tusk::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

const std::string kSquareCorners = "v 0 0 0\nv 2 0 0\nv 2 2 0\nv 0 2 0\n";

TEST(Obj, TurnsYUpIntoZUpWithoutMirroring) {
  const Result<Level> level = ParseLevel("v 0 1 0\nv 0 1 3\nv 2 1 0\nf 1 2 3\n", "level");
  ASSERT_TRUE(level);
  // Counter-clockwise from above, before and after.
  EXPECT_THAT(level->meshes[0].vertices,
              ElementsAre(Point3{0, 0, 1}, Point3{0, -3, 1}, Point3{2, 0, 1}));
  EXPECT_EQ(level->bounds, (Box{{0, -3}, {2, 0}}));
  EXPECT_EQ(ToFileAxes({0, -3, 1}, Up::kY), (Point3{0, 1, 3}));
}

TEST(Obj, ReadsOneSquareHoweverItIsSaved) {
  const Mesh plain = LevelOf(kSquareCorners + "f 1 2 3 4\n").meshes[0];
  EXPECT_THAT(plain.indices, ElementsAre(0, 1, 2, 0, 2, 3));
  for (const std::string& text : std::vector<std::string>{
           kSquareCorners + "f -4 -3 -2 -1", "f 1 2 3 4\n" + kSquareCorners,
           kSquareCorners + "vt 0 0\nvn 0 0 1\nf 1/1/1 2//1 3/1 4/9/9 # a floor\n",
           kSquareCorners + "f 1 2 \\\n  3 4\nl 1 2\np 1\nv 9e9 9 9\n",
           "mtllib C:\\gone\\\n" + kSquareCorners + "o a\ng\ns off\nusemtl none\nf 1 2 3 4 1\n",
           "\xEF\xBB\xBFv 0 0 0\r\n\tv\t2.0  0 0 1\r\nv +2 2e0 -0 1 0.5 0\rv 0 2,0 0\r\nf 1 2 3 "
           "4\r\n"}) {
    const Mesh mesh = LevelOf(text).meshes[0];
    EXPECT_EQ(mesh.vertices, plain.vertices) << text;
    EXPECT_EQ(mesh.indices, plain.indices) << text;
  }
}

// A face from each of its corners, each way round, on the floor and on two walls.
void ExpectCoveredOnce(std::vector<Point> ring) {
  double area = 0;
  for (std::size_t i = 0; i < ring.size(); ++i) {
    const Point a = ring[i], b = ring[(i + 1) % ring.size()];
    area += (a.x * b.y - a.y * b.x) / 2;
  }
  for (std::size_t turn = 0; turn < 2 * ring.size(); ++turn) {
    std::rotate(ring.begin(), ring.begin() + 1, ring.end());
    if (turn == ring.size()) std::ranges::reverse(ring);
    std::string text, face = "f";
    for (std::size_t i = 0; i < ring.size(); ++i) {
      std::vector words{std::to_string(ring[i].x), std::to_string(ring[i].y), std::string("7")};
      std::rotate(words.begin(), words.begin() + static_cast<int>(turn % 3), words.end());
      text += "v " + words[0] + " " + words[1] + " " + words[2] + "\n";
      face += " " + std::to_string(i + 1);
    }
    EXPECT_NEAR(AreaOf(LevelOf(text + face).meshes[0]), std::abs(area), 1e-6) << text;
  }
}

TEST(Obj, CoversConcaveFacesExactly) {
  ExpectCoveredOnce({{0, 0}, {9, 1}, {0, 2}, {8, 1}});  // Each dart has one diagonal inside.
  ExpectCoveredOnce({{0, 0}, {9, 1}, {0, 2}, {1, 1}});
  ExpectCoveredOnce({{0, 0}, {1, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 1}, {1, 2}, {0, 2}, {0, 1}});
  // A stairwell, joined to the rim by a slit.
  ExpectCoveredOnce(
      {{0, 0}, {6, 0}, {6, 6}, {0, 6}, {0, 0}, {2, 2}, {2, 4}, {4, 4}, {4, 2}, {2, 2}});
  internal::Random random(1);
  for (int corners = 5; corners < 25; ++corners) {
    std::vector<Point> star;
    star.reserve(corners);
    for (int i = 0; i < corners; ++i) {
      const Point way = scenes::Heading(1.0 * i / corners);
      const double reach = random.Between(1, 9);
      star.push_back(scenes::Rounded({way.x * reach, way.y * reach}));
    }
    ExpectCoveredOnce(star);
  }
}

TEST(Obj, GivesTheNamesThatAreAskedForAsTags) {
  const std::string text = kSquareCorners +
                           "o Pond.001\nf 1 2 3\ng bank mud\nf 1 2 3\no yard\ng\nf 1 2 3\n"
                           "usemtl mud\nf 1 2 3 4\nusemtl stone\nf 1 2 3 4\n";
  EXPECT_EQ(LevelOf(text).meshes.size(), 1);
  std::vector<std::pair<std::vector<std::string>, double>> parts;
  for (const Mesh& mesh : LevelOf(text, {"mud", "pond", "lava"}).meshes)
    parts.emplace_back(mesh.tags, AreaOf(mesh));
  const decltype(parts) expected{{{}, 6}, {{"mud"}, 4}, {{"mud", "pond"}, 2}, {{"pond"}, 2}};
  EXPECT_EQ(parts, expected);
}

TEST(Obj, RefusesABadMeshWithItsLine) {
  for (const auto& [line, cause] : std::vector<std::pair<std::string, std::string>>{
           {"v 1 nan 0", "a vertex needs three finite numbers, not \"1 nan 0\""},
           {"v 1 -1.#IND 0", "a vertex needs three finite numbers"},
           {"v 1 1e999 0", "a vertex needs three finite numbers"},
           {"v 1 2", "a vertex needs three finite numbers"},
           {"v 1, 2, 3", "a vertex needs three finite numbers"},
           {"v 1e13 0 0\nf 1 2 5", "a vertex"},
           {"f 1 2 5", "a face names vertex 5, but there are 4"},
           {"f 1 2 -5", "a face names vertex -5, but there are 4"},
           {"f 0 1 2", "a face needs the numbers of vertices, counted from 1, not \"0\""},
           {"f 1 2 4294967299", "a face needs the numbers of vertices"},
           {"f 1 2 3x", "a face needs the numbers of vertices"},
           {"f 1 2", "a face needs at least three corners"}}) {
    EXPECT_THAT(RefusalOf(kSquareCorners + "\n" + line + "\nf 1 2 3\n"),
                HasSubstr("level: line 6: " + cause));
  }
  EXPECT_THAT(RefusalOf(kSquareCorners), HasSubstr("no faces"));
  EXPECT_THAT(RefusalOf(" \n"), HasSubstr("empty"));
  EXPECT_THAT(RefusalOf("POLYGON((0 0,1 0,1 1))"), HasSubstr("not a 3D level"));
  EXPECT_THAT(RefusalOf("Kaydara FBX Binary"), HasSubstr("export it as glTF or OBJ"));
}

TEST(Obj, NotesAStrayVertexAndAnotherUpAxis) {
  const std::string floor = kSquareCorners + "f 1 2 3 4\n";
  EXPECT_THAT(LevelOf(floor).notes, IsEmpty());
  EXPECT_THAT(LevelOf(floor + "v 1 900000 0\nf 3 4 5\n").notes,
              ElementsAre(HasSubstr("line 6: the vertex at 1,900000,0 lies far from the rest")));
  EXPECT_THAT(ParseLevel(floor, "level")->notes, ElementsAre(HasSubstr("give --up z")));
}

}  // namespace
}  // namespace tusk::test
