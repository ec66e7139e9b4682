// Seeded random scenes, bodies and places for property tests.
#pragma once

#include <cstdint>
#include <vector>

#include "tests/support/solids.h"
#include "tools/scenes/props.h"
#include "tools/scenes/similarity.h"

namespace tusk::test {

using internal::Random;

// `usual` seeds from 0 on. TUSK_SCENES sets how many there are, and TUSK_SEED the first.
std::vector<std::uint64_t> Seeds(std::uint64_t usual);

// Points, tiny discs, those that exactly fit the scenes' whole coordinates, and any other.
Body AnyDisc(Random& random);
// Boxes, slivers and uneven outlines, wound either way and not always round their position.
Body AnyConvex(Random& random);
// An uneven ellipse with this many corners, off its position.
Body AnyOval(Random& random, int corners);
// Turned, scaled to kilometres or pixels, and up to ten million metres out.
scenes::Similarity AnySimilarity(Random& random);

// Sometimes on whole coordinates, where a body often touches something.
Point AnyPoint(Random& random, const Box& bounds);
// Where the body fits, unless a hundred tries find no such place.
Point AnyFit(Random& random, const Box& bounds, const oracle::Solids& solids, const Body& body);

// Messy scenes side by side, which spill into each other: enough for many tiles.
Map Patchwork(std::uint64_t seed, int columns, int rows);

}  // namespace tusk::test
