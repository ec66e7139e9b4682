// The seeded scenes that tests, benchmarks and `tusk generate` share. Lengths are in metres, and
// the same arguments give the same scene on every platform.
#pragma once

#include <cstddef>
#include <cstdint>

#include "tusk/map.h"

namespace tusk::scenes {

// A map, and the trip that it was made for. A body of radius 0.5 fits at both ends.
struct Scene {
  Map map;
  Point from;
  Point to;
};

// One level of a strategy game: cliffs, villages, woods and debris, about 4,000 vertices at the
// default size. `side` is at least 20.
Map Level(std::uint64_t seed, double side = 300);

// Forests, towns, lakes (tagged "water"), long ridges and dead-end valleys, with one obstacle to
// 64 square metres: a million at a side of 8,000. `side` is at least 100. The trip goes from just
// outside a sealed hut to the middle of it.
Scene Continent(std::uint64_t seed, double side);

struct Mess {
  int obstacles = 10;
  int areas = 0;  // Tagged "mud", "road", "door" or "private". Some obstacles are then "water".
  int links = 0;  // Some are one-way, some cheaper than their length, some tagged "ladder".
};

// 32 by 24, with every kind of shape. They overlap, touch, repeat, cross themselves and cross the
// bounds, and many share whole coordinates, which makes seams and pinches.
Map Messy(std::uint64_t seed, const Mess& mess = {});

// The trip starts at the bottom of a U of this depth, with the goal just behind it.
Scene UTrap(double depth = 40);
// Corridors 2 wide between thin walls, with one way between any two cells. The trip joins opposite
// corners.
Scene Maze(std::uint64_t seed, int cells_a_side = 16);
// A level with a walled pen in the middle, shut by the feature with the id "gate". The trip ends in
// the pen. `side` is at least 40.
Scene Pen(std::uint64_t seed, double side = 100);
// Two rooms, 10 by 10, and a doorway of this width between them, shut by the feature with the id
// and tag "door". The trip goes straight through it.
Scene Door(double width = 2);

}  // namespace tusk::scenes
