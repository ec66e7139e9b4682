#include "core/geometry/contours.h"

#include <array>
#include <cmath>

namespace tusk::internal {

Contours::Index Contours::BlockAt(Point p) const {
  const Point blocks = (p - origin_) * (1 / (kBlockSide * spacing_));
  return {static_cast<std::int64_t>(std::floor(blocks.x)),
          static_cast<std::int64_t>(std::floor(blocks.y))};
}

Box Contours::BoxOf(Index block) const {
  const auto [x, y] = block;
  return {At(x * kBlockSide, y * kBlockSide), At((x + 1) * kBlockSide, (y + 1) * kBlockSide)};
}

void Contours::Sample(Index block, const std::function<bool(Point)>& holds) {
  constexpr int kBisections = 5;
  const std::int64_t left = block.first * kBlockSide;
  const std::int64_t bottom = block.second * kBlockSide;
  std::array<std::array<bool, kBlockSide + 1>, kBlockSide + 1> inside{};
  for (int y = 0; y <= kBlockSide; ++y) {
    for (int x = 0; x <= kBlockSide; ++x) inside[y][x] = holds(At(left + x, bottom + y));
  }
  for (int cell = 0; cell < kBlockSide * kBlockSide; ++cell) {
    // Corners are numbered counter-clockwise, and side k runs from corner k to the next.
    const auto x = [cell](int k) { return cell % kBlockSide + (k + 1) / 2 % 2; };
    const auto y = [cell](int k) { return cell / kBlockSide + k / 2 % 2; };
    const auto side = [&](int k) {
      return Index{2 * left + x(k) + x(k + 1), 2 * bottom + y(k) + y(k + 1)};
    };
    for (int k = 4; k < 8; ++k) {
      if (!inside[y(k)][x(k)] || inside[y(k + 1)][x(k + 1)]) continue;
      Point in = At(left + x(k), bottom + y(k));
      Point out = At(left + x(k + 1), bottom + y(k + 1));
      for (int i = 0; i < kBisections; ++i) {
        const Point middle = Lerp(in, out, 0.5);
        (holds(middle) ? in : out) = middle;
      }
      // The outline leaves the cell by the side where this run of inside corners began.
      int before = k - 1;
      while (inside[y(before)][x(before)]) --before;
      crossings_[side(k)] = {in, side(before)};
    }
  }
}

std::vector<std::vector<Point>> Contours::TakeRings() {
  std::vector<std::vector<Point>> rings;
  while (!crossings_.empty()) {
    std::vector<Point> ring;
    auto crossing = crossings_.extract(crossings_.begin());
    for (; crossing; crossing = crossings_.extract(crossing.mapped().next)) {
      if (ring.empty() || ring.back() != crossing.mapped().at) ring.push_back(crossing.mapped().at);
    }
    if (ring.back() == ring.front()) ring.pop_back();
    if (ring.size() >= 3) rings.push_back(std::move(ring));
  }
  return rings;
}

}  // namespace tusk::internal
