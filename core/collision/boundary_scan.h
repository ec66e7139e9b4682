// The places along the edge of free space, nearest to a focus first.
#pragma once

#include <absl/container/flat_hash_set.h>

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "core/astar/open_list.h"
#include "core/base/budget.h"
#include "core/base/list_bytes.h"
#include "core/collision/collider.h"
#include "core/collision/tiling.h"
#include "core/geometry/outline.h"

namespace tusk::internal {

inline constexpr std::uint64_t kAnyRegion = ~std::uint64_t{0};

// An edge, with a bit for each region of a tile that it may border.
struct LabelledEdge {
  const Vertex* edge = nullptr;
  std::uint64_t regions = 0;
  unsigned stretches = kAllStretches;  // Those of its outline that may be exposed.
};

// What a body may touch in a tile: labelled edges or, if it is crowded, just the exposed parts of
// their outlines, which may border any region.
struct TileEdges {
  std::vector<LabelledEdge> list;
  std::vector<Outline> exposed;

  std::size_t bytes() const {
    std::size_t sum = ListBytes(list, exposed);
    for (const Outline& outline : exposed) sum += ListBytes(outline.segments, outline.arcs);
    return sum;
  }
};

// Narrows a scan to the parts of the world that matter.
struct ScanFilter {
  // The regions of a tile that are wanted. For a node above the tiles, zero if none can be.
  std::function<std::uint64_t(const Node&)> wanted{};
  // The edges of a tile, or null for all of them.
  std::function<const TileEdges*(const Node&)> edges{};
};

// How many places that are equally near a focus are searched for, to find the cheapest.
inline constexpr int kMostTies = 8;

// What a scan measures from.
struct Focus {
  Segment line;  // A point, if its ends are the same.
  double reach;  // Nothing farther is listed.
  Point start;   // Of places that are equally near, the one nearest this comes first.

  double Gap(Point p) const { return std::sqrt(Distance2ToSegment(p, line.a, line.b)); }
};

// A best-first search for the nearest places where the body fits. Each is either the foot of the
// focus on one outline or a crossing of two. Tiles and edges are opened only as the distance
// reaches them.
class BoundaryScan {
 public:
  BoundaryScan(Collider& collider, const Tiling& tiling, const Focus& focus,
               ScanFilter filter = {});

  bool done() { return open_.empty() || open_.Top().priority() > focus_.reach; }
  // From now on, lists only the places that are as near as this one.
  void KeepTiesWith(Point place) {
    focus_.reach = focus_.Gap(place) + 2 * collider_.body().slack();
  }
  // The tile that the next step will ask the filter about, if any.
  const Node* NextTile();
  // Does a little work, which may give the next place. Tells the budget if that was slow.
  std::optional<Point> Step(Budget& budget);
  // After the filter has come to want less.
  void Reconsider();

 private:
  static constexpr std::size_t kFewOutlines = 128;
  static constexpr std::size_t kNoTile = ~std::size_t{0};

  struct Taken {
    Box box;
    std::uint64_t regions;
    Outline outline;
  };
  struct OpenTile {
    const Node* node;
    std::uint64_t wanted;
    std::vector<Taken> taken;
    absl::flat_hash_set<const Vertex*> listed;  // Those of its edges that span several leaves.
    bool is_sifted = false;

    // Outlines are intersected in pairs, so where there are many the buried ones are dropped first.
    // Those of a TileEdges have been through that already.
    bool is_crowded() const { return !is_sifted && taken.size() >= kFewOutlines; }
  };
  // One of: a node at or above the tiles; or, within `tile`, a node, an edge, an outline or a
  // place.
  struct Pending {
    const Node* node = nullptr;
    const Vertex* edge = nullptr;
    const Outline* exposed = nullptr;
    std::uint64_t regions = 0;
    unsigned stretches = 0;
    bool is_due = false;  // It is queued by its one stretch's true distance, not a lower bound.
    std::size_t tile = kNoTile;
    Point place{};
  };

  void Push(double distance, const Pending& pending);
  bool Fits(Point place);
  void Open(const Node& node);
  void PushEdge(const LabelledEdge& labelled, std::size_t tile);
  void ListEdges(const Node& node, std::size_t tile);
  Box NearBox(const OpenTile& tile) const;
  double DistanceTo(const Outline& outline, std::size_t tile) const;
  void PushStretches(const Pending& pending);
  void Take(const Pending& pending);
  std::uint64_t Wanted(const Node& node) const {
    return filter_.wanted ? filter_.wanted(node) : kAnyRegion;
  }

  Collider& collider_;
  Tiling tiling_;
  Focus focus_;
  ScanFilter filter_;
  OpenList<double> open_;
  std::vector<Pending> pending_;
  std::vector<std::uint32_t> spare_;  // Places in `pending_` to use again.
  Outline outline_;
  std::vector<OpenTile> tiles_;
  std::vector<Point> places_;
  const Vertex* blocker_ = nullptr;  // Of the last place tried.
};

// The nearest place within `reach` where the body fits, and that `accept` accepts.
std::optional<Point> NearestFit(Collider& collider, Point at, double reach,
                                const std::function<bool(Point)>& accept = nullptr);

// How far an end that only touches a wall may have to move to its free side.
inline double TouchingReach(const Snapshot& snapshot) { return 16 * snapshot.epsilon(); }

}  // namespace tusk::internal
