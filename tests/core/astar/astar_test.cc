#include "core/astar/astar.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>
#include <vector>

#include "core/base/hash.h"
#include "core/geometry/vec.h"

namespace tusk::internal {
namespace {

template <class Cost>
class AStarTest : public testing::Test {};
using Costs = testing::Types<float, double>;
TYPED_TEST_SUITE(AStarTest, Costs);

TYPED_TEST(AStarTest, OpenListPopsInTheOrderOfASortedSet) {
  using Cost = TypeParam;
  OpenList<Cost> open;
  Random random(1);
  for (int round = 0; round < 3; ++round) {
    open.Clear();
    std::set<std::pair<Cost, std::uint32_t>> sorted;
    for (std::uint32_t item = 0; item < 4000 || !sorted.empty(); ++item) {
      ASSERT_EQ(open.empty(), sorted.empty());
      if (item < 4000 && (sorted.empty() || random.Below(5) < 3)) {
        const auto priority = static_cast<Cost>(random.Below(300));  // With ties and zeros.
        open.Push({priority, item});
        sorted.emplace(priority, item);
        continue;
      }
      const Ranked<Cost> top = open.Top();
      ASSERT_EQ(std::pair(top.priority(), top.item()), *sorted.begin());
      open.Pop();
      sorted.erase(sorted.begin());
    }
    EXPECT_TRUE(open.empty());
  }
}

enum class Offering : std::uint8_t { kOneByOne, kByProposals };

// One-way steps with whole costs, which add up exactly, between the points of a grid.
template <class Cost>
class RandomGraph {
 public:
  static constexpr NodeId kNodes = 90;
  static constexpr Cost kBlocked = AStar<Cost>::kBlocked;

  explicit RandomGraph(std::uint64_t seed) : costs_(kNodes, std::vector<Cost>(kNodes, kBlocked)) {
    Random random(seed);
    for (NodeId node = 0; node < kNodes; ++node) estimates_.push_back(Apart(node, kNodes - 1));
    for (std::uint64_t steps = 120 + random.Below(400); steps > 0; --steps) {
      const auto from = static_cast<NodeId>(random.Below(kNodes));
      const auto to = static_cast<NodeId>(random.Below(kNodes));
      costs_[from][to] = Apart(from, to) + static_cast<Cost>(random.Below(6));
    }
  }

  Cost ByDijkstra() const {
    std::vector<Cost> best(kNodes, kBlocked);
    best[0] = 0;
    for (std::set<std::pair<Cost, NodeId>> open{{0, 0}}; !open.empty();) {
      const NodeId from = open.extract(open.begin()).value().second;
      for (NodeId to = 0; to < kNodes; ++to) {
        if (best[from] + costs_[from][to] >= best[to]) continue;
        best[to] = best[from] + costs_[from][to];
        open.emplace(best[to], to);
      }
    }
    return best.back();
  }

  std::vector<NodeId> Search(Offering offering, std::uint64_t steps_per_box) {
    offering_ = offering;
    astar_.Reset();
    astar_.AddNodes(kNodes);
    astar_.Offer(kNoNode, 0, 0, estimates_[0]);
    Progress progress = Progress::kPaused;
    while (progress == Progress::kPaused) {
      Budget budget(steps_per_box);
      progress = astar_.Run(*this, budget);
    }
    std::vector<NodeId> way;
    if (progress == Progress::kReachedGoal) astar_.Trace(astar_.reached(), way);
    return way;
  }

  Cost CostOf(const std::vector<NodeId>& way) const {
    Cost sum = way.empty() || way[0] != 0 || !IsGoal(way.back()) ? kBlocked : 0;
    for (std::size_t i = 1; i < way.size(); ++i) sum += costs_[way[i - 1]][way[i]];
    return sum;
  }

  static bool IsGoal(NodeId node) { return node == kNodes - 1; }
  void Expand(NodeId from) {
    const Cost cost = astar_.CostOf(from);
    for (NodeId to = 0; to < kNodes; ++to) {
      if (offering_ == Offering::kOneByOne)
        astar_.Offer(from, to, cost + costs_[from][to], estimates_[to]);
      if (offering_ == Offering::kByProposals)
        astar_.Propose(from, to, cost + Apart(from, to), estimates_[to]);
    }
  }
  Cost Confirm(NodeId from, NodeId to, Cost /*proposed*/) const {
    return astar_.CostOf(from) + costs_[from][to];
  }

 private:
  static Cost Apart(NodeId a, NodeId b) {
    const auto gap = [](NodeId p, NodeId q) { return std::max(p, q) - std::min(p, q); };
    return static_cast<Cost>(gap(a % 10, b % 10) + gap(a / 10, b / 10));
  }

  std::vector<std::vector<Cost>> costs_;
  std::vector<Cost> estimates_;
  Offering offering_ = Offering::kOneByOne;
  AStar<Cost> astar_;
};

TYPED_TEST(AStarTest, CostsWhatDijkstraDoesHoweverItIsPaused) {
  int reached = 0;
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    SCOPED_TRACE(seed);
    RandomGraph<TypeParam> graph(seed);
    const TypeParam least = graph.ByDijkstra();
    reached += std::isfinite(least) ? 1 : 0;
    for (const Offering how : {Offering::kOneByOne, Offering::kByProposals}) {
      const std::vector<NodeId> way = graph.Search(how, Budget::kNoLimit);
      EXPECT_EQ(graph.CostOf(way), least);
      EXPECT_EQ(graph.Search(how, 1), way);
    }
  }
  EXPECT_GT(reached, 10);
  EXPECT_LT(reached, 40);
}

}  // namespace
}  // namespace tusk::internal
