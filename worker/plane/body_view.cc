#include "tusk/body_view.h"

#include "core/world/snapshot.h"
#include "worker/plane/body_view_state.h"

namespace tusk {

BodyView::BodyView(std::unique_ptr<State> state) : state_(std::move(state)) {}
BodyView::BodyView(BodyView&&) noexcept = default;
BodyView& BodyView::operator=(BodyView&&) noexcept = default;
BodyView::~BodyView() = default;

bool BodyView::Fits(Point at) { return state_->probe.Fits(at); }
bool BodyView::IsClear(Point from, Point to) { return state_->probe.IsClear(from, to); }
double BodyView::Sweep(Point from, Point to) { return state_->probe.Sweep(from, to); }

std::optional<SweepHit> BodyView::Cast(Point from, Point to) {
  return state_->probe.Cast(from, to);
}

Point BodyView::Slide(Point from, Point to, std::vector<Point>* way) {
  return state_->probe.Slide(from, to, way);
}

std::optional<Point> BodyView::NearestFit(Point at, double reach) {
  return state_->probe.NearestFit(at, reach);
}

std::optional<Point> BodyView::NearestWayOut(Point at, double reach) {
  return state_->probe.NearestWayOut(at, reach);
}

std::optional<std::size_t> BodyView::FirstBlocked(std::span<const Point> points,
                                                  std::span<const std::size_t> links,
                                                  std::span<const double> /*heights*/) {
  return state_->probe.FirstBlocked(points, links);
}

std::uint64_t BodyView::world_version() const { return state_->query.snapshot->version(); }

}  // namespace tusk
