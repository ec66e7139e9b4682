// Gives each of the agents that share a goal its own place there.
#pragma once

#include <map>
#include <span>
#include <vector>

#include "worker/crowd/navigator.h"
#include "worker/crowd/packing.h"

namespace tusk::internal::crowd {

// A gathering is a group sent to a point or, with avoidance, all who are to get within range of one
// target. Its members head for the goal itself, and take their places as they come near. The first
// take the farthest, so that nobody has to push through those who have stopped.
class Places {
 public:
  Places(const Service& service, Roster& roster, Navigator& navigator)
      : service_(service), roster_(roster), navigator_(navigator) {}

  // Forgets the free spots that edits may have spoiled or added to.
  void Review(const Changes& changes);
  // `now` is on the crowd's clock.
  void Deal(double now, bool avoidance);

 private:
  // The spots round one anchor: the goal, or the closest point to it on one side of a wall.
  struct Formation {
    Position anchor;
    bool reaches_goal = true;
    bool arrives = true;  // Also if no body fits at the goal, and the anchor is the way out of it.
    double spread = 0;    // Routes that end this near to the anchor lead to this formation.
    double radius = 0;    // Holds all the spots.
    std::vector<Spot> free{};
  };
  struct Gathering {
    Hash roll = 0;  // Of its members. 0 if the formations are out of date.
    Box box = kEmptyBox;
    std::vector<Formation> formations{};
  };

  void DealTo(Gathering& gathering, std::span<Agent* const> members, bool avoidance);
  Formation Form(Gathering& gathering, std::span<Agent* const> members,
                 std::span<Agent* const> wanting, Position anchor, bool reaches_goal);
  // Moves those outside a full range into any room that has come free in it.
  void Promote(Gathering& gathering, std::span<Agent* const> members);
  void Claim(Agent& agent, Formation& formation, Point flow);

  const Service& service_;
  Roster& roster_;
  Navigator& navigator_;
  std::map<Hash, Gathering> gatherings_;
};

}  // namespace tusk::internal::crowd
