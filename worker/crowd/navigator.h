// Keeps each agent's route up to date with its orders, the service's answers and the world's edits.
#pragma once

#include <optional>
#include <string>

#include "worker/crowd/changes.h"
#include "worker/crowd/path_queue.h"
#include "worker/crowd/roster.h"

namespace tusk::internal::crowd {

class Navigator {
 public:
  Navigator(const Service& service, Roster& roster, PathQueue& queue)
      : service_(service), roster_(roster), queue_(queue) {}

  // Notes the order, and returns whether it is news. Pursue acts on it.
  bool Give(Agent& agent, const Order& order);
  void Stop(Agent& agent);
  // Bends the route to a goal that has moved a little, and asks for another once it has moved more.
  void Pursue(Agent& agent);
  // After the game has moved the agent from `was_at`.
  void Relocate(Agent& agent);
  // Brings the agent and its route into line with edits.
  void Review(Agent& agent, const Changes& changes);
  void Receive(Agent& agent, const PathUpdate& update);
  // Call when the world has changed.
  void DropChanges() { missed_.reset(); }

  // The agent has walked to the end of its route.
  void Finish(Agent& agent);
  // The agent has walked to a link, or with CrossLink goes over it.
  void ReachLink(Agent& agent);
  void CrossLink(Agent& agent);
  // The agent has left its route for `at`, by a swept step from `from`.
  void Stray(Agent& agent, BodyView& view, Point from);
  // The agent can go no nearer its goal.
  void StopShort(Agent& agent);

 private:
  // Null, and the agent stuck, if its profiles are gone.
  BodyView* ViewOf(Agent& agent);
  void Arrive(Agent& agent);
  void GetStuck(Agent& agent, const std::string& reason);
  void Follow(Agent& agent, Route route, Ending ending);
  void Restart(Agent& agent);
  // Returns whether the agent is now clear of obstacles.
  bool Displace(Agent& agent, BodyView& view);
  void Rejoin(Agent& agent, BodyView& view, Point from);
  void ReviewRoute(Agent& agent, BodyView& view, const Changes& changes);

  // In answers.cc.
  void ReceivePartial(Agent& agent, BodyView& view, const PathUpdate& update);
  void ReceivePath(Agent& agent, BodyView& view, const PathUpdate& update, Ending ending);
  void ReceiveGaveUp(Agent& agent, BodyView& view, const PathUpdate& update);
  // Reviews the route against the edits that an answer did not see.
  void CatchUp(Agent& agent, BodyView& view, const PathUpdate& update);

  const Service& service_;
  Roster& roster_;
  PathQueue& queue_;
  std::optional<Changes> missed_;  // Most of a tick's answers have missed the same edits.
};

}  // namespace tusk::internal::crowd
