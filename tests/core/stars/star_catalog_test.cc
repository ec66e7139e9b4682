#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include "core/base/hash.h"
#include "core/stars/catalog.h"
#include "core/stars/neighbours.h"
#include "tests/support/skies.h"

namespace tusk::internal {
namespace {

using oracle::CatalogOf;
using oracle::StarsOf;

std::vector<StarIndex> Scan(const std::vector<Position>& stars, Position center, double range) {
  std::vector<StarIndex> found;
  for (StarNo star = 0; star < stars.size(); ++star) {
    if (oracle::InRange(stars[star], center, range)) found.push_back(IndexOf(star));
  }
  return found;
}

TEST(StarCatalog, GivesBackEveryStarExactly) {
  for (const oracle::Sky sky : oracle::kSkies) {
    std::vector<Star> stars = StarsOf(sky, 700, 1);
    for (Star& star : stars) star.name = star.id.ends_with('7') ? "" : "Star " + star.id;
    const StarCatalog catalog = CatalogOf(stars);
    for (const Star& star : stars) EXPECT_EQ(catalog.Get(*catalog.Find(star.id)), star);
    EXPECT_FALSE(catalog.Get({}));
    EXPECT_FALSE(catalog.Get({701}));
  }
}

TEST(StarCatalog, IndexMatchesAScanAtManyRangesAndDensities) {
  Random random(1);
  for (const oracle::Sky sky : oracle::kSkies) {
    for (const std::size_t count : {1, 15, 16, 17, 64, 65, 257, 1000, 4097}) {
      const StarCatalog catalog = CatalogOf(StarsOf(sky, count, count));
      const std::vector<Position> stars = oracle::PositionsIn(catalog);
      for (const double range : {0.0, 0.01, 1.0, 5.0, 10.0, 30.0, 80.0, 1e6}) {
        for (int i = 0; i < 8; ++i) {
          Position center = stars[random.Below(count)];
          if (i % 2 == 0) center.y += random.Between(-20, 20);
          ASSERT_EQ(catalog.Within(center, range), Scan(stars, center, range))
              << static_cast<int>(sky) << " " << count << " " << range;
        }
      }
    }
  }
}

TEST(StarCatalog, CappedNeighboursAreTheUnvisitedOnesNearestTheAim) {
  Random random(2);
  for (const oracle::Sky sky : oracle::kSkies) {
    const StarCatalog catalog = CatalogOf(StarsOf(sky, 3000, 2));
    const StarTree& tree = Catalog::Of(catalog)->tree;
    const std::vector<Position> stars = oracle::PositionsIn(catalog);
    VisitedStars visited(tree);
    std::vector<bool> seen(stars.size());
    for (int i = 0; i < 100; ++i) {
      const NeighbourQuery query{stars[random.Below(3000)], random.Between(1, 60),
                                 stars[random.Below(3000)],
                                 static_cast<std::size_t>(1 + random.Below(80)), &visited};
      std::vector<double> expected;
      for (const StarIndex star : Scan(stars, query.from, query.range)) {
        if (seen[NumberOf(star)]) continue;
        expected.push_back(SquaredDistance(stars[NumberOf(star)], query.aim));
      }
      std::sort(expected.begin(), expected.end());
      expected.resize(std::min(expected.size(), query.cap));

      std::vector<NearStar> found;
      FindNeighbours(tree, query, found);
      std::vector<double> ranks;
      for (const NearStar& near : found) {
        ranks.push_back(SquaredDistance(stars[near.star], query.aim));
        visited.Add(near.star);
        seen[near.star] = true;
      }
      std::sort(ranks.begin(), ranks.end());
      ASSERT_EQ(ranks, expected);
    }
  }
}

TEST(StarCatalog, AHopOfJustTheRangeSurvivesRounding) {
  const StarCatalog catalog = CatalogOf({{"a", {0.3, 0, 0}}, {"b", {0.4, 0, 0}}});
  EXPECT_EQ(catalog.Within({0.3, 0, 0}, 0.1).size(), 2U);
  EXPECT_EQ(catalog.Within({0.3, 0, 0}, 0.0999999999).size(), 1U);
}

TEST(StarCatalog, FindsByIdThenByName) {
  const StarCatalog catalog = CatalogOf({{"7", {}, "Sol"},
                                         {"007", {}, "Twin"},
                                         {"x", {}, "Twin"},
                                         {"X", {}, "7"},
                                         {"y", {}, "SOL b"}});
  const auto id_of = [&](const char* text) { return catalog.Get(*catalog.Find(text))->id; };
  EXPECT_EQ(id_of("7"), "7");
  EXPECT_EQ(id_of("007"), "007");
  EXPECT_EQ(id_of("x"), "x");
  EXPECT_EQ(id_of("X"), "X");
  EXPECT_EQ(id_of("sOL"), "7");
  EXPECT_EQ(catalog.Find("twin").error().message, "2 stars are called 'twin': use an id (007, x)");
  EXPECT_EQ(catalog.Find("So").error().message, "no star has the id or name 'So'");
  EXPECT_FALSE(catalog.Find(""));
}

TEST(StarCatalog, KeepsIdsOfAllSixtyFourBits) {
  const std::vector<Star> stars = {{"0"}, {"18446744073709551615"}, {"9223372036854775808"}, {"5"}};
  const StarCatalog catalog = CatalogOf(stars);
  for (const Star& star : stars) EXPECT_EQ(catalog.Get(*catalog.Find(star.id)), star);
}

TEST(StarCatalog, RefusesBadStars) {
  StarList list;
  EXPECT_FALSE(list.Add({""}));
  EXPECT_FALSE(list.Add({std::string(1025, 'a')}));
  EXPECT_FALSE(list.Add({"a", {0, std::nan(""), 0}}));
  EXPECT_FALSE(list.Add({"a", {0, 0, -1e31}}));
  EXPECT_EQ(StarCatalog::Build(std::move(list)).error().message, "the catalog has no stars");
  for (const std::string id : {"12", "twelve"}) {
    StarList twice;
    for (const std::string& each : {id, std::string("3"), id}) ASSERT_TRUE(twice.Add({each}));
    EXPECT_EQ(StarCatalog::Build(std::move(twice)).error().message,
              "two stars have the id '" + id + "'");
  }
}

}  // namespace
}  // namespace tusk::internal
