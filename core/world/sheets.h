// The floors of a world with heights, as an atlas holds them.
//
// An atlas is a flat world, so every search, graph and cache works on it as it is. It is made of
// sheets that lie side by side. A sheet is a horizontal slice: the floors that are seen looking
// down from one height, which cannot overlap. Each cell of floor is owned by a sheet that also
// shows all that a body there can touch. Where the owner changes there is a seam.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "core/base/hash.h"
#include "core/geometry/triangle_mesh.h"
#include "core/geometry/vec.h"

namespace tusk::internal {

class Snapshot;

// A Walker with its defaults filled in, and what follows from it.
struct Gait {
  double height = 0;
  double step = 0;
  double cell = 0;
  double least_normal = 0;  // The cosine of the steepest slope.
  double climb = 0;         // The most that neighbouring cells of one floor differ by, on a slope.
  double incline = 0;       // The same for the two cells either side of one.

  friend bool operator==(const Gait&, const Gait&) = default;
  double voxel() const { return height / 64; }
  Hash hash() const { return MixPoint(MixPoint(0, {height, step}), {cell, least_normal}); }
};

// A cell of the plan, or a square of them.
struct CellIndex {
  int x = 0;
  int y = 0;

  // The square of 2^bits cells that holds this one.
  CellIndex Above(int bits) const { return {x >> bits, y >> bits}; }
  // Its place in that square, row by row.
  std::size_t Within(int bits) const {
    const int mask = (1 << bits) - 1;
    return static_cast<std::size_t>((y & mask) << bits | (x & mask));
  }
  friend CellIndex operator+(CellIndex a, CellIndex b) { return {a.x + b.x, a.y + b.y}; }
  friend auto operator<=>(const CellIndex&, const CellIndex&) = default;
  template <class H>
  friend H AbslHashValue(H state, CellIndex index) {  // NOLINT(readability-identifier-naming)
    return H::combine(std::move(state), index.x, index.y);
  }
};

// The sides of a cell, counter-clockwise from the east.
inline constexpr std::array<CellIndex, 4> kAcrossSide{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};

// Lists, one for each cell of a square, from the lowest item up.
template <class T>
struct Columns {
  std::vector<std::uint32_t> first{0};
  std::vector<T> items;

  std::span<const T> operator[](std::size_t column) const {
    return {items.data() + first[column], items.data() + first[column + 1]};
  }
  void EndColumn() { first.push_back(static_cast<std::uint32_t>(items.size())); }
  std::size_t bytes() const { return first.size() * sizeof(first[0]) + items.size() * sizeof(T); }
};

struct Solid {
  float low;
  float high;
  std::uint32_t source;  // The low bits of the hash of the layer or mesh on top.
  Surface top;
};

inline constexpr int kSolidTileBits = 5;
using SolidTile = Columns<Solid>;

using SheetId = std::uint16_t;
inline constexpr SheetId kGroundSheet = 0;  // It lies where the plan does.
inline constexpr SheetId kNoSheet = 0xffff;

// One cell of one floor.
struct Floor {
  static constexpr std::uint8_t kNone = 0xff;

  float height;
  float ceiling;
  std::uint32_t source;
  std::array<std::uint8_t, 4> next;  // Beyond each side: its place in that column, or kNone.
  SheetId owner;                     // kNoSheet if the body can get nowhere near.
};

struct FloorTile {
  static constexpr int kBits = 6;
  static constexpr int kSide = 1 << kBits;

  struct Slice {
    SheetId sheet;
    Heights heights;
    std::array<std::uint8_t, std::size_t{kSide} * kSide>
        shown;  // A place in each column, or kNone.
  };

  const Slice* SliceOf(SheetId sheet) const {
    const auto found = std::ranges::find(slices, sheet, &Slice::sheet);
    return found == slices.end() ? nullptr : &*found;
  }

  Columns<Floor> floors;
  std::vector<Slice> slices;
  std::array<std::shared_ptr<const SolidTile>, 4> solids;  // Its quarters.
};

// A point of the plan, on one floor.
struct Footing {
  Point at;
  CellIndex cell;
  const FloorTile* tile = nullptr;
  const Floor* floor = nullptr;

