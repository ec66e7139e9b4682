// One request's work, as the scheduler sees it.
#pragma once

#include <atomic>
#include <cstdint>
#include <memory>

#include "core/budget.h"
#include "tusk/basic_service.h"

namespace tusk::internal {

using Clock = Budget::Clock;

// What one run of a job came to.
struct Slice {
  bool ended = false;
  std::uint64_t steps = 0;
};

class Job {
 public:
  virtual ~Job() = default;

  // These two come from one worker at a time, and do not throw.
  virtual Slice Run(Clock::time_point deadline, std::uint64_t steps) = 0;
  // Returns true if there is now a partial update to report.
  virtual bool MakePartial() = 0;

  Ticket ticket{};
  int priority = 0;
  std::atomic<RequestState> state = RequestState::kQueued;
  std::atomic<bool> withdrawn = false;  // Nobody wants its answer any more.

 private:
  friend class JobQueue;
  friend class StepPlan;

  std::uint64_t place_ = 0;  // In the queue; 0 while it is not there.
  bool resumed_ = false;
  bool stepped_ = false;  // In this tick of lockstep.
};

using JobPtr = std::shared_ptr<Job>;

// A job has a partial update to hand out, or has ended.
struct Report {
  JobPtr job;
  bool ended = false;
};

}  // namespace tusk::internal
