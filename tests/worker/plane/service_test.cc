#include "tusk/service.h"

#include <gtest/gtest.h>

#include <cmath>
#include <fstream>
#include <stdexcept>

#include "tests/worker/plane/yard.h"
#include "tools/scenes/scenes.h"
#include "worker/plane/plane_inspector.h"

namespace tusk {
namespace {

const PathRequest kAcross{.from = {2, 5}, .to = {18, 5}};
constexpr double kRoundShed = 16.649111;

TEST(Service, TbbPoolGivesTheSameAnswerAsFindNow) {
  Service service(*World::InBounds({{0, 0}, {20, 10}}));
  service.Add(kShed);
  const PathUpdate later = Ask(service, kAcross);
  EXPECT_NEAR(later.length, kRoundShed, 1e-3);
  EXPECT_EQ(later.points, service.FindNow(kAcross).points);
}

TEST(Service, EachRequestSeesTheWorldOfItsMoment) {
  Service service = Yard(ConfigWith({"service.threads=false"}));
  const Ticket before = service.Request(kAcross);
  const ObstacleId shed = service.Add(kShed);
  const Ticket during = service.Request(kAcross);
  ASSERT_TRUE(service.SetEnabled(shed, false));
  const Ticket after = service.Request(kAcross);
  const auto finals = Drain(service);
  EXPECT_EQ(finals.at(before).length, 16);
  EXPECT_NEAR(finals.at(during).length, kRoundShed, 1e-3);
  EXPECT_EQ(finals.at(after).length, 16);
  EXPECT_EQ(finals.at(before).world_version + 2, finals.at(after).world_version);
}

TEST(Service, PublishesManyEditsAsOneVersionEvenIfTheyThrow) {
  Service service = Yard();
  const std::uint64_t version = service.world_version();
  const auto edits = [](World& world) {
    world.Add(kShed);
    world.Add(Circle{{3, 3}, 1});
    throw std::runtime_error("the game's own");
  };
  EXPECT_THROW(service.Edit(edits), std::runtime_error);
  EXPECT_FALSE(service.Remove(ObstacleId{99}));
  EXPECT_EQ(service.world_version(), version + 1);
  EXPECT_FALSE(service.Fits(Disc{}, {3, 3}));
  EXPECT_TRUE(service.ChangesSince(version + 1).empty());
  EXPECT_FALSE(service.ChangesSince(version).empty());
}

TEST(Service, AnswersSmallQueriesUnderProfiles) {
  Service service = Yard(ConfigWith({"profiles.ghost.allow=shed"}));
  const Disc body{0.5};
  const PathUpdate path = service.FindNow(Walk({2, 5}, {18, 5}));
  BodyView earlier = *service.ViewFor(body);
  service.Add(Obstacle{kShed, {"shed"}});
  EXPECT_TRUE(service.Fits(body, {7.5, 5}));
  EXPECT_FALSE(service.Fits(body, {7.6, 5}));
  EXPECT_NEAR(service.Sweep(body, {2, 5}, {13, 5}), 0.5, 1e-3);
  EXPECT_NEAR(service.NearestFit(body, {8.2, 5}, 2).value().x, 7.5, 1e-2);
  EXPECT_NEAR(service.ViewFor(body)->NearestWayOut({8.2, 5}, 2).value().x, 7.5, 1e-2);
  EXPECT_FALSE(service.NearestFit(body, {10, 5}, 1));
  EXPECT_FALSE(service.IsClear(body, path));
  EXPECT_TRUE(service.IsClear(body, path, {"ghost"}));
  EXPECT_EQ(service.ViewFor(body)->FirstBlocked(path.points), 0);
  EXPECT_TRUE(earlier.IsClear({2, 5}, {18, 5}));
  EXPECT_FALSE(service.Fits(body, {std::nan(""), 5}));
  EXPECT_FALSE(service.Fits(Disc{-1}, {2, 5}));
  EXPECT_FALSE(service.ViewFor(body, {"nobody"}));
}

TEST(Service, ABadProfileSpoilsOnlyItsOwnRequests) {
  Service service = Yard({.profiles = {{"bad", {.cost = {{"mud", 0}}}}}});
  PathRequest request = kAcross;
  EXPECT_EQ(StatusOf(service, request), Status::kFound);
  request.profiles = {"bad"};
  EXPECT_EQ(Ask(service, request).reason,
            "profile 'bad': the cost of 'mud' must be positive and finite");
  request.profiles = {"other"};
  EXPECT_EQ(service.FindNow(request).status, Status::kInvalid);
}

TEST(Service, ReportsABadConfigUntilItIsMended) {
  Service service = Yard({.service = {.workers = -3}});
  EXPECT_EQ(Ask(service, kAcross).reason,
            "bad config: service.workers must be a whole number from 0 to 256");
  ASSERT_TRUE(service.Reconfigure({}));
  EXPECT_EQ(StatusOf(service, kAcross), Status::kFound);
}

TEST(Service, ABadReloadLeavesTheOldSettings) {
  const std::filesystem::path file = "service_test.toml";
  Service service = Yard();
  service.Add(Obstacle{kShed, {"shed"}});
  std::ofstream(file) << "[profiles.ghost]\nallow = ['shed']\n";
  ASSERT_TRUE(service.Reload(file));
  std::ofstream(file) << "[backoff]\nticks = -1\n";
  EXPECT_TRUE(service.Reload(file).error().message.starts_with("service_test.toml:2: "));
  std::filesystem::remove(file);
  EXPECT_EQ(Ask(service, PathRequest{kAcross.from, kAcross.to, Disc{}, {"ghost"}}).length, 16);
}

TEST(Service, ReachesAnObstacleUntilItIsRemoved) {
  Service service = Yard();
  const ObstacleId shed = service.Add(kShed);
  const PathRequest request{.from = {2, 5}, .goal = ToObstacle{shed}, .range = 1};
  EXPECT_NEAR(Ask(service, request).length, 5, 1e-2);
  ASSERT_TRUE(service.Remove(shed));
  EXPECT_EQ(StatusOf(service, request), Status::kInvalid);
}

TEST(Service, HandsOutClearPartialPathsOnTheLeastBudget) {
  const scenes::Scene maze = scenes::Maze(1, 6);
  Service service = ServiceOn(std::move(BuildWorld(maze.map)->world),
                              ConfigWith({"service.lockstep=true", "service.steps_per_tick=1"}));
  const PathRequest request = Walk(maze.from, maze.to);
  const Ticket ticket = service.Request(request);
  std::size_t most_visited = 0;
  while (service.open_requests() > 0) {
    most_visited =
        std::max(most_visited, internal::PlaneInspector::Visited(service, ticket).size());
    for (const PathUpdate& update : service.Tick()) {
      ASSERT_TRUE(service.IsClear(request.body, update));
      EXPECT_EQ(update.points.front(), maze.from);
    }
  }
  EXPECT_GT(most_visited, 1);
  EXPECT_GT(service.metrics().count(Status::kPartial), 3);
  EXPECT_EQ(service.metrics().count(Status::kFound), 1);
}

TEST(Service, PrewarmingLeavesNothingToSurvey) {
  const scenes::Scene pen = scenes::Pen(1);
  for (const char* mode : {"service.threads=true", "service.threads=false"}) {
    Service service = ServiceOn(std::move(BuildWorld(pen.map)->world),
                                ConfigWith({mode, "hierarchy.survey_ahead=false"}));
    EXPECT_FALSE(service.Prewarm(Disc{-1}, service.bounds()));
    const PrewarmProgress progress = *service.Prewarm(Disc{0.5}, service.bounds());
    service.Wait();
    EXPECT_TRUE(progress.done());
    const std::uint64_t surveys = service.metrics().surveys;
    EXPECT_GT(surveys, 0);
    EXPECT_EQ(StatusOf(service, Walk(pen.from, pen.to)), Status::kUnreachable);
    EXPECT_EQ(service.metrics().surveys, surveys);
  }
}

}  // namespace
}  // namespace tusk
