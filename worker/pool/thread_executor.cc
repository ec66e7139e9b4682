// An executor on plain threads.
#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

#include "tusk/executor.h"
#include "worker/pool/worker_count.h"

namespace tusk {
namespace {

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
    {
      const std::lock_guard lock(mutex_);
      if (stopping_) return;
      while (std::ssize(threads_) < workers_) threads_.emplace_back([this] { Serve(); });
      tasks_.push_back(std::move(task));
    }
    posted_.notify_one();
  }

 private:
  void Serve() {
    while (const std::function<void()> task = Next()) task();
  }

  // Empty when it is time to stop.
  std::function<void()> Next() {
    std::unique_lock lock(mutex_);
    posted_.wait(lock, [this] { return stopping_ || !tasks_.empty(); });
    if (tasks_.empty()) return {};
    std::function<void()> task = std::move(tasks_.front());
    tasks_.pop_front();
    return task;
  }

  int workers_;
  std::mutex mutex_;
  std::condition_variable posted_;
  std::deque<std::function<void()>> tasks_;
  std::vector<std::thread> threads_;
  bool stopping_ = false;
};

}  // namespace

std::shared_ptr<Executor> MakeThreadExecutor(int workers) {
  return std::make_shared<ThreadExecutor>(internal::WorkerCount(workers));
}

}  // namespace tusk
