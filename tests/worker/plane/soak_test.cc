// A short soak. `tusk_bench soak` runs the long one, and watches memory too.
#include "tests/support/soak/soak.h"

#include <gtest/gtest.h>

#include <memory>
#include <utility>

#include "core/world/world_state.h"
#include "tools/scenes/scenes.h"

namespace tusk {
namespace {

TEST(Live, SurvivesASoak) {
  soak::Soak soak(1, {}, MakeThreadExecutor(3));
  const Result<> verdict = soak.RunTo(40000);
  ASSERT_TRUE(verdict) << verdict.error().message;
  EXPECT_GT(soak.tally().checked_paths, 100);
  const Metrics metrics = soak.metrics();
  using enum Status;
  for (const Status status : {kFound, kUnreachable, kBackedOff, kThrottled, kCancelled, kInvalid}) {
    EXPECT_GT(metrics.count(status), 0) << ToString(status);
  }
  EXPECT_LT(metrics.agents, 300);  // Of some 500 that came and went.
}

// Otherwise the heap creeps, as ever more bodies and profiles are left with landmarks half built
// or prewarming queued.
TEST(Live, UnfinishedWorkDoesNotKeepAnOldWorldForGood) {
  const Map map = scenes::Level(1, 200);
  Service service(std::move(BuildWorld(map)->world), {.service = {.threads = false}});
  internal::Random random(1);
  const auto ask = [&](double radius) {
    service.FindNow({.from = random.In(map.bounds),
                     .to = random.In(map.bounds),
                     .body = Disc{radius},
                     .snap = 9});
  };
  std::weak_ptr<const internal::Snapshot> old;
  for (int i = 0; i < 1000 && old.expired(); ++i) {
    service.Edit([&](World& world) { old = internal::WorldState::Of(world).Publish(); });
    ask(0.5);
    service.Remove(service.Add(Circle{{5, 5}, 1}));
    for (int k = 0; k < 4; ++k) ask(0.25);
  }
  ASSERT_FALSE(old.expired());
  for (int i = 0; i < 1000; ++i) ask(0.25);
  EXPECT_TRUE(old.expired());
}

}  // namespace
}  // namespace tusk
