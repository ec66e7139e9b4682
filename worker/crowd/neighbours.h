// Finds the discs that overlap a disc, among many of any sizes.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <span>
#include <vector>

#include "core/geometry/vec.h"

namespace tusk::internal::crowd {

// One hashed grid for each class of size, so that a giant does not coarsen the grid of the small.
class Neighbours {
 public:
  struct Entry {
    Point at;
    double radius = 0;  // Positive.
    std::uint32_t id = 0;
  };

  static constexpr std::size_t kAll = ~std::size_t{0};

  void Fill(std::span<const Entry> entries) {
    for (Grid& grid : grids_) grid.members.clear();
    for (const Entry& entry : entries) GridFor(entry.radius).members.push_back(entry);
    std::erase_if(grids_, [](const Grid& grid) { return grid.members.empty(); });
    for (Grid& grid : grids_) grid.Sort();
  }

  // Calls visit(entry, the square of its distance) once for each that overlaps the disc. It looks
  // at no more than `most` in a row of cells, which bounds the work where bodies are piled up.
  template <class Visit>
  void ForEachNear(Point at, double radius, const Visit& visit, std::size_t most = kAll) const {
    for (const Grid& grid : grids_) {
      const auto scan = [&](std::size_t first, std::size_t end, const auto& belongs,
                            std::size_t limit) {
        for (std::size_t i = first; i < end && i - first < limit; ++i) {
          const Entry& entry = grid.sorted[i];
          const double distance2 = Distance2(at, entry.at);
          if (distance2 < Square(radius + entry.radius) && belongs(entry)) visit(entry, distance2);
        }
      };
      const Box box = Around(at, radius + grid.cell / 2);
      if (Square(LongerSide(box) / grid.cell + 1) >= static_cast<double>(grid.sorted.size())) {
        scan(
            0, grid.sorted.size(), [](const Entry&) { return true; }, kAll);
        continue;
      }
      const std::int64_t left = grid.Index(box.min.x);
      const std::int64_t right = grid.Index(box.max.x);
      for (std::int64_t y = grid.Index(box.min.y), top = grid.Index(box.max.y); y <= top; ++y) {
        // A row's cells follow each other, though they may wrap round, and share with other rows.
        const auto in_row = [&](const Entry& entry) { return grid.Index(entry.at.y) == y; };
        const std::size_t first = grid.Bucket(left, y);
        const std::size_t last = grid.Bucket(right, y);
        if (last < first) scan(grid.starts[first], grid.sorted.size(), in_row, most);
        scan(last < first ? 0 : grid.starts[first], grid.starts[last + 1], in_row, most);
      }
    }
  }

 private:
  struct Grid {
    std::int64_t Index(double coordinate) const {
      return static_cast<std::int64_t>(std::clamp(coordinate * per_cell, -0x1p52, 0x1p52) + 0x1p52);
    }
    std::size_t Bucket(std::int64_t x, std::int64_t y) const {
      const std::uint64_t row = static_cast<std::uint64_t>(y) * 0x9e3779b97f4a7c15U >> 32U;
      return static_cast<std::size_t>((row + static_cast<std::uint64_t>(x)) & (starts.size() - 3));
    }
    void Sort() {
      cell = 0;
      for (const Entry& entry : members) cell = std::max(cell, 2 * entry.radius);
      per_cell = 1 / cell;
      starts.assign(std::bit_ceil(4 * members.size()) + 2, 0);
      const auto bucket = [&](const Entry& e) { return Bucket(Index(e.at.x), Index(e.at.y)); };
      for (const Entry& entry : members) ++starts[bucket(entry) + 2];
      for (std::size_t i = 1; i < starts.size(); ++i) starts[i] += starts[i - 1];
      sorted.resize(members.size());
      for (const Entry& entry : members) sorted[starts[bucket(entry) + 1]++] = entry;
    }

    int size_class = 0;
    double cell = 0;
    double per_cell = 0;
    std::vector<Entry> members{};
    std::vector<Entry> sorted{};
    std::vector<std::uint32_t> starts{};  // By bucket: a power of two of them, and two more.
  };

  Grid& GridFor(double radius) {
    const int size_class = std::ilogb(radius) >> 1;
    for (Grid& grid : grids_) {
      if (grid.size_class == size_class) return grid;
    }
    return grids_.emplace_back(Grid{.size_class = size_class});
  }

  std::vector<Grid> grids_;
};

}  // namespace tusk::internal::crowd
