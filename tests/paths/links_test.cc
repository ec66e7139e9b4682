// Links that share an end, and links among discs that share a graph.
#include <gtest/gtest.h>

#include "core/base/hash.h"
#include "core/geometry/vec.h"
#include "tests/paths/stage.h"
#include "tools/scenes/scenes.h"

namespace tusk::test {
namespace {

TEST(Links, ThatShareAnEndAreEachTaken) {
  std::vector<Feature> features;
  internal::Random random(1);
  for (int i = 0; i < 60; ++i)
    features.emplace_back(Link{{3, 3}, random.In({{20, 2}, {38, 28}}), 1 + i % 3, i % 2 == 0});
  const Stage stage(features);
  for (int i = 0; i < 20; ++i) {
    const Point to = random.In({{20, 2}, {38, 28}});
    double cheapest = internal::kInfinity;
    for (const Feature& feature : features) {
      const Link& link = std::get<Link>(feature);
      cheapest = std::min(cheapest, 1 + link.cost.value_or(0) + oracle::Apart(link.to, to));
    }
    stage.ExpectCost({{2, 3}, to, Disc{0.5}}, cheapest);
  }
}

TEST(Links, LeaveRadiiSharingOneGraph) {
  Map map = scenes::Level(2, 100);
  const Service plain = Open(map);
  const auto fit = [&](Point p) { return plain.NearestFit(Disc{0.7}, p, 50).value_or(p); };
  map.features.push_back({Link{fit({20, 20}), fit({80, 80}), 1}});
  Service service = Open(map, {.hierarchy = {.survey_ahead = false}});
  ASSERT_TRUE(service.Prewarm(Disc{0.5}, map.bounds));
  service.Wait();
  const std::uint64_t bytes = service.metrics().survey_bytes;
  for (int i = 0; i < 40; ++i) {
    const PathUpdate path = service.FindNow({fit({10, 10}), fit({90, 90}), Disc{0.5 + 0.003 * i}});
    EXPECT_EQ(path.links.size(), 1U);
  }
  EXPECT_LT(service.metrics().survey_bytes, 2 * bytes);
}

TEST(Links, AnEndThatIsTooTightIsNotTakenByAWiderDisc) {
  const Stage stage({Obstacle{Box{{19, 0}, {21, 28}}}, Link{{18.45, 5}, {23, 5}, 1}});
  EXPECT_EQ(stage.Ask({{10, 5}, {30, 5}, Disc{0.5}}).links.size(), 1U);
  EXPECT_EQ(stage.Ask({{10, 5}, {30, 5}, Disc{0.6}}).links.size(), 0U);
}

}  // namespace
}  // namespace tusk::test
