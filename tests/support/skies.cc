#include "tests/support/skies.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <stdexcept>
#include <string>
#include <utility>

#include "core/base/hash.h"
#include "tests/support/plane.h"

namespace tusk::oracle {
namespace {

using internal::Random;

Position Around(const Position& center, double reach, Random& random) {
  return {center.x + random.Between(-reach, reach), center.y + random.Between(-reach, reach),
          center.z + random.Between(-reach, reach)};
}

Position Place(Sky sky, std::uint64_t seed, Random& random) {
  Random cluster(seed * 100 + random.Below(24));
  const Position center = Around({}, 50, cluster);
  const Position any = Around({}, 50, random);
  switch (sky) {
    case Sky::kUniform:
      return any;
    case Sky::kClusters:
      return Around(center, cluster.Between(1, 15), random);
    case Sky::kLattice:
      return {5 * std::round(any.x / 5), 5 * std::round(any.y / 5), 5 * std::round(any.z / 20)};
    case Sky::kHeaps:
      return center;
    case Sky::kLine:
      return {-3, std::round(any.y * 100) / 100, 7};
    case Sky::kFarAway:
      return {any.x + 1e9, any.y - 1e9, any.z};
  }
  return any;
}

}  // namespace

std::vector<Star> StarsOf(Sky sky, std::size_t count, std::uint64_t seed) {
  Random random(seed);
  std::vector<Star> stars;
  for (std::size_t i = 0; i < count; ++i) {
    stars.push_back({std::to_string(i), Place(sky, seed, random)});
  }
  return stars;
}

StarCatalog CatalogOf(const std::vector<Star>& stars) {
  StarList list;
  for (const Star& star : stars) {
    if (const Result<> added = list.Add(star); !added)
      throw std::logic_error(added.error().message);
  }
  return *StarCatalog::Build(std::move(list));
}

double Distance(const Position& a, const Position& b) {
  return std::sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y) +
                   (a.z - b.z) * (a.z - b.z));
}

bool InRange(const Position& a, const Position& b, double range) {
  return Distance(a, b) <= range * (1 + 1e-12);
}

std::vector<Position> PositionsIn(const StarCatalog& catalog) {
  std::vector<Position> positions;
  for (std::uint32_t i = 1; i <= catalog.size(); ++i) {
    positions.push_back(catalog.Get({i})->position);
  }
  return positions;
}

std::vector<double> LengthsFrom(const std::vector<Position>& stars, std::size_t from,
                                double range) {
  std::vector<double> lengths(stars.size(), kNoWay);
  std::vector<char> done(stars.size());
  lengths[from] = 0;
  for (std::size_t star = from; done[star] == 0;) {
    done[star] = 1;
    std::size_t next = star;
    double least = kNoWay;
    for (std::size_t other = 0; other < stars.size(); ++other) {
      if (done[other] != 0) continue;
      if (InRange(stars[star], stars[other], range)) {
        lengths[other] =
            std::min(lengths[other], lengths[star] + Distance(stars[star], stars[other]));
      }
      if (lengths[other] < least) {
        least = lengths[other];
        next = other;
      }
    }
    star = next;
  }
  return lengths;
}

}  // namespace tusk::oracle
