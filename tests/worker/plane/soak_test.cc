// A short soak. `tusk_bench soak` runs the long one, and watches memory too.
#include "tests/support/soak/soak.h"

#include <gtest/gtest.h>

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

}  // namespace
}  // namespace tusk
