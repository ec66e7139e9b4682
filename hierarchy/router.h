// Finds tracks with the tile graph.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/corner_search.h"
#include "core/finder.h"
#include "hierarchy/flood.h"
#include "hierarchy/gate_search.h"
#include "hierarchy/level_guide.h"
#include "hierarchy/levels.h"

namespace tusk::internal {

// Joins both ends to the gates of their tiles, searches the gates, and reads the track off the
// surveys. Beside the search it floods from the goal, so that whichever end is shut in the smaller
// space gives the proof. Keeps its memory from request to request.
class Router : public Finder {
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
  Seal seal() const override { return seal_; }
  void Trace(Track& track) override;
  void AddVisited(std::vector<Point>& points) const override;

  std::size_t bytes() const { return gates_.bytes() + guide_.bytes(); }
  // Whether the last Find failed by confirming the query's suspected seal.
  bool confirmed_suspicion() const { return confirmed_suspicion_; }
  // Whether surveying the whole world would have helped.
  bool wants_survey_ahead() const { return wants_survey_ahead_; }

 private:
  enum class Stage : std::uint8_t { kNone, kAmongWaypoints, kOverGates };
  enum class Proof : std::uint8_t { kUnknown, kConnected, kSealed };

  // router.cc
  bool JoinStart();  // False if time ran out first.
  bool MayMeetInStartTile();
  bool IsKnownSealed();
  void FindIslands();
  bool IsOnOtherIslands();

  Task<bool> SearchStartTile(Aim aim);
  Task<bool> SearchGates(Aim aim);
  Task<Progress> SearchGatesIn(GateSearch::Plan plan, std::size_t most_steps);
  Task<bool> SearchByLevels(Aim aim, GateSearch::Plan& plan, Cut top);
  const Landmarks* CurrentLandmarks();

  // router_proofs.cc
  void SeedGoalFlood();
  Task<Proof> FloodGoal(std::size_t steps, Box within);
  Task<Proof> FloodStart(std::size_t steps, Box within);
  Task<bool> ConfirmSuspicion(Seal suspected);
  void SealGoal(const Box& flooded);
  void SealStart(const Box& flooded);
  Aim AimAt(Point place);
  Task<bool> ScanForClosest(Point focus);
  bool MayReachInto(const Node& node) const;
  bool IsReadyToScan(const Node& tile);
  Task<bool> PrepareToScan(const Node& tile);
  std::uint64_t RegionsNotRuledOut(const Node& node);
  const TileEdges* ShoreOf(const Node& node);

  Pacer* pacer_ = nullptr;
  GraphView* view_ = nullptr;
  Collider* collider_ = nullptr;
  const Query* query_ = nullptr;
  Point start_;
  Join start_join_;
  bool start_joined_ = false;
  std::shared_ptr<const Landmarks> landmarks_;
  bool asked_for_landmarks_ = false;
  bool seeking_closest_ = false;
  bool confirmed_suspicion_ = false;
  bool wants_survey_ahead_ = false;

  // Of the current Find.
  const Target* target_ = nullptr;
  ShortcutUse* shortcuts_ = nullptr;
  Exits exits_;
  Stage stage_ = Stage::kNone;
  Track found_;
  double cost_ = kInfinity;  // Of `found_`, or the limit until there is one.
  Proof goal_proof_ = Proof::kUnknown;
  bool goal_flood_seeded_ = false;
  bool on_other_islands_ = false;
  Seal seal_;

  // What the failures so far have shown.
  Regions unreachable_;
  bool start_flood_seeded_ = false;
  bool start_flooded_ = false;
  const Islands* islands_ = nullptr;  // If they are known, and the start is on one.
  Islands::Id start_island_ = 0;

  GateSearch gates_;
  CornerSearch corners_;
  std::vector<Waypoint> waypoints_;
  LevelGuide guide_;
  std::vector<const Survey*> near_;
  Flood goal_flood_;
  Flood start_flood_;

  Target closest_;
  Estimate to_closest_;
  // Agents that are bound for one place tend to ask one after another.
  Digest last_question_ = 0;
  Point last_closest_;
};

}  // namespace tusk::internal
