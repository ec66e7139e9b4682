// The lines from wall to wall that agents are about to cross.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/inlined_vector.h"
#include "core/base/hash.h"
#include "worker/crowd/agent.h"

namespace tusk::internal::crowd {

// The lesser goes first. Ids settle ties.
using Claim = std::pair<double, AgentId>;

// Those who are about to cross a portal in one direction.
struct Stream {
  int count = 0;
  double radius = 0;    // The largest.
  double bearings = 0;  // The sum of their bearings from the portal, and of the squares.
  double bearings2 = 0;
  Claim claim{kInfinity, {}};  // The best.
  bool overdue = false;        // One has waited so long that the other stream must let it through.
};

struct Portal {
  Point middle() const { return Lerp(left, right, 0.5); }
  bool opposed() const { return !minor && streams[0].count > 0 && streams[1].count > 0; }
  bool has_lanes() const {
    return opposed() && width >= 4 * (streams[0].radius + streams[1].radius);
  }
  bool one_way() const { return opposed() && !has_lanes(); }
  double DistanceTo(Point p) const { return Distance(p, NearestOnSegment(p, left, right)); }

  Point left{};  // As seen along the normal.
  Point right{};
  Point normal{};
  double width = 0;  // 0 while it is not in use.
  Hash cell = 0;
  double height = 0;  // Of its floor.
  // Traffic keeps the rest. Times are in seconds.
  std::array<Stream, 2> streams{};  // Backward, then forward.
  bool minor = false;               // A much narrower one is close by, and sets the rules.
  double load = 0;                  // How long they will take to get through.
  double busy_until = 0;            // The same, allowing for when they get there.
  double delay = 0;                 // The longest that any will queue.
  double quiet = 0;                 // Since anyone went through.
  double detour_costs = 0;          // By the last search for a way round.
};

// Portals are found along routes, on demand. Agents whose routes cross much the same line share
// one, and so learn of each other long before they meet.
class Portals {
 public:
  // Brings the agent's list of crossings up to date.
  void Scan(Agent& agent, Surroundings& world);
  // No itinerary may go on using it.
  void Free(std::uint32_t index);

  Portal& operator[](std::uint32_t index) { return portals_[index]; }
  const Portal& operator[](std::uint32_t index) const { return portals_[index]; }
  std::span<Portal> all() { return portals_; }

 private:
  void AddCrossings(std::vector<Crossing>& crossings, Surroundings::Section section, double left,
                    const Heights& span);

  std::vector<Portal> portals_;
  std::vector<std::uint32_t> free_;
  // A hashed grid for each doubling of width. It is only ever looked up.
  absl::flat_hash_map<Hash, absl::InlinedVector<std::uint32_t, 4>> cells_;
};

}  // namespace tusk::internal::crowd
