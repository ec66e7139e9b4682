// Stretches of smoothed paths that later searches may take as single steps.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "core/digest.h"
#include "core/ramp_table.h"

namespace tusk::internal {

// What ramps are filed under: a body, its rules, and where it is bound.
struct Heading {
  Digest tile = 0;
  Digest point = 0;  // Of the same with the very goal; zero unless that is one point.
};

// Safe from any thread.
class ShortcutSource {
 public:
  struct Demand {
    std::shared_ptr<const RampTable> ramps;  // Null if there are none.
    bool is_popular = false;                 // Asked for often enough, lately, to repay new ramps.
    bool to_point = false;  // The very goal recurs, so it has ramps of its own that end there.
  };

  virtual ~ShortcutSource() = default;
  virtual Demand DemandFor(Heading heading) const = 0;
};

// What one search has for the cache. It is kept apart so that lockstep can apply it in order.
struct Lesson {
  struct NewRamp {
    Digest gate = 0;
    Ramp ramp;
  };

  std::optional<Heading> heading{};  // Nothing if the search had no use for shortcuts.
  bool to_point = false;             // As in the search's Demand.
  std::optional<Digest> taken{};     // The gate of the ramp that its path took.
  std::vector<Digest> dead{};        // The gates of ramps that are blocked or out of date.
  bool spoiled = false;              // Some of those are out of date.
  std::vector<NewRamp> ramps{};
};

}  // namespace tusk::internal
