#include "worker/dispatch/dispatcher.h"

#include <gtest/gtest.h>

#include <condition_variable>
#include <mutex>
#include <stdexcept>
#include <thread>
#include <vector>

#include "tests/support/driving.h"
#include "tests/worker/dispatch/toy_domain.h"

namespace tusk::internal {
namespace {

constexpr std::uint64_t kEndless = Budget::kNoLimit;

class ToyService : public BasicService {
 public:
  explicit ToyService(const Config& config,
                      std::shared_ptr<Executor> executor = MakeThreadExecutor(2))
      : BasicService(std::make_unique<Dispatcher<ToyDomain>>(config, std::move(executor))) {}

  Ticket Request(const ToyRequest& request) { return toy().Request(request); }
  const std::vector<Update>& Tick() { return toy().Tick(); }
  Dispatcher<ToyDomain>& toy() { return static_cast<Dispatcher<ToyDomain>&>(dispatcher()); }
  Status StatusOf(const ToyRequest& request) { return Ask(*this, request).status; }

  // Waits for no other request.
  Status TickUntilFinal(Ticket ticket) {
    for (;; std::this_thread::yield()) {
      for (const Update& update : Tick()) {
        if (update.ticket == ticket && update.final()) return update.status;
      }
    }
  }
};

// On workers or inside Tick, in time boxes or in lockstep.
class EveryMode : public testing::TestWithParam<int> {
 protected:
  static Config With(std::initializer_list<std::string_view> options = {}) {
    return ConfigWith(options, {.service = {.threads = GetParam() % 2 == 0,
                                            .time_box_ms = 0.1,
                                            .lockstep = GetParam() >= 2}});
  }
};
INSTANTIATE_TEST_SUITE_P(Dispatcher, EveryMode, testing::Range(0, 4));

TEST_P(EveryMode, EndsEachRequestOnce) {
  ToyService service(With());
  for (std::uint64_t i = 0; i < 300; ++i) service.Request({.steps = i * i});
  const auto finals = Drain(service);
  ASSERT_EQ(finals.size(), 300);
  for (const auto& [ticket, update] : finals) {
    EXPECT_EQ(update.status, ticket.value == 1 ? Status::kInvalid : Status::kFound);
    EXPECT_EQ(update.length, (ticket.value - 1) * (ticket.value - 1));
    EXPECT_EQ(service.StateOf(ticket), RequestState::kClosed);
  }
  EXPECT_EQ(service.toy().domain().searches, 299);  // Paused searches resume; none starts again.
}

TEST_P(EveryMode, CancelsWhateverHasNotBeenHandedOut) {
  ToyService service(With());
  const Ticket finished = service.Request({});
  service.Wait();
  const std::vector tickets{finished, service.Request({.steps = 0}),
                            service.Request({.steps = kEndless})};
  for (const Ticket ticket : tickets) EXPECT_TRUE(service.Cancel(ticket));
  EXPECT_TRUE(service.Cancel(finished));
  const auto finals = Drain(service);
  for (const Ticket ticket : tickets) {
    EXPECT_EQ(finals.at(ticket).status, Status::kCancelled);
    EXPECT_FALSE(service.Cancel(ticket));
  }
  EXPECT_FALSE(service.Cancel(Ticket{}));
}

TEST_P(EveryMode, ShortJobsPassEndlessOnesOfHigherPriority) {
  ToyService service(With());
  for (int i = 0; i < 20; ++i) service.Request({.steps = kEndless, .priority = 5});
  service.Tick();
  EXPECT_EQ(service.TickUntilFinal(service.Request({})), Status::kFound);
}  // And the service goes, with all that work pending.

TEST_P(EveryMode, AFailureEndsItsRequestAlone) {
  ToyService service(With());
  const ToyRequest bad{.on_run = [] { throw std::runtime_error("out of luck"); }};
  const Ticket failing = service.Request(bad);
  const Ticket other = service.Request({});
  const auto finals = Drain(service);
  EXPECT_EQ(finals.at(failing).status, Status::kGaveUp);
  EXPECT_EQ(finals.at(failing).reason, "the search failed: out of luck");
  EXPECT_EQ(finals.at(other).status, Status::kFound);
  EXPECT_EQ(service.toy().FindNow(bad).status, Status::kGaveUp);
}

TEST_P(EveryMode, GivesUpAtTheStepLimit) {
  ToyService service(With({"search.max_steps=30000"}));
  EXPECT_EQ(service.StatusOf({.steps = 30000}), Status::kFound);
  for (const Update& update :
       {Ask(service, ToyRequest{.steps = 30001}), service.toy().FindNow({.steps = 30001})}) {
    EXPECT_EQ(update.status, Status::kGaveUp);
    EXPECT_EQ(update.length, 30000);
  }
}

TEST_P(EveryMode, GivingUpBacksOffOnlyThatAgent) {
  ToyService service(With({"search.max_steps=5", "backoff.failures=2", "backoff.repath_ticks=0"}));
  for (const Status expected : {Status::kGaveUp, Status::kGaveUp, Status::kBackedOff}) {
    EXPECT_EQ(service.StatusOf({.steps = 9, .agent = 1}), expected);
  }
  EXPECT_EQ(service.StatusOf({.steps = 9, .agent = 2}), Status::kGaveUp);
  EXPECT_EQ(service.StatusOf({.steps = 9}), Status::kGaveUp);
  EXPECT_EQ(service.StatusOf({.goal = 1, .agent = 1}), Status::kFound);
}

TEST_P(EveryMode, AFullQueueIsBusyButLetsAnAgentChangeItsMind) {
  ToyService service(With({"service.queue_limit=2"}));
  service.Request({});
  const Ticket first = service.Request({.goal = 1, .agent = 7});
  const Ticket extra = service.Request({});
  const Ticket second = service.Request({.goal = 2, .agent = 7});
  const auto finals = Drain(service);
  EXPECT_EQ(finals.at(extra).status, Status::kBusy);
  EXPECT_EQ(finals.at(first).status, Status::kCancelled);
  EXPECT_EQ(finals.at(second).status, Status::kFound);
  EXPECT_EQ(service.StatusOf({}), Status::kFound);
}

TEST_P(EveryMode, ChangesModeWithJobsUnderWay) {
  ToyService service(With());
  for (int i = 0; i < 10; ++i) service.Request({.steps = 400000});
  service.Tick();
  service.Request({});
  Config config = With();
  config.service.lockstep = !config.service.lockstep;
  ASSERT_TRUE(service.Reconfigure(config));
  service.Request({});
  config.service.threads = !config.service.threads;
  ASSERT_TRUE(service.Reconfigure(config));
  Drain(service);
  EXPECT_EQ(service.metrics().count(Status::kFound), 12);
}

TEST(Dispatcher, ServesHigherPrioritiesFirstAndWakesOnceForABurst) {
  const auto executor = std::make_shared<ManualExecutor>();
  ToyService service({}, executor);
  std::vector<int> order;
  for (const int priority : {0, 2, -1, 1, 2}) {
    service.Request({.priority = priority, .on_run = [&, priority] { order.push_back(priority); }});
  }
  EXPECT_EQ(executor->posted(), 1);
  EXPECT_EQ(service.metrics().queue_depth, 5);
  executor->RunAll();
  EXPECT_EQ(order, (std::vector{2, 2, 1, 0, -1}));
}

TEST(Dispatcher, ReportsEachStateOfARequest) {
  const auto executor = std::make_shared<ManualExecutor>();
  ToyService service(ConfigWith({"service.time_box_ms=0.01"}), executor);
  Ticket ticket;
  std::vector<RequestState> states;
  const auto note = [&] { states.push_back(service.StateOf(ticket)); };
  ticket = service.Request({.steps = kEndless, .on_run = [&] {
                              if (states.size() == 1) note();
                            }});
  note();
  executor->RunOne();
  note();
  EXPECT_EQ(service.Tick().at(0).status, Status::kPartial);
  service.Cancel(ticket);
  note();
  service.Tick();
  note();
  using enum RequestState;
  EXPECT_EQ(states, (std::vector{kQueued, kSearching, kRefining, kFinished, kClosed}));
}

TEST(Dispatcher, AnIdleWorkerWorksAheadAndYieldsToJobs) {
  for (const bool enabled : {true, false}) {
    const auto executor = std::make_shared<ManualExecutor>();
    ToyService service({.hierarchy = {.survey_ahead = enabled}}, executor);
    std::string order;
    const ToyRequest job{.on_run = [&] { order += 'J'; }};
    service.toy().domain().work_ahead = [&] {
      order += 'a';
      if (order.size() == 2) service.Request(job);
      return order.size() == 5;
    };
    service.Request(job);
    executor->RunAll();
    EXPECT_EQ(order, enabled ? "JaJaa" : "J");
  }
}

TEST(Dispatcher, TasksMayOutliveTheirService) {
  const auto executor = std::make_shared<ManualExecutor>();
  bool ran = false;
  ToyService({}, executor).Request({.on_run = [&] { ran = true; }});
  EXPECT_TRUE(executor->RunOne());
  EXPECT_FALSE(ran);
}

// MinGW's std::latch can miss its wake-up.
class Latch {
 public:
  explicit Latch(int count) : count_(count) {}

