#include "worker/pool/step_plan.h"

#include <algorithm>
#include <utility>

namespace tusk::internal {
namespace {

// A turn is long enough for most searches to end in it, and a tick has turns for several workers.
constexpr std::uint64_t kLongestTurn = 512;
constexpr std::uint64_t kLeastTurnsPerTick = 16;

}  // namespace

void StepPlan::BeginTick(JobQueue& queue, std::uint64_t steps) {
  steps_left_ = steps;
  steps_per_turn_ = std::clamp<std::uint64_t>(steps / kLeastTurnsPerTick, 1, kLongestTurn);
  PlanRound(queue);
}

void StepPlan::FinishTurn(JobQueue& queue, std::vector<Report>& reports) {
  if (++finished_ < round_.size()) return;
  for (Turn& turn : round_) {
    if (turn.steps == 0) {
      if (turn.has_partial) reports.push_back({std::move(turn.job), false});
      continue;
    }
    // Every turn costs a step, so a tick's work is bounded however easy its requests are.
    const std::uint64_t unspent =
        turn.steps - std::clamp<std::uint64_t>(turn.slice.steps, 1, turn.steps);
    steps_left_ += unspent;
    queue.Charge(*turn.job, -static_cast<double>(unspent));
    if (turn.slice.ended) {
      reports.push_back({std::move(turn.job), true});
      continue;
    }
    if (turn.has_partial) reports.push_back({turn.job, false});
    if (!std::exchange(turn.job->stepped_, true)) stepped_.push_back(turn.job);
    queue.Push(std::move(turn.job), /*paused=*/true);
  }
  PlanRound(queue);
}

void StepPlan::PlanRound(JobQueue& queue) {
  round_.clear();
  taken_ = finished_ = 0;
  int least_paused = JobQueue::kAnyPriority;
  while (steps_left_ > 0) {
    JobPtr job = queue.Pop(least_paused);
    if (!job) break;
    if (job->resumed_) least_paused = job->priority;
    const std::uint64_t steps = std::min(steps_per_turn_, steps_left_);
    steps_left_ -= steps;
    queue.Charge(*job, static_cast<double>(steps));
    round_.push_back({std::move(job), steps});
  }
  if (!round_.empty()) return;
  for (JobPtr& job : stepped_) {
    job->stepped_ = false;
    if (job->state != RequestState::kFinished) round_.push_back({std::move(job)});
  }
  stepped_.clear();
}

}  // namespace tusk::internal
