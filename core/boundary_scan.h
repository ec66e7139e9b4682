// The places along the edge of free space, nearest to a target first.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "core/collider.h"
#include "core/open_list.h"
#include "core/outline.h"
#include "core/tiling.h"

namespace tusk::internal {

// An edge, with a bit for each region of a tile that it may border.
struct LabelledEdge {
  const Vertex* edge = nullptr;
  std::uint64_t regions = 0;
  unsigned stretches = kAllStretches;  // Those of its outline that may be exposed.
};

// Narrows a scan to the parts of the world that matter.
struct ScanFilter {
  // The regions of a tile that are wanted. For a node above the tiles, zero if none can be.
  std::function<std::uint64_t(const Node&)> wanted{};
  // The edges of a tile, or null for all of them.
  std::function<const std::vector<LabelledEdge>*(const Node&)> edges{};
};

// The nearest point of any region of free space that does not hold the target is either the foot
// of the target on one outline or a place where two outlines meet. This lists those at which the
// body fits, opening tiles and edges only as the distance reaches them.
class BoundaryScan {
 public:
  // Nothing farther than `reach` is listed.
  BoundaryScan(Collider& collider, const Tiling& tiling, Point target, double reach,
               ScanFilter filter = {});

  bool done() const { return open_.empty(); }
  // Does a little work, which may give the next place.
  std::optional<Point> Step();
  // After the filter has come to want less.
  void Reconsider();

 private:
  struct Taken {
    Box box;
    std::uint64_t regions;
    Outline outline;
  };
  struct OpenTile {
    const Node* node;
    std::uint64_t wanted;
    std::vector<Taken> taken;
  };
  // A node of the tree, an edge in an open tile, or else a place there.
  struct Pending {
    const Node* node = nullptr;
    const Vertex* edge = nullptr;
    std::uint64_t regions = 0;
    unsigned stretches = 0;
    std::size_t tile = 0;
    Point place{};
  };

  void Push(double distance, const Pending& pending);
  void Open(const Node& node);
  void Take(const Pending& pending);
  std::uint64_t Wanted(const Node& node) const {
    return filter_.wanted ? filter_.wanted(node) : ~std::uint64_t{0};
  }

  Collider& collider_;
  Tiling tiling_;
  Point target_;
  double reach_;
  ScanFilter filter_;
  OpenList<double> open_;
  std::vector<Pending> pending_;
  std::vector<OpenTile> tiles_;
  std::vector<const Vertex*> edges_;
  std::vector<Point> places_;
};

// The nearest place within `reach` where the body fits, and that `accept` accepts.
std::optional<Point> NearestFit(Collider& collider, Point at, double reach,
                                const std::function<bool(Point)>& accept = nullptr);

// How far an end that only touches a wall may have to move to its free side.
inline double TouchingReach(const Snapshot& snapshot) { return 16 * snapshot.epsilon(); }

}  // namespace tusk::internal
