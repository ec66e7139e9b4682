#include "tusk/star_service.h"

#include <utility>

#include "worker/dispatch/dispatcher.h"
#include "worker/stars/star_domain.h"

namespace tusk {

using StarDispatcher = internal::Dispatcher<internal::StarDomain>;

StarService::StarService(const StarCatalog& catalog, const Config& config,
                         std::shared_ptr<Executor> executor)
    : BasicService(std::make_unique<StarDispatcher>(config, std::move(executor), catalog)) {}

Ticket StarService::Request(const StarRequest& request) {
  return static_cast<StarDispatcher&>(dispatcher()).Request(request);
}

const std::vector<StarUpdate>& StarService::Tick() {
  return static_cast<StarDispatcher&>(dispatcher()).Tick();
}

StarUpdate StarService::FindNow(const StarRequest& request) const {
  return static_cast<StarDispatcher&>(dispatcher()).FindNow(request);
}

}  // namespace tusk
