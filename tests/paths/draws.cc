#include "tests/paths/draws.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <numeric>
#include <string>

#include "tools/scenes/scenes.h"

namespace tusk::test {
namespace {

using scenes::Chance;

std::uint64_t FromEnvironment(const char* name, std::uint64_t otherwise) {
  const char* text = std::getenv(name);
  return text == nullptr ? otherwise : std::stoull(text);
}

}  // namespace

std::vector<std::uint64_t> Seeds(std::uint64_t usual) {
  std::vector<std::uint64_t> seeds(FromEnvironment("TUSK_SCENES", usual));
  std::iota(seeds.begin(), seeds.end(), FromEnvironment("TUSK_SEED", 0));
  return seeds;
}

Body AnyDisc(Random& random) {
  constexpr std::array kRadii{0.0, 0.0, 0.02, 0.5, 1.0};
  if (Chance(random, 0.6)) return Disc{kRadii[random.Below(kRadii.size())]};
  return Disc{std::round(random.Between(50, 1500)) / 1000};
}

Body AnyOval(Random& random, int corners) {
  const Point half = random.In({{0.3, 0.2}, {1.2, 0.7}});
  const double start = random.Between(0, 1);
  Convex oval;
  for (int i = 0; i < corners; ++i) {
    const Point on = scenes::Heading(start + (i + random.Between(0, 0.8)) / corners);
    oval.corners.push_back({half.x * on.x + half.y * (0.5 * on.y + 0.2), half.y * on.y});
  }
  return oval;
}

Body AnyConvex(Random& random) {
  const Point half = random.In({{0.3, 0.2}, {1.5, 0.7}});
  const Point center = Chance(random, 0.2) ? random.In({{-1, -1}, {1, 1}}) : Point{};
  const Point heading = scenes::Heading(random.Between(0, 1));
  std::vector<Point> corners;
  if (Chance(random, 0.25)) {
    corners = scenes::Rectangle({}, {1, 0.5}, {1, 0}).outline;
  } else if (Chance(random, 0.4)) {
    corners = scenes::Rectangle(center, half, heading).outline;
  } else {
    const auto count = static_cast<double>(3 + random.Below(5));
    for (int i = 0; i < count; ++i) {
      const Point on_circle = scenes::Heading((i + random.Between(0, 0.4)) / count);
      const Point on_ellipse =
          scenes::Turned({on_circle.x * half.x, on_circle.y * half.y}, heading);
      corners.push_back(scenes::Rounded(oracle::Plus(center, on_ellipse)));
    }
  }
  if (Chance(random, 0.5)) std::reverse(corners.begin(), corners.end());
  return Convex{corners};
}

scenes::Similarity AnySimilarity(Random& random) {
  constexpr std::array kScales{1.0, 1.0, 32.0, 100.0, 0.001};
  constexpr std::array kDistances{0.0, 1e3, 1e5, 1e7};
  scenes::Similarity by;
  if (Chance(random, 0.7)) by.heading = scenes::Heading(random.Between(0, 1));
  by.scale = kScales[random.Below(kScales.size())];
  const double far = by.scale * kDistances[random.Below(kDistances.size())];
  by.shift = random.In({{-far, -far}, {far, far}});
  return by;
}

Point AnyPoint(Random& random, const Box& bounds) {
  const Point p = scenes::Rounded(random.In(bounds));
  return Chance(random, 0.2) ? Point{std::round(p.x), std::round(p.y)} : p;
}

Point AnyFit(Random& random, const Box& bounds, const oracle::Solids& solids, const Body& body) {
  Point p = AnyPoint(random, bounds);
  for (int tries = 0; tries < 100 && solids.Clearance(body, p, p) < 0; ++tries) {
    p = AnyPoint(random, bounds);
  }
  return p;
}

Map Patchwork(std::uint64_t seed, int columns, int rows) {
  Random random(seed);
  Map whole;
  for (int i = 0; i < columns * rows; ++i) {
    const Map patch = scenes::Messy(random.Next(), {.obstacles = 9});
    const int row = i / columns;
    const Point shift{patch.bounds.max.x * (i % columns), patch.bounds.max.y * row};
    const Map moved = scenes::Similarity{.shift = shift}.Apply(patch);
    whole.bounds.max = moved.bounds.max;
    whole.features.insert(whole.features.end(), moved.features.begin(), moved.features.end());
  }
  return whole;
}

}  // namespace tusk::test
