// The edges of a tile that a body may touch, and which of its regions each one borders.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

#include "core/base/task.h"
#include "core/collision/boundary_scan.h"
#include "core/collision/terrain.h"

namespace tusk::internal {

struct TileCostsData;

// It lets the search for the closest point pass over buried edges, and those of islands that it has
// ruled out. It is worked out only for the tiles that such a search comes to.
struct RegionBoundary {
  // Regions beyond the 64th share the last bit.
  static std::uint64_t BitOf(std::size_t region) {
    return std::uint64_t{1} << std::min<std::size_t>(region, 63);
  }
  std::size_t bytes() const { return sizeof(RegionBoundary) + (edges ? edges->bytes() : 0); }

  // Those of a crowded tile have no labels, since labelling is quadratic. Nothing if even the
  // exposed edges are too many to list.
  std::optional<TileEdges> edges;
};

// `is_shared` if discs larger than the stepper's use the tile too. It pauses when time is up.
Task<RegionBoundary> FindBoundary(Pacer& pacer, Stepper stepper, const TileCostsData& tile,
                                  bool is_shared);

}  // namespace tusk::internal
