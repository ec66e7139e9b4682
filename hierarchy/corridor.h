// The cells of one level to which a search of the level below is confined.
#pragma once

#include <vector>

#include "hierarchy/slot_map.h"

namespace tusk::internal {

class Corridor {
 public:
  void Reset(Cut cut) {
    cut_ = cut;
    cells_.clear();
    members_.Clear();
  }

  void Add(const Slot& cell) {
    if (members_.Get(cell) != SlotMap::kAbsent) return;
    members_.Add(cell, 0);
    cells_.push_back(&cell);
  }

  bool Holds(const Slot& piece) const {
    return members_.Get(piece.Within(cut_)) != SlotMap::kAbsent;
  }
  Cut cut() const { return cut_; }
  const std::vector<const Slot*>& cells() const { return cells_; }

 private:
  Cut cut_;
  std::vector<const Slot*> cells_;
  SlotMap members_;
};

}  // namespace tusk::internal
