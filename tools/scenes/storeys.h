// A seeded 3D level, in metres and with z up.
#pragma once

#include <cstdint>
#include <vector>

#include "tusk/level.h"

namespace tusk::scenes {

struct LevelScene {
  // Each has one tag: "ground", "road", "mud", "house", "stairs", "bridge", "terrace" or "crate".
  std::vector<Mesh> parts;
  Point3 from;  // In the first yard.
  Point3 to;    // On the roof of the first house.
};

// Yards of 40 by 40, as many as fit in `side` and at least one. Each has a house with stairs up to
// its roof, a bridge from its first floor over a road to a terrace, a ramp down from there, a patch
// of mud and some crates. The first house has two storeys and the others up to four, each 3 high.
// It suits the default Walker, with a radius of up to 0.6.
LevelScene Storeys(std::uint64_t seed, double side = 40);

// Adds a closed box, with its faces wound counter-clockwise from outside.
void AddBlock(Mesh& mesh, const Box& plan, double low, double high);
// All the triangles, with no tags.
Mesh Merged(const std::vector<Mesh>& parts);

}  // namespace tusk::scenes
