#include "worker/plane/path_memo.h"

#include <algorithm>
#include <span>

#include "core/collision/links.h"
#include "core/collision/probe.h"
#include "core/geometry/collision_shape.h"
#include "core/geometry/vec.h"

namespace tusk::internal {
namespace {

constexpr double kMuchTheSame = 0.1;

Hash TermsOf(const Query& query) {
  const PathRequest& request = query.request;
  Hash terms = MixReal(Mix(HashOf(request.body), query.rules->hash()), request.range);
  terms = Mix(MixReal(terms, request.margin),
              4 * request.goal.index() + (request.clear_line ? 1 : 0) + (request.refine ? 2 : 0));
  if (const auto* obstacle = std::get_if<ToObstacle>(&request.goal)) {
    terms = Mix(terms, obstacle->id.value);
  } else if (const auto* wander = std::get_if<Wander>(&request.goal)) {
    terms = Mix(terms, wander->seed);
  } else if (const auto* any = std::get_if<ToAnyOf>(&request.goal)) {
    for (const Point point : any->points) terms = MixPoint(terms, point);
    for (const double height : any->heights) terms = MixReal(terms, height);
  }
  if (query.snapshot->has_floors()) {
    const Walker& walker = request.walker;
    terms = MixPoint(MixPoint(terms, {walker.height, walker.step}), {walker.slope, walker.cell});
  }
  return terms;
}

// The one point that stands for the goal.
Point GoalOf(const Query& query) {
  if (query.target) return Center(query.target->box());
  const auto* any = std::get_if<ToAnyOf>(&query.request.goal);
  return any != nullptr ? any->points.front() : query.request.to;
}

// A change of height that could mean another storey is never small.
bool IsOnOneStorey(double before, double now, const Query& query) {
  return !query.snapshot->has_floors() || std::abs(now - before) < query.request.walker.height / 2;
}

bool BarelyMoved(Point before, Point now, const Query& query) {
  return before == now || Distance2(before, now) <
                              Square(kMuchTheSame) * Distance2(query.request.from, GoalOf(query));
}

}  // namespace

const std::vector<Change>& RecentChanges::Between(std::uint64_t version, const Snapshot& snapshot) {
  if (from_ != version || to_ != snapshot.version()) {
    changes_ = snapshot.ChangesSince(version);
    from_ = version;
    to_ = snapshot.version();
  }
  return changes_;
}

PathMemo::PathMemo(const Query& query)
    : terms_(TermsOf(query)),
      from_(query.request.from),
      goal_(GoalOf(query)),
      end_heights_{query.request.from_height, query.request.to_height},
      // On floors, a wall's cells reach past the mesh that they are made from.
      radius_(RadiusOf(query.request.body) + 2 * query.snapshot->epsilon() +
              (query.snapshot->has_floors()
                   ? 4 * std::max(query.request.walker.cell, query.request.walker.height / 8)
                   : 0)),
      version_(query.snapshot->version()),
      // With no path to go by, the guess is the ground between the ends and well round them.
      concern_(
          Grown(BoxOf(from_, goal_), Distance(from_, goal_) / 2 + query.request.range + radius_)),
      way_(concern_),
      least_factor_(CheapGround::Of(*query.snapshot, *query.rules).factor),
      sight_(query.request.clear_line ? query.request.range : 0),
      has_links_(!query.snapshot->links().empty()) {}

void PathMemo::Note(const PathUpdate& update, const UnreachabilityProof* proof) {
  status_ = update.status;
  points_ = update.points;
  links_ = update.links;
  extent_ = std::max(update.length, update.cost / least_factor_) + sight_ + 2 * radius_;
  if (proof != nullptr) way_ = proof->box;
  concern_ = way_;
  if (status_ == Status::kFound && !points_.empty()) {
    concern_ =
        has_links_ ? kEverywhere : Around(Lerp(from_, points_.back(), 0.5), extent_ / 2 + sight_);
  }
  for (const Point point : points_) concern_ = Union(concern_, Around(point, radius_));
}

bool PathMemo::MuchTheSame(const Query& query) const {
  return BarelyMoved(goal_, GoalOf(query), query) && terms_ == TermsOf(query) &&
         IsOnOneStorey(end_heights_.max, query.request.to_height, query);
}

bool PathMemo::SameStart(const Query& query) const {
  return BarelyMoved(from_, query.request.from, query) &&
         IsOnOneStorey(end_heights_.min, query.request.from_height, query);
}

bool PathMemo::Stands(const Query& query, RecentChanges& recent) {
  const Snapshot& snapshot = *query.snapshot;
  if (snapshot.version() == version_) return true;
  const bool changed = snapshot.ChangedSince(version_, concern_);
  // A running search's path is checked against every edit since its snapshot, once it is known.
  if (status_ == Status::kPartial) return !changed;
  if (status_ == Status::kFound && snapshot.RepricedSince(version_, concern_, query.rules.get()))
    return false;
  if (changed) {
    for (const Change& change : recent.Between(version_, snapshot)) {
      if (Overlap(change.box, concern_) && (CouldOpenWay(change, query) || Blocks(change, query))) {
        return false;
      }
    }
  }
  version_ = snapshot.version();
  return true;
}

std::optional<Point> PathMemo::end() const {
  return points_.empty() ? std::nullopt : std::optional(points_.back());
}

bool PathMemo::CouldOpenWay(const Change& change, const Query& query) const {
  if (!change.opens) return false;
  if (status_ != Status::kFound || points_.empty()) return Overlap(change.box, way_);
  double before = DistanceToBox(from_, change.box);
  double after = DistanceToBox(points_.back(), change.box);
  // A link may bring a far edit near.
  ForEachCheapLink(*query.snapshot, *query.rules, [&](Point entry, Point exit, double /*cost*/) {
    before = std::min(before, Distance(from_, entry) + DistanceToBox(exit, change.box));
    after = std::min(after, DistanceToBox(entry, change.box) + Distance(exit, points_.back()));
  });
  return before + after <= extent_;
}

bool PathMemo::Blocks(const Change& change, const Query& query) const {
  if (status_ == Status::kFound && sight_ > 0 &&
      DistanceToBox(points_.back(), change.box) <= sight_)
    return true;
  const Box near = Grown(change.box, radius_);
  for (std::size_t i = 0; i < points_.size(); ++i) {
    const std::span<const Point> leg =
        std::span(points_).subspan(i, std::min<std::size_t>(2, points_.size() - i));
    if (!Overlap(near, BoxOf(leg.front(), leg.back()))) continue;
    static constexpr std::size_t kFirst = 0;
    const bool link = std::find(links_.begin(), links_.end(), i) != links_.end();
    Probe probe(*query.snapshot, query.request.body, *query.rules, query.options.vector_sweeps);
    if (probe.FirstBlocked(leg, {&kFirst, link ? 1U : 0U})) return true;
  }
  return false;
}

}  // namespace tusk::internal
