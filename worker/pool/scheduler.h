// Runs jobs in time boxes or lockstep ticks, on an executor or inside Tick.
#pragma once

#include <atomic>
#include <condition_variable>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <shared_mutex>
#include <vector>

#include "core/base/brief_mutex.h"
#include "tusk/config.h"
#include "tusk/executor.h"
#include "tusk/metrics.h"
#include "worker/pool/job_queue.h"
#include "worker/pool/step_plan.h"

namespace tusk::internal {

inline constexpr int kMaxWorkers = 256;

// Work that yields to every job. Returns true when this caller has no more to do. Several workers
// may run one at the same time.
using BackgroundTask = std::function<bool(Budget&)>;

// All its public calls belong to the game thread.
class Scheduler {
 public:
  // With no executor it makes its own on first need. `work_ahead` is the background task that runs
  // when there is no other. Each job or edit makes it due again, and nobody waits for it.
  Scheduler(std::shared_ptr<Executor> executor, BackgroundTask work_ahead);
  ~Scheduler() { Shutdown(); }

  // Waits for the workers if the mode or their number changes, and in lockstep.
  void Configure(const ServiceConfig& config, bool work_ahead);
  // Stops the workers, and drops every job and task.
  void Shutdown();

  void Submit(JobPtr job);
  // The job runs no further, though it may still be reported.
  void Withdraw(const JobPtr& job);
  void AddBackgroundTask(BackgroundTask task);

  // A tick is Collect, then Launch; in lockstep no job runs in between. `reports` must be empty.
  void Collect(std::vector<Report>& reports);
  void Launch(bool world_changed);

  // In lockstep, returns when this tick's steps are spent, and helps to spend them.
  void FinishSteps();
  // Returns when the jobs and background tasks can get no further before the next tick.
  void Wait();

  void AddTo(Metrics& metrics) const;

 private:
  using Lock = std::unique_lock<BriefMutex>;

  // Posted tasks can outlive the scheduler. Each holds a shared lock while it calls in.
  struct Gate {
    std::shared_mutex mutex;
    bool closed = false;
  };

  // Those that take the lock are called with it held, and let go of it while they work.
  void Serve();
  bool DoJob(Lock& lock, Clock::time_point latest);
  bool DoTurn(Lock& lock);
  bool DoBackgroundTask(Lock& lock, Clock::time_point deadline);
  // Calls `work` with the lock released, and returns how long it took.
  Clock::duration Unlocked(Lock& lock, const auto& work);
  void Sleep(Lock& lock);
  // Returns with the lock released, and whether it woke a worker.
  bool UnlockAndWake(Lock& lock);
  bool HasWork() const { return HasJob() || !background_.empty() || WorkAheadIsDue(); }
  bool HasJob() const { return config_.lockstep ? plan_.has_turn() : !queue_.empty(); }
  bool WorkAheadIsDue() const {
    return may_work_ahead_ && has_work_ahead_ && busy_ == 0 && concurrency_ > 0;
  }
  bool Settled() const;
  void StartWorkers();
  void StopWorkers();
  void AdmitStaged();

  // The game thread's own.
  std::shared_ptr<Executor> executor_;
  bool owns_executor_;
  std::vector<JobPtr> staged_;  // In lockstep, jobs come and go only between ticks.
  std::vector<JobPtr> withdrawn_;
  int wakes_this_tick_ = 0;

  // These change only while no worker runs.
  BackgroundTask work_ahead_;
  std::shared_ptr<Gate> gate_;  // Null while no worker is started.

  std::atomic<bool> stopping_ = false;

  mutable BriefMutex mutex_;  // Guards the rest.
  std::condition_variable_any progressed_;
  ServiceConfig config_;
  Clock::duration box_{};
  JobQueue queue_;
  std::vector<Report> reports_;
  StepPlan plan_;
  std::deque<std::shared_ptr<const BackgroundTask>> background_;
  bool may_work_ahead_ = false;
  bool has_work_ahead_ = false;
  bool sleeping_ = false;  // The game thread waits on `progressed_`.
  int concurrency_ = 0;    // The executor's, as of the last tick.
  int awake_ = 0;          // Tasks posted that have not returned.
  int busy_ = 0;           // Threads inside a job or a task.
  int ahead_ = 0;          // Those of them that only work ahead, which nobody waits for.
  std::uint64_t steps_ = 0;
  Clock::duration search_time_{};
  Clock::duration background_time_{};
};

}  // namespace tusk::internal
