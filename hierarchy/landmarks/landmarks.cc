#include "hierarchy/landmarks/landmarks.h"

#include <algorithm>

namespace tusk::internal {

std::int16_t Landmarks::MarkOf(float value) const {
  return static_cast<std::int16_t>(std::min(value / step_, float{kGreatestMark}));
}

void Landmarks::FindBearing(const GoalConnections& goals, Bearing& bearing) const {
  bearing.least.fill(kGreatestMark);
  bearing.greatest.fill(0);
  for (std::size_t i = 0; i < goals.size(); ++i) {
    const TileCosts& tile = goals[i].survey();
    for (std::size_t first = 0; first < tile.portal_count(); first += kMarkLanes) {
      std::array<std::int16_t, kMarkLanes> costs{};
      for (std::size_t lane = 0; lane < kMarkLanes; ++lane)
        costs[lane] = MarkOf(goals[i].costs()[first + lane]);
      kernels_.narrow(bearing, MarksOf(*tile.slot)[first / kMarkLanes], costs.data());
    }
  }
}

}  // namespace tusk::internal
