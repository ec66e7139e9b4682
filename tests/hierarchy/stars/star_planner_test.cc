#include "hierarchy/stars/star_planner.h"

#include <gtest/gtest.h>

#include <cmath>
#include <vector>

#include "core/base/hash.h"
#include "tests/support/skies.h"
#include "tools/scenes/galaxy.h"

namespace tusk::internal {
namespace {

StarUpdate Answer(StarPlanner& planner, const StarQuery& query, std::uint64_t* steps = nullptr) {
  planner.Begin(query);
  Budget budget;
  EXPECT_TRUE(planner.Run(budget));
  if (steps != nullptr) *steps += budget.spent();
  return planner.Report();
}

void ExpectFlyable(const StarUpdate& route, const StarQuery& query, const StarTree& tree) {
  ASSERT_EQ(route.stops.at(0), IndexOf(query.from));
  EXPECT_EQ(route.status == Status::kFound,
            route.status != Status::kPartial && route.stops.back() == IndexOf(query.to));
  double length = 0;
  for (std::size_t i = 1; i < route.stops.size(); ++i) {
    const Position a = tree.At(NumberOf(route.stops[i - 1]));
    const Position b = tree.At(NumberOf(route.stops[i]));
    ASSERT_TRUE(oracle::InRange(a, b, query.range));
    length += oracle::Distance(a, b);
  }
  EXPECT_DOUBLE_EQ(route.length, length);
}

// Answers one query in each way that there is. `shortest` is from its start to each star.
void CheckEveryWay(StarPlanner& planner, const StarTree& tree, StarQuery query,
                   const std::vector<double>& shortest) {
  const double best = shortest[query.to];
  const auto take = [&] {
    StarUpdate route = Answer(planner, query);
    ExpectFlyable(route, query, tree);
    EXPECT_EQ(route.status, std::isfinite(best) ? Status::kFound : Status::kUnreachable);
    return route;
  };
  const StarUpdate careful = take();
  if (std::isfinite(best)) {
    EXPECT_LE(careful.length, 1.05 * best);
    query.shortest = true;
    EXPECT_NEAR(take().length, best, 1e-6);
  } else {
    const auto gap = [&](StarNo star) {
      return oracle::Distance(tree.At(star), tree.At(query.to));
    };
    double least = kInfinity;
    for (StarNo star = 0; star < tree.size(); ++star) {
      if (std::isfinite(shortest[star])) least = std::min(least, gap(star));
    }
    EXPECT_EQ(gap(NumberOf(careful.closest)), least);
  }
  query.shortest = false;
  query.small_catalog = 0;
  take();
  query.use_sectors = false;
  take();
}

TEST(StarPlanner, MatchesDijkstraInEverySky) {
  Random random(1);
  for (const oracle::Sky sky : oracle::kSkies) {
    const StarCatalog catalog = oracle::CatalogOf(oracle::StarsOf(sky, 1500, 3));
    const std::vector<Position> stars = oracle::PositionsIn(catalog);
    StarPlanner planner(*Catalog::Of(catalog));
    for (const double range : {0.3, 5.0, 8.0, 10.0, 16.0, 28.0, 40.0, 500.0}) {
      const auto from = static_cast<StarNo>(random.Below(stars.size()));
      const std::vector<double> shortest = oracle::LengthsFrom(stars, from, range);
      for (int i = 0; i < 5; ++i) {
        SCOPED_TRACE(testing::Message() << static_cast<int>(sky) << " " << range << " " << i);
        const StarNo to = i == 0 ? from : static_cast<StarNo>(random.Below(stars.size()));
        CheckEveryWay(planner, Catalog::Of(catalog)->tree, {.from = from, .to = to, .range = range},
                      shortest);
      }
    }
  }
}

TEST(StarPlanner, EveryLinkBetweenSectorsCanBeFlown) {
  const StarCatalog catalog = oracle::CatalogOf(oracle::StarsOf(oracle::Sky::kClusters, 2000, 4));
  const Sectors& sectors = Catalog::Of(catalog)->sectors;
  const std::vector<Position> stars = oracle::PositionsIn(catalog);
  for (std::size_t sector = 0; sector < sectors.hubs.size(); ++sector) {
    EXPECT_FALSE(sectors.LinksOf(sector).empty());
    for (const Sectors::Link& link : sectors.LinksOf(sector)) {
      if (link.sector < sector) continue;
      const auto lengths = oracle::LengthsFrom(stars, sectors.hubs[sector].star, link.range);
      EXPECT_TRUE(std::isfinite(lengths[sectors.hubs[link.sector].star]));
    }
  }
}

TEST(StarPlanner, SectorSearchesFromBothEndsMakeOneChainOfLinks) {
  const StarCatalog catalog = oracle::CatalogOf(oracle::StarsOf(oracle::Sky::kLine, 6000, 1));
  const Sectors& sectors = Catalog::Of(catalog)->sectors;
  const Sectors::Hub& first = sectors.hubs.front();
  const Sectors::Hub& last = sectors.hubs.back();
  const auto from = static_cast<StarNo>(first.star);
  const auto to = static_cast<StarNo>(last.star);
  Budget budget;
  SectorSearch back(sectors);
  back.Begin({to, from, first.position, 1});
  ASSERT_EQ(back.Run(budget, 10), Progress::kPaused);
  SectorSearch forth(sectors);
  forth.Begin({from, to, last.position, 1, 1, &back});
  ASSERT_EQ(forth.Run(budget, Budget::kNoLimit), Progress::kReachedGoal);
  EXPECT_EQ(forth.expanded(), sectors.hubs.size() - 10);
  std::vector<Milestone> route;
  forth.AppendTo(route);
  ASSERT_EQ(route.size(), sectors.hubs.size());
  for (std::size_t i = 0; i < route.size(); ++i) EXPECT_EQ(route[i].star, sectors.hubs[i].star);
}

// A sheet of stars with a deep bay cut round the start, open away from the goal.
TEST(StarPlanner, SectorsLeadRoundAVoid) {
  Random random(5);
  std::vector<Star> stars = {{"from", {0, 0, 0}}, {"to", {90, 0, 0}}};
  while (stars.size() < 40000) {
    const Position p{random.Between(-100, 100), random.Between(-100, 100), 0};
    const double ring = std::max(std::abs(p.x), std::abs(p.y));
    if (ring < 60 || ring > 70 || p.x < -50) stars.push_back({std::to_string(stars.size()), p});
  }
  const StarCatalog catalog = oracle::CatalogOf(stars);
  StarPlanner planner(*Catalog::Of(catalog));
  StarQuery query{NumberOf(*catalog.Find("from")), NumberOf(*catalog.Find("to")), 3};
  query.small_catalog = 0;
  std::uint64_t guided_steps = 0;
  const StarUpdate guided = Answer(planner, query, &guided_steps);
  query.shortest = true;
  std::uint64_t plain_steps = 0;
  const StarUpdate plain = Answer(planner, query, &plain_steps);
  ASSERT_EQ(guided.status, Status::kFound);
  EXPECT_LT(guided.length, 1.15 * plain.length);
  EXPECT_LT(guided_steps * 4, plain_steps);
}

TEST(StarPlanner, ProvesAnIslandAtEitherEndWithoutSearchingTheRest) {
  std::vector<Star> stars = oracle::StarsOf(oracle::Sky::kUniform, 30000, 6);
  stars.push_back({"island", {0, 0, 80}});
  const StarCatalog catalog = oracle::CatalogOf(stars);
  StarPlanner planner(*Catalog::Of(catalog));
  StarQuery query{NumberOf(*catalog.Find("0")), NumberOf(*catalog.Find("island")), 8};
  query.small_catalog = 0;
  for (int i = 0; i < 2; ++i, std::swap(query.from, query.to)) {
    std::uint64_t steps = 0;
    EXPECT_EQ(Answer(planner, query, &steps).status, Status::kUnreachable);
    EXPECT_LT(steps, 2000U);
  }
}

TEST(StarPlanner, PausingChangesNothingAndEveryPartialCanBeFlown) {
  const StarCatalog catalog = *scenes::CatalogOf({.stars = 20000});
  StarPlanner planner(*Catalog::Of(catalog));
  Random random(7);
  for (int i = 0; i < 30; ++i) {
    const StarQuery query{.from = static_cast<StarNo>(random.Below(20000)),
                          .to = static_cast<StarNo>(random.Below(20000)),
                          .range = random.Between(18, 45),
                          .small_catalog = 0};
    const StarUpdate whole = Answer(planner, query);
    planner.Begin(query);
    for (Budget box(7); !planner.Run(box); box = Budget(7)) {
      const StarUpdate partial = planner.Report();
      ASSERT_EQ(partial.status, Status::kPartial);
      ExpectFlyable(partial, query, Catalog::Of(catalog)->tree);
    }
    EXPECT_EQ(planner.Report().stops, whole.stops);
  }
}

}  // namespace
}  // namespace tusk::internal
