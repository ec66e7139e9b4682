// Pins routes through rooms, which every platform must give.
#include <gtest/gtest.h>

#include <utility>
#include <vector>

#include "core/base/hash.h"
#include "tests/support/driving.h"
#include "tusk/room_service.h"

namespace tusk {
namespace {

TEST(GoldenRooms, AreThoseOfTheRecordedRoutes) {
  internal::Random random(4);
  RoomGraph graph;
  std::vector<RoomId> rooms(2000);
  for (RoomId& room : rooms) room = graph.AddRoom({});
  const auto any = [&] { return rooms[random.Below(rooms.size())]; };
  // Few costs make many routes equal, so that the breaking of ties shows.
  for (int i = 0; i < 5000; ++i) graph.AddExit({any(), any(), i % 2 == 0 ? 0.1 : 0.3});

  RoomService service(std::move(graph), ConfigWith({"service.threads=false"}, InSteps(300)));
  internal::Hash hash = 0;
  for (int i = 0; i < 60; ++i) {
    for (const RoomUpdate& update : UpdatesFor(service, RoomRequest{any(), any()})) {
      hash = internal::MixReal(hash + static_cast<int>(update.status), update.cost);
      for (const ExitId exit : update.exits) hash = internal::Mix(hash, exit.value);
    }
  }
  EXPECT_EQ(hash, 0x124e116ff23be9bb) << std::hex << "0x" << hash;
  EXPECT_GT(service.metrics().count(Status::kFound), 0);
  EXPECT_GT(service.metrics().count(Status::kUnreachable), 0);
}

}  // namespace
}  // namespace tusk
