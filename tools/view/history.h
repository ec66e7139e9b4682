// Makes the page's edits, and undoes and redoes them.
#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include "tools/view/paint.h"
#include "tools/view/stage.h"

namespace tusk::tools::view {

// The new values of some pieces and cells.
struct Edit {
  std::map<std::size_t, Placement> pieces{};
  Paint::Cells cells{};
};

class History {
 public:
  // They must outlive it.
  History(Stage& stage, Paint& paint) : stage_(stage), paint_(paint) {}

  // Edits in a row with the same `gesture`, such as those of one drag, are undone as one. An empty
  // gesture stands alone.
  Result<> Do(const Edit& edit, const std::string& gesture);
  // Takes back the gesture, if it was the last, as though it had never begun.
  Result<> Abandon(const std::string& gesture);
  Result<> Undo() { return Shift(done_, undone_, "there is nothing to undo"); }
  Result<> Redo() { return Shift(undone_, done_, "there is nothing to redo"); }

  bool can_undo() const { return !done_.empty(); }
  bool can_redo() const { return !undone_.empty(); }

 private:
  // Returns the edit that takes it back.
  Result<Edit> Apply(const Edit& edit);
  Result<> Shift(std::vector<Edit>& from, std::vector<Edit>& to, const char* if_empty);

  Stage& stage_;
  Paint& paint_;
  // Each holds the edits that lead away from the present, the nearest last.
  std::vector<Edit> done_;
  std::vector<Edit> undone_;
  std::string gesture_;  // That of done_.back(), while it may go on.
  std::vector<Edit> undone_before_gesture_;
};

}  // namespace tusk::tools::view
