#include "hierarchy/tile_survey.h"

#include <numeric>
#include <utility>

#include "core/astar.h"
#include "core/fan_sweep.h"
#include "core/links.h"

namespace tusk::internal {
namespace {

// The clear steps between a tile's sites. Each is swept once and serves both ways.
class SiteGraph {
 public:
  SiteGraph(const Stepper& stepper, const Box& tile, std::span<const Waypoint> sites)
      : first_step_(sites.size() + 1, 0) {
    struct Pair {
      NodeId a, b;
      float cost;
    };
    std::vector<Pair> pairs;
    pairs.reserve(4 * sites.size());
    const double slack = stepper.collider.hull().slack();
    FanSweep fan;
    fan.Aim(stepper, tile);
    std::vector<std::uint32_t> chosen;
    for (NodeId a = 0; a < sites.size(); ++a) {
      chosen.clear();
      for (NodeId b = a + 1; b < sites.size(); ++b) {
        if (MayStep(sites[a], sites[b], slack)) chosen.push_back(b);
      }
      fan.KeepClear(stepper, sites[a].at, sites, chosen);
      for (const NodeId b : chosen) {
        pairs.push_back({a, b, static_cast<float>(stepper.terrain.Cost(sites[a].at, sites[b].at))});
        ++first_step_[a];
        ++first_step_[b];
      }
    }
    std::partial_sum(first_step_.begin(), first_step_.end(), first_step_.begin());
    steps_.resize(2 * pairs.size());
    for (const Pair& pair : pairs) {
      steps_[--first_step_[pair.a]] = {pair.b, pair.cost};
      steps_[--first_step_[pair.b]] = {pair.a, pair.cost};
    }
  }

  const AStar<float>& SpreadFrom(NodeId gate) {
    astar_.Reset();
    astar_.AddNodes(first_step_.size() - 1);
    astar_.Offer(kNoNode, gate, 0, 0);
    Budget unlimited;
    astar_.Run(*this, unlimited);
    return astar_;
  }

  static bool IsGoal(NodeId /*site*/) { return false; }
  void Expand(NodeId site) {
    const float cost = astar_.CostOf(site);
    for (std::size_t i = first_step_[site]; i < first_step_[site + 1]; ++i) {
      astar_.Offer(site, steps_[i].to, cost + steps_[i].cost, 0);
    }
  }

 private:
  struct Step {
    NodeId to;
    float cost;
  };

  std::vector<std::size_t> first_step_;
  std::vector<Step> steps_;
  AStar<float> astar_;
};

void FindLegs(const Stepper& stepper, SurveyData& survey) {
  SiteGraph graph(stepper, survey.slot->quad.box(), survey.sites);
  for (NodeId gate = 0; gate < survey.gate_count(); ++gate) {
    const AStar<float>& spread = graph.SpreadFrom(gate);
    for (NodeId site = 0; site < survey.sites.size(); ++site) {
      survey.SetLeg(site, gate, spread.CostOf(site),
                    static_cast<std::uint16_t>(spread.ParentOf(site)));
    }
  }
}

}  // namespace

SurveyData SurveyTile(TileGraph& graph, Collider& collider, Terrain& terrain, const Node& tile,
                      SizeRange sizes) {
  const Tiling tiling(collider.snapshot(), collider.hull());
  TileSites sites(collider, terrain, tiling, tile, sizes);
  SurveyData survey;
  survey.slot = &graph.SlotOf(tile.quad);
  survey.read = tiling.ReadBox(tile.quad);
  survey.tags = std::move(sites.tags);
  survey.rules = collider.rules().DigestFor(survey.tags);
  survey.shut = std::move(sites.shut);
  survey.least_radius = sites.least_radius;
  survey.greatest_radius = sites.greatest_radius;
  survey.borders.reserve(sites.borders.size());
  for (const TileSites::Border& border : sites.borders) {
    const bool is_link = border.link_end != nullptr;
    survey.borders.push_back(
        {is_link ? nullptr : &graph.SlotOf(border.neighbour->quad), border.link_end,
         static_cast<std::uint16_t>(border.first_gate),
         static_cast<std::uint16_t>(border.gate_count),
         is_link ? static_cast<float>(LinkCost(*border.link_end->figure, collider.rules())) : 0});
  }
  survey.sites.reserve(sites.gates.size() + sites.waypoints.size());
  for (const Point gate : sites.gates) survey.sites.push_back({gate});
  survey.sites.insert(survey.sites.end(), sites.waypoints.begin(), sites.waypoints.end());
  survey.Allocate(sites.gates.size());
  if (survey.gate_count() > 0) FindLegs({collider, terrain, survey.shut}, survey);
  survey.Finish();
  return survey;
}

}  // namespace tusk::internal
