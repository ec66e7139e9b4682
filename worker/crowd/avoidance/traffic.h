// The rules of the road in passages: lanes, one stream at a time, and the length of each queue.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "worker/crowd/avoidance/portals.h"
#include "worker/crowd/changes.h"
#include "worker/crowd/half_planes.h"
#include "worker/crowd/roster.h"

namespace tusk::internal::crowd {

// Streams that fit through a portal side by side each keep to their right. Where they do not, the
// nearer goes first, and the other waits beside the mouth.
class Traffic {
 public:
  // What traffic asks of an agent on this tick.
  struct Advice {
    Point velocity{};
    double rank = 0;              // The lesser goes first.
    double quiet = kInfinity;     // Seconds since anyone went through the portal ahead.
    bool waits = false;           // For the opposite stream.
    bool overdue = false;         // It has waited too long.
    bool packed = false;          // It is in a passage that is too busy to step aside in.
    double width = kInfinity;     // Of the passage that it is in, or about to enter.
    std::optional<Limit> lane{};  // Keeps it out of the opposite lane.
  };

  explicit Traffic(Roster& roster) : roster_(roster) {}

  // Forgets the portals that edits may have moved.
  void Review(const Changes& changes);
  // Counts the streams, and decides who waits. `seconds` have passed since the last call.
  void Tally(double seconds);
  // For an agent that walks, and would like this velocity.
  Advice Advise(Agent& agent, Point velocity, double seconds);

  Portals& portals() { return portals_; }

 private:
  void Count(Agent& agent);
  void GiveRightOfWay();
  void TimeQueues();
  // The first stretch of crossings ahead that are for one stream at a time.
  std::span<const Crossing> OneWayRun(const Agent& agent) const;
  double DistanceTo(const Agent& agent, const Crossing& crossing) const;
  Advice Wait(const Agent& agent, Point velocity, double seconds) const;
  void KeepToLane(const Agent& agent, double seconds, Advice& advice) const;

  Roster& roster_;
  Portals portals_;
  std::vector<Agent*> travellers_;  // Within Tally: those with crossings.
};

}  // namespace tusk::internal::crowd
