// One search among stars, from its first step to its route.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/base/task.h"
#include "hierarchy/stars/chart.h"
#include "hierarchy/stars/trip.h"

namespace tusk::internal {

// Any thread may run it, one at a time. It has the scratch to itself while it lives.
class Journey {
 public:
  Journey(TripScratch& scratch, const StarTrip& trip);
  Journey(const Journey&) = delete;
  Journey& operator=(const Journey&) = delete;

  // Searches on until the budget ends. Returns true when the search is over.
  bool Run(Budget& budget);
  // The final update once the search is over, and until then a partial one.
  StarUpdate Report() const;
  // See Chart. Empty unless the goal is unreachable.
  std::span<const StarNo> island() const { return chart_.island; }

 private:
  // The part of the guide that one leg takes on.
  struct Stage {
    std::size_t end = 0;
    double stretch = 1;
    double hops = 0;  // Expected.
  };

  Task<Status> Travel();
  Task<bool> FollowGuide();
  Task<bool> TryLeg(StarLeg::Plan plan, std::uint64_t limit);
  Task<bool> Widen(StarLeg::Plan plan, std::uint64_t limit);
  Stage StageFrom(std::size_t start, std::size_t most_milestones) const;
  double Haste() const;
  StarLeg::Plan PlanTo(StarNo star, double weight, std::size_t cap) const;
  void DropNeedlessStops();

  TripScratch& scratch_;
  const StarTree& tree_;
  StarTrip trip_;
  Chart chart_;
  std::vector<StarNo> scouted_;
  std::vector<StarNo> route_;
  bool on_leg_ = false;  // The scratch's leg goes on from the end of `route_`.
  Status status_ = Status::kPartial;
  Pacer pacer_;
  Task<Status> task_;
};

}  // namespace tusk::internal
