#include "worker/stars/star_domain.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace tusk::internal {

StarUpdate StarDomain::Search::Report() const {
  StarUpdate update = planner_->Report();
  update.world_version = version();
  return update;
}

StarDomain::Outcome StarDomain::Search::TakeOutcome() const {
  // The backoff table has many entries, and sorting more would overrun a time box.
  constexpr std::size_t kLargestKeptIsland = 8192;
  Outcome outcome{Report(), std::nullopt};
  if (outcome.update.status != Status::kUnreachable) return outcome;
  std::vector<StarNo> island;
  if (const auto stars = planner_->island(); stars.size() <= kLargestKeptIsland) {
    island.assign(stars.begin(), stars.end());
    std::sort(island.begin(), island.end());
  }
  outcome.proof = {planner_->query(),
                   std::make_shared<const std::vector<StarNo>>(std::move(island)),
                   outcome.update.closest};
  return outcome;
}

void StarDomain::Configure(const Config& config) {
  configured_.Set(
      {.use_sectors = config.hierarchy.enabled, .least_weight = config.search.heuristic_weight});
}

Result<StarQuery> StarDomain::Prepare(const StarRequest& request) const {
  const auto is_star = [this](StarIndex star) {
    return star && star.value <= catalog_->tree.size();
  };
  if (!is_star(request.from)) return Error{"the start is not a star of this catalog"};
  if (!is_star(request.to)) return Error{"the goal is not a star of this catalog"};
  if (!std::isfinite(request.jump) || request.jump <= 0) {
    return Error{"the jump range must be positive and finite"};
  }
  StarQuery query = configured_.Get();
  query.from = NumberOf(request.from);
  query.to = NumberOf(request.to);
  query.range = request.jump;
  query.shortest = request.shortest;
  return query;
}

std::unique_ptr<StarDomain::Search> StarDomain::Begin(const StarQuery& query) {
  auto planner = planners_.Borrow(*catalog_);
  planner->Begin(query);
  return std::make_unique<Search>(std::move(planner));
}

std::optional<Hash> StarDomain::BackoffKey(const StarQuery& query) {
  return MixReal(Mix(0, query.to), query.range);
}

bool StarDomain::Covers(const Proof& proof, const StarQuery& query) {
  if (query.range > proof.query.range) return false;
  const auto on_island = [&](StarNo star) {
    return std::binary_search(proof.island->begin(), proof.island->end(), star);
  };
  return (query.from == proof.query.from && query.to == proof.query.to) ||
         on_island(query.from) != on_island(query.to);
}

bool StarDomain::MuchTheSame(const Memo& memo, const StarQuery& query) const {
  if (memo.query.range != query.range || memo.query.shortest != query.shortest) return false;
  const StarTree& tree = catalog_->tree;
  const Position goal = tree.At(query.to);
  return memo.query.to == query.to ||
         10 * Distance(tree.At(memo.query.to), goal) < Distance(tree.At(query.from), goal);
}

}  // namespace tusk::internal
