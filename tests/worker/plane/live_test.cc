// The service in a world that keeps changing.
#include <gtest/gtest.h>

#include <atomic>
#include <map>
#include <thread>
#include <utility>

#include "core/world/world_state.h"
#include "tests/worker/plane/changing_world.h"
#include "tests/worker/plane/yard.h"

namespace tusk {
namespace {

double ResolutionOf(Service& service) {
  double epsilon = 0;
  service.Edit(
      [&](World& world) { epsilon = internal::WorldState::Of(world).Publish()->epsilon(); });
  return epsilon;
}

// The answers are the very same, with two exceptions. A remembered shortcut may be preferred to a
// way that is a little shorter, so the cache is off. And an edited world keeps its resolution until
// that is far out, which shifts the bends by a few times that resolution.
TEST(Live, AnswersMatchAWorldBuiltAfresh) {
  std::uint64_t backed_off = 0;
  int exact = 0;
  for (std::uint64_t seed = 1; seed <= 6; ++seed) {
    const Config config =
        ChangingWorld::WithProfiles(ConfigWith({"backoff.failures=1", "cache.enabled=false"}));
    ChangingWorld world(seed, seed % 3 == 0 ? 3 : 0);
    Service service = ServiceOn(world.Load(), config);
    std::map<Ticket, std::pair<PathUpdate, bool>> expected;
    for (int round = 0; round < 24; ++round) {
      world.Edit(service);
      Service afresh(ChangingWorld(world).Load(), config);
      const bool same_resolution = ResolutionOf(service) == ResolutionOf(afresh);
      for (int i = 0; i < 20; ++i) {
        const PathRequest request = world.Request();
        expected[service.Request(request)] = {afresh.FindNow(request), same_resolution};
      }
      if (round % 3 != 2) continue;  // So that edits overtake searches.
      for (const auto& [ticket, update] : Drain(service)) {
        SCOPED_TRACE(testing::Message() << "seed " << seed << ", ticket " << ticket.value);
        const auto& [truth, is_exact] = expected.at(ticket);
        const bool refused = update.status == Status::kBackedOff;
        ASSERT_EQ(refused ? Status::kUnreachable : update.status, truth.status);
        if (update.status != Status::kFound) continue;
        EXPECT_NEAR(update.cost, truth.cost, is_exact ? 0 : 0.001 * truth.cost);
        EXPECT_TRUE(!is_exact || update.points == truth.points);
        exact += static_cast<int>(is_exact);
      }
    }
    backed_off += service.metrics().count(Status::kBackedOff);
  }
  EXPECT_GT(backed_off, 150);
  EXPECT_GT(exact, 500);
}

// Plays ticks of edits, requests and cancels, and hashes every update with its tick.
internal::Hash Play(Service& service, ChangingWorld& world, int ticks) {
  internal::Random& random = world.random();
  const std::uint64_t tickets_before = service.metrics().requests;
  const std::uint64_t first_version = service.world_version();
  internal::Hash hash = 0;
  for (int tick = 0; tick < ticks; ++tick) {
    if (tick % 3 == 0) world.Edit(service);
    Ticket last;
    for (int i = 0; i < 8; ++i) {
      PathRequest request = world.Request();
      request.priority = static_cast<int>(random.Below(2));
      if (random.Below(2) == 0) request.agent = random.Below(12);
      last = service.Request(request);
      if (request.agent && i == 0) service.Request(request);
    }
    const Ticket other{last.value - std::min(random.Below(30), last.value - tickets_before - 1)};
    hash = internal::Mix(hash, static_cast<std::uint64_t>(service.StateOf(other)));
    if (tick % 2 == 0) service.Cancel(other);
    for (const PathUpdate& update : service.Tick()) {
      if (update.ticket.value <= tickets_before) continue;
      hash = internal::Mix(hash, update.ticket.value - tickets_before);
      hash = internal::Mix(hash, update.world_version - first_version);
      hash = internal::Mix(hash, static_cast<std::uint64_t>(update.status));
      hash = internal::MixReal(internal::Mix(hash, tick), update.cost);
      for (const Point point : update.points) hash = internal::MixPoint(hash, point);
    }
  }
  return hash;
}

Config Lockstep(std::string_view option = "service.threads=true") {
  return ChangingWorld::WithProfiles(ConfigWith(
      {"service.lockstep=true", "service.steps_per_tick=400", "backoff.failures=2", option}));
}

TEST(Lockstep, GivesOneHashWhateverRunsIt) {
  for (std::uint64_t seed = 1; seed <= 2; ++seed) {
    const auto hash = [seed](const Config& config, int workers) {
      ChangingWorld world(seed, seed == 2 ? 2 : 0);
      Service service = ServiceOn(world.Load(), config, workers);
      const internal::Hash hash = Play(service, world, 80);
      using enum Status;
      for (const Status status : {kPartial, kFound, kUnreachable, kThrottled, kCancelled}) {
        EXPECT_GT(service.metrics().count(status), 0) << ToString(status);
      }
      return hash;
    };
    const internal::Hash expected = hash(Lockstep(), 1);
    EXPECT_EQ(hash(Lockstep(), 2), expected);
    EXPECT_EQ(hash(Lockstep(), 8), expected);
    EXPECT_EQ(hash(Lockstep("service.threads=false"), 1), expected);
    EXPECT_EQ(hash(Lockstep("search.vector_sweeps=false"), 2), expected);
    EXPECT_EQ(hash(Lockstep("hierarchy.survey_ahead=false"), 2), expected);
  }
}

TEST(Lockstep, ALoadedGameRunsOnIdentically) {
  for (std::uint64_t seed = 1; seed <= 3; ++seed) {
    ChangingWorld world(seed, seed % 3 == 0 ? 2 : 0);
    Service running = ServiceOn(world.Load(), Lockstep());
    Play(running, world, 60);
    running.Reset();
    ChangingWorld saved = world;
    Service loaded = ServiceOn(saved.Load(), Lockstep(), 1);
    EXPECT_EQ(Play(loaded, saved, 60), Play(running, world, 60)) << "seed " << seed;
  }
}

// Mostly for the sanitizers to watch.
TEST(Live, SurvivesAMixOfEverythingAtOnce) {
  const std::shared_ptr<Executor> executor = MakeThreadExecutor(3);
  for (std::uint64_t seed = 1; seed <= 6; ++seed) {
    ChangingWorld world(seed, 1);
    Config config = ChangingWorld::WithProfiles(
        ConfigWith({"service.time_box_ms=0.02", "backoff.failures=2", "service.queue_limit=40"}));
    Service service(world.Load(), config, executor);
    PathRequest to_post = world.Request();
    to_post.goal = ToObstacle{service.Add(Circle{{16, 12}, 0.2})};
    std::atomic<bool> stop = false;
    std::thread reader([&service, &stop, &to_post, own = world]() mutable {
      while (!stop) {
        const PathRequest request = own.Request();
        EXPECT_NE(service.FindNow(request).status, Status::kInvalid);
        EXPECT_NE(service.FindNow(to_post).status, Status::kInvalid);
        service.NearestFit(request.body, request.from, 1, request.profiles);
        std::this_thread::yield();
      }
    });
    for (int round = 0; round < 12; ++round) {
      Play(service, world, 5);
      config.service.lockstep = round % 4 == 2;
      config.search.max_steps = round % 3 == 0 ? 30 : 0;
      EXPECT_TRUE(service.Reconfigure(config));
      if (round % 5 == 1) service.Reset();
      if (round % 5 == 2) service.Wait();
      EXPECT_TRUE(service.Prewarm(Disc{0.1 * round}, service.bounds()));
    }
    stop = true;
    reader.join();
    const Metrics metrics = service.metrics();
    std::uint64_t ended = 0;
    for (const std::uint64_t count : metrics.updates) ended += count;
    EXPECT_EQ(ended - metrics.count(Status::kPartial) + metrics.open_requests, metrics.requests);
    for (int i = 0; i < 30; ++i) service.Request(world.Request());
  }
}

}  // namespace
}  // namespace tusk
