#include "core/roamer.h"

#include "core/boundary_scan.h"

namespace tusk::internal {

void Roamer::Begin(Pacer& pacer, Collider& collider, Terrain& terrain, Point start, double weight) {
  pacer_ = &pacer;
  collider_ = &collider;
  terrain_ = &terrain;
  start_ = start;
  weight_ = weight;
}

Task<bool> Roamer::Find(Aim aim) {
  found_.Clear();
  if (aim.shortcuts != nullptr) aim.shortcuts->HeadFor(Center(aim.target.boxes()[0]), false);
  const CornerSearch::Setting setting{
      {*collider_, *terrain_}, aim.target, aim.estimate, start_, weight_, aim.shortcuts};
  search_.BeginRoaming(setting, aim.limit);
  if (co_await RunToEnd(*pacer_, search_) != Progress::kReachedGoal) co_return false;
  search_.Trace(found_);

  co_return true;
}

void Roamer::ListNear(const Box& box, std::vector<Waypoint>& waypoints,
                      std::vector<Segment>& /*shut*/) const {
  search_.AddWaypointsNear(box, waypoints);
}

Task<bool> Roamer::FindClosest(Point focus) {
  const Tiling tiling(collider_->snapshot(), collider_->hull());
  const Box entered = search_.EnteredBox();
  ScanFilter filter;
  filter.wanted = [&](const Node& node) -> std::uint64_t {
    return (tiling.IsTile(node) ? search_.HasEntered(node) : Overlap(node.quad.box(), entered)) ? 1
                                                                                                : 0;
  };
  BoundaryScan scan(*collider_, tiling, focus, Distance(start_, focus) - collider_->hull().slack(),
                    filter);
  while (!scan.done()) {
    while (!pacer_->budget().TakeStep()) co_await pacer_->Pause();
    const std::optional<Point> place = scan.Step(pacer_->budget());
    if (place && search_.TraceTo(*place, found_)) co_return true;
  }
  co_return false;
}

Seal Roamer::seal() const {
  return {Seal::Side::kStart, Grown(search_.EnteredBox(), collider_->hull().reach())};
}

void Roamer::Trace(Track& track) {
  if (found_.points.empty()) {
    search_.Trace(track);
  } else {
    track = found_;
  }
}

}  // namespace tusk::internal
