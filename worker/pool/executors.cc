// The two built-in executors. oneTBB shares its threads with a game that uses it too; plain
// threads work under ThreadSanitizer and after fork.
#ifndef TUSK_WITHOUT_TBB
#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>
#endif

#include <algorithm>
#include <condition_variable>
#include <deque>
#include <exception>
#include <future>
#include <mutex>
#include <new>
#include <thread>
#include <utility>
#include <vector>

#include "tusk/executor.h"
#include "worker/pool/scheduler.h"

namespace tusk {
namespace {

// oneTBB ends the process if it cannot start a thread, so plain ones are tried first. If some fail,
// half of the rest are given up too, which leaves the searches and the game some memory.
int StartableWorkers(int wanted) {
  std::vector<std::thread> threads;
  std::mutex held;
  std::unique_lock hold(held);
  try {
    while (std::ssize(threads) < wanted) {
      std::promise<std::unique_ptr<char>> promise;
      auto allocated = promise.get_future();
      // A thread's first allocation may reserve far more address space than its stack does.
      threads.emplace_back([&held, promise = std::move(promise)]() mutable {
        promise.set_value(std::unique_ptr<char>(new (std::nothrow) char));
        const std::lock_guard until_all_are_tried(held);
      });
      allocated.wait();
    }
  } catch (const std::exception&) {  // Out of threads, or of memory.
  }
  hold.unlock();
  for (std::thread& thread : threads) thread.join();
  return std::ssize(threads) == wanted ? wanted : static_cast<int>(threads.size() / 2);
}

class ThreadExecutor final : public Executor {
 public:
  ThreadExecutor(int wanted, int workers) : wanted_(wanted) {
    try {
      while (std::ssize(threads_) < workers) threads_.emplace_back([this] { Serve(); });
    } catch (const std::exception&) {  // It goes on with those that it has.
    }
  }

  ~ThreadExecutor() override {
    {
      const std::lock_guard lock(mutex_);
      stopping_ = true;
    }
    posted_.notify_all();
    for (std::thread& thread : threads_) thread.join();
  }

  int concurrency() const override { return static_cast<int>(threads_.size()); }
  int workers_not_started() const override { return wanted_ - concurrency(); }

  void Post(std::function<void()> task) override {
    std::unique_lock lock(mutex_);
    if (stopping_) return;
    tasks_.push_back(std::move(task));
    lock.unlock();
    posted_.notify_one();
  }

 private:
  void Serve() {
    for (;;) {
      std::unique_lock lock(mutex_);
      posted_.wait(lock, [this] { return stopping_ || !tasks_.empty(); });
      if (tasks_.empty()) return;
      const std::function<void()> task = std::move(tasks_.front());
      tasks_.pop_front();
      lock.unlock();
      task();
    }
  }

  int wanted_;
  std::mutex mutex_;
  std::condition_variable posted_;
  std::deque<std::function<void()>> tasks_;
  std::vector<std::thread> threads_;
  bool stopping_ = false;
};

int WorkerCount(int asked, int cores) {
  return std::clamp(asked > 0 ? asked : cores - 1, 1, internal::kMaxWorkers);
}

}  // namespace

std::shared_ptr<Executor> MakeThreadExecutor(int workers) {
  const auto cores = static_cast<int>(std::thread::hardware_concurrency());
  const int wanted = WorkerCount(workers, cores);
  return std::make_shared<ThreadExecutor>(wanted, StartableWorkers(wanted));
}

#ifdef TUSK_WITHOUT_TBB

std::shared_ptr<Executor> MakeTbbExecutor(int workers) { return MakeThreadExecutor(workers); }

#else

namespace {

class TbbExecutor final : public Executor {
 public:
  TbbExecutor(int wanted, int workers) : wanted_(wanted), workers_(workers) { arena_.initialize(); }

  // Destroying an arena neither waits for its tasks nor cancels them.
  ~TbbExecutor() noexcept override {
    arena_.execute([this] { tasks_.wait(); });
  }

  // The limit counts the game's thread. Even at 1, oneTBB runs queued tasks on one worker.
  int concurrency() const override {
    const auto limit = static_cast<int>(tbb::global_control::active_value(kLimit));
    return std::min(workers_, std::max(limit - 1, 1));
  }
  int workers_not_started() const override { return wanted_ - workers_; }
  void Post(std::function<void()> task) override { arena_.enqueue(tasks_.defer(std::move(task))); }

 private:
  static constexpr auto kLimit = tbb::global_control::max_allowed_parallelism;

  int wanted_;
  int workers_;
  // By default all arenas together get one thread fewer than there are cores. Every executor lifts
  // that for as long as it lives. The smallest limit in the process wins, so the game's own stands.
  tbb::global_control limit_{kLimit, internal::kMaxWorkers + 1};
  tbb::task_arena arena_{workers_, /*reserved_for_masters=*/0};
  // Isolated, so that cancelling a parallel loop of the game's cannot drop a task.
  tbb::task_group_context context_{tbb::task_group_context::isolated};
  tbb::task_group tasks_{context_};
};

}  // namespace

std::shared_ptr<Executor> MakeTbbExecutor(int workers) {
  const int wanted = WorkerCount(workers, tbb::info::default_concurrency());
  const int startable = StartableWorkers(wanted);
  if (startable == 0) return std::make_shared<ThreadExecutor>(wanted, 0);
  return std::make_shared<TbbExecutor>(wanted, startable);
}

#endif

}  // namespace tusk
