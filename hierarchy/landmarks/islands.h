// Which portals are connected at all, in one version of the world.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "hierarchy/graph/endpoint_connection.h"

namespace tusk::internal {

// The result of flooding every region once, which making landmarks does anyway. Unlike their values
// it is exact, so it is a proof; and for that reason it is dropped, not mended, by an edit.
struct Islands {
  using Id = std::uint32_t;

  Id Of(const TileCosts& tile, std::size_t portal) const {
    return of_portal[tile.slot->id][portal];
  }
  // For the connection of one point. Nothing if it reaches no portal.
  std::optional<Id> Of(const EndpointConnection& connection) const {
    for (std::size_t portal = 0; portal < connection.survey().portal_count(); ++portal) {
      if (connection.Reaches(portal)) return Of(connection.survey(), portal);
    }
    return std::nullopt;
  }

  std::vector<std::vector<Id>> of_portal;  // By slot.
  std::vector<Box> boxes;                  // By island: of the tiles that it has portals in.
};

}  // namespace tusk::internal
