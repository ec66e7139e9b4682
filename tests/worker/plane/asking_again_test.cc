// The throttle and backoff, on the plane.
#include <gtest/gtest.h>

#include "tests/worker/plane/yard.h"
#include "worker/plane/plane_inspector.h"

namespace tusk {
namespace {

class Throttle : public testing::Test {
 protected:
  Status Again(Point to = {18, 5}) { return StatusOf(service_, Walk({2, 5}, to, 7)); }

  Service service_ = Yard();
};

TEST_F(Throttle, HoldsForMuchTheSameRequestUntilItsTimeIsUp) {
  EXPECT_EQ(Again(), Status::kFound);
  EXPECT_EQ(Again({18, 6.5}), Status::kThrottled);
  EXPECT_EQ(StatusOf(service_, Walk({2, 5}, {18, 5}, 8)), Status::kFound);
  EXPECT_EQ(Again({18, 6.7}), Status::kFound);
  for (int tick = 0; tick < 18; ++tick) service_.Tick();
  EXPECT_EQ(Again({18, 6.7}), Status::kThrottled);
  EXPECT_EQ(Again({18, 6.7}), Status::kFound);
}

TEST_F(Throttle, TellsBodiesAndRangesApart) {
  PathRequest request = Walk({2, 5}, {18, 5}, 7);
  EXPECT_EQ(StatusOf(service_, request), Status::kFound);
  request.range = 1;
  EXPECT_EQ(StatusOf(service_, request), Status::kFound);
  request.body = Disc{0.4};
  EXPECT_EQ(StatusOf(service_, request), Status::kFound);
  service_.ForgetAgent(7);
  EXPECT_EQ(StatusOf(service_, request), Status::kFound);
}

TEST_F(Throttle, IsLiftedOnlyByEditsThatBlockOrCouldShortenThePath) {
  EXPECT_EQ(Again(), Status::kFound);
  const ObstacleId crate = service_.Add(Box{{9, 9}, {10, 10}});
  EXPECT_EQ(Again(), Status::kThrottled);
  service_.Remove(crate);
  EXPECT_EQ(Again(), Status::kThrottled);
  const ObstacleId shed = service_.Add(kShed);
  EXPECT_EQ(Again(), Status::kFound);
  EXPECT_EQ(Again(), Status::kThrottled);
  service_.Remove(shed);
  EXPECT_EQ(Again(), Status::kFound);
}

TEST_F(Throttle, IsLiftedWhenTheGateOpens) {
  const ObstacleId gate = AddPen(service_);
  EXPECT_EQ(Again(kInPen), Status::kUnreachable);
  EXPECT_EQ(Again(kInPen), Status::kThrottled);
  service_.SetEnabled(gate, false);
  EXPECT_EQ(Again(kInPen), Status::kFound);
}

TEST_F(Throttle, AnEditVoidsASearchThatIsStillOpen) {
  const Ticket stale = service_.Request(Walk({2, 5}, {18, 5}, 7));
  service_.Add(kShed);
  const Ticket fresh = service_.Request(Walk({2, 5}, {18, 5}, 7));
  const auto finals = Drain(service_);
  EXPECT_EQ(finals.at(stale).status, Status::kCancelled);
  EXPECT_GT(finals.at(fresh).length, 16);
}

class Backoff : public testing::Test {
 protected:
  Backoff() { Arm(Walk({2, 5}, kInPen)); }

  void Arm(const PathRequest& request) {
    for (int i = 0; i < 8; ++i) ASSERT_EQ(StatusOf(service_, request), Status::kUnreachable);
  }
  Status From(Point from, Point to = kInPen) { return StatusOf(service_, Walk(from, to)); }

  Service service_ = Yard(ConfigWith({"profiles.keeper.allow=gate"}));
  ObstacleId gate_ = AddPen(service_);
};

TEST_F(Backoff, RefusesOthersUnsearchedUntilTheWindowEnds) {
  const std::uint64_t steps = service_.metrics().search_steps;
  const PathUpdate refused = Ask(service_, Walk({3, 8}, {15.7, 5.2}));
  EXPECT_EQ(refused.status, Status::kBackedOff);
  EXPECT_NEAR(refused.closest.value().x, 13.5, 0.05);
  EXPECT_EQ(service_.metrics().search_steps, steps);
  EXPECT_EQ(internal::PlaneInspector::BackedOffCells(service_).at(0).cell, (Box{{12, 4}, {16, 8}}));
  EXPECT_EQ(service_.FindNow(Walk({2, 5}, kInPen)).status, Status::kUnreachable);
  for (int tick = 0; tick < 40; ++tick) service_.Tick();
  EXPECT_EQ(From({2, 5}), Status::kUnreachable);
}

TEST_F(Backoff, SparesWhoeverCanArriveAndStaysArmed) {
  EXPECT_EQ(From({16.5, 5}), Status::kFound);
  EXPECT_EQ(From({2, 5}, {13, 5}), Status::kFound);
  PathRequest archer = Walk({2, 5}, kInPen);
  archer.range = 3;
  EXPECT_EQ(StatusOf(service_, archer), Status::kFound);
  EXPECT_EQ(StatusOf(service_, PathRequest{{2, 5}, kInPen, Disc{0.5}, {"keeper"}}), Status::kFound);
  EXPECT_EQ(From({14.2, 5}), Status::kStartBlocked);
  EXPECT_EQ(From({2, 5}), Status::kBackedOff);
}

TEST_F(Backoff, AGoalThatDoesNotFitIsItsOwnProof) {
  EXPECT_EQ(From({16.5, 5}, {14.2, 5}), Status::kBackedOff);
}

TEST_F(Backoff, OutlivesEditsElsewhere) {
  const ObstacleId crate = service_.Add(Box{{5, 7}, {6, 8}});
  for (int tick = 0; tick < 30; ++tick) {
    service_.Move(crate, {0.1, 0});
    ASSERT_EQ(From({2, 5}), Status::kBackedOff) << tick;
  }
}

TEST_F(Backoff, DiesWithTheGateAndCountsAfresh) {
  service_.SetEnabled(gate_, false);
  EXPECT_EQ(From({2, 5}), Status::kFound);
  service_.SetEnabled(gate_, true);
  Arm(Walk({2, 5}, kInPen));
  EXPECT_EQ(From({2, 5}), Status::kBackedOff);
}

TEST_F(Backoff, DiesWithANewLink) {
  service_.Add(Link{.from = {1, 1}, .to = {16.5, 5}, .one_way = true});
  EXPECT_EQ(From({2, 5}), Status::kFound);
}

TEST_F(Backoff, CanBeSwitchedOffWhileRunning) {
  ASSERT_TRUE(service_.Reconfigure(ConfigWith({"backoff.enabled=false"})));
  EXPECT_EQ(From({2, 5}), Status::kUnreachable);
  EXPECT_EQ(service_.metrics().backoff_entries, 0);
}

}  // namespace
}  // namespace tusk
