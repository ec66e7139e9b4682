// Which gates are connected at all, in one version of the world.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "hierarchy/join.h"

namespace tusk::internal {

// The result of flooding every region once, which making landmarks does anyway. Unlike their values
// it is exact, so it is a proof; and for that reason it is dropped, not mended, by an edit.
struct Islands {
  using Id = std::uint32_t;

  Id Of(const Survey& tile, std::size_t gate) const { return of_gate[tile.slot->id][gate]; }
  // For the join of one point. Nothing if it reaches no gate.
  std::optional<Id> Of(const Join& join) const {
    for (std::size_t gate = 0; gate < join.survey().gate_count(); ++gate) {
      if (join.Reaches(gate)) return Of(join.survey(), gate);
    }
    return std::nullopt;
  }

  std::vector<std::vector<Id>> of_gate;  // By slot.
  std::vector<Box> boxes;                // By island: of the tiles that it has gates in.
};

}  // namespace tusk::internal