  void CountDown() {
    const std::lock_guard lock(mutex_);
    if (--count_ == 0) opened_.notify_all();
  }
  void Wait() {
    std::unique_lock lock(mutex_);
    opened_.wait(lock, [this] { return count_ <= 0; });
  }

 private:
  std::mutex mutex_;
  std::condition_variable opened_;
  int count_;
};

TEST(Dispatcher, StopsInTheMiddleOfAnHourLongTimeBox) {
  Latch running(1);
  std::once_flag once;
  ToyService service(ConfigWith({"service.time_box_ms=3600000"}));
  const Ticket ticket = service.Request(
      {.steps = kEndless, .on_run = [&] { std::call_once(once, [&] { running.CountDown(); }); }});
  running.Wait();
  EXPECT_EQ(service.StateOf(ticket), RequestState::kSearching);
}

TEST(Dispatcher, ServicesShareOneWorker) {
  const std::shared_ptr<Executor> executor = MakeThreadExecutor(1);
  ToyService hog({}, executor);
  ToyService other({}, executor);
  hog.Request({.steps = kEndless});
  EXPECT_EQ(other.StatusOf({}), Status::kFound);
}

TEST(Dispatcher, WorksOnWhenTheExecutorRefusesTasks) {
  struct Refusing : ManualExecutor {
    void Post(std::function<void()> /*task*/) override { throw std::runtime_error("no threads"); }
  };
  ToyService service({}, std::make_shared<Refusing>());
  EXPECT_EQ(service.StatusOf({}), Status::kFound);
}

// Each job waits for all the others, so this ends only if they run at the same time.
void ExpectOverlap(ToyService& service, int workers) {
  Latch all(workers);
  for (int i = 0; i < workers; ++i)
    service.Request({.on_run = [&] {
      all.CountDown();
      all.Wait();
    }});
  EXPECT_EQ(Drain(service).size(), workers);
}

TEST(Dispatcher, WorkersOverlap) {
  ToyService service({}, MakeThreadExecutor(4));
  ExpectOverlap(service, 4);
}

TEST(Dispatcher, TbbWorkersOverlapBeyondTheCoresAndAfterAReload) {
  ToyService service(ConfigWith({"service.workers=2"}), nullptr);
  ExpectOverlap(service, 2);
  ASSERT_TRUE(service.Reconfigure(ConfigWith({"service.workers=8"})));
  ExpectOverlap(service, 8);
}

TEST(Dispatcher, LockstepSpendsOneTotalATick) {
  ToyService service(InSteps(1000));
  service.Request({.steps = 10});
  for (int i = 0; i < 3; ++i) service.Request({.steps = kEndless});
  EXPECT_TRUE(service.Tick().empty());
  for (int tick = 1; tick <= 3; ++tick) {
    double steps = tick == 1 ? 0 : 10;
    for (const Update& update : service.Tick()) steps += update.length;
    EXPECT_EQ(steps, 1000 * tick);
  }
}

TEST(Dispatcher, LockstepFinishesAHigherPriorityFirst) {
  ToyService service(InSteps(100));
  const Ticket low = service.Request({.steps = 500});
  EXPECT_EQ(service.TickUntilFinal(service.Request({.steps = 900, .priority = 1})), Status::kFound);
  EXPECT_EQ(service.StateOf(low), RequestState::kRefining);
}

TEST(Dispatcher, ALongJobEndsUnderAFloodOfShortOnes) {
  ToyService service(InSteps(160));
  const Ticket ticket = service.Request({.steps = 300});
  for (int tick = 0; tick < 40; ++tick) {
    for (int i = 0; i < 30; ++i) service.Request({.steps = 10});
    service.Tick();
  }
  EXPECT_EQ(service.StateOf(ticket), RequestState::kClosed);
}

TEST(Dispatcher, AnAgentThatRetargetsOnEveryTickGetsPathsInOrder) {
  for (const std::uint64_t steps : {1U, 250U}) {
    ToyService service(InSteps(100));
    Ticket latest_path;
    for (int tick = 0; tick < 100; ++tick) {
      service.Request({.steps = steps, .goal = tick, .agent = 1});
      for (const Update& update : service.Tick()) {
        if (update.status == Status::kCancelled) continue;
        EXPECT_GE(update.ticket, std::exchange(latest_path, update.ticket));
      }
      EXPECT_LE(service.open_requests(), 2);
    }
    EXPECT_GE(service.metrics().count(Status::kFound), steps == 1 ? 95 : 12);
  }
}

TEST(Dispatcher, ARunningSearchThrottlesRepeatsUntilItIsCancelled) {
  ToyService service(InSteps(1));
  const Ticket running = service.Request({.steps = kEndless, .agent = 1});
  for (int tick = 0; tick < 50; ++tick) service.Tick();
  EXPECT_EQ(service.TickUntilFinal(service.Request({.agent = 1})), Status::kThrottled);
  service.Cancel(running);
  EXPECT_EQ(service.StatusOf({.agent = 1}), Status::kFound);
}

TEST(Dispatcher, BackoffCatchesABurstWithinOneTick) {
  ToyService service({}, MakeThreadExecutor(1));
  for (int i = 0; i < 100; ++i) service.Request({.goal = -1});
  Drain(service);
  EXPECT_EQ(service.toy().domain().searches, 8);
  EXPECT_EQ(service.metrics().count(Status::kBackedOff), 92);
}

TEST(Dispatcher, AFailureThatAnEditHasOvertakenIsNotRecorded) {
  ToyService service(ConfigWith({"backoff.failures=1"}));
  std::atomic<bool>& shut = service.toy().domain().shut;
  EXPECT_EQ(service.StatusOf({.goal = -1, .on_run = [&] { shut = false; }}), Status::kUnreachable);
  EXPECT_EQ(service.metrics().backoff_entries, 0);
}

TEST(Dispatcher, KeepsNothingOfAgentsThatHaveGone) {
  ToyService service(ConfigWith({"service.threads=false"}));
  for (std::uint64_t agent = 0; agent < 5000; ++agent) {
    service.Request({.goal = -1, .agent = agent});
  }
  Drain(service);
  EXPECT_GT(service.metrics().agents, 0);
  EXPECT_EQ(service.metrics().backoff_entries, 1);
  for (int tick = 0; tick < 1000; ++tick) service.Tick();
  EXPECT_EQ(service.metrics().agents, 0);
  EXPECT_EQ(service.metrics().backoff_entries, 0);
}

}  // namespace
}  // namespace tusk::internal
