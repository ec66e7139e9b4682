#include "core/astar/row_astar.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>
#include <vector>

#include "core/base/hash.h"

namespace tusk::internal {
namespace {

constexpr float kBlocked = RowAStar::kBlocked;

// One-way steps with whole costs, which add up exactly, between points on a line.
class RandomRows {
 public:
  // The tournament has to grow twice, and the last block is not full.
  static constexpr NodeId kNodes = 70 * kRowLanes - 5;

  explicit RandomRows(std::uint64_t seed)
      : rows_(kNodes, std::vector(kNodes + kRowLanes, kBlocked)) {
    Random random(seed);
    for (std::uint64_t steps = kNodes + random.Below(2 * std::uint64_t{kNodes}); steps > 0;
         --steps) {
      const auto from = static_cast<NodeId>(random.Below(kNodes));
      const auto to = static_cast<NodeId>(random.Below(kNodes));
      rows_[from][to] = Apart(from, to) + static_cast<float>(random.Below(6));
    }
    // What lies past the end of a row must not count.
    for (std::vector<float>& row : rows_) std::fill(row.begin() + kNodes, row.end(), 0);
  }

  float ByDijkstra() const {
    std::vector<float> best(kNodes, kBlocked);
    best[0] = 0;
    for (std::set<std::pair<float, NodeId>> open{{0, 0}}; !open.empty();) {
      const NodeId from = open.extract(open.begin()).value().second;
      for (NodeId to = 0; to < kNodes; ++to) {
        if (best[from] + rows_[from][to] >= best[to]) continue;
        best[to] = best[from] + rows_[from][to];
        open.emplace(best[to], to);
      }
    }
    return best.back();
  }

  // Adds up the steps of the way that it finds.
  float Search(std::uint64_t steps_per_box, float limit) {
    limit_ = limit;
    astar_.Reset();
    for (NodeId first = 0; first < kNodes; first += kRowLanes) {
      RowBlock& block = astar_.BlockOf(astar_.AddBlock());
      for (NodeId lane = 0; lane < kRowLanes; ++lane)
        block.estimates[lane] = first + lane < kNodes ? Apart(first + lane, kNodes - 1) : kBlocked;
      if (first == 0) astar_.Offer(kNoNode, 0, 0);
    }
    Progress progress = Progress::kPaused;
    while (progress == Progress::kPaused) {
      Budget budget(steps_per_box);
      progress = astar_.Run(*this, budget);
    }
    if (progress == Progress::kExhausted) return kBlocked;
    std::vector<NodeId> way;
    astar_.Trace(astar_.reached(), way);
    float sum = way.front() == 0 && IsGoal(way.back()) ? 0 : -1;
    for (std::size_t i = 1; i < way.size(); ++i) sum += rows_[way[i - 1]][way[i]];
    return sum;
  }

  static bool IsGoal(NodeId node) { return node == kNodes - 1; }
  static bool Interrupts() { return false; }
  void Expand(NodeId from) {
    astar_.OfferRow(from, 0, kNodes, astar_.CostOf(from), rows_[from].data(), limit_);
  }

 private:
  static float Apart(NodeId a, NodeId b) {
    return static_cast<float>(std::max(a, b) - std::min(a, b));
  }

  std::vector<std::vector<float>> rows_;
  float limit_ = kBlocked;
  RowAStar astar_;
};

TEST(RowAStar, CostsWhatDijkstraDoesHoweverItIsPaused) {
  int reached = 0;
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    SCOPED_TRACE(seed);
    RandomRows graph(seed);
    const float least = graph.ByDijkstra();
    reached += std::isfinite(least) ? 1 : 0;
    EXPECT_EQ(graph.Search(Budget::kNoLimit, kBlocked), least);
    EXPECT_EQ(graph.Search(1, least + 1), least);
    EXPECT_EQ(graph.Search(Budget::kNoLimit, least), kBlocked);
  }
  EXPECT_GT(reached, 4);
  EXPECT_LT(reached, 20);
}

TEST(RowKernels, EstimateFromMarksAsPlainLoopsDo) {
  constexpr int kGreatest = 32767;
  Random random(1);
  const auto draw = [&](int most) { return static_cast<std::int16_t>(random.Below(most + 1U)); };
  for (std::size_t count = 1; count <= kRowLanes; ++count) {
    std::array<MarkBlock, 3> marks{};  // The portals', and then those round the target.
    for (MarkBlock& block : marks)
      std::generate(block.begin(), block.end(), [&] { return draw(kGreatest); });
    std::array<std::int16_t, kMarkLanes> costs{};
    for (std::int16_t& cost : costs) cost = random.Below(3) == 0 ? kGreatest : draw(3000);
    Bearing bearing{};
    bearing.least.fill(kGreatest);
    BestRowKernels().narrow(bearing, marks[2], costs.data());
    RowBlock block{};
    BestRowKernels().estimate(block, marks.data(), count, bearing, 0.5F);

    for (std::size_t portal = 0; portal < kRowLanes; ++portal) {
      int steps = 0;
      for (std::size_t first = 0; first < marks[0].size(); first += kMarkLanes) {
        int least = kGreatest;
        int greatest = 0;
        for (std::size_t lane = 0; lane < kMarkLanes; ++lane) {
          least = std::min(least, marks[2][first + lane] + costs[lane]);
          greatest = std::max(greatest, marks[2][first + lane] - costs[lane]);
        }
        const int own = marks[portal / kMarkLanes][first + portal % kMarkLanes];
        steps = std::max({steps, least - own, own - greatest});
      }
      EXPECT_EQ(block.estimates[portal], portal < count ? static_cast<float>(steps) / 2 : kBlocked);
    }
  }
}

}  // namespace
}  // namespace tusk::internal
