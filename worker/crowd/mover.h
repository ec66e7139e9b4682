// Moves agents along their routes.
#pragma once

#include "worker/crowd/navigator.h"

namespace tusk::internal::crowd {

class Mover {
 public:
  Mover(Roster& roster, Navigator& navigator) : roster_(roster), navigator_(navigator) {}

  // Along the route, every leg of which has been swept, and exactly so unless the agent has
  // inertia. An agent that the game moves is only given its velocity.
  void Walk(Agent& agent, double seconds);
  void WalkAll(double seconds);
  // The velocity that following the route calls for.
  Point Intent(const Agent& agent, double seconds);
  // The nearest velocity to `wanted` that the agent's inertia allows. Turns its heading too.
  static Point Accelerate(Agent& agent, Point wanted, double seconds);
  // By a step off the route, which the caller has swept.
  void Swerve(Agent& agent, Surroundings& world, Point to, double seconds);

 private:
  // Most steps in a flat world pass no corner. Returns whether this was one of those.
  bool WalkWithinLeg(Agent& agent, double seconds);
  void WalkCorners(Agent& agent, double seconds);
  void Glide(Agent& agent, double seconds);
  // An agent that is pushed about never lands on a point, so near enough counts.
  void PassIfNear(Agent& agent);
  // Returns whether the agent walks on.
  bool Pass(Agent& agent);
  // False at a link or the route's end, which the navigator is told of.
  bool WalksOn(Agent& agent);

  Roster& roster_;
  Navigator& navigator_;
};

}  // namespace tusk::internal::crowd
