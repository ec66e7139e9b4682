// The waypoints beside convex corners.
#pragma once

#include <array>
#include <vector>

#include "core/waypoints/coarse_outline.h"
#include "core/waypoints/waypoints.h"

namespace tusk::internal {

// Covers the free parts of corners' arcs with the waypoints that paths inside one tile need. An arc
// is cut where another obstacle blocks it, and halved while its tip or either leg is blocked.
class CornerWaypoints {
 public:
  // It fills `waypoints`, which must be empty.
  CornerWaypoints(const Stepper& stepper, const Tiling& tiling, const Quad& tile,
                  std::vector<Waypoint>& waypoints);

  // Both take a corner of something solid.
  void Add(const Vertex& vertex);
  void Add(const CoarseCorner& corner);
  // After the last plain corner. Across a narrow gap, the tip of one arc may lie within the legs of
  // another, and no tangent step then leads through. Halves such arcs until they are apart.
  void Untangle();

 private:
  // What a waypoint is the tip of.
  struct Covered {
    Arc arc;
    double leg = 0;
    double standout = 0;
    bool is_turn =
        false;  // `arc` is round a vertex, and a convex body's sides are yet to be added.
  };

  void CoverTurn(const Arc& turn);
  bool IsTangled(std::size_t waypoint) const;
  bool IsHollow(const Vertex& vertex) const;
  bool Touches(const Arc& arc) const { return Overlap(arc.box(), wanted_); }
  bool IsBuriedAgain(const Arc& arc) const;
  bool IsNegligible(const Arc& arc) const;
  const Vertex* BlockerAt(const Arc& arc, Point normal) const;
  // These take what blocks each end of the arc.
  void Cover(const Arc& arc, const Vertex* at_first, const Vertex* at_last);
  void Halve(const Arc& arc, const Vertex* at_first, const Vertex* at_last);
  void Cut(const Arc& arc, const Vertex* at_first, const Vertex* at_last);
  void CoverFree(const Arc& arc);
  void Emit(const Arc& arc) { Emit({arc, arc.Leg(), arc.Standout()}, arc.Tip()); }
  void Emit(const Covered& covered, Point tip);

  const Stepper& stepper_;
  const BodyShape& body_;
  Box tile_;
  Box near_;  // The corners outside this, less their radii, have no arc in the tile.
  Box overhang_;
  double coarsest_;  // The most that a tip may stand out, for the sake of the path's length.
  std::vector<Waypoint>& waypoints_;
  std::vector<Covered> covered_;  // By waypoint.

  // The last edges that blocked a whole arc where edges are dense. They mostly block the next too.
  std::array<const Vertex*, 4> buriers_{};

  // Of the corner in hand.
  Outline outline_;
  Box wanted_;
  double least_leg_ = 0;
};

}  // namespace tusk::internal
