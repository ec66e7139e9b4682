#include "hierarchy/landmarks.h"

#include <algorithm>

namespace tusk::internal {

Landmarks::Bearing Landmarks::BearingOf(const Exits& exits) const {
  Bearing bearing{};
  bearing.least.fill(kUnmarked);
  for (std::size_t i = 0; i < exits.size(); ++i) {
    const Join& join = exits[i];
    const float* values = ValuesOf(join.survey());
    for (std::size_t gate = 0; gate < join.survey().gate_count(); ++gate) {
      if (!join.Reaches(gate)) continue;
      for (std::size_t mark = 0; mark < kCount; ++mark) {
        const float value = values[mark * join.survey().stride + gate];
        bearing.least[mark] = std::min(bearing.least[mark], value + join.costs()[gate]);
        bearing.greatest[mark] = std::max(bearing.greatest[mark], value - join.costs()[gate]);
      }
    }
  }
  return bearing;
}

void Landmarks::Raise(const Survey& tile, const Bearing& bearing, float* estimates) const {
  const float* values = ValuesOf(tile);
  for (std::size_t first = 0; first < tile.stride; first += Survey::kRowStep) {
    std::array<float, Survey::kRowStep> best{};
    std::copy_n(estimates + first, best.size(), best.begin());
    for (std::size_t mark = 0; mark < kCount; ++mark) {
      for (std::size_t i = 0; i < best.size(); ++i) {
        const float value = values[mark * tile.stride + first + i];
        best[i] = std::max(best[i],
                           std::max(bearing.least[mark] - value, value - bearing.greatest[mark]));
      }
    }
    std::copy(best.begin(), best.end(), estimates + first);
  }
}

}  // namespace tusk::internal
