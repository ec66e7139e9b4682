// The part of a dispatcher that is the same in every domain.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <utility>

#include "cache/backoff_rule.h"
#include "tusk/basic_service.h"
#include "tusk/executor.h"
#include "worker/pool/scheduler.h"

namespace tusk::internal {

// BasicService says what the public calls do.
class DispatcherBase {
 public:
  virtual ~DispatcherBase() = default;

  virtual bool Cancel(Ticket ticket) = 0;
  virtual RequestState StateOf(Ticket ticket) = 0;
  virtual std::size_t open_requests() const = 0;
  virtual void ForgetAgent(std::uint64_t agent) = 0;
  virtual void Reset() = 0;

  const Config& config() const { return config_; }
  Scheduler& scheduler() { return scheduler_; }

 protected:
  DispatcherBase(std::shared_ptr<Executor> executor, BackgroundTask work_ahead)
      : scheduler_(std::move(executor), std::move(work_ahead)) {}

  // For the constructor, which cannot refuse a config: a bad one makes requests invalid instead.
  void Start(const Config& config);
  void CountLatency(Clock::duration latency);
  BackoffRule backoff_rule() const;

  // These can be read from any thread.
  std::atomic<std::uint64_t> tick_ = 0;
  std::atomic<std::uint64_t> max_steps_ = Budget::kNoLimit;
  std::atomic<bool> lockstep_ = false;
  std::atomic<bool> unusable_ = false;  // The constructor's config was bad, and still stands.
  Error config_error_;                  // Why. Set once, before any other thread can call.

  Metrics counted_;
  Scheduler scheduler_;

 private:
  friend class tusk::BasicService;

  virtual void ConfigureDomain(const Config& config) = 0;
  virtual void AddTo(Metrics& metrics) const = 0;
  void Apply(const Config& config);

  Config config_;
};

}  // namespace tusk::internal
