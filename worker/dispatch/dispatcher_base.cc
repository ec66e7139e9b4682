#include "worker/dispatch/dispatcher_base.h"

#include <algorithm>
#include <chrono>
#include <utility>

#include "worker/config/config_keys.h"

namespace tusk {
namespace internal {

void DispatcherBase::Start(const Config& config) {
  const Result<> good = CheckKeys(config);
  if (good) return Apply(config);
  config_error_ = {"bad config: " + good.error().message};
  unusable_ = true;
  Apply({.profiles = config.profiles, .tags = config.tags});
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

BackoffRule DispatcherBase::backoff_rule() const {
  if (!config_.backoff.enabled) return {};
  return {static_cast<std::uint64_t>(config_.backoff.failures),
          static_cast<std::uint64_t>(config_.backoff.ticks)};
}

void DispatcherBase::CountLatency(Clock::duration latency) {
  const double seconds = std::chrono::duration<double>(latency).count();
  const auto& bounds = LatencyHistogram::kBounds;
  const auto bucket = std::lower_bound(bounds.begin(), bounds.end(), seconds) - bounds.begin();
  ++counted_.latency.counts[static_cast<std::size_t>(bucket)];
  counted_.latency.sum_seconds += seconds;
}

}  // namespace internal

BasicService::BasicService(std::unique_ptr<internal::DispatcherBase> dispatcher)
    : dispatcher_(std::move(dispatcher)) {}
BasicService::BasicService(BasicService&&) noexcept = default;
BasicService& BasicService::operator=(BasicService&&) noexcept = default;
BasicService::~BasicService() = default;

bool BasicService::Cancel(Ticket ticket) { return dispatcher_->Cancel(ticket); }
RequestState BasicService::StateOf(Ticket ticket) const { return dispatcher_->StateOf(ticket); }
std::size_t BasicService::open_requests() const { return dispatcher_->open_requests(); }
std::uint64_t BasicService::ticks() const { return dispatcher_->tick_; }
void BasicService::Wait() { dispatcher_->scheduler_.Wait(); }
void BasicService::ForgetAgent(std::uint64_t agent) { dispatcher_->ForgetAgent(agent); }
void BasicService::Reset() { dispatcher_->Reset(); }
const Config& BasicService::config() const { return dispatcher_->config(); }

Result<> BasicService::Reconfigure(const Config& config) {
  if (Result<> good = CheckConfig(config); !good) return good;
  dispatcher_->Apply(config);
  dispatcher_->unusable_ = false;
  return {};
}

Result<> BasicService::Reload(const std::filesystem::path& config_file) {
  const Result<Config> config = LoadConfig(config_file);
  return config ? Reconfigure(*config) : config.error();
}

Metrics BasicService::metrics() const {
  Metrics metrics = dispatcher_->counted_;
  metrics.ticks = ticks();
  metrics.searches_skipped = metrics.count(Status::kThrottled) + metrics.count(Status::kBackedOff);
  metrics.open_requests = open_requests();
  dispatcher_->scheduler_.AddTo(metrics);
  dispatcher_->AddTo(metrics);
  return metrics;
}

}  // namespace tusk
