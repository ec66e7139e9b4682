#include "core/base/rules.h"

#include <gtest/gtest.h>

#include <array>
#include <limits>

namespace tusk::internal {
namespace {

Effect EffectOf(const Rules& rules, const std::vector<std::string>& names) {
  return rules.EffectOf(TagsOf(names));
}

TEST(Rules, ProfilesCombineInAnyOrder) {
  const Profile a{.allow = {"gate", "pub"}, .cost = {{"mud", 4}}, .toll = {{"door", 1}}};
  const Profile b{.forbid = {"pub"}, .cost = {{"mud", 2}, {"dark", 3}}, .toll = {{"door", 2}}};
  const auto rules = Rules::Combine(std::array{&a, &b}, {});
  EXPECT_EQ(rules->hash(), Rules::Combine(std::array{&b, &a}, {})->hash());
  EXPECT_EQ(EffectOf(*rules, {"mud", "dark", "mud"}).factor, 24);
  EXPECT_EQ(EffectOf(*rules, {"door"}).toll, 3);
  EXPECT_TRUE(EffectOf(*rules, {"pub"}).forbidden);
  EXPECT_TRUE(EffectOf(*rules, {"gate"}).allowed);
}

TEST(Rules, RestrictedTagsNeedAProfileThatAllowsThem) {
  const std::vector<std::string> restricted{"stage"};
  const Profile performer{.allow = {"stage"}};
  EXPECT_TRUE(EffectOf(*Rules::Combine({}, restricted), {"stage"}).forbidden);
  EXPECT_FALSE(EffectOf(*Rules::Combine(std::array{&performer}, restricted), {"stage"}).forbidden);
}

TEST(Rules, HashIgnoresTagsThatAreAbsent) {
  const Profile dainty{.cost = {{"mud", 4}}};
  const auto rules = Rules::Combine(std::array{&dainty}, {});
  EXPECT_EQ(rules->HashFor(std::array{TagOf("road")}), 0);
  EXPECT_NE(rules->HashFor(std::array{TagOf("mud")}), 0);
}

TEST(Rules, BadNumbersAreRefusedByTag) {
  for (const double bad : {0.0, -1.0, std::numeric_limits<double>::infinity(),
                           std::numeric_limits<double>::quiet_NaN()}) {
    const Result<> checked = Rules::Check({.cost = {{"mud", bad}}});
    ASSERT_FALSE(checked);
    EXPECT_NE(checked.error().message.find("'mud'"), std::string::npos);
  }
  EXPECT_FALSE(Rules::Check({.toll = {{"door", -1}}}));
  EXPECT_TRUE(Rules::Check({.toll = {{"door", 0}}}));
}

}  // namespace
}  // namespace tusk::internal
