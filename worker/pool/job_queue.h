// The order in which jobs get a worker: deficit scheduling between new and paused jobs.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>

#include "worker/pool/job.h"

namespace tusk::internal {

// New jobs and paused ones wait in two lanes, each by priority and then in turn. The lanes share
// the work done, so short jobs never starve behind long ones, nor long ones behind a stream of
// short ones of their own priority. Not synchronised.
class JobQueue {
 public:
  static constexpr int kAnyPriority = std::numeric_limits<int>::min();

  // A `paused` job has had its turn and is not done.
  void Push(JobPtr job, bool paused = false);
  // Null if there is none. Paused jobs under `least_paused` priority are passed over.
  JobPtr Pop(int least_paused = kAnyPriority);
  // Does nothing if the job is not waiting.
  void Remove(Job& job);
  // Counts work, in any one unit, against the lane that the job was last popped from.
  void Charge(const Job& job, double work);

  std::size_t size() const { return fresh_.size() + paused_.size(); }
  bool empty() const { return size() == 0; }

 private:
  using Key = Lane::key_type;

  static Key KeyOf(const Job& job) { return {-std::int64_t{job.priority}, job.place_}; }
  static int TopPriority(const Lane& lane) { return lane.begin()->second->priority; }

  Lane fresh_;
  Lane paused_;
  std::uint64_t pushes_ = 0;
  double owed_to_paused_ = 0;  // While positive, a paused job goes before a new one.
};

}  // namespace tusk::internal
