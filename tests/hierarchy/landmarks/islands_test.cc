#include <gtest/gtest.h>

#include "core/base/hash.h"
#include "core/geometry/vec.h"
#include "tools/scenes/scenes.h"
#include "tusk/service.h"

namespace tusk::internal {
namespace {

constexpr Disc kBody{0.5};

// Lockstep knows no islands, and floods for every proof.
TEST(Islands, GiveTheAnswersOfAFloodUntilAndAfterAWayOpens) {
  const Map map = scenes::Level(5, 150);
  Config config;
  config.service.threads = false;
  Service knowing(std::move(BuildWorld(map)->world), config);
  config.service.lockstep = true;
  Service flooding(std::move(BuildWorld(map)->world), config);
  std::vector<ObstacleId> fences;
  for (Service* service : {&knowing, &flooding}) {
    service->Add(Wall{{{-1, 60}, {151, 95}}});
    fences.push_back(service->Add(Wall{{{70, -1}, {50, 151}}}));
  }
  const Result<PrewarmProgress> progress = knowing.Prewarm(kBody, map.bounds);
  while (!progress->done()) knowing.Tick();

  Random random(1);
  int unreachable = 0;
  Point goal;
  for (int i = 0; i < 400; ++i) {
    if (i == 300) {
      ASSERT_TRUE(knowing.Remove(fences[0]) && flooding.Remove(fences[1]));
    }
    // Those who ask for one goal in a row share its closest point, if they share an island.
    if (i % 8 == 0) goal = random.In(map.bounds);
    const PathRequest request{.from = random.In(map.bounds), .to = goal, .body = kBody};
    const PathUpdate known = knowing.FindNow(request);
    const PathUpdate flooded = flooding.FindNow(request);
    ASSERT_EQ(known.status, flooded.status) << i;
    if (known.status != Status::kUnreachable) continue;
    ++unreachable;
    EXPECT_NEAR(Distance(*known.closest, request.to), Distance(*flooded.closest, request.to), 1e-6)
        << i;
  }
  EXPECT_GT(unreachable, 100);
}

}  // namespace
}  // namespace tusk::internal
