// What a BodyView asks in a world with floors.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "core/floors/floor_probe.h"
#include "hierarchy/floors/atlas_store.h"

namespace tusk::internal {

// Each call first slices the tiles that it needs, on this thread. The calls are as on BodyView.
class FloorView {
 public:
  // The query must outlive it. `atlas` is any version that CoverExactly has given for it.
  FloorView(const Query& query, AtlasRef ref, std::shared_ptr<const Snapshot> atlas);

  void SetHeight(double height) { height_ = height; }
  // A probe that has the tiles in a box. It, and all footings, are valid until the next call.
  FloorProbe& ProbeFor(const Box& box);
  FloorProbe& probe() { return *probe_; }  // As the last call left it.
  // The floor under `at`, for a step that stays in a box.
  std::optional<Footing> FootingAt(Point at, const Box& box);

  bool Fits(Point at);
  bool IsClear(Point from, Point to);
  double Sweep(Point from, Point to);
  std::optional<SweepHit> Cast(Point from, Point to);
  Point Slide(Point from, Point to, std::vector<Point>* way);
  std::optional<Point> NearestFit(Point at, double reach) { return Snap(at, reach, false); }
  std::optional<Point> NearestWayOut(Point at, double reach) { return Snap(at, reach, true); }
  std::optional<std::size_t> FirstBlocked(std::span<const Point> points,
                                          std::span<const std::size_t> links,
                                          std::span<const double> heights);
  std::optional<double> FloorAlong(Point from, Point to);
  std::optional<Point3> NearestFloor(Point at, double reach);

 private:
  std::optional<Point> Snap(Point at, double reach, bool way_out);

  const Query& query_;
  AtlasRef ref_;
  std::shared_ptr<const Snapshot> atlas_;
  std::optional<FloorProbe> probe_;
  double height_ = 0;
};

}  // namespace tusk::internal
