// Builds an area's costs ahead of need: its tiles, then the clusters above them or the landmarks.
#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "core/search/query.h"
#include "hierarchy/graph/graph_view.h"
#include "hierarchy/planner/graph_store.h"

namespace tusk::internal {

// Several threads may run one at the same time.
class Prewarming {
 public:
  Prewarming(GraphStore& store, std::shared_ptr<BodyGraph> graph, const Query& query,
             const Box& area);

  // Returns true when there is nothing left for this caller to take on. A cluster is one step.
  bool Run(Budget& budget);
  // From 0 to 1, which it reaches when the last caller has finished.
  double progress() const;

  bool IsFor(const BodyGraph& graph, const Rules& rules) const {
    return graph_.get() == &graph && rules_->hash() == rules.hash();
  }

 private:
  // Named by its place rather than its node, since the world may be edited meanwhile.
  struct Cluster {
    Point center;
    Level level;
    int tries = 0;
    std::unique_ptr<TileBuilder> unfinished{};
  };

  void ListClusters();
  std::optional<Cluster> Take();
  bool Build(Cluster& cluster, Budget& budget);
  bool Finish(Budget& budget);

  GraphStore& store_;
  const std::shared_ptr<BodyGraph> graph_;
  const std::shared_ptr<const Rules> rules_;
  const SearchOptions options_;
  const Box area_;

  std::once_flag listed_;
  std::mutex taking_;
  std::vector<Cluster> clusters_;  // Still to be taken, from the back.
  bool wants_landmarks_ = false;
  std::atomic<std::size_t> total_{0};
  std::atomic<std::size_t> done_{0};
  std::atomic<bool> finished_{false};
  std::mutex finishing_;
};

}  // namespace tusk::internal
