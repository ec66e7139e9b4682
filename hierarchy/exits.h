// Where the tile graph meets a target.
#pragma once

#include <deque>
#include <vector>

#include "hierarchy/graph_view.h"
#include "hierarchy/join.h"

namespace tusk::internal {

// The joins of the tiles that a target touches. Those of a small target are all made before the
// search; those of a wide one, when the search gets there.
class Exits {
 public:
  void Reset(GraphView& view, const Target& target);
  // For a cell.
  Join& Add(const Survey& survey);
  void Clear() {
    count_ = 0;
    target_ = nullptr;
  }

  // The tiles to call For on at once. Empty for a wide target.
  const std::vector<Slot*>& tiles() const { return tiles_; }
  bool is_wide() const { return wide_; }

  // Null if the target is not there.
  const Join* For(const Survey& survey) {
    for (std::size_t i = 0; i < count_; ++i) {
      if (joins_[i].survey().slot == survey.slot) return &joins_[i];
    }
    return target_ != nullptr && target_->Touches(survey.slot->quad.box()) ? &Make(survey)
                                                                           : nullptr;
  }
  // Once For has been called on all of tiles(): spares the search from asking the target again.
  void Close() { target_ = nullptr; }

  std::size_t size() const { return count_; }
  const Join& operator[](std::size_t i) const { return joins_[i]; }

 private:
  const Join& Make(const Survey& tile);

  GraphView* view_ = nullptr;
  const Target* target_ = nullptr;
  bool wide_ = false;
  std::vector<Slot*> tiles_;
  std::deque<Join> joins_;  // The first `count_` are in use.
  std::size_t count_ = 0;
  Target::Part part_;
  Digest first_join_ = 0;  // Of all that the first join depends on, if it is to one point.
};

}  // namespace tusk::internal
