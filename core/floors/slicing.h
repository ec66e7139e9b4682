// Turns the floors of one tile into its part of an atlas.
#pragma once

#include <memory>
#include <vector>

#include "core/floors/floor_window.h"
#include "core/geometry/collision_shape.h"

namespace tusk::internal {

// A cell at which the body may pass between two sheets, which both show it.
struct SeamCell {
  CellIndex cell;
  SheetId lower;  // By id.
  SheetId higher;

  // The link that a search crosses by. It has no length in the plan.
  ShapePtr Link(const Sheets& sheets) const;
};

struct SlicedTile {
  std::shared_ptr<FloorTile> floors;
  // The walls, and a link at the widest place of each stretch of seam.
  std::vector<ShapePtr> shapes;
  std::vector<SeamCell> seams;
};

// `layout` says only where the sheets lie.
SlicedTile SliceTile(const FloorWindow& window, const Sheets& layout);

}  // namespace tusk::internal
