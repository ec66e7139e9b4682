// Surveys an area ahead of need: its tiles, then the clusters above them or the landmarks.
#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "hierarchy/graph/graph_store.h"
#include "hierarchy/graph/graph_view.h"
#include "hierarchy/planner/planner.h"

namespace tusk::internal {

class AreaPrewarming : public Prewarming {
 public:
  AreaPrewarming(GraphStore& store, std::shared_ptr<TileGraph> graph, const Query& query,
                 const Box& area);

  bool Run(Budget& budget) override;
  double progress() const override;

  bool IsFor(const TileGraph& graph, const Rules& rules) const {
    return graph_.get() == &graph && rules_->hash() == rules.hash();
  }

 private:
  // By its place, since the world may be edited meanwhile.
  struct Cluster {
    Point center;
    Level level;
    int tries = 0;
    std::unique_ptr<TileBuilder> unfinished{};
  };

  void ListClusters();
  std::optional<Cluster> Take();
  bool TileCosts(Cluster& cluster, Budget& budget);
  bool Finish(Budget& budget);
  std::shared_ptr<const Snapshot> Latest() const;

  GraphStore& store_;
  const std::shared_ptr<TileGraph> graph_;
  const std::shared_ptr<const Snapshot> snapshot_;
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
