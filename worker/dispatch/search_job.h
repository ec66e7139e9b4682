// A job that searches in one domain.
#pragma once

#include <algorithm>
#include <exception>
#include <mutex>
#include <optional>
#include <string>
#include <utility>

#include "worker/dispatch/agent_table.h"
#include "worker/dispatch/shared_backoff.h"
#include "worker/pool/job.h"

namespace tusk::internal {

// Whether a search has a whole path, and is only looking for a shorter one.
template <class Search>
bool IsRefining(const Search& search) {
  if constexpr (requires { search.is_refining(); }) return search.is_refining();
  return false;
}

// The final update of a search that has used up search.max_steps.
template <class Search>
auto GiveUp(Search& search, std::uint64_t version) {
  auto partial = search.Partial();
  if (!partial) partial.emplace().world_version = version;
  partial->status = IsRefining(search) ? Status::kFound : Status::kGaveUp;
  if (!IsRefining(search)) partial->reason = "the search reached search.max_steps";
  return *std::move(partial);
}

// The final update of a search that has thrown. Call it from the handler.
template <class Update>
Update Failure(std::uint64_t version) {
  Update update;
  update.status = Status::kGaveUp;
  update.world_version = version;
  update.reason = "the search failed";
  try {
    throw;
  } catch (const std::exception& error) {
    update.reason += std::string(": ") + error.what();
  } catch (...) {
    update.reason += " with an unknown exception";
  }
  return update;
}

template <Domain D>
class SearchJob final : public Job {
 public:
  using Query = typename D::Query;

  SearchJob(D& domain, SharedBackoff<D>& backoff) : domain_(domain), backoff_(backoff) {}

  // The job must be new, or have ended without being withdrawn. In lockstep, ShareFindings is left
  // for the game thread to call between ticks.
  void Assign(Query&& query, std::uint64_t max_steps, bool lockstep) {
    state.store(RequestState::kQueued, std::memory_order_relaxed);
    query_ = std::move(query);
    steps_left_ = max_steps;
    lockstep_ = lockstep;
    collected = is_refining = false;
  }

  Slice Run(Clock::time_point deadline, std::uint64_t steps) override {
    const std::lock_guard lock(mutex_);
    Budget budget(deadline, std::min(steps, steps_left_));
    try {
      if (!Advance(budget)) return {false, budget.spent(), IsRefining(*search_) && !is_refining};
      if (!lockstep_) ShareFindings();
    } catch (...) {
      outcome.update = Failure<typename D::Update>(domain_.VersionOf(*query_));
      has_findings_ = false;
    }
    // Freed here, so that the game thread does not pay for it.
    search_.reset();
    query_.reset();
    failure_ = nullptr;
    state = RequestState::kFinished;
    return {true, budget.spent()};
  }

  bool MakePartial() override {
    const std::lock_guard lock(mutex_);
    state = RequestState::kRefining;
    if (partial_waits_ || is_refining) return false;  // One a tick is all that the game can use.
    try {
      partial_ = search_->Partial();
    } catch (...) {
      failure_ = std::current_exception();
      return false;
    }
    const bool made = partial_.has_value();
    is_refining = IsRefining(*search_);
    partial_waits_ = made;
    return made;
  }

  // Once for each time that MakePartial has returned true.
  typename D::Update TakePartial() {
    typename D::Update partial = *std::move(partial_);
    partial_waits_ = false;
    return partial;
  }

  // Passes on what the search found out, if that has not been done.
  void ShareFindings() {
    if (!std::exchange(has_findings_, false)) return;
    backoff_.Record(finding);
    domain_.Learn(outcome);
  }

  // Shows `look` the search, if it is under way. Waits for its time box to end.
  template <class Look>
  void Inspect(Look look) {
    const std::lock_guard lock(mutex_);
    if (search_) look(*search_);
  }

  // Copies out the request or, if the search has ended, its answer. Waits as Inspect does.
  void CopyOut(std::optional<typename D::Request>& request, typename D::Update& answer) {
    const std::lock_guard lock(mutex_);
    if (query_) request = query_->request;
    if (!query_) answer = outcome.update;
  }

  // The game thread's throughout.
  AgentRecord<typename D::Memo>* agent = nullptr;  // Valid unless the job is withdrawn.
  Clock::time_point asked_at{};
  bool collected = false;  // Its end is among this tick's reports.

  // The game thread's, once the job has been reported as ended.
  typename D::Outcome outcome{};
  typename SharedBackoff<D>::Finding finding{};

 private:
  bool Advance(Budget& budget) {
    if (failure_) std::rethrow_exception(failure_);
    if (!search_) {
      state = RequestState::kSearching;
      // What an earlier request left is freed on this thread, too.
      outcome = {};
      finding = {};
      // Others may have failed while this one was queued.
      if (backoff_.Refuses(*query_, outcome.update)) return true;
      search_ = domain_.Begin(*query_);
    }
    if (search_->Run(budget)) {
      outcome = search_->TakeOutcome();
      backoff_.Examine(*query_, outcome, finding);
      has_findings_ = true;
      return true;
    }
    steps_left_ -= std::min(steps_left_, budget.spent());
    if (steps_left_ == 0) outcome.update = GiveUp(*search_, domain_.VersionOf(*query_));
    return steps_left_ == 0;
  }

  D& domain_;
  SharedBackoff<D>& backoff_;
  std::mutex mutex_;  // Only Inspect and CopyOut contend for it.
  std::optional<Query> query_;
  decltype(std::declval<D&>().Begin(std::declval<Query&>())) search_;
  std::uint64_t steps_left_ = 0;
  bool lockstep_ = false;
  bool has_findings_ = false;
  std::exception_ptr failure_;
  std::optional<typename D::Update> partial_;
  std::atomic<bool> partial_waits_ = false;  // While set, `partial_` is the game thread's.
};

}  // namespace tusk::internal
