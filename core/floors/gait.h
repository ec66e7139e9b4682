// What an atlas depends on besides the world: the walker, and roughly how wide the body is.
#pragma once

#include "core/world/sheets.h"
#include "tusk/floors.h"
#include "tusk/result.h"

namespace tusk::internal {

// Bodies of one girth share an atlas. Lengths are in cells.
struct Girth {
  int reach =
      0;         // The body, and the straightening of walls, concern nothing farther from its cell.
  int core = 0;  // It covers some of every cell that is this near, along both axes.
  // Straightening a wall leaves slivers of floor behind it, which a thin body would fit in.
  bool straightens_walls = false;

  // A tile's sheets depend on the solids this far round it.
  int halo() const { return 3 * reach + core + 4; }
  friend bool operator==(const Girth&, const Girth&) = default;
};

// Each fails, with the reason, on what floors cannot be found for.
Result<Gait> GaitOf(const Walker& walker, const Box& bounds);
Result<Girth> GirthOf(const Body& body, const Gait& gait);

}  // namespace tusk::internal
