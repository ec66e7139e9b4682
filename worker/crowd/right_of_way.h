// An agent's claim to go first, which is what keeps a crowd from locking in a door.
//
// One that makes no progress claims the right of way, and pushes aside those that it outranks. If
// that gets it nowhere, though it waits for nobody, it tries from either side, which frees one that
// it has pinned in a corner. As a last resort it shrinks until it slips past.
#pragma once

#include <algorithm>
#include <compare>
#include <cstdint>
#include <utility>

#include "core/geometry/vec.h"

namespace tusk::internal::crowd {

// The lesser goes first.
struct Rank {
  double since = kInfinity;    // When the claim was made.
  std::uint64_t claimant = 0;  // Settles ties.

  bool is_claim() const { return since < kInfinity; }
  friend auto operator<=>(const Rank&, const Rank&) = default;
};

class RightOfWay {
 public:
  Rank rank() const { return rank_; }
  // Whether the last period brought no progress.
  bool stalled() const { return stalls_ > 0; }
  // 1 or -1 if it is to step to its left or right in this period, and otherwise 0.
  int sidestep() const { return sidestep_; }
  // The share of its size that the agent insists on.
  double firmness() const {
    return std::clamp(1 - kShrinkPerStall * (lone_stalls_ - kStallsAtFullSize), 0.0, 1.0);
  }

  // Another agent is in its way.
  void Touch() { touched_ = true; }
  // It has waited for another agent, or been pushed by one.
  void GiveWay() { gave_way_ = true; }
  // An older claim stands.
  void Claim(Rank claim) {
    if (!rank_.is_claim()) rank_ = claim;
  }

  // Call on every tick of walking. A `period` is the time that it takes to walk a `stretch`.
  void Check(double now, double period, double stretch, Point at, double left) {
    if (now < checked_ + period) return;
    // The second test is for a chase, in which what is left need not shrink.
    const bool progress = left < left_ - kProgress * stretch ||
                          Distance(at, at_) > (1 - kProgress) * stretch || !touched_;
    if (progress) {
      stalls_ = lone_stalls_ = sidestep_ = 0;
    } else {
      Stall();
    }
    if (!touched_) rank_ = {};
    checked_ = now;
    left_ = lone_stalls_ > 0 ? std::min(left_, left) : left;
    at_ = at;
    touched_ = gave_way_ = false;
  }

 private:
  static constexpr double kProgress = 0.125;
  static constexpr int kStallsAtFullSize = 6;
  static constexpr double kShrinkPerStall = 0.125;
  // Agents can give way to each other in a knot. So one that waits shifts its feet this often, and
  // in the end stops waiting.
  static constexpr int kStallsPerFidget = 8;
  static constexpr int kPatience = 128;

  void Stall() {
    ++stalls_;
    const bool stepped = std::exchange(sidestep_, 0) != 0;
    const bool lone = !stepped && (!gave_way_ || firmness() < 1 || stalls_ > kPatience);
    if (lone) ++lone_stalls_;
    if (!stepped && firmness() == 1 && (lone || stalls_ % kStallsPerFidget == 0)) {
      sidestep_ = hand_ = -hand_;
    }
  }

  Rank rank_;
  double checked_ = -kInfinity;
  double left_ = kInfinity;
  Point at_;
  int stalls_ = 0;       // Periods in a row with no progress.
  int lone_stalls_ = 0;  // Those in which it gave way to nobody.
  int sidestep_ = 0;
  int hand_ = -1;  // Of its last sidestep.
  bool touched_ = false;
  bool gave_way_ = false;
};

}  // namespace tusk::internal::crowd
