#include <gtest/gtest.h>

#include <optional>
#include <vector>

#include "cache/backoff_rule.h"
#include "cache/backoff_table.h"

namespace tusk::internal {
namespace {

constexpr BackoffRule kRule{.failures = 8, .ticks = 40};

TEST(BackoffRule, WaitsForTheThreshold) { EXPECT_FALSE(IsArmed(kRule, {7, 100}, 100)); }

TEST(BackoffRule, HoldsInsideTheWindow) {
  EXPECT_TRUE(IsArmed(kRule, {8, 100}, 100));
  EXPECT_TRUE(IsArmed(kRule, {8, 100}, 139));
}

TEST(BackoffRule, EndsAfterTheWindow) { EXPECT_FALSE(IsArmed(kRule, {500, 100}, 140)); }

TEST(BackoffRule, IgnoresTimeRunningBackwards) { EXPECT_FALSE(IsArmed(kRule, {8, 100}, 99)); }

TEST(BackoffRule, CanBeSwitchedOff) {
  EXPECT_FALSE(IsArmed({.failures = 0, .ticks = 40}, {8, 100}, 100));
  EXPECT_FALSE(IsArmed({.failures = 8, .ticks = 0}, {8, 100}, 100));
}

class Table : public testing::Test {
 protected:
  Table() { table_.SetRule({.failures = 2, .ticks = 10}); }

  void Fail(Hash key, int proof, std::uint64_t now, bool older_hold = true) {
    table_.RecordFailure(key, proof, now, [&](int /*older*/) { return older_hold; });
  }

  BackoffTable<int> table_;
};

TEST_F(Table, KeepsTheNewestProofs) {
  for (int proof = 1; proof <= 10; ++proof) Fail(1, proof, 0);
  EXPECT_EQ(*table_.Find(1, 0).proofs, (std::vector{10, 9, 8, 7, 6, 5, 4, 3}));
  EXPECT_EQ(table_.Armed(0), std::vector{10});
  EXPECT_EQ(table_.Find(2, 0).proofs, nullptr);
}

TEST_F(Table, OneFailureAfterTheWindowArmsItAgain) {
  Fail(1, 0, 0);
  Fail(1, 0, 0);
  EXPECT_FALSE(table_.Find(1, 10).armed);
  Fail(1, 0, 10);
  EXPECT_TRUE(table_.Find(1, 10).armed);
}

TEST_F(Table, CountsAfreshOnceItsProofsAreDead) {
  Fail(1, 0, 0);
  Fail(1, 0, 0, /*older_hold=*/false);
  EXPECT_FALSE(table_.Find(1, 0).armed);
}

TEST_F(Table, RenewsProofsAndDropsEntriesLeftWithNone) {
  for (int i = 0; i < 2; ++i) {
    Fail(1, 5, 0);
    Fail(2, -5, 0);
  }
  Fail(3, -5, 0);  // Not armed, so left alone.
  table_.Renew(0, [](int proof) { return proof > 0 ? std::optional(proof + 1) : std::nullopt; });
  EXPECT_EQ(*table_.Find(1, 0).proofs, (std::vector{6, 6}));
  EXPECT_EQ(table_.size(), 2);
}

TEST_F(Table, KnowsWhenNothingIsArmed) {
  Fail(1, 0, 0);
  EXPECT_FALSE(table_.MayBeArmed(0));
  table_.SetRule({.failures = 1, .ticks = 10});
  EXPECT_TRUE(table_.MayBeArmed(9));
  Fail(2, 0, 5);
  EXPECT_TRUE(table_.MayBeArmed(14));
  EXPECT_FALSE(table_.MayBeArmed(15));
}

TEST_F(Table, IsBoundedAndEvictsWhatFailedLongestAgo) {
  for (Hash key = 1; key <= 2 * BackoffTable<int>::kMaxEntries; ++key) {
    Fail(key, 0, 0);
    Fail(0, 0, 0);
  }
  EXPECT_EQ(table_.size(), BackoffTable<int>::kMaxEntries);
  EXPECT_TRUE(table_.Find(0, 0).armed);
  EXPECT_EQ(table_.Find(1, 0).proofs, nullptr);
}

}  // namespace
}  // namespace tusk::internal