  Point3 position() const { return AtHeight(at, floor->height); }
};

// Immutable once a snapshot holds it.
class Sheets {
 public:
  static constexpr int kPerRow = 64;
  using Tiles = absl::flat_hash_map<CellIndex, std::shared_ptr<const FloorTile>>;

  struct Band {
    SheetId sheet;
    Heights heights;
  };

  // `tiles` lists every tile that may have a floor besides bare ground, as null if it has not been
  // sliced yet. `lineage` differs between atlases, and stays the same under edits.
  Sheets(std::shared_ptr<const Snapshot> world, const Gait& gait, Tiles tiles, Hash lineage);

  // The plan view that it was made from.
  const Snapshot& world() const { return *world_; }
  const std::shared_ptr<const Snapshot>& shared_world() const { return world_; }
  const Gait& gait() const { return gait_; }
  Hash lineage() const { return lineage_; }
  const Tiles& tiles() const { return tiles_; }
  bool is_complete() const { return missing_ == 0; }
  // The sheets in use, in order.
  std::span<const Band> bands() const { return bands_; }
  std::size_t bytes() const { return bytes_; }

  Box bounds() const { return {origin_, origin_ + Point{kPerRow, kPerRow} * stride_}; }
  Point OffsetOf(SheetId sheet) const {
    const int row = sheet / kPerRow;
    return Point{static_cast<double>(sheet % kPerRow), static_cast<double>(row)} * stride_;
  }
  SheetId SheetAt(Point in_atlas) const {
    const Point place = (in_atlas - origin_) * (1 / stride_);
    const auto index = [](double along) {
      return static_cast<int>(std::clamp(along, 0.0, kPerRow - 1.0));
    };
    return static_cast<SheetId>(index(place.y) * kPerRow + index(place.x));
  }
  Point InPlan(Point in_atlas) const { return in_atlas - OffsetOf(SheetAt(in_atlas)); }
  Box InPlan(const Box& in_atlas) const;
  // A point in the same direction from the world, but near enough that no other sheet is within
  // reach() of it, and all of its own is.
  Point PulledIn(Point at) const {
    const double most = 0.75 * LongerSide(plan_);
    return Distance(at, Center(plan_)) <= most ? at
                                               : Center(plan_) + Unit(at - Center(plan_)) * most;
  }
  double reach() const { return stride_ / 2; }
  Point InAtlas(const Footing& footing) const {
    return footing.at + OffsetOf(footing.floor->owner);
  }

  // Points far outside the world get a cell just outside it.
  CellIndex CellAt(Point at) const {
    const Point place = NearestInBox(at, plan_) * per_cell_;
    return {static_cast<int>(std::floor(place.x)), static_cast<int>(std::floor(place.y))};
  }
  Point CenterOf(CellIndex cell) const { return Point{cell.x + 0.5, cell.y + 0.5} * gait_.cell; }
  Box BoxOfTile(CellIndex tile) const {
    const double side = FloorTile::kSide * gait_.cell;
    return Around(Point{tile.x + 0.5, tile.y + 0.5} * side, side / 2);
  }
  // Never null: a tile that is not listed is bare ground, or has no floor.
  const FloorTile* TileOf(CellIndex cell) const {
    const auto found = tiles_.find(cell.Above(FloorTile::kBits));
    return found != tiles_.end() && found->second ? found->second.get() : blank_;
  }
  // Stops, and returns true, when visit(index, tile or null) does for a listed tile that touches
  // the box. The order is not fixed.
  template <class Visit>
  bool FindTile(const Box& box, const Visit& visit) const;
  // Whether the box has nothing but ground in it.
  bool IsBare(const Box& box) const;

  // The floor that a sheet shows at a point of the atlas.
  std::optional<Footing> Shown(Point in_atlas) const;
  // The highest floor that is below the point, or within a step above it, with nothing between.
  std::optional<Footing> Under(const Point3& point) const;
  // Moves to the cell beyond a side, and leaves `at` alone. False if the floor ends there.
  bool Cross(Footing& footing, std::size_t side) const;
  // Walks straight to `to`, and calls enter(share of the way) in each new cell. Returns the share
  // at which the floor ends or `enter` returns false, or infinity once it has arrived.
  template <class Enter>
  double Follow(Footing& footing, Point to, const Enter& enter) const;
  // Calls cross(side, share of the way) for each side that the line leaves a cell by, until that
  // returns false.
  template <class Crossing>
  bool ForEachSideCrossed(Point from, Point to, const Crossing& cross) const;

