// How one tick of lockstep shares out its steps.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "worker/pool/job_queue.h"

namespace tusk::internal {

// The tick goes in rounds. A round's turns are fixed before any is taken and settled in order once
// all are done, so it does not matter who takes which. What a round leaves unspent goes to the
// next. In the last round, the jobs that are still open make their partial paths. Not synchronised.
class StepPlan {
 public:
  struct Turn {
    JobPtr job;
    std::uint64_t steps = 0;  // 0: make a partial path.
    Slice slice{};
    bool has_partial = false;
  };

  // Both must outlive the plan.
  StepPlan(JobQueue& queue, std::vector<Report>& reports) : queue_(queue), reports_(reports) {}

  // The last tick must be done.
  void BeginTick(std::uint64_t steps);
  bool done() const { return round_.empty(); }
  bool has_turn() const { return taken_ < round_.size(); }
  // The caller fills in the turn's result, with no need for a lock, and then calls FinishTurn.
  Turn& TakeTurn() { return round_[taken_++]; }
  void FinishTurn();
  void Abandon();

 private:
  void PlanRound();
  void Settle(Turn& turn);

  JobQueue& queue_;
  std::vector<Report>& reports_;
  std::vector<Turn> round_;
  std::vector<JobPtr> stepped_;  // Paused at least once in this tick.
  std::size_t taken_ = 0;
  std::size_t finished_ = 0;
  std::uint64_t steps_left_ = 0;
  std::uint64_t steps_per_turn_ = 1;
};

}  // namespace tusk::internal
