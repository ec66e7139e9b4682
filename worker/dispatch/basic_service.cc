#include "tusk/basic_service.h"

#include <utility>

#include "worker/dispatch/dispatcher_base.h"

namespace tusk {

BasicService::BasicService(std::unique_ptr<internal::DispatcherBase> dispatcher)
    : dispatcher_(std::move(dispatcher)) {}
BasicService::BasicService(BasicService&&) noexcept = default;
BasicService& BasicService::operator=(BasicService&&) noexcept = default;
BasicService::~BasicService() = default;

bool BasicService::Cancel(Ticket ticket) { return dispatcher_->Cancel(ticket); }
RequestState BasicService::StateOf(Ticket ticket) const { return dispatcher_->StateOf(ticket); }
std::size_t BasicService::open_requests() const { return dispatcher_->open_requests(); }
std::uint64_t BasicService::ticks() const { return dispatcher_->ticks(); }
void BasicService::Wait() { dispatcher_->scheduler().Wait(); }
void BasicService::ForgetAgent(std::uint64_t agent) { dispatcher_->ForgetAgent(agent); }
void BasicService::Reset() { dispatcher_->Reset(); }
const Config& BasicService::config() const { return dispatcher_->config(); }
Metrics BasicService::metrics() const { return dispatcher_->metrics(); }

Result<> BasicService::Reconfigure(const Config& config) {
  return dispatcher_->Reconfigure(config);
}

Result<> BasicService::Reload(const std::filesystem::path& config_file) {
  const Result<Config> config = LoadConfig(config_file);
  if (!config) return config.error();
  return Reconfigure(*config);
}

}  // namespace tusk
