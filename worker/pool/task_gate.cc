#include "worker/pool/task_gate.h"

#include <condition_variable>
#include <mutex>
#include <utility>

namespace tusk::internal {

struct TaskGate::Shared {
  void Pass() {
    std::unique_lock lock(mutex);
    if (closed) return;
    ++inside;
    lock.unlock();
    work();
    lock.lock();
    if (--inside == 0) emptied.notify_all();
  }

  std::function<void()> work;
  std::mutex mutex;
  std::condition_variable emptied;
  int inside = 0;
  bool closed = false;
};

TaskGate::TaskGate(Executor& executor, std::function<void()> work)
    : executor_(executor), shared_(std::make_shared<Shared>()) {
  shared_->work = std::move(work);
}

bool TaskGate::Post() {
  try {
    executor_.Post([shared = shared_] { shared->Pass(); });
    return true;
  } catch (...) {
    return false;
  }
}

void TaskGate::Close() {
  std::unique_lock lock(shared_->mutex);
  shared_->closed = true;
  shared_->emptied.wait(lock, [this] { return shared_->inside == 0; });
}

}  // namespace tusk::internal
