#include "tusk/body_view.h"

#include "core/world/snapshot.h"
#include "worker/plane/body_view_state.h"

namespace tusk {

BodyView::BodyView(std::unique_ptr<State> state) : state_(std::move(state)) {}
BodyView::BodyView(BodyView&&) noexcept = default;
BodyView& BodyView::operator=(BodyView&&) noexcept = default;
BodyView::~BodyView() = default;

bool BodyView::Fits(Point at) {
  return std::visit([&](auto& probe) { return probe.Fits(at); }, state_->probe);
}

bool BodyView::IsClear(Point from, Point to) {
  return std::visit([&](auto& probe) { return probe.IsClear(from, to); }, state_->probe);
}

double BodyView::Sweep(Point from, Point to) {
  return std::visit([&](auto& probe) { return probe.Sweep(from, to); }, state_->probe);
}

std::optional<SweepHit> BodyView::Cast(Point from, Point to) {
  return std::visit([&](auto& probe) { return probe.Cast(from, to); }, state_->probe);
}

Point BodyView::Slide(Point from, Point to, std::vector<Point>* way) {
  return std::visit([&](auto& probe) { return probe.Slide(from, to, way); }, state_->probe);
}

std::optional<Point> BodyView::NearestFit(Point at, double reach) {
  return std::visit([&](auto& probe) { return probe.NearestFit(at, reach); }, state_->probe);
}

std::optional<Point> BodyView::NearestWayOut(Point at, double reach) {
  return std::visit([&](auto& probe) { return probe.NearestWayOut(at, reach); }, state_->probe);
}

std::optional<std::size_t> BodyView::FirstBlocked(std::span<const Point> points,
                                                  std::span<const std::size_t> links,
                                                  std::span<const double> heights) {
  if (internal::FloorView* floors = state_->floors())
    return floors->FirstBlocked(points, links, heights);
  return std::get<internal::Probe>(state_->probe).FirstBlocked(points, links);
}

void BodyView::SetHeight(double height) {
  if (internal::FloorView* floors = state_->floors()) floors->SetHeight(height);
}

std::optional<double> BodyView::FloorAt(Point at) { return FloorAlong(at, at); }

std::optional<double> BodyView::FloorAlong(Point from, Point to) {
  if (internal::FloorView* floors = state_->floors()) return floors->FloorAlong(from, to);
  const Box& bounds = state_->query.snapshot->bounds();
  return internal::Contains(bounds, from) && internal::Contains(bounds, to) ? std::optional(0.0)
                                                                            : std::nullopt;
}

std::optional<Point3> BodyView::NearestFloor(Point at, double reach) {
  if (internal::FloorView* floors = state_->floors()) return floors->NearestFloor(at, reach);
  const std::optional<Point> place = NearestFit(at, reach);
  return place ? std::optional(internal::AtHeight(*place, 0)) : std::nullopt;
}

std::uint64_t BodyView::world_version() const { return state_->query.snapshot->version(); }

}  // namespace tusk
