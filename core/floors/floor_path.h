// A path over floors: from the atlas, straight across its seams, to points with heights.
#pragma once

#include <span>
#include <vector>

#include "core/base/list_bytes.h"
#include "core/floors/floor_probe.h"
#include "core/smooth/string_puller.h"
#include "tusk/path.h"

namespace tusk::internal {

// Keeps its memory from path to path.
class FloorPath {
 public:
  struct Stop {
    Footing footing;
    bool is_kink = false;     // It is there only because the search crossed a seam.
    bool after_link = false;  // The way here is a link of the world's.
  };

  // Takes a path that was found in the atlas. The probe must outlast the other calls.
  void Set(FloorProbe& probe, const PathUpdate& in_atlas);
  void Set(FloorProbe& probe, const Footing& start);
  // Pulls it taut across its seams. With `keeps_bends`, or on priced ground, only the kinks go.
  void Straighten(bool keeps_bends);

  std::size_t bytes() const { return ListBytes(stops_, straight_, samples_); }
  std::vector<Stop>& stops() { return stops_; }
  // Sets the points, heights, links, length and cost. The ends are those that were asked for.
  void Describe(const Point3& start, const Point3& goal, PathUpdate& update);

 private:
  struct Sample {
    double share;
    double height;
    double headroom;
  };

  void StraightenWalk(std::span<const Stop> walk);
  void RemoveKinks(std::span<const Stop> walk);
  bool Pull(std::span<const Stop> window);
  bool SweepTaut(const Footing& start);
  bool Sweep(Footing& footing, Point to);
  void FindHiddenCorners(std::span<const Stop> window);
  void AddCorner(const Vertex& corner, Point offset);
  double CostOf(std::span<const Stop> walk);
  double HeightOfEnd(const Footing& end, const Point3& given) const;
  void AppendLeg(const Footing& from, const Point3& end, PathUpdate& update);
  void AppendProfile(const Footing& from, Point to, std::size_t first, std::size_t last,
                     PathUpdate& update);

  FloorProbe* probe_ = nullptr;
  std::vector<Stop> stops_;
  std::vector<Stop> straight_;
  std::vector<Stop> window_;
  std::vector<Stop> pulled_;
  std::vector<Point> slack_;
  std::vector<Point> taut_;
  std::vector<Corner> corners_;
  std::vector<const Vertex*> met_;
  std::vector<Sample> samples_;
  StringPuller puller_;
};

}  // namespace tusk::internal
