// Moves agents along their routes and round each other.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "worker/crowd/neighbours.h"
#include "worker/crowd/orca.h"
#include "worker/crowd/walker.h"

namespace tusk::internal::crowd {

// ORCA steers. Beneath it, firm limits let each of two agents close only half of the gap between
// them in a tick, so they do not overlap even where ORCA has no answer.
class Avoidance {
 public:
  Avoidance(Roster& roster, Navigator& navigator, Walker& walker)
      : roster_(roster), navigator_(navigator), walker_(walker) {}

  void Step(double seconds);

 private:
  // An agent as the tick began, which is what all others go by.
  struct Pose {
    Point at;
    Point velocity;
    Point wanted;
    double radius = 0;
    double speed = 0;  // 0 if it cannot give way.
    double firmness = 1;
    Rank rank;
    bool shoved = false;  // It wants to make way, not to follow its route.
  };
  struct Near {
    double gap = 0;
    std::uint32_t slot = 0;

    friend auto operator<=>(const Near&, const Near&) = default;
  };

  void TakePoses();
  void FindNear(const Neighbours::Entry& entry);
  void Steer(std::uint32_t slot);
  void AddLimits(std::uint32_t slot, const Near& near);
  // Borrows the best claim among those who press on the agent, or whom it follows.
  void Defer(std::uint32_t slot);
  // Where the velocity that the limits and the walls allow takes the agent, by a swept step.
  Point Slide(const Pose& self, BodyView& view, Point velocity);
  // The velocity that takes an agent back to where it arrived, once that place is free.
  Point Homeward(const Agent& agent) const;
  // Whether those who went to the same place before it have left the agent no room.
  bool IsCrowdedOut(const Agent& agent) const;
  double Spell(const Pose& pose) const;

  Roster& roster_;
  Navigator& navigator_;
  Walker& walker_;
  double now_ = 0;
  double seconds_ = 0;
  std::vector<Pose> poses_;  // By slot.
  std::vector<Neighbours::Entry> entries_;
  Neighbours neighbours_;
  // For the agent in hand.
  std::vector<Near> near_;
  std::vector<Limit> limits_;  // The firm ones first.
  std::size_t firm_ = 0;
};

}  // namespace tusk::internal::crowd
