#include "core/io/tiled/cell_count.h"

#include <algorithm>
#include <cstdint>
#include <map>
#include <string>
#include <utility>
#include <vector>

namespace tusk::internal::io::tiled {
namespace {

// A grid asks its legend about each value once in each block of about this many cells.
constexpr std::uint64_t kCellsInBlock = 256;

struct Use {
  std::uint64_t times = 0;
  std::uint32_t fill = 0;  // The same for tiles that merge. 0: none.
};
using Uses = std::map<std::uint32_t, Use>;

// Calls `visit` on each run of equal values, which is how most cells come.
template <class Visit>
void ForEachRun(const std::vector<std::uint32_t>& values, const Visit& visit) {
  for (std::size_t first = 0, end = 0; first < values.size(); first = end) {
    while (end < values.size() && values[end] == values[first]) ++end;
    if (values[first] != 0) visit(values[first], first, end - first);
  }
}

OutlineCount CountFills(const Grid& grid, const Uses& uses) {
  std::vector<std::uint32_t> fills(grid.values.size());
  ForEachRun(grid.values, [&](std::uint32_t gid, std::size_t first, std::size_t length) {
    std::fill_n(&fills[first], length, uses.at(gid).fill);
  });
  return CountOutlines(fills, grid.width, grid.height);
}

}  // namespace

CellCount CountCells(const Grid& grid, const Tilesets& tilesets, const Traits& layer,
                     Quota& quota) {
  Uses uses;
  ForEachRun(grid.values, [&](std::uint32_t gid, std::size_t /*first*/, std::size_t length) {
    Use& use = uses[gid];
    if (use.times == 0) quota.AddShapes(1);
    use.times += length;
  });
  const std::uint64_t blocks = grid.values.size() / kCellsInBlock + 1;
  const std::uint64_t layer_labels = LabelBytes(layer.tags);
  std::map<std::pair<Cell::Fill, std::vector<std::string>>, std::uint32_t> fills;
  std::uint64_t most_labels = 0;
  CellCount count;
  for (auto& [gid, use] : uses) {
    quota.AddLabels(LabelBytesOf(*LookUp(tilesets, gid).info, layer_labels),
                    std::min(use.times, blocks));
    const Cell cell = grid.legend(gid);
    for (const Feature& feature : cell.features) quota.Add(feature, use.times);
    if (cell.fill != Cell::Fill::kNone) {
      const auto next = static_cast<std::uint32_t>(fills.size() + 1);
      use.fill = fills.try_emplace({cell.fill, cell.tags}, next).first->second;
      most_labels = std::max(most_labels, LabelBytes(cell.tags));
    }
    if (use.fill != 0 || !cell.features.empty()) count.used += use.times;
    count.blocks |= cell.fill == Cell::Fill::kObstacle || !cell.features.empty();
  }
  if (fills.empty()) return count;
  const OutlineCount outlines = CountFills(grid, uses);
  quota.AddShapes(outlines.most_shapes);
  quota.AddVertices(outlines.vertices);
  quota.AddLabels(most_labels, outlines.most_shapes);
  return count;
}

}  // namespace tusk::internal::io::tiled
