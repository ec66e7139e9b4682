// An executor on a oneTBB arena.
#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "tusk/executor.h"
#include "worker/pool/worker_count.h"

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

}  // namespace

std::shared_ptr<Executor> MakeTbbExecutor(int workers) {
  if (workers <= 0) workers = std::max(tbb::info::default_concurrency() - 1, 1);
  return std::make_shared<TbbExecutor>(internal::WorkerCount(workers));
}

}  // namespace tusk
