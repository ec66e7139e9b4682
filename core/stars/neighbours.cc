#include "core/stars/neighbours.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace tusk::internal {
namespace {

using Four = std::array<double, StarTree::kFanOut>;

// From a point, given relative to the tree's origin, to each box.
inline Four SquaredDistances(const StarTree::Boxes& boxes, const Position& p) {
  Four sums{};
  const auto add = [&](std::size_t axis, double at) {
    for (std::size_t i = 0; i < sums.size(); ++i) {
      // The same as clamping, with no branch to mispredict.
      const double below = boxes.low[axis][i] - at;
      const double above = at - boxes.high[axis][i];
      const double gap = 0.5 * ((below + std::abs(below)) + (above + std::abs(above)));
      sums[i] += gap * gap;
    }
  };
  add(0, p.x);
  add(1, p.y);
  add(2, p.z);
  return sums;
}

// Whether a box reaches into a pyramid. `offsets(axis)` gives its two sides, less the apex.
template <class Offsets>
bool Meets(const Pyramid& pyramid, const Offsets& offsets) {
  const auto [low, high] = offsets(pyramid.axis);
  const auto gap = [&](int axis) {
    return std::max({offsets(axis % 3).first, -offsets(axis % 3).second, 0.0});
  };
  return std::max(gap(pyramid.axis + 1), gap(pyramid.axis + 2)) < (pyramid.sign > 0 ? high : -low);
}

// A depth-first branch and bound, which takes the child nearest to the aim first.
class NeighbourSearch {
 public:
  NeighbourSearch(const StarTree& tree, const NeighbourQuery& query, std::vector<NearStar>& found)
      : tree_(tree), query_(query), found_(found) {}

  void VisitChildren(std::size_t level, std::size_t parent) {
    const Four bounds = LeastRanks(tree_.ChildBoxes(level, parent));
    const std::size_t first = parent * StarTree::kFanOut;
    std::array<std::size_t, StarTree::kFanOut> wanted{};
    std::size_t count = 0;
    for (std::size_t i = 0; i < std::min(wanted.size(), tree_.NodeCount(level) - first); ++i) {
      if (!Wants(bounds[i], level, first + i)) continue;
      std::size_t at = count++;
      for (; at > 0 && bounds[i] < bounds[wanted[at - 1]]; --at) wanted[at] = wanted[at - 1];
      wanted[at] = i;
    }
    for (std::size_t i = 0; i < count; ++i) {
      const std::size_t node = first + wanted[i];
      if (i > 0 && !Wants(bounds[wanted[i]], level, node)) break;
      level > 0 ? VisitChildren(level - 1, node) : VisitLeaf(node);
    }
  }

 private:
  // Boxes are rounded outwards, so one round many stars in one spot always seems to promise a
  // nearer star. Giving up on better ones after so many leaves avoids quadratic time there.
  static constexpr int kMostLeaves = 256;
  // Covers the rounding in moving a point to the tree's origin.
  static constexpr double kMargin = 1 + 1e-9;

  // Infinite for a box that is out of range, or outside the pyramid.
  Four LeastRanks(const StarTree::Boxes& boxes) const {
    Four bounds = SquaredDistances(boxes, aim_);
    for (std::size_t i = 0; query_.within && i < bounds.size(); ++i) {
      const auto offsets = [&](int axis) {
        const double apex = Along(from_, axis);
        return std::pair(boxes.low[axis][i] - apex, boxes.high[axis][i] - apex);
      };
      if (!Meets(*query_.within, offsets)) bounds[i] = kInfinity;
    }
    if (reach_ == kInfinity) return bounds;
    const Four gaps = SquaredDistances(boxes, from_);
    for (std::size_t i = 0; i < bounds.size(); ++i) {
      bounds[i] = gaps[i] > reach_ * kMargin ? kInfinity : bounds[i];
    }
    return bounds;
  }

  bool Wants(double bound, std::size_t level, std::size_t node) const {
    return bound < worst_ && leaves_ < kMostLeaves &&
           (query_.except == nullptr || !query_.except->HasAll(level, node));
  }

  void VisitLeaf(std::size_t leaf) {
    if (found_.size() == query_.cap || query_.within) ++leaves_;
    // Sifting without a branch first is faster than testing each star where it is read.
    std::array<NearStar, StarTree::kLeafSize> kept;
    std::size_t count = 0;
    const auto end = static_cast<StarNo>(std::min(tree_.size(), (leaf + 1) * kept.size()));
    for (auto star = static_cast<StarNo>(leaf * kept.size()); star < end; ++star) {
      const Position at = tree_.At(star);
      const double rank = SquaredDistance(at, query_.aim);
      kept[count] = {rank, star};
      count += static_cast<std::size_t>(rank < worst_) &
               static_cast<std::size_t>(SquaredDistance(at, query_.from) <= reach_);
    }
    for (const NearStar& next : std::span(kept).first(count)) {
      if (query_.except != nullptr && query_.except->Has(next.star)) continue;
      if (!query_.within || IsInPyramid(tree_.At(next.star))) Keep(next);
    }
  }

  bool IsInPyramid(const Position& at) const {
    return Meets(*query_.within, [&](int axis) {
      const double offset = Along(at, axis) - Along(query_.from, axis);
      return std::pair(offset, offset);
    });
  }

  void Keep(const NearStar& next) {
    if (found_.size() < query_.cap) {
      found_.push_back(next);
      if (found_.size() < query_.cap) return;
      std::sort(found_.begin(), found_.end(), [](const NearStar& a, const NearStar& b) {
        return a.rank < b.rank || (a.rank == b.rank && a.star < b.star);
      });
    } else if (next.rank < worst_) {
      std::size_t at = found_.size() - 1;
      for (; at > 0 && next.rank < found_[at - 1].rank; --at) found_[at] = found_[at - 1];
      found_[at] = next;
    }
    worst_ = found_.back().rank;
  }

  const StarTree& tree_;
  NeighbourQuery query_;
  std::vector<NearStar>& found_;
  Position from_ = tree_.FromOrigin(query_.from);
  Position aim_ = tree_.FromOrigin(query_.aim);
  double reach_ = SquaredReach(query_.range);
  double worst_ = kInfinity;  // The rank to beat, once `cap` stars are found.
  int leaves_ = 0;            // Those that count towards kMostLeaves.
};

}  // namespace

void FindNeighbours(const StarTree& tree, const NeighbourQuery& query,
                    std::vector<NearStar>& found) {
  found.clear();
  NeighbourSearch(tree, query, found).VisitChildren(tree.level_count() - 1, 0);
}

}  // namespace tusk::internal
