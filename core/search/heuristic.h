// The straight-line heuristic.
#pragma once

#include <algorithm>
#include <vector>

#include "core/collision/links.h"
#include "core/collision/terrain.h"
#include "core/search/target.h"

namespace tusk::internal {

// Never more than the cost from a point to the target. Distance is scaled by the cheapest ground,
// and bounded through the links that cost less than walking their length could.
class Heuristic {
 public:
  void Set(const Target& target, const Collider& collider, const Terrain& terrain) {
    target_ = &target;
    factor_ = terrain.least_factor();
    after_entry_ = kInfinity;
    entries_.clear();
    for (const ShapePtr& link : collider.snapshot().links()) {
      const double cost = LinkCost(*link, collider.rules());
      for (const Vertex& end : link->vertices()) {
        if (!LeadsAway(end) || cost >= factor_ * Distance(end.at, FarEnd(end).at)) continue;
        after_entry_ = std::min(after_entry_, cost + factor_ * target.Gap(FarEnd(end).at));
        entries_.push_back(end.at);
      }
    }
    if (entries_.size() > kMaxEntries) entries_.clear();
  }

  double operator()(Point p) const {
    const double walking = factor_ * target_->Gap(p);
    if (walking <= after_entry_) return walking;
    double to_entry2 = entries_.empty() ? 0 : kInfinity;
    for (const Point entry : entries_) to_entry2 = std::min(to_entry2, Distance2(p, entry));
    return std::min(walking, factor_ * std::sqrt(to_entry2) + after_entry_);
  }

  // The least that a walk can cost.
  double Walk(Point p, Point q) const { return factor_ * Distance(p, q); }

 private:
  // With more, the way to the nearest is taken to be free.
  static constexpr std::size_t kMaxEntries = 32;

  const Target* target_ = nullptr;
  double factor_ = 1;
  double after_entry_ = kInfinity;  // The least cost from entering a cheap link to the target.
  std::vector<Point> entries_;
};

}  // namespace tusk::internal
