#include "tusk/star_service.h"

#include <gtest/gtest.h>

#include <cmath>

#include "core/base/hash.h"
#include "tests/support/graph_services.h"
#include "tests/support/skies.h"
#include "tusk/graph_files.h"

namespace tusk {
namespace {

// Stars "0" to "199" lie 1 apart in a row. "far" and "farther" lie 5 and 6 beyond its end.
class StarServiceTest : public testing::Test {
 protected:
  static StarCatalog Row() {
    std::vector<Star> stars = {{"far", {204, 0, 0}}, {"farther", {205, 0, 0}}};
    for (int i = 0; i < 200; ++i) stars.push_back({std::to_string(i), {1.0 * i, 0, 0}});
    return oracle::CatalogOf(stars);
  }
  StarService Serve(const Config& config = {}) {
    return StarService(catalog_, config, MakeThreadExecutor(2));
  }
  StarRequest Trip(const char* from, const char* to, double jump = 1) {
    return {*catalog_.Find(from), *catalog_.Find(to), jump};
  }

  StarCatalog catalog_ = Row();
};

TEST_F(StarServiceTest, GivesPartialRoutesAndThenOneFinal) {
  StarService service = Serve(InSteps(40));
  const std::vector<StarUpdate> updates = UpdatesFor(service, Trip("0", "199"));
  ASSERT_GT(updates.size(), 2U);
  EXPECT_EQ(updates[0].status, Status::kPartial);
  EXPECT_GT(updates[0].length, 30);
  EXPECT_EQ(updates.back().status, Status::kFound);
  EXPECT_EQ(updates.back().stops.size(), 200U);
  EXPECT_EQ(service.metrics().count(Status::kFound), 1U);
}

TEST_F(StarServiceTest, RefusesBadRequestsWithTheReason) {
  const StarService service = Serve();
  EXPECT_EQ(service.FindNow({{}, {1}, 1}).reason, "the start is not a star of this catalog");
  EXPECT_EQ(service.FindNow({{1}, {203}, 1}).reason, "the goal is not a star of this catalog");
  for (const double jump : {0.0, -1.0, std::nan(""), HUGE_VAL}) {
    EXPECT_EQ(service.FindNow(Trip("0", "1", jump)).status, Status::kInvalid);
  }
}

TEST_F(StarServiceTest, ALimitGivesUpWithTheBestPartial) {
  Config config;
  config.search.max_steps = 20;
  const StarUpdate route = Serve(config).FindNow(Trip("0", "199"));
  EXPECT_EQ(route.status, Status::kGaveUp);
  EXPECT_GT(route.length, 10);
}

TEST_F(StarServiceTest, BackoffSparesWhoCanArrive) {
  Config config;
  config.backoff.failures = 2;
  StarService service = Serve(config);
  for (int i = 0; i < 2; ++i) EXPECT_EQ(StatusOf(service, Trip("0", "far")), Status::kUnreachable);
  const StarUpdate refused = UpdatesFor(service, Trip("50", "far")).back();
  EXPECT_EQ(refused.status, Status::kBackedOff);
  EXPECT_EQ(refused.closest, *catalog_.Find("199"));
  EXPECT_EQ(StatusOf(service, Trip("farther", "far")), Status::kFound);
  EXPECT_EQ(StatusOf(service, Trip("0", "far", 5)), Status::kFound);
}

TEST_F(StarServiceTest, ThrottlesAnAgentWhoseGoalHasHardlyMoved) {
  StarService service = Serve();
  const auto ask = [&](const char* to, double jump) {
    StarRequest request = Trip("0", to, jump);
    request.agent = 1;
    return StatusOf(service, request);
  };
  EXPECT_EQ(ask("100", 1), Status::kFound);
  EXPECT_EQ(ask("105", 1), Status::kThrottled);
  EXPECT_EQ(ask("150", 1), Status::kFound);
  EXPECT_EQ(ask("150", 2), Status::kFound);
}

TEST(StarService, LockstepGivesOneHashOnAnyNumberOfWorkers) {
  const StarCatalog catalog = oracle::CatalogOf(oracle::StarsOf(oracle::Sky::kUniform, 1500, 1));
  const auto hash_on = [&](int workers) {
    StarService service(catalog, InSteps(500), MakeThreadExecutor(workers));
    internal::Random random(1);
    const auto any = [&] { return StarIndex{static_cast<std::uint32_t>(1 + random.Below(1500))}; };
    for (int i = 0; i < 30; ++i) service.Request({any(), any(), random.Between(8, 14)});
    internal::Hash hash = 0;
    while (service.open_requests() > 0) {
      for (const StarUpdate& update : service.Tick()) {
        hash = internal::Mix(hash, service.ticks() * 1000 + update.ticket.value);
        for (const StarIndex stop : update.stops) hash = internal::Mix(hash, stop.value);
      }
    }
    return hash;
  };
  EXPECT_EQ(hash_on(1), hash_on(4));
}

TEST(StarService, RealCatalogsGetNearlyTheShortestRoutes) {
  if (!std::filesystem::exists(RealGraphs() / "stars")) GTEST_SKIP() << "no real catalogs";
  for (const auto& [name, jump] : std::vector<std::pair<std::string, std::string>>{
           {"eve", "2.5"}, {"eve", "6"}, {"hyg", "3.5"}, {"hyg", "8"}}) {
    const StarCatalog catalog = *ReadStars(RealGraphs() / "stars" / (name + ".csv"));
    const StarService service(catalog);
    double ratios = 0;
    int found = 0;
    for (const KnownRoute& known :
         ReadKnownRoutes(RealGraphs() / "stars" / (name + ".j" + jump + ".tsv"))) {
      const StarUpdate route =
          service.FindNow({*catalog.Find(known.from), *catalog.Find(known.to), std::stod(jump)});
      ASSERT_EQ(route.status, known.best < 0 ? Status::kUnreachable : Status::kFound);
      if (known.best <= 0) continue;
      EXPECT_NEAR(route.length / known.best, 1.025, 0.02501);
      ratios += route.length / known.best;
      ++found;
    }
    EXPECT_LE(ratios / found, 1.01);
  }
}

}  // namespace
}  // namespace tusk
