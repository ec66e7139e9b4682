// The built-in executors, beside each other, the game's own limits, and a system short of threads.
#include <gtest/gtest.h>

#include <atomic>
#include <chrono>
#include <cstdlib>
#include <fstream>
#include <memory>
#include <thread>
#include <vector>

#include "tests/support/driving.h"
#include "tests/worker/plane/yard.h"

#ifndef TUSK_WITHOUT_TBB
#include <oneapi/tbb/global_control.h>
#endif
#ifdef __linux__
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#endif

namespace tusk {
namespace {

// Whether one task on each executor can be running at the same moment.
bool RunAtOnce(const std::vector<Executor*>& executors) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(20);
  const auto count = std::ssize(executors);
  std::atomic<int> begun = 0;
  std::atomic<int> ended = 0;
  std::atomic<bool> met = true;
  for (Executor* executor : executors) {
    executor->Post([&] {
      for (++begun; begun < count && met;
           std::this_thread::sleep_for(std::chrono::milliseconds(1))) {
        if (std::chrono::steady_clock::now() > deadline) met = false;
      }
      ++ended;
    });
  }
  while (ended < count) std::this_thread::sleep_for(std::chrono::milliseconds(1));
  return met;
}

// More than oneTBB gives by default.
int MoreThanTheCores() { return static_cast<int>(std::thread::hardware_concurrency()) + 2; }

TEST(Executors, TbbKeepsItsWorkersWhenAnEarlierOneIsDestroyed) {
  std::shared_ptr<Executor> first = MakeTbbExecutor(MoreThanTheCores());
  const std::shared_ptr<Executor> second = MakeTbbExecutor(MoreThanTheCores());
  first.reset();
  EXPECT_EQ(second->concurrency(), MoreThanTheCores());
  EXPECT_TRUE(RunAtOnce(std::vector(MoreThanTheCores(), second.get())));
}

TEST(Executors, TbbGivesEachOfManyItsOwnWorker) {
  std::vector<std::shared_ptr<Executor>> owners;
  std::vector<Executor*> executors;
  while (std::ssize(owners) < MoreThanTheCores())
    executors.push_back(owners.emplace_back(MakeTbbExecutor(1)).get());
  EXPECT_TRUE(RunAtOnce(executors));
}

#ifndef TUSK_WITHOUT_TBB
TEST(Executors, TbbFollowsTheGamesOwnLimit) {
  Service service(*World::InBounds({{0, 0}, {20, 10}}), {.service = {.workers = 6}});
  service.Add(kShed);
  const auto workers_after_a_request = [&] {
    EXPECT_EQ(Ask(service, Walk({2, 5}, {18, 5})).status, Status::kFound);
    return service.metrics().workers;
  };
  for (const auto& [limit, workers] : {std::pair{3, 2}, std::pair{1, 1}, std::pair{64, 6}}) {
    const tbb::global_control own(tbb::global_control::max_allowed_parallelism, limit);
    EXPECT_EQ(workers_after_a_request(), workers);
  }
  EXPECT_EQ(workers_after_a_request(), 6);
  EXPECT_EQ(service.metrics().workers_not_started, 0);
}
#endif

// The sanitizers need far more address space than these allow, and threads of their own.
#if defined(__linux__) && !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)

// By Tick alone, which never waits for a worker or stands in for one that exists.
bool AnswersByTicks(Service& service) {
  constexpr int kRequests = 200;
  service.Add(kShed);
  for (int i = 0; i < kRequests; ++i) service.Request(Walk({2, 1 + i / 40.0}, {18, 5}));
  for (int tick = 0; tick < 20'000 && service.open_requests() > 0; ++tick) {
    service.Tick();
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  return service.metrics().count(Status::kFound) == kRequests;
}

// Exits with 0 if the service answers with some of its 200 workers, or with none.
void AnswerWithSpareMemory(std::size_t mebibytes, bool on_tbb, bool expects_workers) {
  std::size_t pages = 0;
  std::ifstream("/proc/self/statm") >> pages;
  const rlim_t bytes = pages * sysconf(_SC_PAGESIZE) + (mebibytes << 20U);
  const rlimit limit{bytes, bytes};
  if (setrlimit(RLIMIT_AS, &limit) != 0) std::_Exit(2);
  Service service(*World::InBounds({{0, 0}, {20, 10}}), {.service = {.workers = 200}},
                  on_tbb ? nullptr : MakeThreadExecutor(200));
  if (!AnswersByTicks(service)) std::_Exit(3);
  const Metrics metrics = service.metrics();
  const bool is_counted = metrics.workers + metrics.workers_not_started == 200;
  std::_Exit(is_counted && metrics.workers < 200 && (metrics.workers > 0) == expects_workers ? 0
                                                                                             : 4);
}

TEST(ExecutorsDeathTest, GoOnWithFewerWorkersOrNone) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  for (const bool on_tbb : {true, false}) {
    EXPECT_EXIT(AnswerWithSpareMemory(380, on_tbb, true), testing::ExitedWithCode(0), "");
    EXPECT_EXIT(AnswerWithSpareMemory(6, on_tbb, false), testing::ExitedWithCode(0), "");
  }
}

TEST(Executors, AfterAForkNewPlainThreadsServeWhereTbbRanBefore) {
  Service before(*World::InBounds({{0, 0}, {20, 10}}));
  ASSERT_TRUE(AnswersByTicks(before));
  const pid_t child = fork();
  if (child == 0) {
    Service threaded = Yard();
    Service alone = Yard({.service = {.threads = false}});
    std::_Exit(AnswersByTicks(threaded) && AnswersByTicks(alone) ? 0 : 1);
  }
  int status = -1;
  ASSERT_EQ(waitpid(child, &status, 0), child);
  EXPECT_EQ(status, 0);
}

#endif

}  // namespace
}  // namespace tusk
