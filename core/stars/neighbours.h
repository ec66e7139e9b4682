// Range and k-nearest-neighbour queries on the k-d tree. No edges are stored between stars.
#pragma once

#include <cstddef>
#include <limits>
#include <optional>
#include <vector>

#include "core/stars/star_tree.h"
#include "core/stars/visited_stars.h"

namespace tusk::internal {

inline constexpr std::size_t kNoCap = std::numeric_limits<std::size_t>::max();

// One of the six square pyramids that open from a point along the axes, and fill space round it.
struct Pyramid {
  int axis = 0;
  double sign = 1;  // Or -1.
};

struct NeighbourQuery {
  Position from{};
  double range = kInfinity;
  // Of more than `cap` stars in range, keeps those nearest to `aim`, as far as a limited effort
  // can tell. If fewer than `cap` are found, and there is no pyramid, there are no others.
  Position aim{};
  std::size_t cap = kNoCap;
  const VisitedStars* except = nullptr;
  std::optional<Pyramid> within{};  // Its apex is `from`.
};

struct NearStar {
  double rank = 0;  // Its squared distance from the aim.
  StarNo star = kNoStar;
};

// Replaces `found`, which is sorted by rank if it is `cap` long. A star at `from` is included.
void FindNeighbours(const StarTree& tree, const NeighbourQuery& query,
                    std::vector<NearStar>& found);

}  // namespace tusk::internal
