// The straight-line heuristic.
#pragma once

#include <algorithm>
#include <vector>

#include "core/collision/links.h"
#include "core/collision/terrain.h"
#include "core/search/target.h"

namespace tusk::internal {

// Never more than the cost from a point to the target: the distance, less what cheap ground could
// save and, once AllowForLinks has been called, what cheap links could.
class Heuristic {
 public:
  // Both must outlive it.
  void Set(const Target& target, const Terrain& terrain) { Set(target, terrain.cheap()); }
  void Set(const Target& target, const CheapGround& cheap) {
    target_ = &target;
    cheap_ = cheap;
    from_cheap_ = after_entry_ = kInfinity;
    knows_links_ = false;
    if (cheap.factor == 1) return;
    for (const Box& box : target.boxes())
      from_cheap_ = std::min(from_cheap_, Distance(box, cheap.box));
  }

  // This reads every link, so it is left until a search needs it.
  void AllowForLinks(const Collider& collider) const {
    if (std::exchange(knows_links_, true)) return;
    entries_.clear();
    ForEachCheapLink(collider.snapshot(), collider.rules(), [&](Point from, Point to, double cost) {
      after_entry_ = std::min(after_entry_, cost + OverGround(to));
      if (entries_.size() <= kMaxEntries) entries_.push_back(target_->InPlan(from));
    });
    if (entries_.size() > kMaxEntries) entries_.clear();
  }

  double operator()(Point p) const {
    const double walking = OverGround(p);
    if (walking <= after_entry_) return walking;
    double to_entry2 = entries_.empty() ? 0 : kInfinity;
    if (!entries_.empty()) p = target_->InPlan(p);
    for (const Point entry : entries_) to_entry2 = std::min(to_entry2, Distance2(p, entry));
    return std::min(walking, cheap_.factor * std::sqrt(to_entry2) + after_entry_);
  }

  // The least that a straight step can cost.
  double Walk(Point p, Point q) const {
    const bool may_be_cheap = cheap_.factor < 1 && Overlap(BoxOf(p, q), cheap_.box);
    return (may_be_cheap ? cheap_.factor : 1) * Distance(p, q);
  }
  double least_factor() const { return cheap_.factor; }

 private:
  // With more, the way to the nearest is taken to be free.
  static constexpr std::size_t kMaxEntries = 32;

  double OverGround(Point p) const {
    const double gap = target_->Gap(p);
    if (from_cheap_ >= gap) return gap;
    return cheap_.LeastCost(gap, DistanceToBox(p, cheap_.box) + from_cheap_);
  }

  const Target* target_ = nullptr;
  CheapGround cheap_;
  double from_cheap_ = kInfinity;  // The distance from the cheap ground to the target.
  mutable bool knows_links_ = false;
  mutable double after_entry_ = kInfinity;  // The least cost from entering a link to the target.
  mutable std::vector<Point> entries_;
};

}  // namespace tusk::internal
