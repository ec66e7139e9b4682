// Who gives way to whom, which is what keeps a crowd from locking in a door.
//
// An agent that makes no progress claims the right of way, and the oldest claim wins. Whoever
// stands in a claimant's way borrows its claim, one hop weaker, and so can push the next in turn.
// If even that gets a claimant nowhere, it shrinks until it slips past. The oldest claimant gives
// way to nobody, so someone always gets through.
#pragma once

#include <algorithm>
#include <compare>
#include <cstdint>

#include "core/vec.h"

namespace tusk::internal::crowd {

// The lesser goes first.
struct Rank {
  double since = kInfinity;    // When the claim was made.
  std::uint64_t claimant = 0;  // Settles ties.
  int hops = 0;

  bool is_claim() const { return since < kInfinity; }
  friend auto operator<=>(const Rank&, const Rank&) = default;
};

class RightOfWay {
 public:
  Rank rank(double now) const { return now < borrowed_until_ ? std::min(own_, borrowed_) : own_; }
  // Spells in a row with no progress.
  int stalls() const { return stalls_; }
  // The share of its size that the agent insists on, when it meets one of lower rank.
  double firmness() const {
    return std::clamp(1 - kShrinkPerStall * (lone_stalls_ - kStallsAtFullSize), 0.0, 1.0);
  }

  // Another agent is in its way.
  void Touch() { touched_ = true; }
  // The way that it has been asked to step, or zero.
  Point shove(double now) const { return now < borrowed_until_ ? shove_ : Point{}; }
  void Borrow(Rank from, Point shove, double until) {
    shove_ = shove;
    borrowed_ = {from.since, from.claimant, from.hops + 1};
    borrowed_until_ = until;
  }

  // Call on every tick of walking. A `spell` is the time that it takes to walk a `stretch`, and
  // `claim` is the one to make if the agent has stalled.
  void Check(double now, double spell, double stretch, Point at, double left, Rank claim) {
    if (now < checked_ + spell) return;
    // The second test is for a chase, in which what is left need not shrink.
    const bool progress = left < left_ - kProgress * stretch ||
                          Distance(at, at_) > (1 - kProgress) * stretch || !touched_;
    if (progress) {
      stalls_ = lone_stalls_ = 0;
      if (!touched_) own_ = {};
    } else {
      ++stalls_;
      if (!own_.is_claim()) own_ = claim;
      lone_stalls_ = rank(now) == own_ ? lone_stalls_ + 1 : 0;
    }
    checked_ = now;
    left_ = lone_stalls_ > 0 ? std::min(left_, left) : left;
    at_ = at;
    touched_ = false;
  }

 private:
  static constexpr double kProgress = 0.125;
  static constexpr int kStallsAtFullSize = 4;
  static constexpr double kShrinkPerStall = 0.125;

  Rank own_;
  Rank borrowed_;
  Point shove_;
  double borrowed_until_ = 0;
  double checked_ = -kInfinity;
  double left_ = kInfinity;
  Point at_;
  int stalls_ = 0;
  int lone_stalls_ = 0;  // Those in which it gave way to nobody.
  bool touched_ = false;
};

}  // namespace tusk::internal::crowd
