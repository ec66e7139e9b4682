// The one proof of `unreachable`: a flood fill that runs out before it meets the other end.
#pragma once

#include <absl/container/flat_hash_set.h>

#include <cstdint>
#include <vector>

#include "core/search/query.h"
#include "hierarchy/landmarks/landmarks.h"

namespace tusk::internal {

// A region is a part of a tile within which the body can move about. Any of its portals names it.
using RegionSet = absl::flat_hash_set<std::uint64_t>;

// A breadth-first fill over regions. It weighs no costs, so it is far quicker than a search.
class Flood {
 public:
  // A backward flood lists the regions from which its seeds can be reached.
  void Begin(GraphView& view, bool backward);
  void Seed(const EndpointConnection& end);
  // Takes up to `steps` regions, and stops early if it leaves `within`. True once it is complete.
  Task<bool> Spread(Pacer& pacer, std::size_t steps, Box within);

  const RegionSet& regions() const { return regions_; }
  // Holds every place where an edit could let it go farther.
  const Box& box() const { return box_; }

 private:
  void Add(const TileCosts& tile, std::size_t portal);
  bool Step(Budget& budget);  // False if time ran out on building a tile.

  GraphView* view_ = nullptr;
  bool backward_ = false;
  RegionSet regions_;
  std::vector<GraphView::Place> queue_;
  std::size_t next_ = 0;
  Box box_ = kEmptyBox;
};

// What is known of where one start cannot get to. It learns from floods from the start and from
// goals, so that the smaller side pays for the proof, and from the islands, which are finished
// floods that all searches share.
class Reachability {
 public:
  static constexpr std::size_t kToTheEnd = ~std::size_t{0};

  // `reach` is that of the request's body, and `islands` may be null. All must outlive the search.
  void Begin(Pacer& pacer, GraphView& view, const EndpointConnection& start, double reach,
             const Islands* islands);
  void AimAt(const Target& target, const GoalConnections& goals);

  // These three return true, and set proof(), if the target cannot be reached.
  bool RulesOutGoal();  // From what is already known.
  Task<bool> FloodGoal(std::size_t steps, Box within = kEverywhere);
  // Floods the side that `suspected` names, but not beyond its box.
  Task<bool> Confirm(UnreachabilityProof suspected);
  // For a search that has been everywhere that it can, all of it inside `entered`.
  void NoteExhausted(const Box& entered);
  const UnreachabilityProof& proof() const { return proof_; }
  bool has_flooded_goal() const { return goal_ == Goal::kEnclosed; }

  // Returns true once every region that the start can reach is known.
  Task<bool> FloodStart(std::size_t steps, Box within = kEverywhere);
  // Whether a search has run out of places to go, so that FloodStart would end as soon.
  bool should_flood_start() const { return exhausted_ && !start_flooded_; }
  bool knows_start_side() const { return start_flooded_ || islands_ != nullptr; }

  // These are false only for what has been ruled out.
  bool MayReach(const TileCosts& tile, std::size_t portal) const;
  bool MayReachInto(const Box& box) const;
  // Whether the start is walled in within its own tile.
  bool starts_in_pocket() const { return start_->empty(); }

 private:
  enum class Goal : std::uint8_t { kNotFlooded, kFlooding, kConnected, kEnclosed };

  void Prove(UnreachabilityProof::Side side, Box enclosure);

  Pacer* pacer_ = nullptr;
  GraphView* view_ = nullptr;
  const EndpointConnection* start_ = nullptr;
  double reach_ = 0;
  const Islands* islands_ = nullptr;
  Islands::Id start_island_ = 0;
  Flood start_flood_;
  bool start_seeded_ = false;
  bool start_flooded_ = false;
  bool exhausted_ = false;
  RegionSet ruled_out_;  // By the floods from all goals so far.

  const Target* target_ = nullptr;
  const GoalConnections* goals_ = nullptr;
  Flood goal_flood_;
  Goal goal_ = Goal::kNotFlooded;
  UnreachabilityProof proof_;
};

}  // namespace tusk::internal
