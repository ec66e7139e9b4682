// The two built-in executors. oneTBB shares its threads with a game that uses it too; plain
// threads work under ThreadSanitizer and after fork.
#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>

#include <algorithm>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <optional>
#include <thread>
#include <utility>
#include <vector>

#include "tusk/executor.h"
#include "worker/pool/scheduler.h"

namespace tusk {
namespace {

class TbbExecutor final : public Executor {
 public:
  explicit TbbExecutor(int workers) : workers_(workers), arena_(workers, /*reserved=*/0) {
    // TBB keeps a core for the main thread. The limit is process-wide and the smallest wins, so
    // lifting it as far as it goes never lowers one that the game has set, or sets later.
    constexpr auto kLimit = tbb::global_control::max_allowed_parallelism;
    if (tbb::global_control::active_value(kLimit) <= static_cast<std::size_t>(workers)) {
      limit_.emplace(kLimit, internal::kMaxWorkers + 1);
    }
    arena_.initialize();
  }

  // Destroying an arena neither waits for its tasks nor cancels them.
  ~TbbExecutor() noexcept override {
    arena_.execute([this] { tasks_.wait(); });
  }

  int concurrency() const override { return workers_; }
  void Post(std::function<void()> task) override { arena_.enqueue(tasks_.defer(std::move(task))); }

 private:
  int workers_;
  std::optional<tbb::global_control> limit_;
  tbb::task_arena arena_;
  // Isolated, so that cancelling a parallel loop of the game's cannot drop a task.
  tbb::task_group_context context_{tbb::task_group_context::isolated};
  tbb::task_group tasks_{context_};
};

class ThreadExecutor final : public Executor {
 public:
  explicit ThreadExecutor(int workers) : workers_(workers) {}

  ~ThreadExecutor() override {
    {
      const std::lock_guard lock(mutex_);
      stopping_ = true;
    }
    posted_.notify_all();
    for (std::thread& thread : threads_) thread.join();
  }

  int concurrency() const override { return workers_; }

  void Post(std::function<void()> task) override {
    std::unique_lock lock(mutex_);
    if (stopping_) return;
    while (std::ssize(threads_) < workers_) threads_.emplace_back([this] { Serve(); });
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

  int workers_;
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

std::shared_ptr<Executor> MakeTbbExecutor(int workers) {
  return std::make_shared<TbbExecutor>(WorkerCount(workers, tbb::info::default_concurrency()));
}

std::shared_ptr<Executor> MakeThreadExecutor(int workers) {
  const auto cores = static_cast<int>(std::thread::hardware_concurrency());
  return std::make_shared<ThreadExecutor>(WorkerCount(workers, cores));
}

}  // namespace tusk
