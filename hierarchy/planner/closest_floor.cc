// PlaneSearch's way to the closest point in an atlas, where closeness is in 3D.
#include <algorithm>

#include "core/world/sheets.h"
#include "hierarchy/planner/plane_search.h"

namespace tusk::internal {

// Each sheet offers the place on its edge that is nearest in the plan, and each floor straight over
// or under the goal offers that point.
Task<bool> PlaneSearch::GetCloseOnFloors(Point3 goal) {
  const Sheets& sheets = *query_->snapshot->sheets();
  const auto gap_at = [&](Point in_atlas) {
    const std::optional<Footing> footing = sheets.Shown(in_atlas);
    return footing ? Distance3(footing->position(), goal) : kInfinity;
  };
  const auto drop_to = [&goal](const Sheets::Band& band) {
    return std::max({0.0, band.heights.min - goal.z, goal.z - band.heights.max});
  };
  std::vector<Sheets::Band> bands(sheets.bands().begin(), sheets.bands().end());
  std::ranges::stable_sort(bands, {}, drop_to);
  double gap = gap_at(*start_);
  RawPath found;
  for (const Sheets::Band& band : bands) {
    if (drop_to(band) >= gap) break;
    const Point at = sheets.PulledIn(PlanOf(goal)) + sheets.OffsetOf(band.sheet);
    const double reach = std::min(std::sqrt(Square(gap) - Square(drop_to(band))), sheets.reach());
    const bool is_closer =
        co_await finder_->FindClosest({{at, at}, reach - body_.slack(), *start_});
    if (is_closer) finder_->Trace(found);
    if (is_closer && gap_at(found.points.back()) < gap) {
      gap = gap_at(found.points.back());
      std::swap(raw_path_, found);
    }
    if (pacer_.budget().OutOfTime()) co_await pacer_.Pause();
  }
  for (const Sheets::Band& band : bands) {
    const Point at = PlanOf(goal) + sheets.OffsetOf(band.sheet);
    const std::optional<Footing> footing = sheets.Shown(at);
    if (!footing || footing->floor->owner != band.sheet || gap_at(at) >= gap ||
        !collider_->Fits(at))
      continue;
    target_.SetPoint(*collider_, at);
    heuristic_.Set(target_, *terrain_);
    const bool reached = co_await finder_->Find({target_, heuristic_});
    if (!reached) continue;
    gap = gap_at(at);
    finder_->Trace(raw_path_);
  }
  co_return true;
}

}  // namespace tusk::internal
