// Hierarchical pathfinding in the manner of HPA*, over the tile graph.
#pragma once

#include <cstdint>
#include <vector>

#include "core/search/corner_search.h"
#include "core/search/finder.h"
#include "hierarchy/landmarks/landmark_upkeep.h"
#include "hierarchy/search/detour_filter.h"
#include "hierarchy/search/level_guide.h"
#include "hierarchy/search/reachable_boundary.h"

namespace tusk::internal {

// Connects both ends to the portals of their tiles, runs A* over the portals, and reads the raw
// path out of the tile costs. It takes turns with a flood from the goal, so that an enclosed goal
// is found out quickly. Keeps its memory from request to request.
class HierarchicalSearch : public Finder {
 public:
  // All of it must outlive the search.
  struct Setting {
    Pacer* pacer = nullptr;
    GraphView* view = nullptr;
    Collider* collider = nullptr;  // For the request's own body, which the view's may not be.
    const Query* query = nullptr;
    LandmarkUpkeep* landmarks = nullptr;  // Null in lockstep, since they come and go with timing.
    Point start;
  };

  void Begin(const Setting& setting);
  // Lets go of what belongs to the graph.
  void End() { landmarks_ = nullptr; }

  Task<bool> Find(Aim aim) override;
  double TilesCrossed(double length) override;
  Task<bool> ListNear(Box box, Sites& sites) override;
  Task<bool> ListAlong(Aim aim, Box box, Sites& sites) override;
  Task<bool> FindClosest(Focus focus) override;
  UnreachabilityProof proof() const override { return reachability_.proof(); }
  void Trace(RawPath& raw_path) override;
  void AddVisited(std::vector<Point>& points) const override;

  std::size_t bytes() const { return portals_.bytes() + guide_.bytes(); }
  // Whether the last Find failed by confirming the query's suspected proof.
  bool confirmed_suspicion() const { return state_.confirmed_suspicion; }
  // Whether building the whole graph in the background would have helped.
  bool wants_prewarming() const { return state_.wants_prewarming; }

 private:
  enum class Stage : std::uint8_t { kNone, kAmongWaypoints, kOverPortals };

  struct State {
    Stage stage = Stage::kNone;
    bool start_connected = false;
    bool worked_on_landmarks = false;
    bool seeking_closest = false;
    bool confirmed_suspicion = false;
    bool wants_prewarming = false;
    double cost = kInfinity;  // Of `found_`, or the limit until there is one.
    ShortcutUse* shortcuts = nullptr;
  };

  Pacer& pacer() const { return *setting_.pacer; }
  GraphView& view() const { return *setting_.view; }
  const SearchOptions& options() const { return setting_.query->options; }
  bool has_path() const { return !found_.points.empty(); }

  bool ConnectStart();  // False if time ran out first.
  bool MayMeetInStartTile(const Target& target);
  const Landmarks* CurrentLandmarks();
  Task<bool> TakeCheapestTie(ReachableBoundary& places);
  Task<bool> SearchStartTile(Aim aim);
  Task<bool> SearchPortals(Aim aim);
  Task<bool> SearchByLevels(Aim aim, PortalSearch::Plan& plan, Level top);
  Task<Progress> RunPortalSearch(PortalSearch::Plan plan, std::size_t most_steps);

  Setting setting_;
  State state_;
  std::shared_ptr<const Landmarks> landmarks_;  // Only ever those of the view's snapshot.
  EndpointConnection start_;
  GoalConnections goals_;
  RawPath found_;
  Reachability reachability_;
  PortalSearch portals_;
  LevelGuide guide_;
  DetourFilter detours_;
  CornerSearch corners_;  // Within the start's tile,
  Sites sites_;           // among these.
  Target closest_;
  Heuristic to_closest_;
};

}  // namespace tusk::internal
