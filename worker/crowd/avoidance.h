// Moves agents along their routes and round each other.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "worker/crowd/neighbours.h"
#include "worker/crowd/orca.h"
#include "worker/crowd/walker.h"

namespace tusk::internal::crowd {

// ORCA steers. Beneath it, agents move in turn, and firm limits let none close more than its gap to
// another, so they do not overlap even where ORCA has no answer. In a crush, those that have
// claimed the right of way push the others along in front of them.
class Avoidance {
 public:
  Avoidance(Roster& roster, Navigator& navigator, Walker& walker)
      : roster_(roster), navigator_(navigator), walker_(walker) {}

  void Step(double seconds);

 private:
  static constexpr std::size_t kMostNeighbours = 8;

  enum class Turn : std::uint8_t {
    kToCome,
    kWaiting,  // For those in its way to move first. It can still be pushed.
    kTaken,
  };
  // An agent in this tick.
  struct Pose {
    Point at;  // As the tick began.
    Point to;  // The same, until it has moved.
    Point velocity;
    Point wanted{};
    Point way{};    // Along its route: a unit vector.
    Point bound{};  // To its route's end. Zero unless it walks.
    double radius = 0;
    double speed = 0;  // 0 if it cannot give way.
    double firmness = 1;
    Rank rank;
    std::optional<Limit> push{};  // It is to make way, and not to follow its route.
    Turn turn = Turn::kToCome;
  };
  struct Near {
    double gap = 0;
    std::uint32_t slot = 0;

    friend auto operator<=>(const Near&, const Near&) = default;
  };
  using Nearest = absl::InlinedVector<Near, kMostNeighbours>;

  void TakePoses();
  Nearest FindNear(std::uint32_t slot) const;
  double Period(const Pose& pose) const;
  double Sight(const Pose& pose) const;

  // In turns.cc.
  void TakeTurns();
  // A claimant first lets those move that are in its way and precede it.
  void TakeTurn(std::uint32_t slot, int waiting);
  // Moves the agent, after those that it pushes. `reach` is how far the push may still pass.
  void Press(std::uint32_t slot, const Nearest& nearest, int reach);
  static bool Precedes(const Pose& a, const Pose& b);
  // How fast `other` must move away to let `self` by. Not positive if it is not in the way.
  double RoomNeeded(const Pose& self, const Pose& other) const;

  void Steer(std::uint32_t slot, const Nearest& nearest);
  void AddLimits(std::uint32_t slot, const Near& near);
  // Where the velocity that the limits and the walls allow takes the agent, by a swept step.
  Point Slide(const Pose& self, BodyView& view, Point velocity);
  // The velocity that takes an agent back to where it arrived, once that place is free and in
  // sight.
  Point Homeward(const Agent& agent, const Nearest& nearest);
  // Whether those who went to the same place before it have left the agent no room.
  bool IsCrowdedOut(const Agent& agent, const Nearest& nearest) const;

  Roster& roster_;
  Navigator& navigator_;
  Walker& walker_;
  double now_ = 0;
  double seconds_ = 0;
  std::vector<Pose> poses_;  // By slot.
  std::vector<Neighbours::Entry> entries_;
  Neighbours neighbours_;
  std::vector<std::pair<Rank, std::uint32_t>> claimants_;  // With their slots.
  // For the agent in hand.
  std::vector<Limit> limits_;  // The firm ones first.
  std::size_t firm_ = 0;
};

}  // namespace tusk::internal::crowd
