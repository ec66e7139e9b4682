// The on-the-fly search: lazy A* on a visibility graph that is never built. Steps go to waypoints
// beside corners, and are swept only when they leave the open list.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/astar/astar.h"
#include "core/search/heuristic.h"
#include "core/search/raw_path.h"
#include "core/search/shortcut_use.h"
#include "core/search/step_sieve.h"
#include "core/waypoints/tile_sites.h"

namespace tusk::internal {

// What a search with no portals goes by.
struct Sites {
  struct LinkEnd {
    Point at;  // Where the body stands.
    const Vertex* end;
  };

  void Clear() {
    waypoints.clear();
    link_ends.clear();
    shut.clear();
  }

  std::vector<Waypoint> waypoints;
  std::vector<LinkEnd> link_ends;
  std::vector<Segment> shut;  // As in Stepper.
};

class CornerSearch {
 public:
  // All of it must outlive the search.
  struct Setting {
    Stepper stepper;
    const Target& target;
    const Heuristic& heuristic;
    Point start;
    double weight = 1;
    ShortcutUse* shortcuts = nullptr;  // For a flat search.
  };

  // Among these sites alone, for a way that costs less than `limit` and ends inside `box`.
  void BeginAmong(const Setting& setting, const Sites& sites, const Box& box, double limit);
  // Through the whole world, making each tile's sites when it gets there.
  void BeginFlat(const Setting& setting, double limit);
  Progress Run(Budget& budget);

  double cost() const { return astar_.CostOf(astar_.reached()); }
  // To the goal if that was reached, or else to the most promising place.
  void Trace(RawPath& raw_path) const;
  void AddVisited(std::vector<Point>& points) const;
  // Calls take(waypoint, cost) for each place that has been expanded.
  void ForEachReached(const auto& take) const {
    for (NodeId node = 0; node < sites_.size(); ++node) {
      if (astar_.IsClosed(node)) take(sites_[node].waypoint, astar_.CostOf(node));
    }
  }

  // For a search among waypoints that is exhausted: whether another could end at this point.
  bool CanStepTo(Point point) const;

  // For a flat search that is exhausted: where it has been, and whether a point can be reached.
  bool HasEntered(const Node& tile) const { return room_of_tile_.contains(&tile); }
  Box EnteredBox() const;
  // Those of the tiles that it has entered.
  void AddSitesIn(const Box& box, Sites& sites) const;
  bool TraceTo(Point point, RawPath& raw_path);

  // For the A*.
  bool IsGoal(NodeId node) const { return sites_[node].is_goal; }
  void Expand(NodeId node);
  double Confirm(NodeId from, NodeId to, double proposed);

 private:
  struct Site {
    Waypoint waypoint;
    double estimate = 0;
    std::uint32_t room = 0;
    bool is_goal = false;
    const Node* neighbour = nullptr;   // Across a portal.
    const Vertex* link_end = nullptr;  // If it is one.
  };
  // Sites that may step to one another: those of one tile, or all that BeginAmong was given.
  struct Room : StepSieve::Room {
    Box box;
    Target::Part target;
  };
  struct OfferedJump {
    NodeId from = 0;
    NodeId to = 0;
    ShortcutUse::Jump jump;
  };

  void Reset(const Setting& setting, double limit);
  NodeId AddSite(Site site);
  std::uint32_t AddRoom(std::span<const Waypoint> waypoints, const Box& box);
  std::uint32_t RoomOf(const Node& tile);
  void Start(std::uint32_t room);

  void Propose(NodeId from, NodeId to);
  bool IsClear(Point p, Point q);
  void Cross(NodeId portal);
  void Jump(NodeId portal);
  void Trace(NodeId end, RawPath& raw_path) const;

  std::optional<Setting> setting_;
  double limit_ = kInfinity;
  Budget* budget_ = nullptr;
  AStar<double> astar_;
  std::vector<Site> sites_;
  StepSieve sieve_;
  std::vector<Room> rooms_;
  std::vector<OfferedJump> jumps_;
  // Most steps are blocked, and by the same few edges.
  std::array<Segment, 4> blockers_{};
  std::size_t blocker_count_ = 0;
  absl::flat_hash_map<const Node*, std::uint32_t> room_of_tile_;
};

}  // namespace tusk::internal
