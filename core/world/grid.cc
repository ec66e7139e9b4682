#include "tusk/grid.h"

#include <algorithm>
#include <array>
#include <iterator>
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

// `at` counts cells from values[0]. All corners come from here, so neighbours share them exactly.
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

// Collects the cells of one block, and merges those with the same fill.
class BlockBuilder {
 public:
  BlockBuilder(const Grid& grid, std::size_t block)
      : grid_(grid),
        left_(block % BlocksIn(grid.width) * kBlock),
        top_(block / BlocksIn(grid.width) * kBlock) {}

  std::vector<Feature> Build() && {
    const std::size_t columns = std::min<std::size_t>(kBlock, grid_.width - left_);
    const std::size_t rows = std::min<std::size_t>(kBlock, grid_.height - top_);
    for (std::size_t y = 0; y < rows; ++y) {
      for (std::size_t x = 0; x < columns; ++x) AddCell(x, y);
    }
    for (const auto& [fill, mask] : masks_) AddFill(fill, mask);
    return std::move(features_);
  }

 private:
  using Fill = std::pair<Cell::Fill, std::vector<std::string>>;

  const Cell& Meaning(std::uint32_t value) {
    const auto [entry, fresh] = meanings_.try_emplace(value);
    if (fresh && grid_.legend) {
      entry->second = grid_.legend(value);
    } else if (fresh && value != 0) {
      entry->second.fill = Cell::Fill::kObstacle;
    }
    return entry->second;
  }

  Point InWorld(Point in_block) const {
    return Corner(grid_, in_block + Point{static_cast<double>(left_), static_cast<double>(top_)});
  }

  void AddCell(std::size_t x, std::size_t y) {
    const Cell& cell = Meaning(grid_.values[(top_ + y) * grid_.width + left_ + x]);
    if (cell.fill != Cell::Fill::kNone) masks_[{cell.fill, cell.tags}][y * kBlock + x] = 1;
    for (Feature feature : cell.features) {
      const Point corner = InWorld({static_cast<double>(x), static_cast<double>(y)});
      internal::ForEachPoint(feature, [&](Point& point) { point = corner + point; });
      features_.push_back(std::move(feature));
    }
  }

  void AddFill(const Fill& fill, const BlockMask& mask) {
    for (Polygon& polygon : internal::TraceOutlines(mask, kBlock, kBlock)) {
      internal::ForEachPoint(polygon, [&](Point& point) { point = InWorld(point); });
      if (fill.first == Cell::Fill::kArea) {
        features_.emplace_back(Area{std::move(polygon), fill.second});
      } else {
        features_.emplace_back(Obstacle{std::move(polygon), fill.second});
      }
    }
  }

  const Grid& grid_;
  std::size_t left_;
  std::size_t top_;
  std::map<std::uint32_t, Cell> meanings_;
  std::map<Fill, BlockMask> masks_;
  std::vector<Feature> features_;
};

// An id that the game has removed by itself is gone already, which is all that is wanted.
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
  for (std::size_t block = 0; block < CountBlocks(grid); ++block) {
    std::vector<Feature> features = BlockBuilder(grid, block).Build();
    std::move(features.begin(), features.end(), std::back_inserter(all));
  }
  return all;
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
  for (const Feature& feature : BlockBuilder(grid_, block).Build()) {
    Error why;
    const ObstacleId id = world.Add(feature, &why);
    if (!id) {
      RemoveAll(world, ids);
      return why;
    }
    ids.push_back(id);
  }
  RemoveAll(world, std::exchange(blocks_[block], std::move(ids)));
  return {};
}

}  // namespace tusk
