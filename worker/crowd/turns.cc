// The order in which agents move within a tick, and who pushes whom.
#include <algorithm>

#include "worker/crowd/avoidance.h"

namespace tusk::internal::crowd {
namespace {

// A push passes through this many agents in single file, and through far fewer that each push
// several.
constexpr int kReach = 32;
constexpr int kMostForks = 4;
// So many may wait for each other within a tick, which bounds the stack. Longer queues move too.
constexpr int kMostWaiting = 32;
// A pusher wants this share of its stride free all round, or two abreast would wedge in a door.
constexpr double kShoulderRoom = 0.3;
// One who is pushed also steps out of the pusher's line, by this share of the push.
constexpr double kAside = 0.4;

}  // namespace

// Claimants go first, so as to find the others still free to be pushed.
void Avoidance::TakeTurns() {
  claimants_.clear();
  for (const Neighbours::Entry& entry : entries_) {
    const Rank rank = poses_[entry.id].rank;
    if (rank.is_claim()) claimants_.emplace_back(rank, entry.id);
  }
  std::sort(claimants_.begin(), claimants_.end());
  for (const auto& [rank, slot] : claimants_) TakeTurn(slot, 0);
  for (const Neighbours::Entry& entry : entries_) TakeTurn(entry.id, 0);
}

void Avoidance::TakeTurn(std::uint32_t slot, int waiting) {
  Pose& self = poses_[slot];
  if (self.speed == 0 || self.turn != Turn::kToCome) return;
  self.turn = Turn::kWaiting;
  const Nearest nearest = FindNear(slot);
  if (!self.rank.is_claim()) return Press(slot, nearest, kReach);
  for (const Near& near : nearest) {
    const Pose& other = poses_[near.slot];
    if (other.speed == 0 || Precedes(self, other) || RoomNeeded(self, other) <= 0) continue;
    if (waiting < kMostWaiting) TakeTurn(near.slot, waiting + 1);
    if (self.turn == Turn::kTaken) return;  // It has been pushed meanwhile.
    // In a ring of agents that wait for each other, one must come to insist.
    if (other.turn != Turn::kWaiting && RoomNeeded(self, other) > 0) {
      roster_.slots()[slot].right_of_way.GiveWay();
    }
  }
  Press(slot, nearest, kReach);
}

void Avoidance::Press(std::uint32_t slot, const Nearest& nearest, int reach) {
  Pose& self = poses_[slot];
  self.turn = Turn::kTaken;
  const bool leads = reach == kReach;  // It is not passing a push on.
  const auto is_pushed = [&](const Near& near) {
    const Pose& other = poses_[near.slot];
    return other.speed > 0 && other.turn != Turn::kTaken && RoomNeeded(self, other) > 0 &&
           (!leads || Precedes(self, other));
  };
  const bool pushes = leads ? self.rank.is_claim() : reach > 0;
  const auto count = pushes ? std::count_if(nearest.begin(), nearest.end(), is_pushed) : 0;
  for (const Near& near : nearest) {
    if (count == 0 || !is_pushed(near)) continue;
    Pose& other = poses_[near.slot];
    const double need = RoomNeeded(self, other);
    const Point away = Unit(other.at - self.at);
    if (const double lack = need - Dot(other.wanted, away); lack > 0) {
      const Point aside = Left(Unit(self.wanted)) * (Cross(self.wanted, away) > 0 ? 1 : -1);
      other.wanted = other.wanted + away * lack + aside * (kAside * need);
      if (Length(other.wanted) > other.speed) other.wanted = Unit(other.wanted) * other.speed;
      other.push = {away, std::min(need, other.speed)};
      roster_.slots()[near.slot].right_of_way.GiveWay();
    }
    Press(near.slot, FindNear(near.slot), reach - (count > 1 ? kReach / kMostForks : 1));
  }
  Steer(slot, nearest);
  const Agent& agent = roster_.slots()[slot];
  self.to = agent.moved_by_game ? self.at + agent.velocity * seconds_ : agent.at;
}

// Of two that are bound the same way, the one in front goes first: nobody barges through a queue.
bool Avoidance::Precedes(const Pose& a, const Pose& b) {
  const double lead = Dot(a.bound, b.bound) > 0 ? Dot(a.way + b.way, a.at - b.at) : 0;
  return lead != 0 ? lead > 0 : a.rank < b.rank;
}

double Avoidance::RoomNeeded(const Pose& self, const Pose& other) const {
  const double gap = Distance(self.at, other.to) - self.radius - other.radius;
  const double closing = Dot(self.wanted, Unit(other.to - self.at));
  return closing + kShoulderRoom * Length(self.wanted) - gap / seconds_;
}

}  // namespace tusk::internal::crowd
