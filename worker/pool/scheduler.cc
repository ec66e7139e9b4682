#include "worker/pool/scheduler.h"

#include <algorithm>
#include <chrono>
#include <utility>

namespace tusk::internal {
namespace {

using namespace std::chrono_literals;

// Waking a worker costs the caller as much as a search. Later requests wait for the tick's wake.
constexpr int kWakesPerTick = 4;
// A task gives its thread back this often, so that services can share an executor. However long
// the time box, a job also looks up this often to see if it is still wanted.
constexpr Clock::duration kTimeSlice = 2ms;
// A request that arrives during a background task waits about this long.
constexpr Clock::duration kBackgroundBox = 250us;
constexpr Clock::time_point kNever = Clock::time_point::max();

double Seconds(Clock::duration time) { return std::chrono::duration<double>(time).count(); }

}  // namespace

Scheduler::Scheduler(std::shared_ptr<Executor> executor, BackgroundTask work_ahead)
    : executor_(std::move(executor)),
      owns_executor_(executor_ == nullptr),
      work_ahead_(std::move(work_ahead)) {}

void Scheduler::Configure(const ServiceConfig& config, bool work_ahead) {
  FinishSteps();
  const bool new_executor =
      owns_executor_ && (config.workers != config_.workers || config.threads != config_.threads);
  if (new_executor || config.threads != config_.threads || config.lockstep != config_.lockstep) {
    StopWorkers();
    if (new_executor) executor_.reset();
  }
  const Lock lock(mutex_);
  config_ = config;
  box_ = std::chrono::duration_cast<Clock::duration>(
      std::chrono::duration<double, std::milli>(config.time_box_ms));
  may_work_ahead_ = work_ahead && config.threads;
  if (!config.lockstep) AdmitStaged();
}

void Scheduler::Shutdown() {
  StopWorkers();
  plan_ = {};
  queue_ = {};
  staged_.clear();
  withdrawn_.clear();
  reports_.clear();
  background_.clear();
}

void Scheduler::Submit(JobPtr job) {
  StartWorkers();
  if (config_.lockstep) {
    staged_.push_back(std::move(job));
    return;
  }
  Lock lock(mutex_);
  queue_.Push(std::move(job));
  if (wakes_this_tick_ < kWakesPerTick && UnlockAndWake(lock)) ++wakes_this_tick_;
}

void Scheduler::Withdraw(const JobPtr& job) {
  job->withdrawn = true;
  if (config_.lockstep) {
    withdrawn_.push_back(job);
    return;
  }
  const Lock lock(mutex_);
  queue_.Remove(*job);
}

void Scheduler::AddBackgroundTask(BackgroundTask task) {
  StartWorkers();
  Lock lock(mutex_);
  background_.push_back(std::make_shared<const BackgroundTask>(std::move(task)));
  UnlockAndWake(lock);
}

void Scheduler::Collect(std::vector<Report>& reports) {
  FinishSteps();
  Lock lock(mutex_);
  if (concurrency_ == 0 && (gate_ || !config_.threads)) {
    const Clock::time_point deadline = Clock::now() + box_;
    while (DoJob(lock, deadline) || DoBackgroundTask(lock, deadline)) {
      if (Clock::now() >= deadline) break;
    }
  }
  reports.swap(reports_);
  lock.unlock();
  if (!config_.lockstep) return;
  std::stable_sort(reports.begin(), reports.end(),
                   [](const Report& a, const Report& b) { return a.job->ticket < b.job->ticket; });
}

void Scheduler::Launch(bool world_changed) {
  wakes_this_tick_ = 0;
  const int concurrency = gate_ ? std::max(executor_->concurrency(), 0) : 0;
  Lock lock(mutex_);
  concurrency_ = concurrency;
  if (config_.lockstep) {
    AdmitStaged();
    plan_.BeginTick(queue_, static_cast<std::uint64_t>(config_.steps_per_tick));
  }
  has_work_ahead_ = has_work_ahead_ || world_changed;
  if (!gate_ && (HasJob() || !background_.empty())) StartWorkers();
  UnlockAndWake(lock);
}

void Scheduler::FinishSteps() {
  if (!config_.lockstep) return;
  Lock lock(mutex_);
  while (!plan_.done()) {
    if (!DoTurn(lock)) Sleep(lock);
  }
}

void Scheduler::Wait() {
  Lock lock(mutex_);
  if (!Settled()) StartWorkers();
  UnlockAndWake(lock);
  lock.lock();
  while (!Settled()) {
    // With no worker to wait for, the work is done here.
    const bool worked = awake_ == 0 && (background_.empty() ? DoTurn(lock) || DoJob(lock, kNever)
                                                            : DoBackgroundTask(lock, kNever));
    if (!worked) Sleep(lock);
  }
}

void Scheduler::AddTo(Metrics& metrics) const {
  if (gate_) {
    metrics.workers = executor_->concurrency();
    metrics.workers_not_started = executor_->workers_not_started();
  }
  const Lock lock(mutex_);
  metrics.queue_depth = queue_.size() + staged_.size();
  metrics.search_steps = steps_;
  metrics.search_seconds = Seconds(search_time_);
  metrics.background_seconds = Seconds(background_time_);
}

void Scheduler::Serve() {
  const Clock::time_point slice_end = Clock::now() + kTimeSlice;
  Lock lock(mutex_);
  while (!stopping_ && (DoTurn(lock) || DoJob(lock, kNever) ||
                        DoBackgroundTask(lock, Clock::now() + kBackgroundBox))) {
    if (Clock::now() >= slice_end) break;
  }
  --awake_;
  // Only when all is done: a game thread that woke after every time slice would take a core from
  // the worker that holds the lock, and stall them all.
  if (sleeping_ && Settled()) progressed_.notify_one();
  UnlockAndWake(lock);
}

Clock::duration Scheduler::Unlocked(Lock& lock, const auto& work) {
  ++busy_;
  UnlockAndWake(lock);
  const Clock::time_point start = Clock::now();
  work(start);
  const Clock::duration took = Clock::now() - start;
  lock.lock();
  --busy_;
  return took;
}

bool Scheduler::DoJob(Lock& lock, Clock::time_point latest) {
  JobPtr job = config_.lockstep ? nullptr : queue_.Pop();
  if (!job) return false;
  const Clock::duration box = box_;
  Slice slice;
  bool has_partial = false;
  const Clock::duration took = Unlocked(lock, [&](Clock::time_point now) {
    const Clock::time_point deadline = std::min(now + box, latest);
    do {
      const Slice part = job->Run(std::min(now + kTimeSlice, deadline), Budget::kNoLimit);
      slice = {part.ended, slice.steps + part.steps, part.has_answer};
    } while (!slice.ended && !slice.has_answer && !job->withdrawn && !stopping_ &&
             (now = Clock::now()) < deadline);
    has_partial = !slice.ended && !job->withdrawn && job->MakePartial();
  });
  steps_ += slice.steps;
  search_time_ += took;
  has_work_ahead_ = true;
  queue_.Charge(*job, Seconds(took));
  if (slice.ended || job->withdrawn) {
    reports_.push_back({std::move(job), true});
    return true;
  }
  if (has_partial) reports_.push_back({job, false});
  queue_.Push(std::move(job), /*paused=*/true);
  return true;
}

bool Scheduler::DoTurn(Lock& lock) {
  if (!plan_.has_turn()) return false;
  StepPlan::Turn& turn = plan_.TakeTurn();
  search_time_ += Unlocked(lock, [&](Clock::time_point) {
    if (turn.steps > 0) {
      turn.slice = turn.job->Run(kNever, turn.steps);
      turn.has_partial = turn.slice.has_answer && turn.job->MakePartial();
    } else {
      turn.has_partial = turn.job->MakePartial();
    }
  });
  steps_ += turn.slice.steps;
  has_work_ahead_ = true;
  plan_.FinishTurn(queue_, reports_);
  if (sleeping_ && plan_.done()) progressed_.notify_one();
  return true;
}

bool Scheduler::DoBackgroundTask(Lock& lock, Clock::time_point deadline) {
  if (background_.empty() && !WorkAheadIsDue()) return false;
  const std::shared_ptr<const BackgroundTask> task = background_.empty() ? nullptr : background_[0];
  if (!task) {
    has_work_ahead_ = false;
    ++ahead_;
    if (sleeping_) progressed_.notify_one();
  }
  bool done = true;
  background_time_ += Unlocked(lock, [&](Clock::time_point) {
    try {
      Budget budget(deadline);
      done = (task ? *task : work_ahead_)(budget);
    } catch (...) {
      // The task only saves time later. A request that meets the same failure will report it.
    }
  });
  if (task) {
    // One worker may run out of it while another still has a part to finish.
    std::erase(background_, task);
    if (!done) background_.push_front(task);
  } else {
    --ahead_;
    has_work_ahead_ = has_work_ahead_ || !done;
  }
  return true;
}

void Scheduler::Sleep(Lock& lock) {
  sleeping_ = true;
  progressed_.wait(lock);
  sleeping_ = false;
}

// One at a time: a worker that takes up work and sees more wakes the next.
bool Scheduler::UnlockAndWake(Lock& lock) {
  const bool wake = awake_ <= busy_ && awake_ < concurrency_ && !stopping_ && HasWork();
  if (wake) ++awake_;
  lock.unlock();
  if (!wake) return false;
  try {
    executor_->Post([this, gate = gate_] {
      const std::shared_lock inside(gate->mutex);
      if (!gate->closed) Serve();
    });
  } catch (...) {  // The game's executor would not take it. Wait and FinishSteps then do the work.
    const Lock again(mutex_);
    --awake_;
    progressed_.notify_one();
  }
  return true;
}

bool Scheduler::Settled() const {
  const bool jobs_wait_for_tick = !config_.threads && !config_.lockstep;
  return busy_ == ahead_ && background_.empty() && (jobs_wait_for_tick || !HasJob());
}

void Scheduler::StartWorkers() {
  if (gate_ || !config_.threads) return;
  if (!executor_) executor_ = MakeTbbExecutor(config_.workers);
  gate_ = std::make_shared<Gate>();
  concurrency_ = std::max(executor_->concurrency(), 0);
}

void Scheduler::StopWorkers() {
  if (!gate_) return;
  stopping_ = true;
  {
    const std::lock_guard alone(gate_->mutex);  // Waits for the tasks under way.
    gate_->closed = true;
  }
  gate_.reset();
  concurrency_ = awake_ = 0;
  stopping_ = false;
}

void Scheduler::AdmitStaged() {
  for (const JobPtr& job : withdrawn_) queue_.Remove(*job);
  for (JobPtr& job : staged_) {
    if (!job->withdrawn) queue_.Push(std::move(job));
  }
  withdrawn_.clear();
  staged_.clear();
}

}  // namespace tusk::internal
