#include "worker/dispatch/dispatcher_base.h"

#include <algorithm>
#include <chrono>
#include <utility>

#include "worker/config/config_keys.h"

namespace tusk::internal {

DispatcherBase::DispatcherBase(std::shared_ptr<Executor> executor, BackgroundTask work_ahead)
    : scheduler_(std::move(executor), std::move(work_ahead)) {}

void DispatcherBase::Start(const Config& config) {
  const Result<> good = CheckKeys(config);
  if (good) return Apply(config);
  config_error_ = {"bad config: " + good.error().message};
  unusable_ = true;
  Apply({.profiles = config.profiles, .tags = config.tags});
}

Result<> DispatcherBase::Reconfigure(const Config& config) {
  Result<> good = CheckConfig(config);
  if (good) {
    Apply(config);
    unusable_ = false;
  }
  return good;
}

void DispatcherBase::Apply(const Config& config) {
  // First, since in lockstep the jobs of this tick must all see the old settings.
  scheduler_.Configure(config.service, config.hierarchy.enabled && config.hierarchy.survey_ahead);
  config_ = config;
  const auto limit = static_cast<std::uint64_t>(config.search.max_steps);
  max_steps_ = limit > 0 ? limit : Budget::kNoLimit;
  lockstep_ = config.service.lockstep;
  ConfigureDomain(config_);
}

Result<> DispatcherBase::CheckUsable() const {
  if (unusable_) return config_error_;
  return {};
}

BackoffRule DispatcherBase::backoff_rule() const {
  if (!config_.backoff.enabled) return {};
  return {static_cast<std::uint64_t>(config_.backoff.failures),
          static_cast<std::uint64_t>(config_.backoff.ticks)};
}

void DispatcherBase::Count(Status status) { ++counted_.updates[static_cast<std::size_t>(status)]; }

void DispatcherBase::CountLatency(Clock::duration latency) {
  const double seconds = std::chrono::duration<double>(latency).count();
  const auto& bounds = LatencyHistogram::kBounds;
  const auto bucket = std::lower_bound(bounds.begin(), bounds.end(), seconds) - bounds.begin();
  ++counted_.latency.counts[static_cast<std::size_t>(bucket)];
  counted_.latency.sum_seconds += seconds;
}

Metrics DispatcherBase::metrics() const {
  Metrics metrics = counted_;
  metrics.ticks = tick_;
  metrics.requests = requests_;
  metrics.searches_skipped = metrics.count(Status::kThrottled) + metrics.count(Status::kBackedOff);
  metrics.open_requests = open_requests();
  scheduler_.AddTo(metrics);
  AddTo(metrics);
  return metrics;
}

}  // namespace tusk::internal
