#include "tusk/config.h"

#include <gtest/gtest.h>

#include <cmath>
#include <string>

#include "tests/support/driving.h"
#include "worker/config/rule_book.h"

namespace tusk {
namespace {

constexpr std::string_view kSample = R"([service]
workers = 3
time_box_ms = 1
[search]
steps = "Lattice"
[profiles.cop]
forbid = ["no_cops"]
cost = { mud = 4, road = 0.5 }
toll = { door = 100.0 }
[tags]
restricted = ["stage"]
)";

std::string FaultIn(const std::string& text) {
  const Result<Config> config = ParseConfig(text, "a.toml");
  return config ? "none" : config.error().message;
}

TEST(Config, ReadsEveryKindOfValue) {
  const Config expected{.service = {.workers = 3, .time_box_ms = 1},
                        .search = {.steps = StepStyle::kLattice},
                        .profiles = {{"cop",
                                      {.forbid = {"no_cops"},
                                       .cost = {{"mud", 4}, {"road", 0.5}},
                                       .toll = {{"door", 100}}}}},
                        .tags = {{"stage"}}};
  EXPECT_EQ(*ParseConfig(kSample), expected);
  std::string from_windows = "\xEF\xBB\xBF";
  for (const char c : kSample) from_windows += c == '\n' ? "\r\n" : std::string(1, c);
  EXPECT_EQ(*ParseConfig(from_windows), expected);
  EXPECT_EQ(*ParseConfig(""), Config{});
}

TEST(Config, NamesTheLineAndTheNearestKey) {
  const auto unknown = [](int line, const std::string& key, const std::string& nearest) {
    return "a.toml:" + std::to_string(line) + ": unknown key '" + key +
           "'; the nearest valid one is '" + nearest + "'";
  };
  EXPECT_EQ(FaultIn("[service]\n\nwokers = 1\naaa = 1"),
            unknown(3, "service.wokers", "service.workers"));
  EXPECT_EQ(FaultIn("[search]\nlockstep = true"),
            unknown(2, "search.lockstep", "service.lockstep"));
  EXPECT_EQ(FaultIn("[service]\ntime_box = 1"),
            unknown(2, "service.time_box", "service.time_box_ms"));
  EXPECT_EQ(FaultIn("workers = 1"), unknown(1, "workers", "service.workers"));
  EXPECT_EQ(FaultIn("[Backoff]"), unknown(1, "Backoff", "backoff"));
  EXPECT_EQ(FaultIn("[profiles.a]\ncosts = {}"), unknown(2, "profiles.a.costs", "profiles.a.cost"));
}

TEST(Config, RefusesBadValues) {
  EXPECT_EQ(FaultIn("[service]\nworkers = -1"),
            "a.toml:2: service.workers must be a whole number from 0 to 256, not -1");
  for (const char* text :
       {"service.workers = 1.5", "service.workers = true", "service.workers = '2'",
        "service.time_box_ms = 0", "service.time_box_ms = nan", "service.lockstep = 1",
        "search.steps = 'grid'", "search.lattice_directions = 6", "cache.preference = 1.1",
        "tags.restricted = 'a'", "tags.restricted = [1]", "service = 3", "profiles.a = 1",
        "profiles.a.cost.mud = 0", "profiles.a.cost.mud = inf", "profiles.a.toll.door = -1",
        "profiles.a.cost = [1]", "[service"}) {
    EXPECT_TRUE(FaultIn(text).starts_with("a.toml:1: ")) << text << ": " << FaultIn(text);
  }
}

TEST(Config, RefusesWhatIsPastItsLimits) {
  std::string dotted;
  for (int i = 0; i < 100000; ++i) dotted += "a.";
  EXPECT_EQ(FaultIn(dotted + "a = 1"), "a.toml: a key may have 16 parts at most");
  EXPECT_EQ(FaultIn("# " + dotted), "none");
  EXPECT_TRUE(FaultIn("a = " + std::string(100000, '[')).starts_with("a.toml:1: "));
  EXPECT_EQ(FaultIn(std::string(2 << 20, ' ')), "a.toml: a config may be 1 MiB at most");
  EXPECT_FALSE(LoadConfig("no such folder/tusk.toml"));
}

TEST(Config, SetsOneOptionAndLeavesTheRest) {
  Config expected = *ParseConfig(kSample);
  Config config = ConfigWith({"search.steps=corners", "backoff.cell = .5", "tags.restricted=a, b",
                              "profiles.cop.cost.mud=2", "profiles.cop.allow=[\"gate\"]"},
                             expected);
  expected.search.steps = StepStyle::kCorners;
  expected.backoff.cell = 0.5;
  expected.tags.restricted = {"a", "b"};
  expected.profiles["cop"].cost["mud"] = 2;
  expected.profiles["cop"].allow = {"gate"};
  for (const char* bad : {"", "service", "service.workers=", "service.workers=2.5", "=1",
                          "cache.enable=false", "profiles.new.cost.mud=-1"}) {
    EXPECT_FALSE(SetOption(config, bad)) << bad;
  }
  EXPECT_EQ(config, expected);
}

TEST(Config, PrintsWhatReadsBack) {
  Config config = *ParseConfig(kSample);
  config.profiles["odd \"name\"\n"] = {.allow = {"a\\b", "é"}, .cost = {{"x.y", 1e-30}}};
  config.cache.preference = 1.0 / 3;
  EXPECT_EQ(*ParseConfig(ToToml(config)), config);
  EXPECT_EQ(*ParseConfig(ToToml({})), Config{});
}

TEST(Config, ChecksValuesSetByCode) {
  EXPECT_TRUE(CheckConfig({}));
  EXPECT_FALSE(CheckConfig({.service = {.time_box_ms = std::nan("")}}));
  EXPECT_FALSE(CheckConfig({.backoff = {.ticks = -1}}));
  EXPECT_FALSE(CheckConfig({.profiles = {{"a", {.cost = {{"mud", -1}}}}}}));
}

TEST(RuleBook, CombinesProfilesOnceAndNamesBadOnes) {
  Config config = *ParseConfig(kSample);
  config.profiles["bad"].cost["mud"] = 0;
  const internal::RuleBook book(config);
  EXPECT_EQ(*book.Find({"cop"}), *book.Find({"cop"}));
  EXPECT_EQ((*book.Find({"cop", "cop"}))->hash(), (*book.Find({"cop"}))->hash());
  EXPECT_EQ(book.Find({"cup"}).error().message, "unknown profile 'cup'; the nearest is 'cop'");
  EXPECT_EQ(book.Find({"cop", "bad"}).error().message,
            "profile 'bad': the cost of 'mud' must be positive and finite");
}

}  // namespace
}  // namespace tusk
