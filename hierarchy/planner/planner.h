// The way in to searches on the plane: owns all that they learn about the world.
#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "core/base/scratch_pool.h"
#include "hierarchy/planner/plane_search.h"
#include "hierarchy/planner/prewarming.h"

namespace tusk::internal {

class Planner;

// One request's search. It borrows a PlaneSearch only from its first run, so that one which waits
// in a queue is small. Any thread may run it, one at a time. It must not outlive its Planner.
class PathSearch {
 public:
  PathSearch(Planner& planner, Query query) : planner_(planner), query_(std::move(query)) {}
  PathSearch(const PathSearch&) = delete;
  PathSearch& operator=(const PathSearch&) = delete;
  ~PathSearch() { Release(); }

  // Searches on until the budget ends. Returns true when the search is over.
  bool Run(Budget& budget);
  // Between runs: a kPartial update with a clear path to the most promising point so far. Nothing
  // if the start has not been checked yet.
  std::optional<PathUpdate> Partial() { return search_ ? search_->Partial() : std::nullopt; }
  bool is_refining() const { return search_ && search_->is_refining(); }
  // Once, after Run has returned true.
  Outcome TakeOutcome() { return std::move(outcome_); }
  // The places expanded so far, for drawing.
  std::vector<Point> Visited() const { return search_ ? search_->Visited() : std::vector<Point>(); }

 private:
  void Release();

  Planner& planner_;
  Query query_;
  ScratchPool<PlaneSearch>::Loan search_;
  Outcome outcome_;
};

// A tile whose costs have been built, for drawing.
struct TileSketch {
  Box box;
  std::vector<Point> portals;
};

// Serves the snapshots of one world. Every call is safe from any thread.
class Planner {
 public:
  // Cheap: the work starts with the first Run.
  std::unique_ptr<PathSearch> Begin(Query query) {
    return std::make_unique<PathSearch>(*this, std::move(query));
  }

  // These two are for the body, rules, snapshot and options of `query`.
  Result<std::vector<std::vector<Point>>> Region(const Query& query, Point from, double cost,
                                                 double spacing);
  std::shared_ptr<Prewarming> Prewarm(const Query& query, const Box& area);
  // Work for an idle worker: prewarms the graphs that searches have found wanting. Returns true
  // when there is none left for now. Never changes a result in lockstep.
  bool WorkAhead(Budget& budget);

  void SetMemoryLimit(std::size_t bytes) { store_.SetLimit(bytes); }
  // Drops all that was learned. Searches that are under way run on unharmed.
  void Forget();
  const GraphCounters& counters() const { return store_.counters(); }
  std::vector<TileSketch> Sketch(const Query& query, const Box& area);

 private:
  friend class PathSearch;

  std::shared_ptr<BodyGraph> GraphOf(const Query& query);
  void QueuePrewarming(std::shared_ptr<BodyGraph> graph, const Query& query);

  GraphStore store_;
  ScratchPool<PlaneSearch> pool_;
  std::mutex mutex_;
  std::vector<std::shared_ptr<Prewarming>> queued_;
};

}  // namespace tusk::internal
