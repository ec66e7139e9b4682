// Finds raw paths with the tile graph.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/search/corner_search.h"
#include "core/search/finder.h"
#include "hierarchy/graph/levels.h"
#include "hierarchy/search/flood.h"
#include "hierarchy/search/level_guide.h"
#include "hierarchy/search/portal_search.h"

namespace tusk::internal {

// Connections both ends to the portals of their tiles, searches the portals, and reads the raw path
// off the surveys. Beside the search it floods from the goal, so that whichever end is shut in the
// smaller space gives the proof. Keeps its memory from request to request.
class HierarchicalSearch : public Finder {
 public:
  // `collider` is for the request's own body. All of it must outlive the search.
  void Begin(Pacer& pacer, GraphView& view, Collider& collider, const Query& query, Point start);

  // Lets go of what belongs to the graph.
  void End() { landmarks_ = nullptr; }

  Task<bool> Find(Aim aim) override;
  double TilesCrossed(double cost) override;
  Task<bool> SurveyNear(Box box) override;
  void ListNear(const Box& box, std::vector<Waypoint>& waypoints,
                std::vector<Segment>& shut) const override;
  Task<bool> FindClosest(Point focus) override;
  UnreachabilityProof proof() const override { return proof_; }
  void Trace(RawPath& raw_path) override;
  void AddVisited(std::vector<Point>& points) const override;

  std::size_t bytes() const { return portals_.bytes() + guide_.bytes(); }
  // Whether the last Find failed by confirming the query's suspected proof.
  bool confirmed_suspicion() const { return confirmed_suspicion_; }
  // Whether surveying the whole world would have helped.
  bool wants_survey_ahead() const { return wants_survey_ahead_; }

 private:
  enum class Stage : std::uint8_t { kNone, kAmongWaypoints, kOverPortals };
  enum class Proof : std::uint8_t { kUnknown, kConnected, kUnreachable };

  // router.cc
  bool ConnectionStart();  // False if time ran out first.
  bool MayMeetInStartTile();
  bool IsKnownUnreachable();
  void FindIslands();
  bool IsOnOtherIslands();

  Task<bool> SearchStartTile(Aim aim);
  Task<bool> SearchPortals(Aim aim);
  Task<Progress> SearchPortalsIn(PortalSearch::Plan plan, std::size_t most_steps);
  Task<bool> SearchByLevels(Aim aim, PortalSearch::Plan& plan, Level top);
  const Landmarks* CurrentLandmarks();

  // router_proofs.cc
  void SeedGoalFlood();
  Task<Proof> FloodGoal(std::size_t steps, Box within);
  Task<Proof> FloodStart(std::size_t steps, Box within);
  Task<bool> ConfirmSuspicion(UnreachabilityProof suspected);
  void ProofGoal(const Box& flooded);
  void ProofStart(const Box& flooded);
  Aim AimAt(Point place);
  Task<bool> ScanForClosest(Point focus);
  bool MayReachInto(const Node& node) const;
  bool IsReadyToScan(const Node& tile);
  Task<bool> PrepareToScan(const Node& tile);
  std::uint64_t RegionsNotRuledOut(const Node& node);
  const TileEdges* BoundaryOf(const Node& node);

  Pacer* pacer_ = nullptr;
  GraphView* view_ = nullptr;
  Collider* collider_ = nullptr;
  const Query* query_ = nullptr;
  Point start_;
  EndpointConnection start_connection_;
  bool start_connected_ = false;
  std::shared_ptr<const Landmarks> landmarks_;
  bool asked_for_landmarks_ = false;
  bool seeking_closest_ = false;
  bool confirmed_suspicion_ = false;
  bool wants_survey_ahead_ = false;

  // Of the current Find.
  const Target* target_ = nullptr;
  ShortcutUse* shortcuts_ = nullptr;
  GoalConnections goals_;
  Stage stage_ = Stage::kNone;
  RawPath found_;
  double cost_ = kInfinity;  // Of `found_`, or the limit until there is one.
  Proof goal_proof_ = Proof::kUnknown;
  bool goal_flood_seeded_ = false;
  bool on_other_islands_ = false;
  UnreachabilityProof proof_;

  // What the failures so far have shown.
  Regions unreachable_;
  bool start_flood_seeded_ = false;
  bool start_flooded_ = false;
  const Islands* islands_ = nullptr;  // If they are known, and the start is on one.
  Islands::Id start_island_ = 0;

  PortalSearch portals_;
  CornerSearch corners_;
  std::vector<Waypoint> waypoints_;
  LevelGuide guide_;
  std::vector<const TileCosts*> near_;
  Flood goal_flood_;
  Flood start_flood_;

  Target closest_;
  Heuristic to_closest_;
  // Agents that are bound for one place tend to ask one after another.
  Hash last_question_ = 0;
  Point last_closest_;
};

}  // namespace tusk::internal
