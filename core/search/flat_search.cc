#include "core/search/flat_search.h"

#include "core/collision/boundary_scan.h"

namespace tusk::internal {

void FlatSearch::Begin(Pacer& pacer, Collider& collider, Terrain& terrain, Point start,
                       double weight) {
  pacer_ = &pacer;
  collider_ = &collider;
  terrain_ = &terrain;
  start_ = start;
  weight_ = weight;
}

Task<bool> FlatSearch::Find(Aim aim) {
  found_.Clear();
  aim.heuristic.AllowForLinks(*collider_);
  if (aim.shortcuts != nullptr) aim.shortcuts->HeadFor(Center(aim.target.boxes()[0]), false);
  const CornerSearch::Setting setting{
      {*collider_, *terrain_}, aim.target, aim.heuristic, start_, weight_, aim.shortcuts};
  search_.BeginFlat(setting, aim.limit);
  if (co_await RunToEnd(*pacer_, search_) != Progress::kReachedGoal) co_return false;
  search_.Trace(found_);

  co_return true;
}

Task<bool> FlatSearch::FindClosest(Focus focus) {
  const Tiling tiling(collider_->snapshot(), collider_->body());
  const Box entered = search_.EnteredBox();
  ScanFilter filter;
  filter.wanted = [&](const Node& node) -> std::uint64_t {
    return (tiling.IsTile(node) ? search_.HasEntered(node) : Overlap(node.quad.box(), entered)) ? 1
                                                                                                : 0;
  };
  BoundaryScan scan(*collider_, tiling, focus, filter);
  double least = kInfinity;
  while (!scan.done()) {
    while (!pacer_->budget().TakeStep()) co_await pacer_->Pause();
    const std::optional<Point> place = scan.Step(pacer_->budget());
    RawPath path;
    if (!place || !search_.TraceTo(*place, path) || path.cost >= least) continue;
    if (std::exchange(least, path.cost) == kInfinity) scan.KeepTiesWith(*place);
    found_ = std::move(path);
  }
  co_return least < kInfinity;
}

UnreachabilityProof FlatSearch::proof() const {
  return {UnreachabilityProof::Side::kStart,
          Grown(search_.EnteredBox(), collider_->body().reach())};
}

void FlatSearch::Trace(RawPath& raw_path) {
  if (found_.points.empty()) {
    search_.Trace(raw_path);
  } else {
    raw_path = found_;
  }
}

}  // namespace tusk::internal
