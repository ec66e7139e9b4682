// The dispatcher behind a Service.
#pragma once

#include "worker/dispatch/dispatcher.h"
#include "worker/plane/plane_domain.h"

namespace tusk::internal {

using PlaneDispatcher = Dispatcher<PlaneDomain>;

inline PlaneDispatcher& Plane(DispatcherBase& of_a_service) {
  return static_cast<PlaneDispatcher&>(of_a_service);
}

}  // namespace tusk::internal
