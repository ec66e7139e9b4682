// One request's work, as the scheduler sees it.
#pragma once

#include <atomic>
#include <cstdint>
#include <map>
#include <memory>
#include <utility>

#include "core/base/budget.h"
#include "tusk/basic_service.h"

namespace tusk::internal {

using Clock = Budget::Clock;

// The result of running a job for one time slice.
struct Slice {
  bool ended = false;
  std::uint64_t steps = 0;
  bool has_answer = false;  // It has a whole path to hand out at once, and will go on to refine it.
};

class Job;
using JobPtr = std::shared_ptr<Job>;
// Waiting jobs, highest priority first and then oldest first. The key is (-priority, place).
using Lane = std::map<std::pair<std::int64_t, std::uint64_t>, JobPtr>;

class Job {
 public:
  virtual ~Job() = default;

  // These two come from one worker at a time, and do not throw.
  virtual Slice Run(Clock::time_point deadline, std::uint64_t steps) = 0;
  // Returns true if there is now a partial update to report.
  virtual bool MakePartial() = 0;

  Ticket ticket{};
  int priority = 0;
  bool is_refining = false;  // Its whole path has gone out, so it now yields to every other job.
  std::atomic<RequestState> state = RequestState::kQueued;
  std::atomic<bool> withdrawn = false;  // Nobody wants its answer any more.

 private:
  friend class JobQueue;
  friend class StepPlan;

  std::uint64_t place_ = 0;  // In the queue; 0 while it is not there.
  Lane::node_type node_;     // Kept between its turns, so that queueing allocates nothing.
  bool resumed_ = false;
  bool stepped_ = false;  // It has had a turn in this tick of lockstep.
};

// A job has a partial update to hand out, or has ended.
struct Report {
  JobPtr job;
  bool ended = false;
};

}  // namespace tusk::internal
