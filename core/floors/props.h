// What cells cannot tell, and triangles can: which side of a thin wall a point is on, and whether
// it is inside a closed prop, such as a crate or a pillar, where the ground goes on.
#pragma once

#include <absl/container/flat_hash_set.h>

#include "core/world/sheets.h"

namespace tusk::internal {

using FloorSet = absl::flat_hash_set<const Floor*>;

// Whether a mesh stands between a point and a place, at the height of a walker's waist there. One
// that the point is inside does not count.
bool IsWalledOff(const Sheets& sheets, Point from, const Footing& to);

// Whether a floor goes on no farther than `widest` in the plan, and no unsliced tile could extend
// it. If so, its cells are added.
bool IsCutOff(const Sheets& sheets, const Footing& footing, double widest, FloorSet& cells);

// Whether it is small and cut off, and shows only the backs of faces, above and all round. A hut
// with its door shut shows their fronts. If so, its cells are added.
bool IsInProp(const Sheets& sheets, const Footing& footing, FloorSet& cells);

}  // namespace tusk::internal
