// One request in a world with floors.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "core/floors/floor_goal.h"
#include "hierarchy/floors/atlas_store.h"

namespace tusk::internal {

// Slices the tiles that the path could pass, puts the request into the atlas, runs the planar
// search there, and brings its path back. If the answer shows that more tiles could matter, it goes
// again.
class FloorSearch final : public Search {
 public:
  using Paths = ScratchPool<FloorPath>;

  FloorSearch(Query query, AtlasRef ref, Paths& paths)
      : query_(std::move(query)), ref_(std::move(ref)), paths_(paths) {}

  bool Run(Budget& budget) override;
  std::optional<PathUpdate> Partial() override;
  bool is_refining() const override { return inner_ && inner_->is_refining(); }
  Outcome TakeOutcome() override { return std::move(outcome_); }
  std::vector<Point> Visited() const override;

 private:
  Task<bool> Load(PlanRegion region);
  Task<Status> WanderOff(std::uint64_t seed);
  Task<Status> Reach(bool wants_closest);
  Task<Status> SearchAtlas(bool wants_closest);
  bool GoStraight(const Footing& stand);
  Query QueryInAtlas(const std::vector<Footing>& stands);
  // Sets `path_`. Returns whether it meets a goal that is a region.
  bool BringBack(const PathUpdate& in_atlas);
  void Describe(PathUpdate& update);
  PlanRegion RegionOfWalks(double length) const;
  bool IsProved() const;

  Query query_;
  AtlasRef ref_;
  Paths& paths_;
  Paths::Loan path_;
  Pacer pacer_;
  Outcome outcome_;
  std::shared_ptr<const Snapshot> atlas_;
  std::optional<FloorProbe> probe_;
  std::optional<Footing> start_;
  std::optional<FloorGoal> goal_;
  bool is_sampled_ = false;  // The search makes for samples of the goal.
  bool has_stands_ = false;
  std::optional<Footing> only_stand_;  // Of a goal that is one point.
  std::optional<PathSearch> inner_;
  Task<Status> task_;
};

}  // namespace tusk::internal
