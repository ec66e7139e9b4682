// Runs a query among stars: finds a coarse route, then refines it with legs of weighted A*.
#pragma once

#include <span>
#include <vector>

#include "core/stars/star_search.h"
#include "hierarchy/stars/coarse_router.h"

namespace tusk::internal {

// Any thread may run it, one at a time. Keeps its memory from one query to the next.
class StarPlanner {
 public:
  explicit StarPlanner(const Catalog& catalog)
      : tree_(catalog.tree), leg_(catalog.tree), coarse_router_(catalog, pacer_, query_) {}
  StarPlanner(const StarPlanner&) = delete;
  StarPlanner& operator=(const StarPlanner&) = delete;

  // Drops the last query, finished or not.
  void Begin(const StarQuery& query);
  // Searches on until the budget ends. Returns true when the search is over.
  bool Run(Budget& budget);
  // The final update once the search is over, and until then a partial one.
  StarUpdate Report() const;

  const StarQuery& query() const { return query_; }
  // See CoarseRouter::Find. Empty unless the goal is unreachable.
  std::span<const StarNo> island() const { return island_; }
  std::size_t bytes() const { return leg_.bytes() + coarse_router_.bytes(); }

 private:
  // The part of the coarse route that one leg covers.
  struct Stage {
    std::size_t end = 0;  // The index of its last milestone.
    double stretch = 1;   // Expected, as is `hops`.
    double hops = 0;
  };

  Task<Status> Plan();
  Task<bool> Refine();
  Task<bool> TryLeg(StarSearch::Plan plan, std::uint64_t limit);
  Task<bool> Widen(StarSearch::Plan plan, std::uint64_t limit);
  Stage StageFrom(std::size_t start, std::size_t most_milestones) const;
  double Haste() const;
  StarSearch::Plan PlanTo(StarNo star, double weight, std::size_t cap) const;
  void DropNeedlessStops();

  const StarTree& tree_;
  StarQuery query_;
  Pacer pacer_;
  StarSearch leg_;
  CoarseRouter coarse_router_;
  std::vector<Milestone> coarse_;
  std::span<const StarNo> island_;
  std::vector<StarNo> first_try_;  // The partial route, until a leg gets closer to the goal.
  std::vector<StarNo> route_;
  bool on_leg_ = false;  // `leg_` goes on from the end of `route_`.
  Status status_ = Status::kPartial;
  Task<Status> task_;
};

}  // namespace tusk::internal
