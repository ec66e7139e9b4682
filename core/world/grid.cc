#include "tusk/grid.h"

#include <array>
#include <map>
#include <optional>
#include <utility>

#include "core/geometry/cell_outlines.h"
#include "core/geometry/feature_points.h"
#include "core/geometry/vec.h"
#include "core/world/grid_features.h"

namespace tusk {
namespace {

// Cells merge within square blocks. Larger ones have fewer seams, smaller ones cheaper edits.
constexpr int kBlock = 16;
using BlockMask = std::array<std::uint8_t, std::size_t{kBlock} * kBlock>;

std::size_t BlocksIn(int cells) { return (static_cast<std::size_t>(cells) + kBlock - 1) / kBlock; }
std::size_t CountBlocks(const Grid& grid) { return BlocksIn(grid.width) * BlocksIn(grid.height); }

// The world position of `at`, which is in cells from values[0]. Every corner is computed here, so
// that neighbouring cells share theirs exactly.
Point Corner(const Grid& grid, Point at) {
  return grid.origin +
         Point{(at.x + grid.first_x) * grid.cell_size.x, (at.y + grid.first_y) * grid.cell_size.y};
}

std::optional<std::size_t> IndexOf(const Grid& grid, int x, int y) {
  const std::int64_t column = std::int64_t{x} - grid.first_x;
  const std::int64_t row = std::int64_t{y} - grid.first_y;
  if (column < 0 || column >= grid.width || row < 0 || row >= grid.height) return std::nullopt;
  return static_cast<std::size_t>(row * grid.width + column);
}

Result<> Check(const Grid& grid) {
  if (grid.width < 0 || grid.height < 0 ||
      std::int64_t{grid.width} * grid.height != std::ssize(grid.values)) {
    return Error{"a grid of " + std::to_string(grid.width) + " by " + std::to_string(grid.height) +
                 " cells cannot have " + std::to_string(grid.values.size()) + " values"};
  }
  if (!(grid.cell_size.x > 0 && grid.cell_size.y > 0) || !internal::IsFinite(grid.cell_size) ||
      !internal::IsFinite(grid.origin)) {
    return Error{"a grid needs a positive, finite cell size and a finite origin"};
  }
  return {};
}

// Passes the features of one block to `take`, with cells of the same fill and tags merged into
// polygons. Returns how many cells hold something.
std::size_t BuildBlock(const Grid& grid, std::size_t block,
                       const std::function<void(Feature)>& take) {
  const std::size_t left = block % BlocksIn(grid.width) * kBlock;
  const std::size_t top = block / BlocksIn(grid.width) * kBlock;
  const Point first{static_cast<double>(left), static_cast<double>(top)};
  std::map<std::pair<Cell::Fill, std::vector<std::string>>, BlockMask> masks;
  std::map<std::uint32_t, std::pair<Cell, BlockMask*>> known;  // By value, to ask the legend once.
  std::size_t used = 0;
  for (std::size_t y = 0; y < kBlock && std::cmp_less(top + y, grid.height); ++y) {
    for (std::size_t x = 0; x < kBlock && std::cmp_less(left + x, grid.width); ++x) {
      const std::uint32_t value = grid.values[(top + y) * grid.width + left + x];
      const auto [entry, is_new] = known.try_emplace(value);
      auto& [cell, mask] = entry->second;
      if (is_new) {
        cell = grid.legend ? grid.legend(value)
                           : Cell{value == 0 ? Cell::Fill::kNone : Cell::Fill::kObstacle};
        if (cell.fill != Cell::Fill::kNone) mask = &masks[{cell.fill, cell.tags}];
      }
      if (mask != nullptr) (*mask)[y * kBlock + x] = 1;
      if (mask != nullptr || !cell.features.empty()) ++used;
      for (Feature feature : cell.features) {
        const Point corner =
            Corner(grid, first + Point{static_cast<double>(x), static_cast<double>(y)});
        internal::ForEachPoint(feature, [&](Point& point) { point = corner + point; });
        take(std::move(feature));
      }
    }
  }
  for (const auto& [fill, mask] : masks) {
    for (Polygon& polygon : internal::TraceOutlines(mask, kBlock, kBlock)) {
      internal::ForEachPoint(polygon, [&](Point& point) { point = Corner(grid, point + first); });
      take(fill.first == Cell::Fill::kArea ? Feature(Area{std::move(polygon), fill.second})
                                           : Obstacle{std::move(polygon), fill.second});
    }
  }
  return used;
}

// The game may have removed some of them already, which does no harm.
void RemoveAll(World& world, const std::vector<ObstacleId>& ids) {
  for (const ObstacleId id : ids) world.Remove(id);
}

}  // namespace

Box Grid::bounds() const {
  return {Corner(*this, {}),
          Corner(*this, {static_cast<double>(width), static_cast<double>(height)})};
}

Result<std::vector<Feature>> internal::FeaturesOf(const Grid& grid) {
  if (const Result<> checked = Check(grid); !checked) return checked.error();
  std::vector<Feature> all;
  ForEachFeature(grid, [&](Feature feature) { all.push_back(std::move(feature)); });
  return all;
}

std::size_t internal::ForEachFeature(const Grid& grid, const std::function<void(Feature)>& take) {
  std::size_t used = 0;
  for (std::size_t block = 0; block < CountBlocks(grid); ++block)
    used += BuildBlock(grid, block, take);
  return used;
}

Result<PlacedGrid> internal::GridBlocks::Restore(Grid grid, Ids blocks) {
  if (const Result<> checked = Check(grid); !checked) return checked.error();
  if (blocks.size() != CountBlocks(grid)) return Error{"a grid has the wrong number of blocks"};
  PlacedGrid placed(std::move(grid));
  placed.blocks_ = std::move(blocks);
  return placed;
}

PlacedGrid::PlacedGrid(Grid grid) : grid_(std::move(grid)), blocks_(CountBlocks(grid_)) {}

Result<PlacedGrid> PlacedGrid::Place(World& world, Grid grid) {
  if (const Result<> checked = Check(grid); !checked) return checked.error();
  PlacedGrid placed(std::move(grid));
  for (std::size_t block = 0; block < placed.blocks_.size(); ++block) {
    if (const Result<> built = placed.Rebuild(world, block); !built) {
      for (const std::vector<ObstacleId>& ids : placed.blocks_) RemoveAll(world, ids);
      return built.error();
    }
  }
  return placed;
}

Result<> PlacedGrid::Set(World& world, int x, int y, std::uint32_t value) {
  const std::optional<std::size_t> index = IndexOf(grid_, x, y);
  if (!index) {
    return Error{"cell " + std::to_string(x) + "," + std::to_string(y) + " is outside the grid"};
  }
  const std::uint32_t before = std::exchange(grid_.values[*index], value);
  if (before == value) return {};
  const std::size_t column = *index % grid_.width;
  const std::size_t row = *index / grid_.width;
  Result<> built = Rebuild(world, row / kBlock * BlocksIn(grid_.width) + column / kBlock);
  if (!built) grid_.values[*index] = before;
  return built;
}

std::uint32_t PlacedGrid::Get(int x, int y) const {
  const std::optional<std::size_t> index = IndexOf(grid_, x, y);
  return index ? grid_.values[*index] : 0;
}

Result<> PlacedGrid::Rebuild(World& world, std::size_t block) {
  std::vector<ObstacleId> ids;
  Error why;
  BuildBlock(grid_, block, [&](const Feature& feature) {
    if (ids.empty() || ids.back()) ids.push_back(world.Add(feature, &why));
  });
  const bool refused = !ids.empty() && !ids.back();
  if (!refused) ids.swap(blocks_[block]);
  RemoveAll(world, ids);  // The old features, or else the new ones added before the refusal.
  return refused ? why : Result<>();
}

}  // namespace tusk
