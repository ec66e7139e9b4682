// The places along the edge of free space, nearest to a target first.
#pragma once

#include <functional>
#include <optional>
#include <queue>
#include <vector>

#include "core/collider.h"
#include "core/outline.h"
#include "core/tiling.h"

namespace tusk::internal {

// The nearest point of any region of free space that does not hold the target is either the foot
// of the target on one outline or a place where two outlines meet. This lists those at which the
// body fits, opening tiles and edges only as the distance reaches them.
class BoundaryScan {
 public:
  using TileFilter = std::function<bool(const Node&)>;

  // Nothing farther than `reach` is listed, nor anything under a node that `wanted` turns down.
  BoundaryScan(Collider& collider, const Tiling& tiling, Point target, double reach,
               TileFilter wanted = nullptr);

  bool done() const { return pending_.empty(); }
  // Does a little work, which may give the next place.
  std::optional<Point> Step();

 private:
  struct OpenTile {
    const Node* node;
    Outline outline;  // Of the edges taken so far.
  };
  // A node of the tree, an edge in an open tile, or else a place.
  struct Pending {
    double distance = 0;
    std::size_t order = 0;
    const Node* node = nullptr;
    const Vertex* edge = nullptr;
    std::size_t tile = 0;
    Point place{};

    bool operator<(const Pending& other) const {
      return distance != other.distance ? distance > other.distance : order > other.order;
    }
  };

  void Push(Pending pending);
  void Open(const Node& node);
  void Take(const Vertex& edge, std::size_t tile);
  bool IsWanted(const Node& tile) const { return !wanted_ || wanted_(tile); }

  Collider& collider_;
  Tiling tiling_;
  Point target_;
  double reach_;
  TileFilter wanted_;
  std::priority_queue<Pending> pending_;
  std::size_t pushed_ = 0;
  std::vector<OpenTile> tiles_;
  std::vector<const Vertex*> edges_;
  Outline outline_;
  std::vector<Point> places_;
};

// The nearest place within `reach` where the body fits, and that `accept` accepts.
std::optional<Point> NearestFit(Collider& collider, Point at, double reach,
                                const std::function<bool(Point)>& accept = nullptr);

// How far an end that only touches a wall may have to move to its free side.
inline double TouchingReach(const Snapshot& snapshot) { return 16 * snapshot.epsilon(); }

}  // namespace tusk::internal
