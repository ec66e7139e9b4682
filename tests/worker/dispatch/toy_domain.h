// A domain whose searches do as they are told, to test the dispatcher with no geometry.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <utility>

#include "worker/dispatch/domain.h"

namespace tusk::internal {

struct ToyRequest {
  std::uint64_t steps = 1;
  int goal = 0;  // A negative one is unreachable.
  std::optional<std::uint64_t> agent{};
  int priority = 0;
  std::function<void()> on_run{};  // Called at the start of every run.
};

class ToySearch {
 public:
  struct Outcome {
    Update update;
  };

  explicit ToySearch(ToyRequest request) : request_(std::move(request)) {}

  bool Run(Budget& budget) {
    if (request_.on_run) request_.on_run();
    while (taken_ < request_.steps && budget.TakeStep()) ++taken_;
    return taken_ == request_.steps;
  }
  std::optional<Update> Partial() const { return With(Status::kPartial); }
  Outcome TakeOutcome() const {
    return {With(request_.goal < 0 ? Status::kUnreachable : Status::kFound)};
  }

 private:
  // Its length is the steps taken.
  Update With(Status status) const {
    return {.status = status, .length = static_cast<double>(taken_)};
  }

  ToyRequest request_;
  std::uint64_t taken_ = 0;
};

class ToyDomain : public DomainDefaults {
 public:
  using Request = ToyRequest;
  using Update = tusk::Update;
  using Query = ToyRequest;
  using Outcome = ToySearch::Outcome;
  using Proof = int;
  using Memo = int;

  static void Configure(const Config& /*config*/) {}
  static std::uint64_t version() { return 1; }
  static std::uint64_t VersionOf(const Query& /*query*/) { return 1; }
  static Result<Query> Prepare(const Request& request) {
    if (request.steps == 0) return Error{"no steps"};
    return request;
  }
  std::unique_ptr<ToySearch> Begin(Query query) {
    ++searches;
    return std::make_unique<ToySearch>(std::move(query));
  }

  static std::optional<Hash> BackoffKey(const Query& query) { return query.goal; }
  static std::optional<Proof> ProofOf(const Query& query, const Outcome& /*outcome*/) {
    return query.goal;
  }
  bool HoldsNow(Proof /*proof*/) const { return shut; }
  bool Holds(Proof /*proof*/, const Query& /*query*/) const { return shut; }
  static bool Covers(Proof proof, const Query& query) { return proof == query.goal; }
  static void Explain(Proof /*proof*/, Update& /*update*/) {}

  static Memo Remember(const Query& query) { return query.goal; }
  static void Note(Memo& /*memo*/, const Update& /*update*/, const Proof* /*proof*/) {}
  static bool MuchTheSame(Memo memo, const Query& query) { return memo == query.goal; }
  static bool SameStart(Memo /*memo*/, const Query& /*query*/) { return true; }
  static bool Stands(Memo /*memo*/, const Query& /*query*/) { return true; }

  bool WorkAhead(Budget& /*budget*/) { return !work_ahead || work_ahead(); }

  std::function<bool()> work_ahead;
  std::atomic<int> searches = 0;
  std::atomic<bool> shut = true;
};

}  // namespace tusk::internal
