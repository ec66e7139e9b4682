#include "hierarchy/floors/floor_view.h"

#include <algorithm>
#include <utility>

#include "core/collision/links.h"

namespace tusk::internal {
namespace {

// An end that is not finite makes the call fail, and needs no tiles.
Box BoxOfStep(Point from, Point to) { return BoxOf(from, IsInRange(to) ? to : from); }

}  // namespace

FloorView::FloorView(const Query& query, AtlasRef ref, std::shared_ptr<const Snapshot> atlas)
    : query_(query), ref_(std::move(ref)), atlas_(std::move(atlas)) {
  probe_.emplace(*atlas_, query_.request.body, *query_.rules, query_.options.vector_sweeps);
}

FloorProbe& FloorView::ProbeFor(const Box& box) {
  const PlanRegion region = PlanRegion::Of(box);
  if (ref_.atlas->Holds(*atlas_->sheets(), region)) return *probe_;
  // This world has passed the limits already.
  std::shared_ptr<const Snapshot> atlas = *ref_.CoverExactly(query_.snapshot, region);
  probe_.emplace(*atlas, query_.request.body, *query_.rules, query_.options.vector_sweeps);
  atlas_ = std::move(atlas);
  return *probe_;
}

std::optional<Footing> FloorView::FootingAt(Point at, const Box& box) {
  const Point3 point = AtHeight(at, height_);
  return IsInRange(point) ? ProbeFor(box).sheets().Under(point) : std::nullopt;
}

bool FloorView::Fits(Point at) {
  const std::optional<Footing> footing = FootingAt(at, {at, at});
  return footing && probe_->Fits(*footing);
}

bool FloorView::IsClear(Point from, Point to) {
  const std::optional<Footing> footing = FootingAt(from, BoxOfStep(from, to));
  return footing && probe_->Walk(*footing, to);
}

double FloorView::Sweep(Point from, Point to) {
  const std::optional<SweepHit> hit = Cast(from, to);
  return hit ? hit->share : 1;
}

std::optional<SweepHit> FloorView::Cast(Point from, Point to) {
  std::optional<Footing> footing = FootingAt(from, BoxOfStep(from, to));
  return footing ? probe_->Cast(*footing, to) : SweepHit{.at = from};
}

Point FloorView::Slide(Point from, Point to, std::vector<Point>* way) {
  std::optional<Footing> footing =
      FootingAt(from, Around(from, IsInRange(to) ? Distance(from, to) : 0));
  if (footing) return probe_->Slide(*footing, to, way);
  if (way != nullptr) way->assign(1, from);
  return from;
}

std::optional<Point> FloorView::Snap(Point at, double reach, bool way_out) {
  const Point3 point = AtHeight(at, height_);
  if (!IsInRange(point) || !(reach >= 0)) return std::nullopt;
  const std::optional<Footing> place = ProbeFor(Around(at, reach)).Snap(point, reach, way_out);
  return place ? std::optional(place->at) : std::nullopt;
}

std::optional<Point3> FloorView::NearestFloor(Point at, double reach) {
  const Point3 point = AtHeight(at, height_);
  if (!IsInRange(point) || !(reach >= 0)) return std::nullopt;
  const std::optional<Footing> place = ProbeFor(Around(at, reach)).Nearest(point, reach);
  return place ? std::optional(place->position()) : std::nullopt;
}

std::optional<double> FloorView::FloorAlong(Point from, Point to) {
  std::optional<Footing> footing = FootingAt(from, BoxOfStep(from, to));
  if (!footing || !IsInRange(to) ||
      probe_->sheets().Follow(*footing, to, [](double) { return true; }) != kInfinity)
    return std::nullopt;
  return footing->floor->height;
}

std::optional<std::size_t> FloorView::FirstBlocked(std::span<const Point> points,
                                                   std::span<const std::size_t> links,
                                                   std::span<const double> heights) {
  const auto finite = std::ranges::find_if(points, [](Point point) { return !IsInRange(point); });
  if (finite == points.begin())
    return points.empty() ? std::nullopt : std::optional<std::size_t>(0);
  FloorProbe& probe = ProbeFor(BoxOf(std::span(points.begin(), finite)));
  const Sheets& sheets = probe.sheets();
  const auto under = [&](std::size_t i) -> std::optional<Footing> {
    const Point3 point = AtHeight(points[i], i < heights.size() ? heights[i] : height_);
    const std::optional<Footing> footing = IsInRange(point) ? sheets.Under(point) : std::nullopt;
    return footing && probe.Fits(*footing) ? footing : std::nullopt;
  };
  std::optional<Footing> at = under(0);
  if (!at) return 0;
  for (std::size_t i = 0; i + 1 < points.size(); ++i) {
    const bool is_link = std::ranges::find(links, i) != links.end();
    const std::optional<Footing> next = is_link ? under(i + 1) : probe.Walk(*at, points[i + 1]);
    // An edit may have put another floor in the way.
    if (!next || (i + 1 < heights.size() &&
                  std::abs(next->floor->height - heights[i + 1]) > sheets.gait().climb))
      return i;
    if (is_link &&
        CheapestLink(probe.collider(), sheets.InAtlas(*at), sheets.InAtlas(*next)) == kInfinity)
      return i;
    at = next;
  }
  return std::nullopt;
}

}  // namespace tusk::internal
