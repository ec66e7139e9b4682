#include "hierarchy/landmarks.h"

#include <algorithm>

namespace tusk::internal {

std::int16_t Landmarks::MarkOf(float value) const {
  return static_cast<std::int16_t>(std::min(value / step_, float{kGreatestMark}));
}

Landmarks::Bearing Landmarks::BearingOf(const Exits& exits) const {
  Bearing bearing{};
  bearing.least.fill(kGreatestMark);
  for (std::size_t i = 0; i < exits.size(); ++i) {
    const Join& join = exits[i];
    for (std::size_t gate = 0; gate < join.survey().gate_count(); ++gate) {
      const Marks marks = marks_[join.survey().slot->id][gate];
      const int cost = MarkOf(join.costs()[gate]);
      for (std::size_t mark = 0; mark < kCount; ++mark) {
        bearing.least[mark] =
            static_cast<std::int16_t>(std::min<int>(bearing.least[mark], marks[mark] + cost));
        bearing.greatest[mark] =
            std::max(bearing.greatest[mark], static_cast<std::int16_t>(marks[mark] - cost));
      }
    }
  }
  return bearing;
}

void Landmarks::Estimate(const Survey& tile, const Bearing& bearing, float weight,
                         float* estimates) const {
  const Marks* marks = marks_[tile.slot->id];
  for (std::size_t gate = 0; gate < tile.gate_count(); ++gate) {
    std::int16_t steps = 0;
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC unroll 1  // Unrolled, it is not put on vector instructions.
#endif
    for (std::size_t mark = 0; mark < kCount; ++mark) {
      const auto behind = static_cast<std::int16_t>(bearing.least[mark] - marks[gate][mark]);
      const auto beyond = static_cast<std::int16_t>(marks[gate][mark] - bearing.greatest[mark]);
      steps = std::max(steps, std::max(behind, beyond));
    }
    estimates[gate] = static_cast<float>(steps) * (step_ * weight);
  }
}

}  // namespace tusk::internal
