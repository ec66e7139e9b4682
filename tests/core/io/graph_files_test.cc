#include "tusk/graph_files.h"

#include <gtest/gtest.h>

#include <filesystem>
#include <string>

#include "core/base/hash.h"
#include "core/stars/packed_file.h"
#include "tests/support/skies.h"
#include "tusk/room_service.h"
#include "tusk/star_service.h"

namespace tusk {
namespace {

namespace fs = std::filesystem;

const fs::path kFixtures = TUSK_SOURCE_DIR "/tests/fixtures";

std::string PackedText(const StarCatalog& catalog) {
  return {reinterpret_cast<const char*>(catalog.packed().data()), catalog.packed().size()};
}

template <class T>
std::string Refusal(const Result<T>& result) {
  return result ? "accepted" : result.error().message;
}

TEST(StarCsv, ReadsTheSameHoweverItWasSaved) {
  const std::vector<Star> expected = {{"1", {1.5, -2.125, 0}, "Sol"},
                                      {"2", {1234.5, 4, 5}, "A, \"B\""}};
  for (const std::string_view text : {
           "id,name,x,y,z\n1,Sol,1.5,-2.125,0\n2,\"A, \"\"B\"\"\",1234.5,4,5",
           "\xEF\xBB\xBFID;Name;X;Y;Z\r\n1;Sol;1,5;-2,125;0\r\n2;A, \"B\";1.234,5;4;5\r\n",
           "sep=;\n\"My stars\", 2\n;;;;\nz;y;x;name;id;\n\n0;-2,125;1,5;Sol;1;\n;;\n5;4;1234,5;A, "
           "\"B\";2",
           "# id\tname\tx (ly)\ty (ly)\tz (ly)\n# note\n 1 \tSol\t+15e-1\t\xE2\x88\x92"
           "2.125\t0\n2\tA, \"B\"\t1,234.5\t4\t5\n",
           "id,name,x,y,z,mass\n1,Sol,\"1,5\",\"-2,125\",0,\"a\nb\"\nid,name,x,y,z,mass\n"
           "=\"2\", \"A, \"\"B\"\"\" ,\"1 234,5\",4,5\n",
       }) {
    const Result<StarCatalog> catalog = ParseStars(text, "f");
    ASSERT_TRUE(catalog) << text << "\n" << Refusal(catalog);
    ASSERT_EQ(catalog->size(), 2U);
    for (const Star& star : expected)
      EXPECT_EQ(catalog->Get(*catalog->Find(star.id)), star) << text;
  }
}

TEST(StarCsv, TakesColumnsByTheirGivenNames) {
  constexpr std::string_view kText = "Key,X,Y,3D_X,3D_Y,3D_Z\n9,400,300,1,2,3\n";
  EXPECT_EQ(
      Refusal(ParseStars(kText, "f")),
      R"(f: the header has no column "id", "z"; it has "Key", "X", "Y", "3D_X", "3D_Y", "3D_Z")");
  const Result<StarCatalog> catalog = ParseStars(kText, "f", {"key", "3d_x", "3D_Y", "3D_Z"});
  EXPECT_EQ(catalog->Get({1}), (Star{"9", {1, 2, 3}}));
}

TEST(StarCsv, NamesTheCauseAndTheLine) {
  const auto refusal = [](const std::string& rows) {
    return Refusal(ParseStars("id,x,y,z\n" + rows, "f"));
  };
  EXPECT_EQ(Refusal(ParseStars("\n", "f")), "f: the file is empty");
  EXPECT_EQ(Refusal(ParseStars("id,x,x,y,z", "f")),
            R"(f: the header has more than one column "x")");
  EXPECT_EQ(refusal(""), "f: the catalog has no stars");
  EXPECT_EQ(refusal("\n1,2,3"), R"(f: line 3: no value for "z")");
  EXPECT_EQ(refusal("1,2,nan,4"), R"(f: line 2: "y" is "nan", not a number)");
  EXPECT_EQ(refusal("1,2,3,\"4"), "f: line 2: a quote is never closed");
  EXPECT_EQ(refusal("1,0,0,0\n1,0,0,0"), "f: two stars have the id '1'");
  EXPECT_TRUE(refusal("1,2,5,3,5,4,5").starts_with("f: line 2: 7 columns under a header of 4"));
  EXPECT_TRUE(refusal("1,\"1,234\",0,0").starts_with(R"(f: line 2: "x" is "1,234", not a)"));
  EXPECT_TRUE(refusal("1,0.5,\"1,5\",0").starts_with(R"(f: line 2: "y" is "1,5", not a)"));
}

TEST(PackedCatalog, VersionOneOpensForGood) {
  const Result<StarCatalog> packed = ReadStars(kFixtures / "version-1.stars");
  ASSERT_TRUE(packed) << Refusal(packed);
  ASSERT_EQ(packed->size(), 300U);
  // y is not a short decimal, and every third star has a name.
  for (int i = 0; i < 300; ++i) {
    const Star star{std::to_string(1000 + i),
                    {i * 0.25, (i % 7) / 3.0, -1.0 * (i % 2)},
                    i % 3 == 0 ? "Star " + std::to_string(i) : ""};
    EXPECT_EQ(packed->Get(*packed->Find(star.name.empty() ? star.id : star.name)), star);
  }
  const StarUpdate route =
      StarService(*packed).FindNow({*packed->Find("1000"), *packed->Find("1294"), 3.5});
  EXPECT_EQ(route.status, Status::kFound);
  EXPECT_DOUBLE_EQ(route.length, 73.5);
}

TEST(PackedCatalog, AnyDamageIsAnErrorThatSaysSo) {
  const std::string whole =
      PackedText(oracle::CatalogOf(oracle::StarsOf(oracle::Sky::kLine, 300, 1)));
  ASSERT_TRUE(ParseStars(whole, "f"));
  for (std::size_t i = 0; i < whole.size(); ++i) {
    std::string changed = whole;
    changed[i] = static_cast<char>(changed[i] ^ (1 << (i % 8)));
    ASSERT_NE(Refusal(ParseStars(changed, "f")).find("damaged"), std::string::npos) << i;
    ASSERT_NE(Refusal(ParseStars(whole.substr(0, i + 1) + (i + 1 == whole.size() ? "x" : ""), "f"))
                  .find("damaged"),
              std::string::npos)
        << i;
  }
  std::string newer = whole;
  newer[8] = 2;
  EXPECT_NE(Refusal(ParseStars(newer, "f")).find("version 2, newer"), std::string::npos);
}

// Checksums guard against accidents. A file made to pass them must still do no harm.
TEST(PackedCatalog, NonsenseUnderTrueChecksumsDoesNoHarm) {
  using internal::Section;
  std::vector<Star> stars = oracle::StarsOf(oracle::Sky::kUniform, 300, 1);
  for (Star& star : stars) star.name = star.id + " b";
  const StarCatalog sound = oracle::CatalogOf(stars);
  const auto views = *internal::SplitSections(sound.packed());
  internal::Random random(1);
  int opened = 0;
  for (int i = 0; i < 600; ++i) {
    internal::PerSection<internal::Words> sections;
    for (std::size_t s = 0; s < internal::kSectionCount; ++s) {
      sections[static_cast<Section>(s)] = internal::WordsOf(views[static_cast<Section>(s)]);
    }
    internal::Words& words = sections[static_cast<Section>(i % internal::kSectionCount)];
    if (words.empty()) continue;
    words[random.Below(i % 3 == 0 ? std::min<std::size_t>(words.size(), 6) : words.size())] =
        i % 5 == 0 ? ~std::uint64_t{0} : random.Next() >> random.Below(64);
    const internal::Words file = internal::JoinSections(std::move(sections));
    const Result<StarCatalog> catalog = StarCatalog::FromPacked(internal::BytesOf(file), nullptr);
    if (!catalog) continue;
    ++opened;
    (void)catalog->Find("17 b");
    const StarUpdate route = StarService(*catalog).FindNow({{1}, {300}, 25});
    EXPECT_TRUE(route.final());
    for (const StarIndex stop : route.stops) EXPECT_TRUE(catalog->Get(stop));
  }
  EXPECT_GT(opened, 100);
}

TEST(PackedCatalog, IsWrittenWholeOrNotAtAll) {
  const fs::path folder = fs::path(testing::TempDir()) / "tusk-packed-catalog-test";
  fs::remove_all(folder);
  fs::create_directories(folder);
  const StarCatalog first = oracle::CatalogOf({{"a"}});
  ASSERT_TRUE(WriteStars(first, folder / "out"));
  const StarCatalog second = oracle::CatalogOf({{"b"}, {"c"}});
  {
    const Result<StarCatalog> mapped = ReadStars(folder / "out");
#ifdef _WIN32  // It keeps a mapped file from being replaced.
    EXPECT_FALSE(WriteStars(second, folder / "out"));
    EXPECT_EQ(ReadStars(folder / "out")->size(), 1U);
#else
    ASSERT_TRUE(WriteStars(second, folder / "out"));
#endif
    EXPECT_EQ(PackedText(*mapped), PackedText(first));
  }
  ASSERT_TRUE(WriteStars(second, folder / "out"));
  EXPECT_EQ(ReadStars(folder / "out")->size(), 2U);
  EXPECT_FALSE(WriteStars(first, folder));
  EXPECT_FALSE(WriteStars(first, folder / "missing" / "out"));
  EXPECT_EQ(std::distance(fs::directory_iterator(folder), fs::directory_iterator()), 1);
  fs::remove_all(folder);
}

TEST(RoomCsv, ReadsCostsTagsAndNames) {
  Result<RoomMap> map = ParseRooms(
      "Exits\nFrom;To;Cost;Tags;Name;Colour\n#1;#2;2,5;door  dark;north\n# note; more\n#2;vault\n",
      "id,tags\nvault,dark\nattic,\n");
  ASSERT_TRUE(map) << Refusal(map);
  EXPECT_EQ(map->graph.room_count(), 4U);
  EXPECT_EQ(map->tags, (std::vector<std::string>{"dark", "door"}));
  EXPECT_EQ(map->notes, std::vector<std::string>{R"(columns left out: "Colour")"});
  Config config;
  config.profiles["timid"].cost["dark"] = 10;
  const RoomService service(std::move(map->graph), config);
  const RoomGraph& graph = service.graph();
  const RoomUpdate route = service.FindNow({graph.Find("#1"), graph.Find("vault"), {"timid"}});
  EXPECT_EQ(route.length, 3.5);
  EXPECT_EQ(route.cost, 35);
  EXPECT_EQ(graph.NameOf(route.exits.at(0)), "north");
  EXPECT_EQ(graph.NameOf(route.exits.at(1)), "line 5");
}

TEST(RoomCsv, NamesTheCauseAndTheLine) {
  EXPECT_EQ(Refusal(ParseRooms("from,to,cost\na,b,-1")),
            "exits: line 2: an exit's cost must be from 0 to 1e15");
  EXPECT_EQ(Refusal(ParseRooms("from,to\na,")), R"(exits: line 2: no value for "to")");
  EXPECT_EQ(Refusal(ParseRooms("from,to\n")), "exits: there are no exits under the header");
  EXPECT_EQ(Refusal(ParseRooms("from,to\na,b", "", {.cost = "weight"})),
            R"(exits: the header has no column "weight"; it has "from", "to")");
  EXPECT_EQ(Refusal(ParseRooms("from,to\na,b", "id,tags\na\na")),
            "rooms: line 3: a room is already called 'a'");
}

}  // namespace
}  // namespace tusk
