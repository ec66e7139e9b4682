// Moves agents along their routes and round each other.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "worker/crowd/avoidance/traffic.h"
#include "worker/crowd/half_planes.h"
#include "worker/crowd/mover.h"
#include "worker/crowd/neighbours.h"

namespace tusk::internal::crowd {

// A step has three stages.
//
//   Steer  Each agent picks the direction in which it gets furthest before it meets another.
//   Relax  Contacts are solved as constraints, as in Weiss, Litteneker, Jiang and Terzopoulos,
//          "Position-based multi-agent dynamics for real-time crowd simulation" (2017). Of each
//          pair, the one of lower rank makes most of the correction.
//   Move   Each in turn takes as much of its step as is free of walls and of the others.
//
// The last stage alone keeps bodies apart, so the second need not converge.
class Avoidance {
 public:
  Avoidance(Roster& roster, Navigator& navigator, Mover& mover, Traffic& traffic)
      : roster_(roster), navigator_(navigator), mover_(mover), traffic_(traffic) {}

  void Step(double seconds, bool may_squeeze);
  // The nearest free spot to a link's exit. It looks farther the longer the agent has waited.
  std::optional<Position> FindLanding(const Agent& agent, Position exit);

 private:
  enum class Gait : std::uint8_t { kWalks, kWaits, kStands };  // In order of rank.

  // An agent in this tick.
  struct Pose {
    Point plan{};  // The velocity that it wants, and then the one that it may have.
    Point at{};    // As the tick began.
    double radius = 0;
    double speed = 0;  // 0 if it cannot move.
    Point velocity{};  // In the last tick.
    Point to{};        // As `at`, until it has moved.
    Point way{};       // The direction that it is bound in. Zero if it stands still.
    Point intent{};    // The velocity along its route.
    Agent* agent = nullptr;
    Gait gait = Gait::kStands;
    bool squeezing = false;
    bool jostled = false;  // A contact has changed its plan.
    bool moves = false;    // Its turn to move has come.
    int sidestep = 0;      // 1 to its left, -1 to its right, or 0.
    std::uint32_t first_near = 0;
    std::uint32_t close_end = 0;  // Those before this could touch it soon.
    std::uint32_t near_end = 0;
    Traffic::Advice advice{};
  };
  struct Near {
    Pose* pose = nullptr;
    double gap = 0;
    Point towards{};  // A unit vector.
  };
  // Keeps the speed at which `self` closes on `other` at `most` or under.
  struct Contact {
    Pose* self;
    Pose* other;  // Null for something that does not move.
    Point towards;
    double most;
    double share = 1;  // Of any correction, the part that `self` makes.
    Point give{};      // How `other` moves, for each unit that it makes.
  };

  void TakePose(Agent& agent, Pose& pose);
  double ReachOf(const Pose& pose) const { return 1.5 * pose.radius + pose.speed * seconds_; }
  void FindNear(Pose& self);
  std::span<const Near> CloseTo(const Pose& pose) const {
    return {near_.data() + pose.first_near, near_.data() + pose.close_end};
  }
  // Notices jams, and those who have come as near to their goals as the others let them.
  void Watch(Pose& self);
  // Two of a kind that would have to pass each other to get to their places swap those instead.
  void Untangle(const Pose& self);

  // In steering.cc.
  void Steer(Pose& self);
  // The share of its pace that the agent keeps up over the next stretch, if it goes along `course`.
  double Prospect(const Pose& self, Point course, double pace, double horizon) const;
  // For one that stands. Returns false if nobody is walking into it.
  bool MakeWay(Pose& self);
  void DriftHome(Pose& self);
  // Smooths the plan of one that is in a throng.
  void Temper(Pose& self) const;

  // In contacts.cc.
  void AddContacts(Pose& self);
  void Relax();
  // Moves the agent, after those whose places it needs.
  void Move(Pose& self, int depth);
  // The velocity nearest the plan that the others and the walls allow. Its step has been swept.
  Point Slide(const Pose& self);
  // What the step runs into, if anything, as a limit on it.
  std::optional<Limit> Barrier(const Pose& self, Point step);
  static bool Precedes(const Pose* a, const Pose* b);
  static bool MayPush(const Pose& self, const Pose& other);
  static bool PassThrough(const Pose& a, const Pose& b);
  // Whether `other` has come to rest at the very goal that `agent` has.
  static bool HasTakenGoal(const Agent& other, const Agent& agent);
  // 1 if one that lies this way from the walker should let it by on its own right, and otherwise
  // -1.
  static double SideOf(const Pose& walker, Point towards);
  static bool CanPass(const Pose& walker, const Pose& other) {
    return walker.advice.width >= 2 * (walker.radius + other.radius);
  }

  Roster& roster_;
  Navigator& navigator_;
  Mover& mover_;
  Traffic& traffic_;
  double seconds_ = 0;
  bool may_squeeze_ = false;
  std::vector<Pose> poses_;  // By slot.
  std::vector<Neighbours::Entry> entries_;
  Neighbours neighbours_;
  std::vector<Near> near_;     // Each pose's in turn.
  std::vector<Pose*> ranked_;  // Those who are close to another.
  std::vector<Contact> contacts_;
  std::vector<Limit> limits_;  // Scratch.
};

}  // namespace tusk::internal::crowd
