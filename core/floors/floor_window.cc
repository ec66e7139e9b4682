#include "core/floors/floor_window.h"

#include <algorithm>
#include <bit>
#include <limits>
#include <numeric>
#include <utility>

namespace tusk::internal {
namespace {

constexpr SheetId kSkySheet = 1;  // It sees every floor that has no other above it.
constexpr int kFirstSliceSheet = 2;
constexpr int kSliceSheets = Sheets::kPerRow * Sheets::kPerRow - kFirstSliceSheet;
static_assert(kSliceSheets > kMostHeights * kSheetsPerHeight + 8);

// Levels are biased to be positive.
constexpr int kLevelOfZero = 1 << 24;
constexpr int kSkyLevel = std::numeric_limits<int>::max();
// The ground has a sheet of its own, just too low to see what a walker can pass under. So a bridge
// leaves the obstacles beneath it whole.
constexpr int kGroundLevel = kLevelOfZero + kSheetsPerHeight - 1;

// The level in a range that neighbouring ranges are likeliest to share, with no need to ask them: the
// multiple of the highest power of two.
int Roundest(int lowest, int highest) {
  const auto top = static_cast<unsigned>(highest);
  return static_cast<int>(top & ~(std::bit_floor(static_cast<unsigned>(lowest - 1) ^ top) - 1));
}

}  // namespace

FloorWindow::FloorWindow(const Gait& gait, const Girth& girth, CellIndex tile, const Box& bounds,
                         bool has_ground, const std::function<const SolidTile&(CellIndex)>& solids_of)
    : gait_(gait),
      girth_(girth),
      has_ground_(has_ground),
      first_cell_{tile.x * FloorTile::kSide, tile.y * FloorTile::kSide},
      halo_(girth.halo()),
      side_(FloorTile::kSide + 2 * halo_) {
  ListFloors(bounds, solids_of);
  Connect();
  CutInclines();
  FindCores();
  FindLevels();
  ChooseOwners();
}

int FloorWindow::LevelOf(SheetId sheet) const {
  if (sheet < kFirstSliceSheet) return sheet == kSkySheet ? kSkyLevel : kGroundLevel;
  return base_level_ + (sheet - kFirstSliceSheet + kSliceSheets - base_level_ % kSliceSheets) % kSliceSheets;
}

void FloorWindow::ListFloors(const Box& bounds, const std::function<const SolidTile&(CellIndex)>& solids_of) {
  const std::size_t columns = ColumnAt(-halo_, side_ - halo_);
  columns_.first.reserve(columns + 1);
  columns_.items.reserve(2 * columns);
  const auto headroom = static_cast<float>(gait_.height * (1 - 1e-4));
  for (int y = -halo_; y < side_ - halo_; ++y) {
    const SolidTile* tile = nullptr;
    for (int x = -halo_; x < side_ - halo_; ++x) {
      const CellIndex cell = first_cell_ + CellIndex{x, y};
      const std::size_t column = cell.Within(kSolidTileBits);
      if (tile == nullptr || column % (1U << kSolidTileBits) == 0) tile = &solids_of(cell.Above(kSolidTileBits));
      std::span<const Solid> solids = (*tile)[column];
      // The ground's own edge is exact, and is an obstacle of the atlas.
      static constexpr Solid kGround{0, 0, 0, true};
      if (!Contains(bounds, Point{cell.x + 0.5, cell.y + 0.5} * gait_.cell))
        solids = {&kGround, has_ground_ ? 1U : 0U};
      for (std::size_t i = 0; i < solids.size() && columns_.items.size() - columns_.first.back() < Floor::kNone; ++i) {
        const float ceiling = i + 1 < solids.size() ? solids[i + 1].low : std::numeric_limits<float>::infinity();
        if (solids[i].is_walkable && ceiling - solids[i].high >= headroom) {
          columns_.items.push_back({solids[i].high, ceiling, solids[i].source, static_cast<std::int16_t>(x), static_cast<std::int16_t>(y)});
        }
      }
      columns_.EndColumn();
    }
  }
}

// A walker is taller than its step, so a floor can go on into only one of the next column's.
void FloorWindow::Connect() {
  for (std::vector<Index>& next : next_) {
    next.resize(size());
    std::iota(next.begin(), next.end(), 0);
  }
  const auto climb = static_cast<float>(gait_.climb);
  const auto headroom = static_cast<float>(gait_.height * (1 - 1e-4));
  for (Index floor = 0; floor < size(); ++floor) {
    const Item& own = (*this)[floor];
    for (std::size_t side = 0; side < 2; ++side) {
      if ((side == 0 ? own.x : own.y) + 1 == side_ - halo_) continue;
      const std::size_t column = ColumnAt(own.x + kAcrossSide[side].x, own.y + kAcrossSide[side].y);
      for (Index other = columns_.first[column]; other < columns_.first[column + 1]; ++other) {
        const Item& beyond = (*this)[other];
        if (std::abs(beyond.height - own.height) <= climb &&
            std::min(beyond.ceiling, own.ceiling) - std::max(beyond.height, own.height) >= headroom) {
          next_[side][floor] = other;
          next_[side + 2][other] = floor;
        }
      }
    }
  }
}

// Two steps in a row, with one cell between them, are a cliff with a ledge and not a stair.
void FloorWindow::CutInclines() {
  std::vector<std::pair<Index, std::size_t>> cuts;
  const auto incline = static_cast<float>(gait_.incline);
  for (std::size_t axis = 0; axis < 2; ++axis) {
    for (Index floor = 0; floor < size(); ++floor) {
      const float rise = (*this)[Next(floor, axis)].height - (*this)[Next(floor, axis + 2)].height;
      if (std::abs(rise) > incline) cuts.emplace_back(floor, rise > 0 ? axis : axis + 2);
    }
  }
  for (const auto& [floor, side] : cuts) {
    const Index beyond = std::exchange(next_[side][floor], floor);
    if (beyond != floor) next_[side ^ 2U][beyond] = beyond;
  }
}

// Gives each floor the pick of the values within a square round it, going over the floor itself.
template <class T, class Pick>
void FloorWindow::Spread(std::vector<T>& values, int cells, const Pick& pick) const {
  std::vector<T> spread(values.size());
  for (std::size_t axis = 0; axis < 2; ++axis) {
    const Index* ahead = next_[axis].data();
    const Index* behind = next_[axis + 2].data();
    for (int round = 0; round < cells; ++round) {
      const T* from = values.data();
      T* to = spread.data();
      for (Index i = 0, end = size(); i < end; ++i) to[i] = pick(from[i], pick(from[ahead[i]], from[behind[i]]));
      values.swap(spread);
    }
  }
}

void FloorWindow::FindCores() {
  is_core_.assign(size(), 1);
  for (int round = 0; round < girth_.core; ++round) {
    for (std::size_t axis = 0; axis < 2; ++axis) {
      const std::vector<std::uint8_t> before = is_core_;
      for (Index i = 0; i < size(); ++i) {
        const Index ahead = Next(i, axis);
        const Index behind = Next(i, axis + 2);
        is_core_[i] = ahead != i && behind != i ? before[i] & before[ahead] & before[behind] : 0;
      }
    }
  }
  needed_ = is_core_;
  Spread(needed_, girth_.reach, [](std::uint8_t a, std::uint8_t b) -> std::uint8_t { return a | b; });
}

void FloorWindow::FindLevels() {
  lowest_.assign(size(), kSkyLevel);
  highest_.assign(size(), 0);
  base_level_ = kSkyLevel;
  const double per_height = kSheetsPerHeight / gait_.height;
  for (std::size_t column = 0; column + 1 < columns_.first.size(); ++column) {
    int highest = kSkyLevel;
    for (Index floor = columns_.first[column + 1]; floor-- > columns_.first[column];) {
      if (!IsNeeded(floor)) continue;
      lowest_[floor] = kLevelOfZero + static_cast<int>(std::ceil((*this)[floor].height * per_height));
      highest_[floor] = std::exchange(highest, lowest_[floor] - 1);
      base_level_ = std::min(base_level_, lowest_[floor]);
    }
  }
}

// A floor's owner sees all the floor that the body may touch from there. Only under a ceiling too
// low for a cylinder of the walker's size is there no such level, and then the body meets a wall.
void FloorWindow::ChooseOwners() {
  std::vector<int> lowest(size());
  std::vector<int> highest(size());
  for (Index i = 0; i < size(); ++i) {
    lowest[i] = IsNeeded(i) ? lowest_[i] : 0;
    highest[i] = IsNeeded(i) ? highest_[i] : kSkyLevel;
  }
  if (std::ranges::any_of(highest, [](int level) { return level != kSkyLevel; }) || has_ground_) {
    Spread(lowest, girth_.reach, [](int a, int b) { return std::max(a, b); });
    Spread(highest, girth_.reach, [](int a, int b) { return std::min(a, b); });
  }
  owners_.assign(size(), kNoSheet);
  for (Index i = 0; i < size(); ++i) {
    if (is_core_[i] == 0) continue;
    if (has_ground_ && (*this)[i].height == 0 && lowest[i] <= kGroundLevel) {
      owners_[i] = kGroundSheet;
    } else if (highest[i] == kSkyLevel) {
      owners_[i] = kSkySheet;
    } else {
      const int level = lowest[i] <= highest[i]
                            ? Roundest(lowest[i], highest[i])
                            : std::clamp(std::midpoint(highest[i], lowest[i]), lowest_[i], highest_[i]);
      owners_[i] = static_cast<SheetId>(kFirstSliceSheet + level % kSliceSheets);
    }
  }
}

}  // namespace tusk::internal
