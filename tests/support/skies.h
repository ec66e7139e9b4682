// Awkward star catalogs, and the slow, obvious way across them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "tusk/stars.h"

namespace tusk::oracle {

enum class Sky : std::uint8_t {
  kUniform,   // Every bit of each double is used.
  kClusters,  // Tight and loose ones, with voids between.
  kLattice,   // Many equal distances.
  kHeaps,     // Many stars in each of a few spots.
  kLine,
  kFarAway,  // A billion from the origin.
};
inline constexpr Sky kSkies[] = {Sky::kUniform, Sky::kClusters, Sky::kLattice,
                                 Sky::kHeaps,   Sky::kLine,     Sky::kFarAway};

// Within about 100 of one another. Ids run from "0".
std::vector<Star> StarsOf(Sky sky, std::size_t count, std::uint64_t seed);
StarCatalog CatalogOf(const std::vector<Star>& stars);

double Distance(const Position& a, const Position& b);
// Allows for rounding, as tusk does.
bool InRange(const Position& a, const Position& b, double range);
// By StarIndex less one.
std::vector<Position> PositionsIn(const StarCatalog& catalog);
// From one star to each, by Dijkstra's algorithm over all pairs. Infinite where there is no way.
std::vector<double> LengthsFrom(const std::vector<Position>& stars, std::size_t from, double range);

}  // namespace tusk::oracle
