// Proves that one end of a trip is shut in, by listing all that it is connected to.
#pragma once

#include <absl/container/flat_hash_set.h>

#include <cstdint>
#include <vector>

#include "core/base/budget.h"
#include "hierarchy/graph/endpoint_connection.h"
#include "hierarchy/graph/graph_view.h"

namespace tusk::internal {

// A set of regions: the parts of a tile within which a body can move about.
class Regions {
 public:
  bool Add(const TileCosts& tile, std::size_t portal) {
    return keys_.insert(KeyOf(tile, portal)).second;
  }
  void Add(const Regions& other) { keys_.insert(other.keys_.begin(), other.keys_.end()); }
  bool Holds(const TileCosts& tile, std::size_t portal) const {
    return keys_.contains(KeyOf(tile, portal));
  }
  // Of those that a connection reaches.
  bool HoldsAll(const EndpointConnection& connection) const;
  bool HoldsAny(const EndpointConnection& connection) const;
  void Clear() {
    if (!keys_.empty()) keys_.clear();
  }

 private:
  static std::uint64_t KeyOf(const TileCosts& tile, std::size_t portal) {
    return std::uint64_t{tile.slot->id} << 16U | tile.portals[portal].region;
  }

  absl::flat_hash_set<std::uint64_t> keys_;
};

// It weighs no costs and takes a region at a step, so it is far quicker than a search.
class Flood {
 public:
  // A backward flood lists the regions from which its seeds can be reached.
  void Begin(GraphView& view, bool backward);
  void Seed(const EndpointConnection& connection);

  bool closed() const { return next_ == queue_.size(); }
  // Spreads from one region.
  // Returns false, and is to be called again, if time ran out on a survey.
  bool Step(Budget& budget);

  const Regions& regions() const { return regions_; }
  // Of the tiles that it has been in.
  const Box& box() const { return box_; }

 private:
  void Add(const TileCosts& tile, std::size_t portal);

  GraphView* view_ = nullptr;
  bool backward_ = false;
  Regions regions_;
  std::vector<GraphView::Place> queue_;
  std::size_t next_ = 0;
  Box box_ = kEmptyBox;
};

}  // namespace tusk::internal
