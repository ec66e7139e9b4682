// Keeps each agent's route up to date with its orders, the service's answers and the world's edits.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "worker/crowd/changes.h"
#include "worker/crowd/path_queue.h"
#include "worker/crowd/roster.h"

namespace tusk::internal::crowd {

// A request should be served within this share of the time that it takes to walk to its cause.
inline constexpr double kLead = 0.1;

class Navigator {
 public:
  // Where an agent can be put down at or near the exit of its link, if anywhere.
  std::function<std::optional<Position>(const Agent&, Position exit)> find_landing;

  Navigator(const Service& service, Roster& roster, PathQueue& queue)
      : service_(service), roster_(roster), queue_(queue) {}

  // Notes the order, and returns whether it is news. Pursue acts on it.
  bool Give(Agent& agent, const Order& order, bool in_group);
  void Stop(Agent& agent);
  // Forgets all that the agent knew of the way, and asks afresh if it has an order.
  void StartOver(Agent& agent);
  void GivePlace(Agent& agent, Position at, Place place);
  // Each must have a clear way to the other's, and no request in flight.
  void SwapPlaces(Agent& a, Agent& b);
  // Bends the route to a goal that has moved a little, and asks for another once it has moved more.
  void Pursue(Agent& agent);
  // After the game has moved the agent from `was_at`.
  void Land(Agent& agent);
  // Brings the agent and its route into line with edits.
  void Review(Agent& agent, const Changes& changes);
  // The same for the cost grids that were rewritten after that version of the world.
  void ReviewPrices(Agent& agent, std::uint64_t since);
  void Receive(Agent& agent, const PathUpdate& update);
  // Call once a tick, before Review.
  void DropChanges() {
    missed_.reset();
    openings_.clear();
    repricings_.clear();
  }

  // The agent has walked to the end of its route.
  void Finish(Agent& agent);
  // The agent has walked to a link, or with CrossLink goes over it.
  void ReachLink(Agent& agent);
  void CrossLink(Agent& agent);
  // The agent has left its route for `at`, by a swept step from `from`.
  void Stray(Agent& agent, Surroundings& world, Position from);
  // The agent stays where it is, with its order carried out or not.
  void Arrive(Agent& agent);
  void StopShort(Agent& agent);
  // Firm agents block its way. It goes to the end of `route`, or with none stays where it is.
  void Seal(Agent& agent, Route route);

 private:
  // A box in which an edit may have opened a way, for one kind of agent.
  struct Opening {
    Box box;
    double most_saved;   // In cost, by a path through it. Infinite unless it can be walked round.
    double to_shortcut;  // See Surroundings::DistanceToLink.
  };

  // The rewritten parts of the cost grids that one kind of agent prices.
  struct Repricing {
    Changes changes;
    std::vector<Opening> openings;
  };

  // Null, and the agent stuck, if the service no longer takes its kind.
  Surroundings* WorldOf(Agent& agent);
  bool IsCarriedOut(const Agent& agent);
  void LeavePlace(Agent& agent);
  void GetStuck(Agent& agent, const std::string& reason);
  void Follow(Agent& agent, Route route, Ending ending);
  void Restart(Agent& agent);
  // Finds the floor that the goal is on, and asks for a path if that is now another.
  void Aim(Agent& agent, Surroundings& world);
  // Gets the agent to where it fits, and back onto its route.
  void Relocate(Agent& agent);
  // Returns whether it still has its floor, which it follows if that has moved a little.
  static bool KeepFloor(Agent& agent, Surroundings& world);
  // Returns whether the agent is now clear of obstacles.
  bool Displace(Agent& agent, Surroundings& world);
  void Rejoin(Agent& agent, Surroundings& world, Position from);

  // In review.cc.
  // From how far away an edit can stop the body.
  double ReachOfEdits(const Agent& agent) const;
  void ReviewRoute(Agent& agent, Surroundings& world, const Changes& changes);
  // Whether the order may no longer be carried out at `end`.
  bool MayHaveLostGoal(const Agent& agent, Position end, const Changes& changes);
  std::vector<Opening> FindOpenings(const Agent& agent, const Changes& changes);
  bool Concerns(const Opening& opening, const Agent& agent);

  // In answers.cc.
  void ReceivePartial(Agent& agent, Surroundings& world, const PathUpdate& update);
  void ReceivePath(Agent& agent, Surroundings& world, const PathUpdate& update, Ending ending);
  void ReceiveDetour(Agent& agent, Surroundings& world, const PathUpdate& update);
  // Returns whether the answer is to be followed.
  bool ReceiveRecheck(Agent& agent, Surroundings& world, const PathUpdate& update);
  // The agent's place is out of reach.
  void LosePlace(Agent& agent);
  void ReceiveGaveUp(Agent& agent, Surroundings& world, const PathUpdate& update);
  // Reviews the route against the edits that an answer did not see.
  void CatchUp(Agent& agent, Surroundings& world);

  const Service& service_;
  Roster& roster_;
  PathQueue& queue_;
  std::optional<Changes> missed_;  // Most of a tick's answers have missed the same edits.
  std::map<std::pair<std::uint64_t, const Kind*>, std::vector<Opening>> openings_;  // By version.
  std::map<std::pair<std::uint64_t, const Kind*>, Repricing> repricings_;
};

}  // namespace tusk::internal::crowd
