// Puts the world's features into the sheets of an atlas.
#pragma once

#include <functional>
#include <map>
#include <span>
#include <vector>

#include "core/floors/slicing.h"

namespace tusk::internal {

// Whether an obstacle stops a walker on a floor of this height, or an area lies on that floor.
bool Concerns(const CollisionShape& shape, double floor, const Gait& gait);

// A feature goes, exactly as it is, into each sheet where it concerns all the floor under it. Where
// it concerns only some, as a crate that is half under a bridge, it becomes the outline of those
// cells.
class Placement {
 public:
  using SeamsOf = std::function<std::span<const SeamCell>(CellIndex tile)>;

  Placement(const Sheets& sheets, const Girth& girth, SeamsOf seams_of)
      : sheets_(sheets), girth_(girth), seams_of_(std::move(seams_of)) {}

  // The shapes that stand for a feature, or for the edge of the ground, in the tiles so far.
  std::vector<ShapePtr> Of(const ShapePtr& feature) const;

 private:
  struct Cells {
    std::vector<CellIndex> concerned;
    bool has_others = false;
  };

  void PlaceLink(const CollisionShape& link, std::vector<ShapePtr>& placed) const;
  void AddCells(const CollisionShape& shape, CellIndex index, const FloorTile& tile,
                std::map<SheetId, Cells>& cells) const;
  void PlaceOutlines(const CollisionShape& shape, SheetId sheet, std::span<const CellIndex> cells,
                     std::vector<ShapePtr>& placed) const;
  void AddLinksRound(std::vector<ShapePtr>& placed) const;

  const Sheets& sheets_;
  Girth girth_;
  SeamsOf seams_of_;
};

}  // namespace tusk::internal
