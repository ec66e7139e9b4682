#include "core/stars/neighbours.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace tusk::internal {
namespace {

// Boxes are rounded outwards, so one round a heap of stars in one spot always seems to promise a
// nearer star. Giving up on better ones after so many leaves keeps that from taking quadratic time.
constexpr int kMostLeaves = 256;

class Gatherer {
 public:
  Gatherer(const StarTree& tree, const NeighbourQuery& query, std::vector<NearStar>& found)
      : tree_(tree),
        query_(query),
        from_(tree.FromOrigin(query.from)),
        aim_(tree.FromOrigin(query.aim)),
        reach_(SquaredReach(query.range)),
        found_(found) {}

  StarTree::Four Bounds(const StarTree::Boxes& boxes) const {
    StarTree::Four bounds = SquaredDistances(boxes, aim_);
    if (reach_ == kInfinity) return bounds;
    const StarTree::Four gaps = SquaredDistances(boxes, from_);
    for (std::size_t i = 0; i < bounds.size(); ++i) {
      bounds[i] = gaps[i] > reach_ * kMargin ? kInfinity : bounds[i];
    }
    return bounds;
  }

  bool Wants(double bound, std::size_t level, std::size_t node) const {
    return bound < worst_ && leaves_when_full_ < kMostLeaves &&
           (query_.except == nullptr || !query_.except->HasAll(level, node));
  }

  void Visit(StarNo first, StarNo end) {
    if (found_.size() == query_.cap) ++leaves_when_full_;
    // Sifting without a branch first is faster than testing each star where it is read.
    std::array<NearStar, StarTree::kLeafSize> kept;
    std::size_t count = 0;
    for (StarNo star = first; star < end; ++star) {
      const Position at = tree_.At(star);
      const double rank = SquaredDistance(at, query_.aim);
      kept[count] = {rank, star};
      count += static_cast<std::size_t>(rank < worst_) &
               static_cast<std::size_t>(SquaredDistance(at, query_.from) <= reach_);
    }
    for (std::size_t i = 0; i < count; ++i) {
      if (query_.except == nullptr || !query_.except->Has(kept[i].star)) Keep(kept[i]);
    }
  }

 private:
  // Covers the rounding in moving a point to the tree's origin.
  static constexpr double kMargin = 1 + 1e-9;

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
  Position from_;
  Position aim_;
  double reach_;
  double worst_ = kInfinity;
  int leaves_when_full_ = 0;
  std::vector<NearStar>& found_;
};

class PyramidScout {
 public:
  PyramidScout(const StarTree& tree, const Position& from, int axis, double sign)
      : tree_(tree), from_(from), apex_(tree.FromOrigin(from)), axis_(axis), sign_(sign) {}

  StarTree::Four Bounds(const StarTree::Boxes& boxes) const {
    StarTree::Four bounds = SquaredDistances(boxes, apex_);
    for (std::size_t i = 0; i < bounds.size(); ++i) {
      const double far_side = sign_ > 0 ? boxes.high[axis_][i] : boxes.low[axis_][i];
      const double depth = sign_ * (far_side - Along(apex_, axis_));
      for (const int side : {(axis_ + 1) % 3, (axis_ + 2) % 3}) {
        const double at = Along(apex_, side);
        if (std::max({boxes.low[side][i] - at, at - boxes.high[side][i], 0.0}) >= depth) {
          bounds[i] = kInfinity;
        }
      }
    }
    return bounds;
  }

  bool Wants(double bound, std::size_t /*level*/, std::size_t /*node*/) const {
    return bound < least_ && leaves_ < kMostLeaves;
  }

  void Visit(StarNo first, StarNo end) {
    ++leaves_;
    for (StarNo star = first; star < end; ++star) {
      const Position at = tree_.At(star);
      const double distance = SquaredDistance(at, from_);
      if (distance >= least_) continue;
      const auto offset = [&](int axis) { return Along(at, axis % 3) - Along(from_, axis % 3); };
      const double width = std::max(std::abs(offset(axis_ + 1)), std::abs(offset(axis_ + 2)));
      if (sign_ * offset(axis_) > width) {
        least_ = distance;
        nearest_ = star;
      }
    }
  }

  StarNo nearest() const { return nearest_; }

 private:
  const StarTree& tree_;
  Position from_;
  Position apex_;
  int axis_;
  double sign_;
  double least_ = kInfinity;
  StarNo nearest_ = kNoStar;
  int leaves_ = 0;
};

}  // namespace

void FindNeighbours(const StarTree& tree, const NeighbourQuery& query,
                    std::vector<NearStar>& found) {
  found.clear();
  Gatherer gatherer(tree, query, found);
  tree.Walk(gatherer);
}

StarNo NearestInDirection(const StarTree& tree, const Position& from, int axis, double sign) {
  PyramidScout scout(tree, from, axis, sign);
  tree.Walk(scout);
  return scout.nearest();
}

}  // namespace tusk::internal
