// Sweeps that follow a floor across seams, and the other small queries of an atlas.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "core/collision/probe.h"
#include "core/collision/terrain.h"
#include "core/world/sheets.h"

namespace tusk::internal {

// One body under one set of rules in one version of an atlas, which must all outlive it. All points
// are in the plan. A step is cut where it crosses seams, and each piece is swept in the sheet that
// owns it. No sheet has too few walls, but one may have too many, such as the cells of an obstacle
// that another has exactly. So what any of them allows is allowed. It belongs to one thread.
class FloorProbe {
 public:
  // A part of a step that one sheet owns. Its ends are in the atlas.
  struct Piece {
    Point from;
    Point to;
    Point offset;  // Of the sheet.
  };

  FloorProbe(const Snapshot& atlas, const Body& body, const Rules& rules, bool vector_sweeps);

  const Sheets& sheets() const { return sheets_; }
  // These three work in the atlas: see Sheets::InAtlas.
  Probe& in_atlas() { return probe_; }
  Collider& collider() { return probe_.collider(); }
  Terrain& terrain() { return terrain_; }

  // Cuts the step into pieces, and moves `footing` along it. False if the floor ends first, and
  // then they lead only that far.
  bool Cut(Footing& footing, Point to);
  std::span<const Piece> pieces() const { return pieces_; }

  // A place in the atlas where the body fits and that stands for this one, if there is any.
  std::optional<Point> StandOf(const Footing& footing);
  bool Fits(const Footing& footing) { return StandOf(footing).has_value(); }
  // Where the body arrives, if it can go all the way.
  std::optional<Footing> Walk(Footing from, Point to);
  // These two are as on BodyView, and move `footing` to where the body ends.
  std::optional<SweepHit> Cast(Footing& footing, Point to);
  Point Slide(Footing& footing, Point to, std::vector<Point>* way);
  // The cost of a clear step, by its length in the plan.
  double Charge(Footing from, Point to);

  // The nearest place within `reach` where the body fits, on the floor that the point is over. With
  // `way_out`, as BodyView::NearestWayOut.
  std::optional<Footing> Snap(const Point3& point, double reach, bool way_out = false);
  // The same on any floor, by distance in 3D.
  std::optional<Footing> Nearest(const Point3& point, double reach);
  // How far the body may have to move because cells make walls thicker than they are.
  double CellErrorAt(Point at) const;

  // Whether nothing solid lies between the eyes of walkers who stand at two points. `target` does
  // not hide itself.
  bool Sees(const Point3& from, const Point3& to, const CollisionShape* target = nullptr);

 private:
  std::optional<SweepHit> CastInOwners(Footing& footing, Point to);
  template <class Visit>
  bool FindSheet(const Footing& footing, const Visit& visit) const;
  std::optional<Footing> NearestFrom(const Footing& footing, Point at, double reach, bool way_out);
  template <class IsWanted>
  std::optional<Footing> NearestAmong(const Point3& point, double reach, bool by_height,
                                      const IsWanted& is_wanted);

  const Sheets& sheets_;
  Probe probe_;
  Terrain terrain_;
  std::vector<Piece> pieces_;
};

}  // namespace tusk::internal
