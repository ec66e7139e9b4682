// The way in to searches on the plane: owns all that they learn about the world.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "core/base/budget.h"
#include "core/search/query.h"

namespace tusk::internal {

// One search. Any thread may run it, one at a time. It must not outlive its Planner.
class PathSearch {
 public:
  virtual ~PathSearch() = default;

  // Searches on until the budget ends. Returns true when the search is over.
  virtual bool Run(Budget& budget) = 0;
  // Between runs: a kPartial update with a clear path to the most promising point so far. Nothing
  // if the start has not been checked yet.
  virtual std::optional<PathUpdate> Partial() = 0;
  // Once, after Run has returned true.
  virtual Outcome TakeOutcome() = 0;
  // The places expanded so far, for drawing.
  virtual std::vector<Point> Visited() const = 0;
};

// Surveys an area ahead of need. Several threads may run one at the same time.
class Prewarming {
 public:
  virtual ~Prewarming() = default;

  // Returns true when there is nothing left for this caller to take on. A tile or cluster is one
  // step.
  virtual bool Run(Budget& budget) = 0;
  // From 0 to 1, which it reaches when the last caller has finished.
  virtual double progress() const = 0;
};

struct PlannerStats {
  std::uint64_t surveys = 0;  // Of tiles, since the planner was made.
  std::uint64_t cluster_builds = 0;
  std::uint64_t evictions = 0;
  std::size_t bytes = 0;  // Held now, by surveys and landmarks.
};

// A surveyed tile, for drawing.
struct TileSketch {
  Box box;
  std::vector<Point> portals;
};

// Serves the snapshots of one world. Every call is safe from any thread.
class Planner {
 public:
  Planner();
  ~Planner();

  // Cheap: the work starts with the first Run.
  std::unique_ptr<PathSearch> Begin(Query query);

  // For the body, rules, snapshot and options of `query`.
  std::shared_ptr<Prewarming> Prewarm(const Query& query, const Box& area);
  // Work for an idle worker, on behalf of the bodies that have been asked about. Returns true when
  // there is none left for now. Never changes a result in lockstep.
  bool SurveyAhead(Budget& budget);

  void SetMemoryLimit(std::size_t bytes);
  // Drops all that was learned. Searches that are under way run on unharmed.
  void Forget();

  PlannerStats stats() const;
  std::vector<TileSketch> Sketch(const Query& query, const Box& area);

 private:
  class Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace tusk::internal
