#include "tools/view/history.h"

#include <utility>

namespace tusk::tools::view {

Result<Edit> History::Apply(const Edit& edit) {
  Edit inverse;
  for (const auto& [piece, placement] : edit.pieces) {
    inverse.pieces[piece] = *stage_.PlacementOf(piece);
    if (const Result<> placed = stage_.Place(piece, placement); !placed) return placed.error();
  }
  for (const auto& cell : edit.cells) inverse.cells[cell.first] = paint_.At(cell.first);
  if (const Result<> painted = paint_.Set(edit.cells); !painted) return painted.error();
  return inverse;
}

Result<> History::Do(const Edit& edit, const std::string& gesture) {
  if (edit.pieces.empty() && edit.cells.empty()) return {};
  Result<Edit> inverse = Apply(edit);
  if (!inverse) return inverse.error();
  if (gesture.empty() || gesture != gesture_) {
    done_.emplace_back();
    undone_before_gesture_ = std::exchange(undone_, {});
    gesture_ = gesture;
  }
  // What is there already is older, and stays.
  done_.back().pieces.merge(inverse->pieces);
  done_.back().cells.merge(inverse->cells);
  return {};
}

Result<> History::Abandon(const std::string& gesture) {
  if (gesture.empty() || gesture != gesture_) return {};
  Result<> undone = Undo();
  if (undone) undone_ = std::exchange(undone_before_gesture_, {});
  return undone;
}

Result<> History::Shift(std::vector<Edit>& from, std::vector<Edit>& to, const char* if_empty) {
  if (from.empty()) return Error{if_empty};
  Result<Edit> inverse = Apply(from.back());
  if (!inverse) return inverse.error();
  from.pop_back();
  to.push_back(*std::move(inverse));
  gesture_.clear();
  return {};
}

}  // namespace tusk::tools::view
