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

// One request's search. Any thread may run it, one at a time.
class Search {
 public:
  Search() = default;
  Search(const Search&) = delete;
  Search& operator=(const Search&) = delete;
  virtual ~Search() = default;

  // Searches on until the budget ends. Returns true when the search is over.
  virtual bool Run(Budget& budget) = 0;
  // Between runs: a kPartial update with a clear path to the most promising point so far. Nothing
  // if the start has not been checked yet.
  virtual std::optional<PathUpdate> Partial() = 0;
  virtual bool is_refining() const = 0;
  // Once, after Run has returned true.
  virtual Outcome TakeOutcome() = 0;
  // The places expanded so far, for drawing.
  virtual std::vector<Point> Visited() const = 0;
};

// That on a flat world or an atlas. It borrows a PlaneSearch only from its first run, so that one
// which waits in a queue is small. It must not outlive its Planner.
class PathSearch final : public Search {
 public:
  PathSearch(Planner& planner, Query query) : planner_(planner), query_(std::move(query)) {}
  ~PathSearch() override { Release(); }

  bool Run(Budget& budget) override;
  std::optional<PathUpdate> Partial() override {
    return search_ ? search_->Partial() : std::nullopt;
  }
  bool is_refining() const override { return search_ && search_->is_refining(); }
  Outcome TakeOutcome() override { return std::move(outcome_); }
  std::vector<Point> Visited() const override {
    return search_ ? search_->Visited() : std::vector<Point>();
  }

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
