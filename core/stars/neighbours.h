// The stars within a jump, found when they are needed.
#pragma once

#include <cstddef>
#include <limits>
#include <vector>

#include "core/stars/claims.h"
#include "core/stars/star_tree.h"

namespace tusk::internal {

inline constexpr std::size_t kNoCap = std::numeric_limits<std::size_t>::max();

struct NeighbourQuery {
  Position from{};
  double range = kInfinity;
  // Of more than `cap` stars in range, keeps those nearest to `aim`, as far as a limited effort
  // can tell. Fewer than `cap` are always all that there are.
  Position aim{};
  std::size_t cap = kNoCap;
  const Claims* except = nullptr;
};

struct NearStar {
  double rank = 0;  // Its squared distance from the aim.
  StarNo star = kNoStar;
};

// Replaces `found`, which is sorted by rank if it is `cap` long. A star at `from` is included.
void FindNeighbours(const StarTree& tree, const NeighbourQuery& query,
                    std::vector<NearStar>& found);

// The nearest star in the square pyramid that opens from `from` along an axis, with `sign` 1 or -1.
// kNoStar if there is none. The effort is limited, so in a heap of stars it may not be the nearest.
StarNo NearestInDirection(const StarTree& tree, const Position& from, int axis, double sign);

}  // namespace tusk::internal
