#include "core/search/refinement.h"

#include <algorithm>
#include <cmath>

namespace tusk::internal {
namespace {

constexpr double kMaxTiles = 3;
constexpr double kMaxPricedTiles = 2;
// A trip of one tile is searched again for this much saving. The search grows with the square of
// the trip, so a longer one is searched only for that much more.
constexpr double kLeastSaving = 0.01;
// A raw path costs more than it is smoothed to: a little, as it goes round the tips of arcs, and
// more where it must meet the edges of areas at samples.
constexpr double kPlainLimit = 1.004;
constexpr double kPricedLimit = 1.03;
// A second look takes in the cheap ground that makes a trip at most this much longer.
constexpr double kCheapDetour = 1.2;
// The search is quadratic in them.
constexpr std::size_t kMaxLookWaypoints = 96;
constexpr std::size_t kMaxFinishWaypoints = 2048;

}  // namespace

// Drops the waypoints that no walk of this length can pass. The length is lowered until few are
// left, and is returned.
double Refinement::KeepNearest(const CornerSearch::Setting& setting, double length,
                               std::size_t most) {
  bounds_.clear();
  std::size_t kept = 0;
  for (const Waypoint& waypoint : sites_.waypoints) {
    const double bound = Distance(setting.start, waypoint.at) + setting.target.Gap(waypoint.at);
    if (bound >= length) continue;
    bounds_.push_back(bound);
    sites_.waypoints[kept++] = waypoint;
  }
  sites_.waypoints.resize(kept);
  if (kept <= most) return length;
  const auto first_dropped = bounds_.begin() + static_cast<std::ptrdiff_t>(most);
  std::nth_element(bounds_.begin(), first_dropped, bounds_.end());
  return KeepNearest(setting, *first_dropped, most);
}

Task<bool> Refinement::Look(Pacer& pacer, Finder& finder, CornerSearch::Setting setting,
                            double cost, double length) {
  const double tiles = finder.TilesCrossed(length);
  if (tiles > kMaxTiles) co_return false;
  Terrain& terrain = setting.stepper.terrain;
  const double saving = kLeastSaving * std::max(1.0, Square(tiles));
  double reach = std::min(std::max(cost, length), 2 * length);
  if (terrain.IsCheapIn(setting.target.BoxOfWalks(setting.start, reach))) reach *= kCheapDetour;
  const bool is_priced = terrain.IsPricedIn(setting.target.BoxOfWalks(setting.start, reach));
  if (!is_priced) reach = cost * (1 - saving);
  if (is_priced && tiles > kMaxPricedTiles) co_return false;
  if (setting.heuristic(setting.start) >= cost * (1 - (is_priced ? saving / 4 : saving)))
    co_return false;
  const Box box = setting.target.BoxOfWalks(setting.start, reach);
  sites_.Clear();
  const bool listed = co_await finder.ListNear(box, sites_);
  if (!listed) co_return false;
  sites_.link_ends.clear();
  reach = KeepNearest(setting, reach, kMaxLookWaypoints);
  // Each cheap area has waypoints inside it, so these tell how cheap the ground here gets.
  CheapGround cheap{box, 1};
  if (terrain.IsCheapIn(box)) {
    cheap.factor = std::min(1.0, terrain.GroundAt(setting.start).factor);
    for (const Waypoint& waypoint : sites_.waypoints)
      cheap.factor = std::min(cheap.factor, terrain.GroundAt(waypoint.at).factor);
  }
  local_.Set(setting.target, cheap);
  const double limit = is_priced ? cost * (kPricedLimit + kLeastSaving - saving) : reach;
  co_return co_await Search(pacer, {setting.stepper, setting.target, local_, setting.start}, box,
                            limit);
}

Task<bool> Refinement::Finish(Pacer& pacer, Finder& finder, CornerSearch::Setting setting,
                              double cost) {
  const Snapshot& snapshot = setting.stepper.collider.snapshot();
  setting.heuristic.AllowForLinks(setting.stepper.collider);
  if (setting.heuristic(setting.start) >= cost * (1 - 1e-4)) co_return false;
  const double reach = kPlainLimit * cost / setting.heuristic.least_factor();
  const Box box = snapshot.has_links() ? snapshot.root().quad.box()
                                       : setting.target.BoxOfWalks(setting.start, reach);
  sites_.Clear();
  co_await finder.ListAlong({setting.target, setting.heuristic}, box, sites_);
  KeepNearest(setting, sites_.link_ends.empty() ? reach : kInfinity, kMaxFinishWaypoints);
  co_await InChunks(pacer, sites_.waypoints.size(), 256,
                    [&](std::size_t i) { SplitWideTurn(setting.stepper.collider, i); });
  const bool is_priced = setting.stepper.terrain.IsPricedIn(box);
  co_return co_await Search(pacer, setting, box, cost * (is_priced ? kPricedLimit : kPlainLimit));
}

// The tip of a quarter turn adds nearly half the radius to a path, and the tips of its halves a
// fifth of that.
void Refinement::SplitWideTurn(Collider& collider, std::size_t i) {
  const auto [at, tangents, least_rest] = sites_.waypoints[i];
  Arc arc{
      {}, 0, Unit({tangents.first_x, tangents.first_y}), Unit({tangents.last_x, tangents.last_y})};
  if (tangents.leg == 0 || Dot(arc.first, arc.last) > 0.6) return;
  arc.radius = tangents.leg * (1 + Dot(arc.first, arc.last)) / Cross(arc.first, arc.last);
  arc.center = at - arc.Tip();
  arc.radius *= 1 + 1e-6;  // The tangents are floats.
  const auto [first, last] = HalvesOf(arc);
  if (!collider.IsClear(first.Tip(), last.Tip())) return;
  sites_.waypoints[i] = {first.Tip(), TangentsOf(first, first.Leg()), least_rest - tangents.leg};
  sites_.waypoints.push_back({last.Tip(), TangentsOf(last, last.Leg()), least_rest - tangents.leg});
}

Task<bool> Refinement::Search(Pacer& pacer, CornerSearch::Setting setting, Box box, double limit) {
  const Stepper stepper{setting.stepper.collider, setting.stepper.terrain, sites_.shut};
  search_.BeginAmong({stepper, setting.target, setting.heuristic, setting.start}, sites_, box,
                     limit);
  co_return co_await RunToEnd(pacer, search_) == Progress::kReachedGoal;
}

}  // namespace tusk::internal
