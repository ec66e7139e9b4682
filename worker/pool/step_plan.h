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

  // The last tick must be done.
  void BeginTick(JobQueue& queue, std::uint64_t steps);
  bool done() const { return round_.empty(); }
  bool has_turn() const { return taken_ < round_.size(); }
  // The caller fills in the turn's result, with no need for a lock, and then calls FinishTurn.
  Turn& TakeTurn() { return round_[taken_++]; }
  void FinishTurn(JobQueue& queue, std::vector<Report>& reports);

 private:
  void PlanRound(JobQueue& queue);

  std::vector<Turn> round_;
  std::vector<JobPtr> stepped_;  // Paused at least once in this tick.
  std::size_t taken_ = 0;
  std::size_t finished_ = 0;
  std::uint64_t steps_left_ = 0;
  std::uint64_t steps_per_turn_ = 1;
};

}  // namespace tusk::internal
