// The clusters of one level to which a search of the level below is confined.
#pragma once

#include <vector>

#include "hierarchy/graph/slot_map.h"

namespace tusk::internal {

class Corridor {
 public:
  void Reset(Level level) {
    level_ = level;
    clusters_.clear();
    members_.Clear();
  }

  void Add(const Slot& cluster) {
    if (members_.Get(cluster) != SlotMap::kAbsent) return;
    members_.Add(cluster, 0);
    clusters_.push_back(&cluster);
  }

  bool Holds(const Slot& cluster) const {
    return members_.Get(cluster.Within(level_)) != SlotMap::kAbsent;
  }
  Level level() const { return level_; }
  const std::vector<const Slot*>& clusters() const { return clusters_; }

 private:
  Level level_;
  std::vector<const Slot*> clusters_;
  SlotMap members_;
};

}  // namespace tusk::internal