 private:
  std::shared_ptr<const Snapshot> world_;
  Gait gait_;
  Tiles tiles_;
  Hash lineage_;
  const FloorTile* blank_;
  double per_cell_;
  Box plan_;       // A little more than the world's bounds.
  double stride_;  // Between sheets. A power of two, so that offsets are exact.
  Point origin_;
  std::size_t missing_ = 0;
  std::size_t bytes_ = 0;
  std::vector<Band> bands_;
};

template <class Visit>
bool Sheets::FindTile(const Box& box, const Visit& visit) const {
  const CellIndex low = CellAt(box.min).Above(FloorTile::kBits);
  const CellIndex high = CellAt(box.max).Above(FloorTile::kBits);
  if (std::int64_t{high.x - low.x + 1} * (high.y - low.y + 1) > std::ssize(tiles_)) {
    return std::ranges::any_of(tiles_, [&](const auto& entry) {
      const CellIndex index = entry.first;
      return low.x <= index.x && index.x <= high.x && low.y <= index.y && index.y <= high.y &&
             visit(index, entry.second.get());
    });
  }
  for (int y = low.y; y <= high.y; ++y) {
    for (int x = low.x; x <= high.x; ++x) {
      const auto found = tiles_.find({x, y});
      if (found != tiles_.end() && visit(found->first, found->second.get())) return true;
    }
  }
  return false;
}

inline bool Sheets::Cross(Footing& footing, std::size_t side) const {
  const std::uint8_t place = footing.floor->next[side];
  if (place == Floor::kNone) return false;
  const CellIndex cell = footing.cell + kAcrossSide[side];
  if (cell.Above(FloorTile::kBits) != footing.cell.Above(FloorTile::kBits)) {
    const FloorTile* tile = TileOf(cell);
    if (place >= tile->floors[cell.Within(FloorTile::kBits)].size()) return false;
    footing.tile = tile;
  }
  footing.cell = cell;
  footing.floor = &footing.tile->floors[cell.Within(FloorTile::kBits)][place];
  return true;
}

// The grid traversal of Amanatides and Woo. Counting the sides makes it end in the very cell that
// CellAt gives.
template <class Crossing>
bool Sheets::ForEachSideCrossed(Point from, Point to, const Crossing& cross) const {
  struct Axis {
    int left;
    std::size_t side;
    double next;
    double each;
  };
  const auto axis = [this](double start, double end, int first, int last, std::size_t ahead) {
    if (first == last) return Axis{0, 0, kInfinity, 0};
    const bool is_ahead = last > first;
    const double per_unit = 1 / (end - start);
    return Axis{std::abs(last - first), is_ahead ? ahead : ahead + 2,
                ((first + (is_ahead ? 1 : 0)) * gait_.cell - start) * per_unit,
                gait_.cell * std::abs(per_unit)};
  };
  const CellIndex first = CellAt(from);
  const CellIndex last = CellAt(to);
  Axis x = axis(from.x, to.x, first.x, last.x, 0);
  Axis y = axis(from.y, to.y, first.y, last.y, 1);
  const auto advance = [&cross](Axis& along) {
    const double share = std::clamp(along.next, 0.0, 1.0);
    along.next = --along.left > 0 ? along.next + along.each : kInfinity;
    return cross(along.side, share);
  };
  while (x.left + y.left > 0) {
    if (!(x.next < y.next || y.left == 0 ? advance(x) : advance(y))) return false;
  }
  return true;
}

template <class Enter>
double Sheets::Follow(Footing& footing, Point to, const Enter& enter) const {
  double ends_at = kInfinity;
  if (footing.tile == blank_ && IsBare(BoxOf(footing.at, to))) {
    footing.cell = CellAt(to);
    footing.floor = blank_->floors[footing.cell.Within(FloorTile::kBits)].data();
  } else {
    ForEachSideCrossed(footing.at, to, [&](std::size_t side, double share) {
      if (!Cross(footing, side) || !enter(share)) ends_at = share;
      return ends_at == kInfinity;
    });
  }
  if (ends_at == kInfinity) footing.at = to;
  return ends_at;
}

}  // namespace tusk::internal
