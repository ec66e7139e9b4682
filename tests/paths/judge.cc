#include "tests/paths/judge.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <sstream>
#include <variant>

#include "tests/paths/goal_region.h"

namespace tusk::test {
namespace {

using oracle::Apart;
using oracle::Bound;

constexpr double kWorstStretch = 1.2;
constexpr double kWorstStretchWithCosts = 1.5;

template <class... Parts>
std::string Say(const Parts&... parts) {
  std::ostringstream text;
  (text << ... << parts);
  return text.str();
}

double WalkedLength(const PathUpdate& path) {
  double length = 0;
  for (std::size_t i = 0; i + 1 < path.points.size(); ++i) {
    if (std::count(path.links.begin(), path.links.end(), i) == 0) {
      length += Apart(path.points[i], path.points[i + 1]);
    }
  }
  return length;
}

// How far it is to the nearest place with room to spare that `from` can see.
double RoomFrom(Point from, const oracle::Barriers& barriers, const oracle::Solids& solids) {
  double nearest = std::numeric_limits<double>::infinity();
  for (const Point p : barriers.RimPointsFor(from)) {
    if (Apart(from, p) < nearest && barriers.IsFree(p) &&
        solids.Clearance(Disc{}, from, p, 1) > kNear) {
      nearest = Apart(from, p);
    }
  }
  return nearest;
}

}  // namespace

Judge::Judge(const Map& map, const Config& config, const PathRequest& first)
    : map_(map),
      config_(config),
      first_(first),
      terrain_(map, config, first.profiles),
      inner_(terrain_.solids(), first.body, Bound::kInner, first.from),
      outer_(terrain_.solids(), first.body, Bound::kOuter, first.from) {}

bool Judge::Serves(const PathRequest& request) const {
  return request.from == first_.from && request.body == first_.body &&
         request.profiles == first_.profiles;
}

std::string Judge::CheckStart(const PathRequest& request, const PathUpdate& answer) const {
  const double reach = oracle::RoundedHull(request.body).Reach();
  const double snap = request.snap.value_or(reach / 10);
  const double clearance = terrain_.solids().Clearance(request.body, request.from, request.from, 1);
  // A point that touches may be in a seam, which is shut.
  const bool fits = clearance > kNear || (reach > 0 && clearance >= 0);
  const double room = fits ? 0 : RoomFrom(request.from, outer_.barriers(), terrain_.solids());
  if (answer.status == Status::kStartBlocked) {
    return room <= snap ? Say("start_blocked, but the body fits ", room, " away") : "";
  }
  if (answer.points.empty()) return Say(ToString(answer.status), " with no path. ", answer.reason);
  const double moved = Apart(answer.points.front(), request.from);
  if (moved <= std::min(snap, 1.01 * room) + kNear) return "";
  return Say("begins ", moved, " from the start; the body fits ", room, " away, and snap is ",
             snap);
}

std::string Judge::CheckPath(const PathRequest& request, const PathUpdate& answer) const {
  const double clearance = terrain_.solids().Clearance(request.body, answer.points, answer.links);
  if (!(clearance >= -oracle::AllowedOverlap(request.body))) return Say("collides by ", -clearance);
  if (!(std::abs(WalkedLength(answer) - answer.length) <= kNear)) {
    return Say("claims length ", answer.length, "; its points give ", WalkedLength(answer));
  }
  const double least = terrain_.CostOf(answer.points, answer.links, 2 * kNear);
  const double most = terrain_.CostOf(answer.points, answer.links, -2 * kNear);
  if (!(answer.cost >= 0.998 * least - 0.01 && answer.cost <= 1.002 * most + 0.01)) {
    return Say("claims cost ", answer.cost, "; its points give ", least, " to ", most);
  }
  const Point end = answer.points.back();
  const bool comparable = answer.links.empty() &&
                          Apart(answer.points.front(), request.from) < 1e-6 &&
                          inner_.barriers().IsFree(request.from) && inner_.barriers().IsFree(end);
  if (comparable && answer.length < inner_.LengthTo(end) - 10 * kNear) {
    return Say("slips through a shut gap: ", answer.length, " is under ", inner_.LengthTo(end));
  }
  return "";
}

std::string Judge::CheckClosest(const PathRequest& request, const PathUpdate& answer) const {
  if (!std::holds_alternative<ToPoint>(request.goal) || request.clear_line) return "";
  const Point end = answer.points.back();
  if (!answer.closest || Apart(*answer.closest, end) > kNear)
    return "`closest` is not the path's end";
  const double gap = outer_.GapTo(request.to);
  if (Apart(end, request.to) <= 1.01 * gap + kNear) return "";
  return Say("stops ", Apart(end, request.to), " from the goal; ", gap, " can be reached");
}

double Judge::BestCost(const PathRequest& request) const {
  if (!terrain_.IsPlain()) return terrain_.CheapestCost(request.body, request.from, request.to);
  return outer_.LengthToAny(GoalRegion(map_, terrain_.solids(), request).Witnesses());
}

Verdict Judge::Weigh(const PathRequest& request, const PathUpdate& answer) const {
  if (answer.status == Status::kBackedOff) {
    const double best = BestCost(request);
    return {std::isfinite(best) ? Say("backed off; the oracle's best is ", best) : ""};
  }
  Verdict verdict{CheckStart(request, answer)};
  if (!verdict.fault.empty() || answer.status == Status::kStartBlocked) return verdict;
  verdict.fault = CheckPath(request, answer);
  if (!verdict.fault.empty() || !answer.final()) return verdict;

  const double best = BestCost(request);
  const bool lattice = config_.search.steps == StepStyle::kLattice;
  verdict.reachable = std::isfinite(best);
  if (answer.status == Status::kGaveUp && lattice) return verdict;
  if (answer.status == Status::kUnreachable && !verdict.reachable) {
    if (!lattice) verdict.fault = CheckClosest(request, answer);
  } else if (answer.status != Status::kFound) {
    verdict.fault =
        Say(ToString(answer.status), "; the oracle's best is ", best, ". ", answer.reason);
  } else if (!GoalRegion(map_, terrain_.solids(), request).IsReachedBy(answer)) {
    verdict.fault = "found, but does not end at the goal";
  } else if (verdict.reachable && request.margin == 0 &&
             !std::holds_alternative<Wander>(request.goal)) {
    const double worst = terrain_.IsPlain() ? kWorstStretch : kWorstStretchWithCosts;
    if (best > kNear) verdict.stretch = answer.cost / best;
    if (!lattice && answer.cost > worst * best + 10 * kNear) {
      verdict.fault = Say("costs ", answer.cost, "; the oracle's best is ", best);
    }
  }
  return verdict;
}

}  // namespace tusk::test
