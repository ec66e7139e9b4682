// Whole paths on random scenes. tests/paths/judge.cc says what each must satisfy.
#include <gtest/gtest.h>

#include <cstdlib>
#include <functional>
#include <iostream>
#include <string>
#include <vector>

#include "tests/paths/trial.h"
#include "tests/support/roadmap.h"
#include "tests/support/terrain.h"
#include "tools/scenes/scenes.h"

namespace tusk::test {
namespace {

using scenes::Chance;
using DrawBody = Body (*)(Random&);

Body AnyBody(Random& random) { return Chance(random, 0.7) ? AnyDisc(random) : AnyConvex(random); }

Map AnyMess(Random& random) {
  const int obstacles = 3 + static_cast<int>(random.Below(14));
  return scenes::Messy(random.Next(), {obstacles});
}

// Adds requests from one start. Most goals are places where the body fits.
void AddRequests(Random& random, Trial& trial, const Body& body, int count,
                 const std::vector<std::string>& profiles = {}) {
  const oracle::Terrain terrain(trial.map, trial.config, profiles);
  const Box& bounds = trial.map.bounds;
  const Point from = AnyFit(random, bounds, terrain.solids(), body);
  for (int i = 0; i < count; ++i) {
    const Point to = Chance(random, 0.85) ? AnyFit(random, bounds, terrain.solids(), body)
                                          : AnyPoint(random, bounds);
    trial.requests.push_back({.from = from, .to = to, .body = body, .profiles = profiles});
  }
}

Trial MessyTrial(Random& random, DrawBody body, int requests = 8) {
  Trial trial{AnyMess(random)};
  AddRequests(random, trial, body(random), requests);
  return trial;
}

// Messy trials in which `vary` alters each request.
Tally RunVaried(std::uint64_t usual, const std::function<void(Random&, PathRequest&)>& vary) {
  return RunTrials(usual, [&](Random& random) {
    Trial trial = MessyTrial(random, &AnyBody, 4);
    for (PathRequest& request : trial.requests) vary(random, request);
    return trial;
  });
}

// A mean says nothing of a few requests. Only a rerun of chosen scenes may have so few.
void ExpectMeanStretch(const Tally& tally, double most) {
  constexpr std::size_t kFewest = 50;
  if (tally.requests < kFewest && std::getenv("TUSK_SCENES") != nullptr) {
    std::cout << "too few requests to judge their mean stretch\n";
    return;
  }
  ASSERT_GE(tally.requests, kFewest) << "too few requests to judge their mean stretch";
  EXPECT_GT(tally.measured, tally.requests / 5);
  EXPECT_LE(tally.MeanStretch(), most);
}

TEST(RandomPaths, Discs) {
  ExpectMeanStretch(RunTrials(100, [](Random& r) { return MessyTrial(r, &AnyDisc); }), 1.004);
}

TEST(RandomPaths, ConvexBodies) {
  ExpectMeanStretch(RunTrials(80, [](Random& r) { return MessyTrial(r, &AnyConvex); }), 1.004);
}

TEST(RandomPaths, BodiesOfManyCorners) {
  const auto draw = [](Random& random) {
    Trial trial{scenes::Messy(random.Next(), {7})};
    AddRequests(random, trial, AnyOval(random, 14 + static_cast<int>(random.Below(36))), 8);
    return trial;
  };
  ExpectMeanStretch(RunTrials(16, draw), 1.004);
}

TEST(RandomPaths, WithoutTheHierarchy) {
  const auto draw = [](Random& random) {
    Trial trial = MessyTrial(random, &AnyBody);
    trial.config.hierarchy.enabled = false;
    return trial;
  };
  ExpectMeanStretch(RunTrials(80, draw), 1.004);
}

TEST(RandomPaths, TurnedScaledAndFarOut) {
  const auto draw = [](Random& random) {
    Trial trial = MessyTrial(random, &AnyBody);
    trial.disguise = AnySimilarity(random);
    return trial;
  };
  ExpectMeanStretch(RunTrials(100, draw), 1.004);
}

TEST(RandomPaths, AcrossManyTiles) {
  const auto draw = [](Random& random) {
    const std::uint64_t seed = random.Next();
    Trial trial{Chance(random, 0.7) ? Patchwork(seed, 3, 3) : scenes::Level(seed, 70)};
    AddRequests(random, trial, AnyBody(random), 30);
    if (Chance(random, 0.3)) trial.disguise = AnySimilarity(random);
    return trial;
  };
  ExpectMeanStretch(RunTrials(4, draw), 1.004);
}

TEST(RandomPaths, HundredsOfRadiiOnOneService) {
  const auto draw = [](Random& random) {
    Trial trial{scenes::Messy(random.Next(), {12})};
    for (int i = 0; i < 200; ++i) AddRequests(random, trial, Disc{random.Between(0.05, 1.5)}, 2);
    return trial;
  };
  ExpectMeanStretch(RunTrials(1, draw), 1.004);
}

TEST(RandomPaths, StartsThatMustBeSnapped) {
  RunVaried(30, [](Random& random, PathRequest& request) {
    request.from = AnyPoint(random, {{-1, -1}, {33, 25}});
    if (Chance(random, 0.8)) request.snap = random.Between(0, 3);
  });
}

TEST(RandomPaths, IntoRange) {
  const auto vary = [](Random& random, PathRequest& request) {
    request.range = random.Between(0.1, 6);
    if (Chance(random, 0.5)) request.to = AnyPoint(random, {{0, 0}, {32, 24}});
  };
  ExpectMeanStretch(RunVaried(50, vary), 1.01);
}

TEST(RandomPaths, IntoRangeWithAClearLine) {
  const auto draw = [](Random& random) {
    Trial trial = MessyTrial(random, &AnyBody, 4);
    const oracle::Solids solids(trial.map);
    for (PathRequest& request : trial.requests) {
      request.to = AnyFit(random, trial.map.bounds, solids, Disc{0.05});
      request.range = random.Between(1, 10);
      request.clear_line = true;
    }
    return trial;
  };
  ExpectMeanStretch(RunTrials(40, draw), 1.01);
}

TEST(RandomPaths, ToAnObstacle) {
  const auto vary = [](Random& random, PathRequest& request) {
    request.goal = ToObstacle{{1}};
    request.range = Chance(random, 0.25) ? 0 : random.Between(0.1, 5);
  };
  ExpectMeanStretch(RunVaried(40, vary), 1.01);
}

TEST(RandomPaths, ToTheCheapestOfSeveral) {
  const auto vary = [](Random& random, PathRequest& request) {
    ToAnyOf goal{{request.to}};
    while (Chance(random, 0.75)) goal.points.push_back(AnyPoint(random, {{0, 0}, {32, 24}}));
    request.goal = goal;
    if (Chance(random, 0.3)) request.range = random.Between(0.1, 3);
  };
  ExpectMeanStretch(RunVaried(40, vary), 1.01);
}

TEST(RandomPaths, AwayFromAThreat) {
  const auto vary = [](Random& random, PathRequest& request) {
    request.goal = AwayFrom{};
    request.to = oracle::Plus(request.from, random.In({{-3, -3}, {3, 3}}));
    request.range = random.Between(2, 25);
  };
  ExpectMeanStretch(RunVaried(40, vary), 1.01);
}

TEST(RandomPaths, Wandering) {
  RunVaried(30, [](Random& random, PathRequest& request) {
    request.goal = Wander{random.Next()};
    if (Chance(random, 0.7)) request.to = request.from;
    request.range = random.Between(1, 12);
  });
}

TEST(RandomPaths, AMarginClosesNoPassage) {
  RunVaried(50,
            [](Random& random, PathRequest& request) { request.margin = random.Between(0.05, 2); });
}

TEST(RandomPaths, LatticeStepsFindMostAndDenyNone) {
  const Tally tally = RunTrials(30, [](Random& random) {
    Trial trial = MessyTrial(random, &AnyBody, 4);
    trial.config.search.steps = StepStyle::kLattice;
    trial.config.search.lattice_directions = Chance(random, 0.5) ? 4 : 8;
    trial.config.hierarchy.enabled = Chance(random, 0.5);
    return trial;
  });
  EXPECT_GE(tally.found, tally.reachable * 8 / 10);
  ExpectMeanStretch(tally, 1.1);
}

Config WithProfiles() {
  return {.profiles = {{"walker", {.cost = {{"mud", 3}, {"road", 0.5}}}},
                       {"polite", {.toll = {{"door", 6}}}},
                       {"owner", {.allow = {"private"}}},
                       {"swimmer", {.allow = {"water"}, .cost = {{"water", 2}}}},
                       {"dainty", {.forbid = {"mud", "ladder"}}},
                       {"climber", {.cost = {{"ladder", 2}}, .toll = {{"ladder", 1}}}}},
          .tags = {.restricted = {"private"}}};
}

// Two sets of profiles take turns on one service. Each has the first of `names`, and maybe others.
Trial TrialWithRules(Random& random, const scenes::Mess& mess,
                     const std::vector<std::string>& names) {
  Trial trial{scenes::Messy(random.Next(), mess), WithProfiles()};
  trial.config.hierarchy.enabled = Chance(random, 0.8);
  const Body body = AnyBody(random);
  for (int turn = 0; turn < 2; ++turn) {
    std::vector<std::string> profiles{names[0]};
    for (std::size_t i = 1; i < names.size(); ++i) {
      if (Chance(random, 0.4)) profiles.push_back(names[i]);
    }
    AddRequests(random, trial, body, 2, profiles);
  }
  return trial;
}

TEST(RandomPaths, ForbiddenAndRestrictedAreas) {
  const auto draw = [](Random& r) { return TrialWithRules(r, {5, 7, 0}, {"dainty", "owner"}); };
  ExpectMeanStretch(RunTrials(40, draw), 1.004);
}

TEST(RandomPaths, CostsAndTollsInOverlappingAreas) {
  const auto draw = [](Random& random) {
    return TrialWithRules(random, {4, 7, 0}, {"walker", "polite", "owner", "swimmer"});
  };
  ExpectMeanStretch(RunTrials(14, draw), 1.02);
}

TEST(RandomPaths, Links) {
  const auto draw = [](Random& r) { return TrialWithRules(r, {10, 0, 5}, {"climber", "dainty"}); };
  ExpectMeanStretch(RunTrials(30, draw), 1.02);
}

TEST(RandomPaths, LinksAmongCosts) {
  const auto draw = [](Random& random) {
    return TrialWithRules(random, {5, 4, 3}, {"walker", "owner", "swimmer", "climber"});
  };
  ExpectMeanStretch(RunTrials(15, draw), 1.02);
}

// Every box has ended before it begins, so surveys and smoothing stop wherever they can.
TEST(RandomPaths, PausingAtEveryChance) {
  const auto draw = [](Random& random) {
    Trial trial = Chance(random, 0.1) ? TrialWithRules(random, {4, 4, 1}, {"walker", "polite"})
                                      : MessyTrial(random, &AnyBody, 3);
    trial.config.service = {.threads = false, .time_box_ms = 1e-6};
    trial.requests[0].margin = random.Between(0.05, 1);
    return trial;
  };
  ExpectMeanStretch(RunTrials(20, draw), 1.02);
}

// Bends and closest points touch walls, and agents ask again from there.
TEST(RandomPaths, EveryPointOfAPathHasAWayBack) {
  for (const std::uint64_t seed : Seeds(60)) {
    Random random(seed);
    const Trial trial = MessyTrial(random, &AnyBody, 4);
    const Service service = Open(trial.map);
    const oracle::Solids solids(trial.map);
    const PathRequest& first = trial.requests[0];
    const oracle::Roadmap roomy(solids, first.body, oracle::Bound::kOuter, first.from);
    const double near = 0.05 * oracle::RoundedHull(first.body).Reach() + 1e-3;
    for (const PathRequest& request : trial.requests) {
      const std::vector<Point> points = service.FindNow(request).points;
      if (points.empty()) continue;
      const Point at = Chance(random, 0.5) ? points.back() : points[random.Below(points.size())];
      const PathUpdate back = service.FindNow({.from = at, .to = first.from, .body = first.body});
      if (back.status == Status::kFound) {
        EXPECT_GE(solids.Clearance(first.body, back.points), -oracle::AllowedOverlap(first.body))
            << "TUSK_SEED=" << seed;
      } else {
        EXPECT_GT(roomy.GapTo(at), near) << "TUSK_SEED=" << seed << ": " << ToString(back.status)
                                         << " from " << at.x << "," << at.y;
      }
    }
  }
}

// These maps are too large for the roadmap, so the search with no hierarchy stands in for it.
TEST(RandomPaths, TheHierarchyOnlyGuides) {
  for (const std::uint64_t seed : Seeds(2)) {
    Random random(seed);
    const Map map = seed % 2 == 0 ? Patchwork(seed, 8, 8) : scenes::Continent(seed, 300).map;
    const Service guided = Open(map);
    const Service plain = Open(map, {.hierarchy = {.enabled = false}});
    const oracle::Solids solids(map);
    const Disc body{random.Between(0.2, 0.9)};
    const Disc roomy{1.03 * body.radius};
    for (int i = 0; i < 25; ++i) {
      const Point from = AnyFit(random, map.bounds, solids, roomy);
      const Point to = AnyFit(random, map.bounds, solids, roomy);
      SCOPED_TRACE("TUSK_SEED=" + std::to_string(seed) + ", request " + std::to_string(i));
      const PathUpdate path = guided.FindNow({.from = from, .to = to, .body = body});
      const PathUpdate best = plain.FindNow({.from = from, .to = to, .body = roomy});
      ASSERT_FALSE(path.points.empty());
      EXPECT_GE(solids.Clearance(body, path.points), -oracle::AllowedOverlap(body));
      EXPECT_LE(oracle::Apart(path.points.back(), to),
                1.01 * oracle::Apart(best.points.back(), to) + 1e-3);
      if (best.status == Status::kFound) {
        EXPECT_LE(path.length, 1.2 * best.length);
      }
    }
  }
}

}  // namespace
}  // namespace tusk::test
