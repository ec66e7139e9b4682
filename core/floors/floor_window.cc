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

// The level in a range that neighbouring ranges are likeliest to share, with no need to ask them:
// the multiple of the highest power of two.
int Roundest(int lowest, int highest) {
  const auto top = static_cast<unsigned>(highest);
  return static_cast<int>(top & ~(std::bit_floor(static_cast<unsigned>(lowest - 1) ^ top) - 1));
}

}  // namespace

FloorWindow::FloorWindow(const Gait& gait, const Girth& girth, CellIndex tile, const Box& bounds,
                         bool has_ground,
                         const std::function<const SolidTile&(CellIndex)>& solids_of)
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
  ListRim();
}

int FloorWindow::LevelOf(SheetId sheet) const {
  if (sheet < kFirstSliceSheet) return sheet == kSkySheet ? kSkyLevel : kGroundLevel;
  return base_level_ +
         (sheet - kFirstSliceSheet + kSliceSheets - base_level_ % kSliceSheets) % kSliceSheets;
}

void FloorWindow::ListFloors(const Box& bounds,
                             const std::function<const SolidTile&(CellIndex)>& solids_of) {
  const std::size_t columns = ColumnAt(-halo_, side_ - halo_);
  columns_.first.reserve(columns + 1);
  columns_.items.reserve(2 * columns);
  places_.reserve(2 * columns);
  const auto headroom = static_cast<float>(gait_.height * (1 - 1e-4));
  const auto climb = static_cast<float>(gait_.climb);
  const float step = std::min(climb, static_cast<float>(gait_.step + 1.01 * gait_.voxel()));
  const Box in_cells{bounds.min * (1 / gait_.cell) - Point{0.5, 0.5},
                     bounds.max * (1 / gait_.cell) - Point{0.5, 0.5}};
  const auto index = [](double place) { return static_cast<int>(std::floor(place)); };
  const CellIndex low{-index(-in_cells.min.x), -index(-in_cells.min.y)};
  const CellIndex high{index(in_cells.max.x), index(in_cells.max.y)};
  for (int y = -halo_; y < side_ - halo_; ++y) {
    const SolidTile* tile = nullptr;
    for (int x = -halo_; x < side_ - halo_; ++x) {
      const CellIndex cell = first_cell_ + CellIndex{x, y};
      const std::size_t column = cell.Within(kSolidTileBits);
      if (tile == nullptr || column % (1U << kSolidTileBits) == 0)
        tile = &solids_of(cell.Above(kSolidTileBits));
      std::span<const Solid> solids = (*tile)[column];
      // The ground's own edge is exact, and is an obstacle of the atlas.
      static constexpr Solid kGround{0, 0, 0, Surface::kFloor};
      if (cell.x < low.x || cell.x > high.x || cell.y < low.y || cell.y > high.y)
        solids = {&kGround, has_ground_ ? 1U : 0U};
      std::uint8_t place = 0;
      for (std::size_t i = 0; i < solids.size() && place < Floor::kNone; ++i) {
        const float ceiling =
            i + 1 < solids.size() ? solids[i + 1].low : std::numeric_limits<float>::infinity();
        if (solids[i].top == Surface::kTooSteep || ceiling - solids[i].high < headroom) continue;
        columns_.items.push_back({solids[i].high, ceiling, solids[i].source,
                                  static_cast<std::int16_t>(x), static_cast<std::int16_t>(y),
                                  solids[i].top == Surface::kSlope ? climb : step});
        places_.push_back(place++);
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
  const auto headroom = static_cast<float>(gait_.height * (1 - 1e-4));
  const Item* items = columns_.items.data();
  const Index* first = columns_.first.data();
  const auto side = static_cast<std::size_t>(side_);
  for (std::size_t axis = 0; axis < 2; ++axis) {
    Index* ahead = next_[axis].data();
    Index* behind = next_[axis + 2].data();
    const auto join = [&](std::size_t column, std::size_t beyond) {
      // Both columns go up together.
      for (Index a = first[column], b = first[beyond];
           a < first[column + 1] && b < first[beyond + 1];) {
        const float low = std::min(items[a].height, items[b].height);
        const float high = std::max(items[a].height, items[b].height);
        if (high - low <= std::max(items[a].climb, items[b].climb) &&
            std::min(items[a].ceiling, items[b].ceiling) - high >= headroom) {
          ahead[a] = b;
          behind[b++] = a++;
        } else {
          ++(items[a].height == low ? a : b);
        }
      }
    };
    for (std::size_t y = 0; y + axis < side; ++y) {
      for (std::size_t x = 0; x + 1 - axis < side; ++x)
        join(y * side + x, y * side + x + (axis == 0 ? 1 : side));
    }
  }
}

// Two high steps in a row, with one cell between them, are a cliff with a ledge and not a stair.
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
// Most are like their neighbours, so after one look at all it follows only the changes.
template <class T, class Pick>
void FloorWindow::Spread(std::vector<T>& values, int cells, const Pick& pick) const {
  std::vector<std::pair<Index, T>> changes;
  std::vector<std::pair<Index, T>> last;
  T* value = values.data();
  for (std::size_t axis = 0; axis < 2; ++axis) {
    const Index* ahead = next_[axis].data();
    const Index* behind = next_[axis + 2].data();
    const auto offer = [&](Index floor, T offered) {
      if (pick(value[floor], offered) != value[floor]) changes.emplace_back(floor, offered);
    };
    for (Index i = 0, end = size(); i < end; ++i) {
      if (value[i] == value[ahead[i]]) continue;
      offer(i, value[ahead[i]]);
      offer(ahead[i], value[i]);
    }
    for (int round = 1; round <= cells; ++round) {
      last.swap(changes);
      changes.clear();
      for (const auto& [floor, offered] : last) value[floor] = pick(value[floor], offered);
      for (const auto& [floor, offered] :
           round < cells ? std::span(last) : std::span(last).first(0)) {
        offer(ahead[floor], offered);
        offer(behind[floor], offered);
      }
    }
  }
}

void FloorWindow::FindCores() {
  is_core_.assign(size(), 1);
  std::vector<std::uint8_t> eroded(size());
  for (int round = 0; round < girth_.core; ++round) {
    for (std::size_t axis = 0; axis < 2; ++axis) {
      const Index* ahead = next_[axis].data();
      const Index* behind = next_[axis + 2].data();
      const std::uint8_t* from = is_core_.data();
      std::uint8_t* to = eroded.data();
      for (Index i = 0, end = size(); i < end; ++i)
        to[i] = ahead[i] != i && behind[i] != i ? from[i] & from[ahead[i]] & from[behind[i]] : 0;
      is_core_.swap(eroded);
    }
  }
  needed_ = is_core_;
  Spread(needed_, girth_.reach,
         [](std::uint8_t a, std::uint8_t b) -> std::uint8_t { return a | b; });
}

void FloorWindow::FindLevels() {
  lowest_.assign(size(), kSkyLevel);
  highest_.assign(size(), 0);
  base_level_ = kSkyLevel;
  const double per_height = kSheetsPerHeight / gait_.height;
  int highest = kSkyLevel;
  for (Index floor = size(); floor-- > 0;) {
    if (IsNeeded(floor)) {
      const double level = (*this)[floor].height * per_height;
      const auto whole = static_cast<int>(level);
      lowest_[floor] = kLevelOfZero + whole + (level > whole ? 1 : 0);
      highest_[floor] = std::exchange(highest, lowest_[floor] - 1);
      base_level_ = std::min(base_level_, lowest_[floor]);
    }
    if (places_[floor] == 0) highest = kSkyLevel;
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
      const int level = lowest[i] <= highest[i] ? Roundest(lowest[i], highest[i])
                                                : std::clamp(std::midpoint(highest[i], lowest[i]),
                                                             lowest_[i], highest_[i]);
      owners_[i] = static_cast<SheetId>(kFirstSliceSheet + level % kSliceSheets);
    }
  }
}

void FloorWindow::ListRim() {
  const int margin = girth_.reach + 2;
  for (int y = -margin; y < FloorTile::kSide + margin; ++y) {
    for (Index i = FirstIn(-margin, y), end = FirstIn(FloorTile::kSide + margin, y); i < end; ++i) {
      bool is_rim = owners_[i] == kNoSheet;
      for (const std::vector<Index>& next : next_)
        is_rim |= next[i] == i || owners_[next[i]] != owners_[i];
      if (is_rim && IsNeeded(i)) rim_.push_back(i);
    }
  }
}

}  // namespace tusk::internal
