#include "worker/stars/star_domain.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace tusk::internal {

StarUpdate StarDomain::Search::Report() const {
  StarUpdate update = journey_.Report();
  update.world_version = version();
  return update;
}

StarDomain::Outcome StarDomain::Search::TakeOutcome() const {
  // The backoff table has many entries, and sorting more would overrun a time box.
  constexpr std::size_t kLargestKeptIsland = 8192;
  Outcome outcome{Report(), std::nullopt};
  if (outcome.update.status != Status::kUnreachable) return outcome;
  std::vector<StarNo> island;
  if (const auto stars = journey_.island(); stars.size() <= kLargestKeptIsland) {
    island.assign(stars.begin(), stars.end());
    std::sort(island.begin(), island.end());
  }
  outcome.proof = {trip_, std::make_shared<const std::vector<StarNo>>(std::move(island)),
                   outcome.update.closest};
  return outcome;
}

void StarDomain::Configure(const Config& config) {
  configured_.Set(
      {.use_sectors = config.hierarchy.enabled, .least_weight = config.search.heuristic_weight});
}

Result<StarTrip> StarDomain::Prepare(const StarRequest& request) const {
  const auto is_star = [this](StarIndex star) {
    return star && star.value <= catalog_->tree.size();
  };
  if (!is_star(request.from)) return Error{"the start is not a star of this catalog"};
  if (!is_star(request.to)) return Error{"the goal is not a star of this catalog"};
  if (!std::isfinite(request.jump) || request.jump <= 0) {
    return Error{"the jump range must be positive and finite"};
  }
  StarTrip trip = configured_.Get();
  trip.from = NumberOf(request.from);
  trip.to = NumberOf(request.to);
  trip.range = request.jump;
  trip.shortest = request.shortest;
  return trip;
}

std::unique_ptr<StarDomain::Search> StarDomain::Begin(const StarTrip& trip) {
  return std::make_unique<Search>(scratch_.Borrow(*catalog_), trip);
}

std::optional<Hash> StarDomain::BackoffKey(const StarTrip& trip) {
  return MixReal(Mix(0, trip.to), trip.range);
}

bool StarDomain::Covers(const Proof& proof, const StarTrip& trip) {
  if (trip.range > proof.trip.range) return false;
  const auto on_island = [&](StarNo star) {
    return std::binary_search(proof.island->begin(), proof.island->end(), star);
  };
  return (trip.from == proof.trip.from && trip.to == proof.trip.to) ||
         on_island(trip.from) != on_island(trip.to);
}

bool StarDomain::MuchTheSame(const Memo& memo, const StarTrip& trip) const {
  if (memo.trip.range != trip.range || memo.trip.shortest != trip.shortest) return false;
  const StarTree& tree = catalog_->tree;
  const Position goal = tree.At(trip.to);
  return memo.trip.to == trip.to ||
         10 * Distance(tree.At(memo.trip.to), goal) < Distance(tree.At(trip.from), goal);
}

}  // namespace tusk::internal
