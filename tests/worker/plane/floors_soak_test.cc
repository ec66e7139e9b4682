// Requests, edits and queries on floors, all at once and from several threads.
#include <gtest/gtest.h>

#include <atomic>
#include <map>
#include <thread>
#include <vector>

#include "tests/support/driving.h"
#include "tests/worker/crowd/building.h"
#include "tools/scenes/storeys.h"

namespace tusk {
namespace {

constexpr std::array kSoakRadii{0.2, 0.35, 0.6};

PathRequest AnyTripIn(const Building& house, internal::Random& random) {
  const auto any_storey = [&] {
    return Building::kStorey *
           static_cast<double>(random.Below(static_cast<std::uint64_t>(house.storeys)));
  };
  PathRequest request{.from = random.In(Building::kHall),
                      .to = random.In(Building::kHall),
                      .body = Disc{kSoakRadii[random.Below(kSoakRadii.size())]}};
  request.from_height = any_storey();
  request.to_height = any_storey();
  const std::uint64_t kind = random.Below(12);
  if (kind < 4) request.range = random.Between(1, 8);
  if (kind == 0) request.goal = AwayFrom();
  if (kind == 1) request.goal = Wander{random.Next()};
  request.clear_line = kind == 2;
  request.refine = kind == 4;
  request.margin = kind == 5 ? 0.3 : 0;
  if (kind == 6 || kind == 7) request.profiles = {"wary"};
  return request;
}

// With --gtest_shuffle and --gtest_repeat, each run has another seed.
TEST(Live, SurvivesASoakOnFloors) {
  const auto seed = static_cast<std::uint64_t>(
      GTEST_FLAG_GET(shuffle) ? testing::UnitTest::GetInstance()->random_seed() : 1);
  internal::Random random(seed);
  const Building house(seed, 3, 2.5, true);
  Service service(
      seed % 2 == 0 ? house.AsLayers() : house.AsMesh(),
      ConfigWith({"service.time_box_ms=0.2", "profiles.wary.cost.mud=3", "backoff.failures=2"}),
      MakeThreadExecutor(2));
  std::atomic<bool> is_over = false;
  std::thread asker([&] {
    for (internal::Random own(~seed); !is_over; std::this_thread::yield())
      EXPECT_NE(service.FindNow(AnyTripIn(house, own)).status, Status::kGaveUp);
  });
  std::map<std::pair<std::uint64_t, double>, BodyView> views;  // By version and radius.
  std::map<Ticket, std::pair<std::uint64_t, double>> open;
  std::vector<ObstacleId> props;
  int found = 0;
  const auto tick = [&] {
    for (const PathUpdate& update : service.Tick()) {
      const auto [version, radius] = open.at(update.ticket);
      EXPECT_GE(update.world_version, version);
      EXPECT_NE(update.status, Status::kGaveUp) << update.reason;
      EXPECT_EQ(views.at({update.world_version, radius})
                    .FirstBlocked(update.points, update.links, update.heights),
                std::nullopt)
          << "seed " << seed << ", " << ToString(update.status);
      found += update.status == Status::kFound ? 1 : 0;
      if (update.final()) open.erase(update.ticket);
    }
  };
  for (int round = 0; round < 12; ++round) {
    for (const double radius : kSoakRadii)
      views.emplace(std::pair(service.world_version(), radius), *service.ViewFor(Disc{radius}));
    for (int i = 0; i < 10; ++i) {
      const PathRequest request = AnyTripIn(house, random);
      open[service.Request(request)] = {service.world_version(),
                                        std::get<Disc>(request.body).radius};
      tick();
    }
    const PathRequest place = AnyTripIn(house, random);
    const Box box = internal::Around(place.from, random.Between(0.2, 2));
    const Heights heights{place.from_height, place.from_height + 1};
    service.Edit([&](World& world) {
      Mesh crate;
      scenes::AddBlock(crate, box, heights.min, heights.max);
      if (round % 3 == 0) props.push_back(AddMesh(world, crate));
      if (round % 3 == 1) props.push_back(world.Add(Obstacle{box, {}, heights}));
      if (round % 3 == 2)
        props.push_back(world.Add(Area{internal::Grown(box, 3), {"mud"}, heights}));
      EXPECT_TRUE(
          world.Move(props[random.Below(props.size())], random.In(internal::Around({}, 3))));
      EXPECT_TRUE(world.SetEnabled(props[random.Below(props.size())], random.Below(2) == 0));
    });
  }
  for (const double radius : kSoakRadii)
    views.emplace(std::pair(service.world_version(), radius), *service.ViewFor(Disc{radius}));
  for (; !open.empty(); service.Wait()) tick();
  is_over = true;
  asker.join();
  EXPECT_GT(found, 40);
}

}  // namespace
}  // namespace tusk
