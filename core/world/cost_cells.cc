#include "core/world/cost_cells.h"

#include <algorithm>
#include <cmath>
#include <string>

namespace tusk::internal {

CostCells::CostCells(int width, int height)
    : width_(width), height_(height), columns_((width + kBlockSide - 1) / kBlockSide) {
  auto ones = std::make_shared<Block>();
  ones->values.fill(1);
  blocks_.assign(columns_ * ((height + kBlockSide - 1) / kBlockSide), ones);
}

Result<CostCells::Ptr> CostCells::Written(int x, int y, int width, std::span<const float> values,
                                          std::uint64_t version) const {
  using std::to_string;
  if (width <= 0 || std::ssize(values) % width != 0) {
    return Error{to_string(values.size()) + " multipliers do not make rows of " + to_string(width)};
  }
  const std::int64_t height = std::ssize(values) / width;
  if (x < 0 || y < 0 || width > width_ - x || height > height_ - y) {
    return Error{to_string(width) + " by " + to_string(height) + " cells at " + to_string(x) + "," +
                 to_string(y) + " do not lie within a cost grid of " + to_string(width_) + " by " +
                 to_string(height_)};
  }

  auto next = std::make_shared<CostCells>(*this);
  std::vector<Block*> copies(blocks_.size());
  const float* value = values.data();
  for (int row = y; row < y + height; ++row) {
    for (int column = x; column < x + width; ++column, ++value) {
      if (*value == At(column, row)) continue;
      if (!(*value > 0 && std::isfinite(*value))) {
        return Error{"the multiplier of cell " + to_string(column) + "," + to_string(row) +
                     " must be positive and finite"};
      }
      Block*& block = copies[BlockIndex(column, row)];
      if (block == nullptr) {
        auto copy = std::make_shared<Block>(*blocks_[BlockIndex(column, row)]);
        block = copy.get();
        next->blocks_[BlockIndex(column, row)] = std::move(copy);
        if (block->version != version) {
          block->previous = std::exchange(block->version, version);
          block->changed = kEmptyBox;
        }
      }
      block->values[IndexInBlock(column, row)] = *value;
      const Point cell{static_cast<double>(column % kBlockSide),
                       static_cast<double>(row % kBlockSide)};
      block->changed = Union(block->changed, Box{cell, cell + Point{1, 1}});
    }
  }
  if (std::ranges::none_of(copies, std::identity())) return Ptr();
  next->version_ = version;
  next->least_ = 1;
  for (std::size_t i = 0; i < copies.size(); ++i) {
    if (copies[i] != nullptr) copies[i]->least = std::ranges::min(copies[i]->values);
    next->least_ = std::min(next->least_, next->blocks_[i]->least);
  }
  return Ptr(std::move(next));
}

}  // namespace tusk::internal
