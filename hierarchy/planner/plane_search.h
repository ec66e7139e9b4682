// One request on the plane, from its start to its smoothed path.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "core/search/flat_search.h"
#include "core/search/lattice_search.h"
#include "core/search/phase_clock.h"
#include "core/search/refinement.h"
#include "core/smooth/smoother.h"
#include "hierarchy/planner/graph_store.h"
#include "hierarchy/search/hierarchical_search.h"

namespace tusk::internal {

// Whether a disc may use a graph that was built for a smaller one.
bool MayShareGraph(const Query& query);

// Serves one request after another, and keeps its memory between them.
class PlaneSearch {
 public:
  explicit PlaneSearch(GraphStore& store) : store_(store) {}

  // The query must stay where it is until End.
  void Begin(const Query& query);
  bool Run(Budget& budget);
  std::optional<PathUpdate> Partial();
  // Whether it has a whole path, which Partial gives, and is only looking for a shorter one.
  bool is_refining() const { return is_refining_; }
  Outcome TakeOutcome() { return std::move(outcome_); }
  std::vector<Point> Visited() const;
  // The graph that would gain from being built for the whole world, if any.
  std::shared_ptr<BodyGraph> GraphToPrewarm() const;
  // Lets go of the query and of all that it holds.
  void End();
  // Of the memory that grows with the world.
  std::size_t bytes() const { return hierarchical_.bytes(); }

 private:
  Task<Status> Answer();
  Task<Status> Reach();
  Task<Status> WanderOff(const Wander& wander);
  Task<Status> GetClose();
  Task<bool> GetCloseOnFloors(Point3 goal);
  Task<bool> FindRawPath(double limit);
  Task<Status> StepOnLattice(bool guided);

  void PrepareCacheUpdate();
  Task<bool> Refine();
  Task<double> TakeRefinement(double cost);
  bool PlaceStart();
  bool GoStraight();
  void ChooseFinder();
  void SetTarget(const PathRequest& request);
  Smoother::Setting SmoothingFor(bool ends_in_target);
  Task<bool> Smooth(bool ends_in_target, PathUpdate& update) {
    return smoother_.Smooth(pacer_, SmoothingFor(ends_in_target), raw_path_, update);
  }
  bool IsSharing() const {
    return finder_ == &hierarchical_ && view_ && view_->radius().is_shared();
  }
  void EndPhase(Phase phase) const {
    if (query_->clock != nullptr) query_->clock->End(phase);
  }
  Stepper stepper() { return {*collider_, *terrain_}; }

  GraphStore& store_;
  const Query* query_ = nullptr;
  Pacer pacer_;
  Task<Status> task_;
  Outcome outcome_;

  BodyShape body_;
  std::optional<Collider> collider_;
  std::optional<Terrain> terrain_;
  std::shared_ptr<BodyGraph> graph_;
  std::shared_ptr<LandmarkUpkeep> landmarks_;
  std::optional<GraphView> view_;
  std::optional<Point> start_;
  Target target_;
  Target::Part part_;
  Heuristic heuristic_;
  RawPath raw_path_;
  bool may_share_ = false;
  bool is_refining_ = false;
  bool smoothed_ = true;  // False after a raw path of a shared graph could not be widened.

  Finder* finder_ = nullptr;
  bool on_lattice_ = false;
  HierarchicalSearch hierarchical_;
  FlatSearch flat_;
  LatticeSearch lattice_;
  ShortcutUse shortcuts_;
  bool uses_shortcuts_ = false;
  Refinement refinement_;
  Smoother smoother_;
  // Partial has its own, since the search may have paused while smoothing.
  RawPath partial_raw_path_;
  std::optional<PathUpdate> last_partial_;  // What that was smoothed to.
  Smoother partial_smoother_;
};

}  // namespace tusk::internal
