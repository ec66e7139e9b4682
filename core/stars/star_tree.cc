#include "core/stars/star_tree.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace tusk::internal {
namespace {

struct InputStar {
  std::array<double, 3> at;
  std::uint32_t row;  // Its index in the input.
};

struct Extent {
  std::array<double, 3> low = {kInfinity, kInfinity, kInfinity};
  std::array<double, 3> high = {-kInfinity, -kInfinity, -kInfinity};

  void Add(const std::array<double, 3>& p) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
      low[axis] = std::min(low[axis], p[axis]);
      high[axis] = std::max(high[axis], p[axis]);
    }
  }
};

// Splits along the longest side, at a power of two, so that every node is a run of stars. Ties go
// by row and leaves are sorted, so every standard library gives the same order.
void SortIntoTree(std::span<InputStar> stars) {
  if (stars.size() <= StarTree::kLeafSize) {
    std::sort(stars.begin(), stars.end(), [](auto& a, auto& b) { return a.row < b.row; });
    return;
  }
  Extent extent;
  for (const InputStar& star : stars) extent.Add(star.at);
  std::size_t axis = 0;
  for (std::size_t other = 1; other < 3; ++other) {
    if (extent.high[other] - extent.low[other] > extent.high[axis] - extent.low[axis]) axis = other;
  }
  const std::size_t half = std::bit_floor(stars.size() - 1);
  std::nth_element(stars.begin(), stars.begin() + static_cast<std::ptrdiff_t>(half), stars.end(),
                   [axis](const InputStar& a, const InputStar& b) {
                     return a.at[axis] < b.at[axis] || (a.at[axis] == b.at[axis] && a.row < b.row);
                   });
  SortIntoTree(stars.first(half));
  SortIntoTree(stars.subspan(half));
}

// The least power of ten that turns every coordinate into a whole number and back, or else 0.
double DivisorFor(std::span<const InputStar> stars, std::size_t axis) {
  double divisor = 1;
  for (int decimals = 0; decimals <= 15; ++decimals, divisor *= 10) {
    const bool exact = std::all_of(stars.begin(), stars.end(), [&](const InputStar& star) {
      const double whole = std::round(star.at[axis] * divisor);
      return std::abs(whole) < 0x1p53 && whole / divisor == star.at[axis];
    });
    if (exact) return divisor;
  }
  return 0;
}

Words PackAxis(std::span<const InputStar> stars, std::size_t axis, double divisor) {
  std::vector<std::uint64_t> values;
  values.reserve(stars.size());
  for (const InputStar& star : stars) {
    values.push_back(divisor == 0
                         ? std::bit_cast<std::uint64_t>(star.at[axis])
                         : static_cast<std::uint64_t>(std::llround(star.at[axis] * divisor)));
  }
  return BitColumn::Pack(values);
}

// The boxes of every level, leaves first.
Words PackBoxes(std::span<const InputStar> stars, const Position& origin) {
  constexpr float kFar = std::numeric_limits<float>::infinity();
  std::vector<Extent> nodes((stars.size() + StarTree::kLeafSize - 1) / StarTree::kLeafSize);
  for (std::size_t i = 0; i < stars.size(); ++i) nodes[i / StarTree::kLeafSize].Add(stars[i].at);
  std::vector<StarTree::Boxes> boxes;
  do {
    std::vector<Extent> parents;
    for (std::size_t node = 0; node < nodes.size(); ++node) {
      const std::size_t i = node % StarTree::kFanOut;
      if (i == 0) {
        parents.emplace_back();
        boxes.emplace_back();
      }
      parents.back().Add(nodes[node].low);
      parents.back().Add(nodes[node].high);
      for (int axis = 0; axis < 3; ++axis) {
        const auto low = static_cast<float>(nodes[node].low[axis] - Along(origin, axis));
        const auto high = static_cast<float>(nodes[node].high[axis] - Along(origin, axis));
        boxes.back().low[axis][i] = std::nextafter(low, -kFar);
        boxes.back().high[axis][i] = std::nextafter(high, kFar);
      }
    }
    nodes = std::move(parents);
  } while (nodes.size() > 1);
  return WordsOf<StarTree::Boxes>(boxes);
}

}  // namespace

std::vector<std::uint32_t> StarTree::Pack(std::span<const Position> positions,
                                          PerSection<Words>& sections) {
  std::vector<InputStar> stars;
  stars.reserve(positions.size());
  for (const Position& p : positions) {
    stars.push_back({{p.x, p.y, p.z}, static_cast<std::uint32_t>(stars.size())});
  }
  SortIntoTree(stars);

  // Boxes are floats relative to the origin. One outlier cannot drag the median star far away.
  Frame frame{.origin = positions[stars[stars.size() / 2].row]};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    frame.divisors[axis] = DivisorFor(stars, axis);
    sections[Section::kX + axis] = PackAxis(stars, axis, frame.divisors[axis]);
  }
  sections[Section::kFrame] = WordsOf<Frame>({&frame, 1});
  sections[Section::kBoxes] = PackBoxes(stars, frame.origin);

  std::vector<std::uint32_t> rows(stars.size());
  std::ranges::transform(stars, rows.begin(), &InputStar::row);
  return rows;
}

std::optional<StarTree> StarTree::Open(const PerSection<Bytes>& sections) {
  StarTree tree;
  if (sections[Section::kFrame].size() != sizeof(Frame)) return std::nullopt;
  tree.frame_ = ItemsOf<Frame>(sections[Section::kFrame])[0];
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const std::optional<BitColumn> column = BitColumn::Open(sections[Section::kX + axis]);
    if (!column || column->size() == 0) return std::nullopt;
    tree.axes_[axis] = *column;
    if (column->size() != tree.size()) return std::nullopt;
  }
  tree.levels_ = {{(tree.size() + kLeafSize - 1) / kLeafSize, 0}};
  while (tree.levels_.back().nodes > kFanOut) {
    const std::size_t parents = (tree.levels_.back().nodes + kFanOut - 1) / kFanOut;
    tree.levels_.push_back({parents, tree.levels_.back().first_boxes + parents});
  }
  tree.boxes_ = ItemsOf<Boxes>(sections[Section::kBoxes]);
  if (tree.boxes_.size() != tree.levels_.back().first_boxes + 1) return std::nullopt;
  return tree;
}

}  // namespace tusk::internal
