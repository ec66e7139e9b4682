#include <algorithm>
#include <array>
#include <cmath>
#include <utility>
#include <vector>

#include "core/geometry/vec.h"
#include "tools/scenes/landscape.h"
#include "tools/scenes/scenes.h"

namespace tusk::scenes {
namespace {

constexpr double kAreaPerObstacle = 64;
constexpr double kDistrictSide = 250;

struct Biome {
  void (Landscape::*furnish)(const Box&, std::size_t);
  double density;  // Relative to the others.
  bool has_lake;
};

constexpr Biome kForest{&Landscape::AddForest, 2.0, false};
constexpr Biome kTown{&Landscape::AddTown, 0.8, false};
constexpr Biome kPlain{&Landscape::AddDebris, 0.45, false};
constexpr Biome kLakeside{&Landscape::AddDebris, 0.2, true};
// Dealt like cards, so that a world of a few districts has the mix of a large one.
constexpr std::array kDeck{kForest, kTown, kPlain,  kLakeside, kForest,
                           kPlain,  kTown, kForest, kPlain,    kForest};

struct District {
  Box box;
  Biome biome;
};

std::vector<District> DealDistricts(Random& random, double side) {
  const auto across = static_cast<std::size_t>(std::max(2.0, std::round(side / kDistrictSide)));
  const auto corner = [&](std::size_t column, std::size_t row) {
    return Point{static_cast<double>(column), static_cast<double>(row)} *
           (side / static_cast<double>(across));
  };
  std::vector<District> districts;
  for (std::size_t i = 0; i < across * across; ++i) {
    const Box box{corner(i % across, i / across), corner(i % across + 1, i / across + 1)};
    districts.push_back({box, kDeck[i % kDeck.size()]});
    std::swap(districts.back().biome, districts[random.Below(i + 1)].biome);
  }
  return districts;
}

void AddRelief(Landscape& land, double side) {
  const double square_km = side * side / 1e6;
  const double scale = std::min(1.0, side / 3000);  // A small world gets smaller ones.
  const double half_width = std::max(2.0, 8 * scale);
  for (int i = static_cast<int>(std::ceil(0.5 * square_km)); i > 0; --i) {
    land.AddRidge(land.random().Between(1000, 3000) * scale, 900 * scale, half_width);
  }
  for (int i = static_cast<int>(std::ceil(square_km)); i > 0; --i) {
    land.AddValley(land.random().Between(200, 600) * scale, half_width);
  }
}

}  // namespace

Scene Continent(std::uint64_t seed, double side) {
  const auto total = static_cast<std::size_t>(std::round(side * side / kAreaPerObstacle));
  const Point hut{std::round(0.6 * side), std::round(0.55 * side)};
  Landscape land(seed, side, internal::Around(hut, 8));
  land.map().features.reserve(total);
  AddEnclosure(land.map(), internal::Around(hut, 3), 0.5, "hut_door");
  AddRelief(land, side);

  const std::vector<District> districts = DealDistricts(land.random(), side);
  double density_left = 0;
  for (const auto& [box, biome] : districts) {
    density_left += biome.density;
    if (!biome.has_lake) continue;
    land.AddLake(internal::Center(box),
                 internal::LongerSide(box) * land.random().Between(0.3, 0.6));
  }
  // Each district takes its share of what is left, which makes the total exact.
  for (const auto& [box, biome] : districts) {
    const auto left = static_cast<double>(total - land.map().features.size());
    const double share = std::min(left, std::round(left * biome.density / density_left));
    (land.*biome.furnish)(box, static_cast<std::size_t>(share));
    density_left -= biome.density;
  }
  return {std::move(land.map()), hut - Point{4, 0}, hut};
}

}  // namespace tusk::scenes
