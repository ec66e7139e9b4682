// Where the tile graph meets a target.
#pragma once

#include <deque>
#include <vector>

#include "hierarchy/graph/endpoint_connection.h"
#include "hierarchy/graph/graph_view.h"

namespace tusk::internal {

// The connections of the tiles that a target touches. Those of a small target are all made before
// the search; those of a wide one, when the search gets there.
class GoalConnections {
 public:
  void Reset(GraphView& view, const Target& target);
  // For a cluster.
  EndpointConnection& Add(const TileCosts& survey);
  void Clear() {
    count_ = 0;
    target_ = nullptr;
  }

  // The tiles to call For on at once. Empty for a wide target.
  const std::vector<Slot*>& tiles() const { return tiles_; }
  bool is_wide() const { return wide_; }

  // Null if the target is not there.
  const EndpointConnection* For(const TileCosts& survey) {
    for (std::size_t i = 0; i < count_; ++i) {
      if (connections_[i].survey().slot == survey.slot) return &connections_[i];
    }
    return target_ != nullptr && target_->Touches(survey.slot->quad.box()) ? &Make(survey)
                                                                           : nullptr;
  }
  // Once For has been called on all of tiles(): spares the search from asking the target again.
  void Close() { target_ = nullptr; }

  std::size_t size() const { return count_; }
  const EndpointConnection& operator[](std::size_t i) const { return connections_[i]; }

 private:
  const EndpointConnection& Make(const TileCosts& tile);

  GraphView* view_ = nullptr;
  const Target* target_ = nullptr;
  bool wide_ = false;
  std::vector<Slot*> tiles_;
  std::deque<EndpointConnection> connections_;  // The first `count_` are in use.
  std::size_t count_ = 0;
  Target::Part part_;
  Hash first_connection_ =
      0;  // Of all that the first connection depends on, if it is to one point.
};

}  // namespace tusk::internal
