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
// A request that arrives during a task waits about this long.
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
  plan_.Abandon();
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
  if (!config_.threads) {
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
  Lock lock(mutex_);
  if (config_.lockstep) {
    AdmitStaged();
    plan_.BeginTick(static_cast<std::uint64_t>(config_.steps_per_tick));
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
    if (awake_ > 0 || !(DoBackgroundTask(lock, kNever) || DoTurn(lock) || DoJob(lock, kNever)))
      Sleep(lock);
  }
}

void Scheduler::AddTo(Metrics& metrics) const {
  const Lock lock(mutex_);
  metrics.queue_depth = queue_.size() + staged_.size();
  metrics.search_steps = steps_;
  metrics.search_seconds = Seconds(search_time_);
  metrics.background_seconds = Seconds(background_time_);
}

void Scheduler::Serve() {
  const Clock::time_point slice_end = Clock::now() + kTimeSlice;
  Lock lock(mutex_);
  while (!stopping_ && HasWork()) {
    if (!DoTurn(lock) && !DoJob(lock, kNever) &&
        !DoBackgroundTask(lock, Clock::now() + kBackgroundBox)) {
      DoWorkAhead(lock);
    }
    if (Clock::now() >= slice_end) break;
  }
  --awake_;
  // Woken at the end of every stint, the game thread would take a core from a worker that holds the
  // lock, and stall them all.
  if (sleeping_ && Settled()) progressed_.notify_one();
  UnlockAndWake(lock);
}

bool Scheduler::DoJob(Lock& lock, Clock::time_point latest) {
  JobPtr job = config_.lockstep ? nullptr : queue_.Pop();
  if (!job) return false;
  const Clock::duration box = box_;
  BeginWork(lock);
  const Clock::time_point start = Clock::now();
  const Slice slice = RunBox(*job, start, std::min(start + box, latest));
  const bool has_partial = !slice.ended && !job->withdrawn && job->MakePartial();
  const Clock::duration took = Clock::now() - start;
  EndWork(lock);

  steps_ += slice.steps;
  search_time_ += took;
  has_work_ahead_ = true;
  queue_.Charge(*job, Seconds(took));
  if (slice.ended || job->withdrawn) {
    reports_.push_back({std::move(job), true});
    return true;
  }
  if (has_partial) reports_.push_back({job, false});
  queue_.PushPaused(std::move(job));
  return true;
}

Slice Scheduler::RunBox(Job& job, Clock::time_point start, Clock::time_point deadline) const {
  Slice total;
  for (Clock::time_point now = start;;) {
    const Slice slice = job.Run(std::min(now + kTimeSlice, deadline), Budget::kNoLimit);
    total = {slice.ended, total.steps + slice.steps};
    if (total.ended || job.withdrawn || stopping_) return total;
    now = Clock::now();
    if (now >= deadline) return total;
  }
}

bool Scheduler::DoTurn(Lock& lock) {
  if (!plan_.has_turn()) return false;
  StepPlan::Turn& turn = plan_.TakeTurn();
  BeginWork(lock);
  const Clock::time_point start = Clock::now();
  if (turn.steps > 0) {
    turn.slice = turn.job->Run(kNever, turn.steps);
  } else {
    turn.has_partial = turn.job->MakePartial();
  }
  const Clock::duration took = Clock::now() - start;
  EndWork(lock);

  steps_ += turn.slice.steps;
  search_time_ += took;
  has_work_ahead_ = true;
  plan_.FinishTurn();
  if (sleeping_ && plan_.done()) progressed_.notify_one();
  return true;
}

bool Scheduler::DoBackgroundTask(Lock& lock, Clock::time_point deadline) {
  if (background_.empty()) return false;
  const std::shared_ptr<const BackgroundTask> task = background_.front();
  const bool done = RunBackgroundTask(lock, *task, deadline);
  // One worker may run out of it while another still has a part to finish.
  std::erase(background_, task);
  if (!done) background_.push_front(task);
  return true;
}

void Scheduler::DoWorkAhead(Lock& lock) {
  has_work_ahead_ = false;
  ++ahead_;
  if (sleeping_) progressed_.notify_one();
  const bool done = RunBackgroundTask(lock, work_ahead_, Clock::now() + kBackgroundBox);
  --ahead_;
  has_work_ahead_ = has_work_ahead_ || !done;
}

bool Scheduler::RunBackgroundTask(Lock& lock, const BackgroundTask& task,
                                  Clock::time_point deadline) {
  BeginWork(lock);
  const Clock::time_point start = Clock::now();
  bool done = true;
  try {
    Budget budget(deadline);
    done = task(budget);
  } catch (...) {
    // Chores only save time later. A request that meets the same failure will report it.
  }
  const Clock::duration took = Clock::now() - start;
  EndWork(lock);
  background_time_ += took;
  return done;
}

void Scheduler::BeginWork(Lock& lock) {
  ++busy_;
  UnlockAndWake(lock);
}

void Scheduler::EndWork(Lock& lock) {
  lock.lock();
  --busy_;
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
  if (wake && !gate_->Post()) {
    const Lock again(mutex_);
    --awake_;
    progressed_.notify_one();
  }
  return wake;
}

bool Scheduler::HasWork() const {
  // Working ahead waits until all else is done, and takes one worker.
  return HasJob() || !background_.empty() || (may_work_ahead_ && has_work_ahead_ && busy_ == 0);
}

bool Scheduler::Settled() const {
  const bool jobs_wait_for_tick = !config_.threads && !config_.lockstep;
  return busy_ == ahead_ && background_.empty() && (jobs_wait_for_tick || !HasJob());
}

void Scheduler::StartWorkers() {
  if (gate_ || !config_.threads) return;
  if (!executor_) executor_ = MakeTbbExecutor(config_.workers);
  gate_.emplace(*executor_, [this] { Serve(); });
  concurrency_ = std::max(executor_->concurrency(), 1);
}

void Scheduler::StopWorkers() {
  if (!gate_) return;
  stopping_ = true;
  gate_->Close();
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
