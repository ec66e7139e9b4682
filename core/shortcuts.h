// Stretches of smoothed paths that later searches may take as single steps.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "core/digest.h"
#include "core/quadtree.h"

namespace tusk::internal {

// The bends of a smoothed path, up to the gate of the tile that it was bound for. Immutable.
struct Shortcut {
  std::vector<Point> bends;
  Point exit;       // The gate that follows the last bend.
  Point exit_tile;  // The centre of the tile that is left by that gate.
  Version version = 0;
  Box detours;  // A way that opens outside this box cannot make any part of it a detour.
};

// A way from one gate onto a shortcut.
struct Ramp {
  std::shared_ptr<const Shortcut> shortcut;
  std::uint32_t first_bend = 0;
  float cost = 0;  // To the exit, over the gates, so that it compares with a search's other steps.
};

// Ramps are filed by their gate, under a heading: a body, its rules, and the tile that it is bound
// for. Safe from any thread.
class ShortcutSource {
 public:
  struct Demand {
    bool has_ramps = false;
    bool is_popular = false;  // Asked for often enough, lately, to repay new ramps.
  };

  virtual ~ShortcutSource() = default;
  virtual Demand DemandFor(Digest heading) const = 0;
  virtual std::optional<Ramp> Find(Digest heading, Digest gate) const = 0;
};

// What one search has for the cache. It is kept apart so that lockstep can apply it in order.
struct Lesson {
  struct NewRamp {
    Digest gate = 0;
    Ramp ramp;
  };

  std::optional<Digest> heading{};  // Nothing if the search had no use for shortcuts.
  std::optional<Digest> taken{};    // The gate of the ramp that its path took.
  std::vector<Digest> dead{};       // The gates of ramps that edits have spoiled.
  std::vector<NewRamp> ramps{};
};

}  // namespace tusk::internal
