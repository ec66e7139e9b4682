// The small scenes that the service's tests share.
#pragma once

#include <cstdint>
#include <optional>
#include <utility>

#include "tests/support/driving.h"
#include "tusk/service.h"

namespace tusk {

inline Service ServiceOn(World world, const Config& config = {}, int workers = 2) {
  return Service(std::move(world), config, MakeThreadExecutor(workers));
}

// 20 by 10 and empty.
inline Service Yard(const Config& config = {}) {
  return ServiceOn(*World::InBounds({{0, 0}, {20, 10}}), config);
}

inline constexpr Box kShed{{8, 2}, {12, 7}};
inline constexpr Point kInPen{15.5, 5};

// Walls in kInPen. Returns the gate, on the west side.
inline ObstacleId AddPen(Service& service) {
  service.Add(Box{{14, 3}, {18, 3.5}});
  service.Add(Box{{14, 6.5}, {18, 7}});
  service.Add(Box{{17.5, 3}, {18, 7}});
  return service.Add(Obstacle{Box{{14, 3}, {14.5, 7}}, {"gate"}});
}

inline PathRequest Walk(Point from, Point to, std::optional<std::uint64_t> agent = {}) {
  return {.from = from, .to = to, .body = Disc{0.5}, .agent = agent};
}

}  // namespace tusk
