#include "worker/pool/job_queue.h"

namespace tusk::internal {
namespace {

// New jobs get this many times the work of paused ones, unless the paused ones have the higher
// priority, when it is the other way round.
constexpr double kFreshShare = 3;

}  // namespace

void JobQueue::Push(JobPtr job, bool paused) {
  if (job->is_refining) job->priority = kAnyPriority;
  job->resumed_ = paused;
  job->place_ = ++pushes_;
  Lane& lane = paused ? paused_ : fresh_;
  const Key key = KeyOf(*job);
  Lane::node_type node = std::move(job->node_);
  if (!node) {
    lane.emplace_hint(lane.end(), key, std::move(job));
    return;
  }
  node.key() = key;
  node.mapped() = std::move(job);
  lane.insert(lane.end(), std::move(node));
}

JobPtr JobQueue::Pop(int least_paused) {
  const bool resume =
      !paused_.empty() && TopPriority(paused_) >= least_paused &&
      (fresh_.empty() || (owed_to_paused_ > 0 && TopPriority(paused_) >= TopPriority(fresh_)));
  Lane& lane = resume ? paused_ : fresh_;
  if (lane.empty()) return nullptr;
  Lane::node_type node = lane.extract(lane.begin());
  JobPtr job = std::move(node.mapped());
  job->node_ = std::move(node);
  job->place_ = 0;
  return job;
}

void JobQueue::Remove(Job& job) {
  const Key key = KeyOf(job);
  job.place_ = 0;
  (job.resumed_ ? paused_ : fresh_).erase(key);
  if (empty()) owed_to_paused_ = 0;
}

void JobQueue::Charge(const Job& job, double work) {
  // Work that kept nobody waiting runs up no debt.
  if (job.resumed_ ? fresh_.empty() : paused_.empty()) {
    owed_to_paused_ = 0;
  } else if (job.resumed_) {
    owed_to_paused_ -= job.priority > TopPriority(fresh_) ? work / kFreshShare : work * kFreshShare;
  } else if (job.priority <= TopPriority(paused_)) {
    owed_to_paused_ += work;
  }
}

}  // namespace tusk::internal
