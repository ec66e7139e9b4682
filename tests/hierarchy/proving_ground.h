// A world that can be edited, and queries on it for a disc of radius 0.5.
#pragma once

#include <memory>
#include <utility>
#include <vector>

#include "core/collision/collider.h"
#include "core/world/world_state.h"
#include "hierarchy/planner/planner.h"
#include "tusk/map.h"

namespace tusk::internal {

class ProvingGround {
 public:
  static constexpr Disc kBody{0.5};

  explicit ProvingGround(const Map& map) : built_(*BuildWorld(map)) {}

  World& world() { return built_.world; }
  const std::vector<ObstacleId>& ids() const { return built_.ids; }
  std::shared_ptr<const Snapshot> snapshot() { return WorldState::Of(world()).Publish(); }

  bool Fits(Point p) {
    const BodyShape body(kBody, snapshot()->epsilon());
    return Collider(*snapshot(), body, Rules::None(), true).Fits(p);
  }
  Point FreePoint(Random& random) {
    for (;;) {
      if (const Point p = random.In(world().bounds()); Fits(p)) return p;
    }
  }

  Query Ask(const SearchOptions& options, Point from = {}, Point to = {}) {
    Query query;
    query.request = {.from = from, .to = to, .body = kBody};
    query.snapshot = snapshot();
    query.rules = Rules::Combine({}, {});
    query.options = options;
    return query;
  }

 private:
  MapWorld built_;
};

inline PathUpdate Answer(Planner& planner, Query query) {
  const std::unique_ptr<PathSearch> search = planner.Begin(std::move(query));
  Budget unlimited;
  search->Run(unlimited);
  return search->TakeOutcome().update;
}

inline void SurveyAll(Planner& planner, const Query& query) {
  Budget unlimited;
  planner.Prewarm(query, kEverywhere)->Run(unlimited);
}

}  // namespace tusk::internal
