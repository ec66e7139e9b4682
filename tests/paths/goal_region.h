// Where a request's path may end, for each kind of goal.
#pragma once

#include <vector>

#include "tests/support/solids.h"
#include "tusk/path.h"

namespace tusk::test {

// Distances that differ by less are judged equal.
inline constexpr double kNear = 1e-3;

// A ToObstacle goal names a feature of `map` by its index plus one. All that it is given must
// outlive it.
class GoalRegion {
 public:
  GoalRegion(const Map& map, const oracle::Solids& solids, const PathRequest& request)
      : map_(map), solids_(solids), request_(request) {}

  // Whether a path ends in it, or as good as.
  bool IsReachedBy(const PathUpdate& path) const;
  // Points that are surely in it, close together along its edge. They need not be free.
  std::vector<Point> Witnesses() const;

 private:
  std::vector<Point> Targets() const;
  // The obstacle alone, with no bounds near.
  oracle::Solids Target() const;
  std::vector<Point> WitnessesRoundTarget() const;

  const Map& map_;
  const oracle::Solids& solids_;
  const PathRequest& request_;
};

}  // namespace tusk::test
