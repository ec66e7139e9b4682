#include "tusk/room_service.h"

#include <utility>

#include "worker/dispatch/dispatcher.h"
#include "worker/rooms/room_domain.h"

namespace tusk {

using RoomDispatcher = internal::Dispatcher<internal::RoomDomain>;

RoomService::RoomService(RoomGraph graph, const Config& config, std::shared_ptr<Executor> executor)
    : BasicService(
          std::make_unique<RoomDispatcher>(config, std::move(executor), std::move(graph))) {}

Ticket RoomService::Request(const RoomRequest& request) {
  return static_cast<RoomDispatcher&>(dispatcher()).Request(request);
}

const std::vector<RoomUpdate>& RoomService::Tick() {
  return static_cast<RoomDispatcher&>(dispatcher()).Tick();
}

RoomUpdate RoomService::FindNow(const RoomRequest& request) const {
  return static_cast<RoomDispatcher&>(dispatcher()).FindNow(request);
}

void RoomService::Edit(const std::function<void(RoomGraph&)>& edits) {
  static_cast<RoomDispatcher&>(dispatcher()).domain().Edit(edits);
}

const RoomGraph& RoomService::graph() const {
  return static_cast<RoomDispatcher&>(dispatcher()).domain().graph();
}

}  // namespace tusk
