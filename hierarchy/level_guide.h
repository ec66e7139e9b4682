// Finds, from the top level down, the cells that the search over tiles should keep to.
#pragma once

#include <vector>

#include "core/finder.h"
#include "hierarchy/gate_search.h"

namespace tusk::internal {

// It only guides: where it is wrong, the caller widens the corridor or does without.
class LevelGuide {
 public:
  // Ways through gates are longer than straight lines by more than this, so it spares many steps
  // and costs little length.
  static constexpr double kWeight = 1.05;

  struct Setting {
    Pacer& pacer;
    GraphView& view;
    Cut top;
    // Whether to survey all that it needs, which can take seconds from cold. Otherwise it only
    // mends a few cells that edits have touched.
    bool surveys_all = false;
  };

  // Fills corridor(). Returns false if it meets a cell that it may not survey.
  Task<bool> Guide(Setting setting, const Join& start, Exits& exits, Aim aim);
  const Corridor& corridor() const { return corridors_[0]; }
  // Adds the cells next to those of corridor().
  void Widen(GraphView& view);
  std::size_t bytes() const { return search_.bytes(); }

 private:
  // The two ends, joined to the gates of one level.
  struct Ends {
    Join start;
    Exits exits;
  };

  Task<bool> GuideFromTop(const Setting& setting, const Join& start, Exits& exits, Aim aim);
  Task<bool> Lift(const Setting& setting, const Join& start, Exits& exits, Cut cut);
  Task<bool> LiftJoin(const Setting& setting, std::vector<const Join*> seeds, bool backward,
                      Join& join);
  Task<const Survey*> CellAt(const Setting& setting, const Slot& cell, Cut cut);
  // kPaused means that it met a cell that it may not survey.
  Task<Progress> RunSearch(const Setting& setting, Cut cut);

  GateSearch search_;
  std::vector<Ends> ends_;           // From level 1 up.
  std::vector<Corridor> corridors_;  // Likewise.
  Corridor one_cell_;
  std::size_t allowance_ = 0;  // Of surveys.
};

}  // namespace tusk::internal
