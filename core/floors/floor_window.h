// The floors in and round one tile, and which sheet owns each.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "core/floors/gait.h"

namespace tusk::internal {

// Sheets are this many to a walker's height, so all floors must lie within kMostHeights of those.
inline constexpr int kSheetsPerHeight = 4;
inline constexpr int kMostHeights = 1000;

// All that it says of the tile, and of the cells next to it, follows from the solids within the
// halo alone. So neighbouring tiles agree, whichever is made first.
class FloorWindow {
 public:
  using Index = std::uint32_t;  // Of a floor.

  struct Item {
    float height;
    float ceiling;
    std::uint32_t source;
    std::int16_t x;  // In cells from the tile's first.
    std::int16_t y;
    float climb;  // The most that a neighbour may differ by.
  };

  // `solids_of` gives a solid tile by its index. Layers and meshes have no floors outside `bounds`.
  FloorWindow(const Gait& gait, const Girth& girth, CellIndex tile, const Box& bounds,
              bool has_ground, const std::function<const SolidTile&(CellIndex)>& solids_of);

  const Gait& gait() const { return gait_; }
  const Girth& girth() const { return girth_; }
  CellIndex first_cell() const { return first_cell_; }
  Index size() const { return static_cast<Index>(columns_.items.size()); }
  const Item& operator[](Index floor) const { return columns_.items[floor]; }
  bool IsInTile(Index floor, int margin = 0) const {
    const Item& item = columns_.items[floor];
    return std::min(item.x, item.y) >= -margin &&
           std::max(item.x, item.y) < FloorTile::kSide + margin;
  }
  // The lowest floor of a column; those up to the next column's are above it.
  Index FirstIn(int x, int y) const { return columns_.first[ColumnAt(x, y)]; }
  std::uint8_t PlaceOf(Index floor) const { return places_[floor]; }

  // The floor beyond a side. At a wall or a ledge, it is the floor itself.
  Index Next(Index floor, std::size_t side) const { return next_[side][floor]; }
  // Whether the body may touch it. The rest, such as the tops of walls, are in no sheet.
  bool IsNeeded(Index floor) const { return needed_[floor] != 0; }
  // kNoSheet unless the body's position may be in the cell.
  SheetId OwnerOf(Index floor) const { return owners_[floor]; }
  // The needed floors in and near the tile that have a wall beside them, or another owner. All the
  // work on walls, aprons and seams starts from these few.
  std::span<const Index> rim() const { return rim_; }
  // Whether it is a needed floor that is seen from the sheet's height.
  bool IsSeenFrom(Index floor, SheetId sheet) const {
    const int level = LevelOf(sheet);
    return lowest_[floor] <= level && level <= highest_[floor];
  }

 private:
  std::size_t ColumnAt(int x, int y) const {
    return static_cast<std::size_t>(y + halo_) * static_cast<std::size_t>(side_) +
           static_cast<std::size_t>(x + halo_);
  }
  int LevelOf(SheetId sheet) const;
  void ListFloors(const Box& bounds, const std::function<const SolidTile&(CellIndex)>& solids_of);
  void Connect();
  void CutInclines();
  void FindCores();
  void FindLevels();
  void ChooseOwners();
  void ListRim();
  template <class T, class Pick>
  void Spread(std::vector<T>& values, int cells, const Pick& pick) const;

  Gait gait_;
  Girth girth_;
  bool has_ground_;
  CellIndex first_cell_;
  int halo_;
  int side_;
  Columns<Item> columns_;
  std::vector<std::uint8_t> places_;  // In their columns.
  std::array<std::vector<Index>, 4> next_;
  std::vector<std::uint8_t> is_core_;
  std::vector<std::uint8_t> needed_;
  // A level is the height of a sheet. Each floor is seen from these two, and those between.
  std::vector<int> lowest_;
  std::vector<int> highest_;
  int base_level_ = 0;  // No floor is lower.
  std::vector<SheetId> owners_;
  std::vector<Index> rim_;
};

}  // namespace tusk::internal
