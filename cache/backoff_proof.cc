#include "cache/backoff_proof.h"

#include <algorithm>
#include <vector>

#include "core/floors/floor_probe.h"
#include "core/geometry/vec.h"
#include "core/world/snapshot.h"

namespace tusk::internal {
namespace {

constexpr std::size_t kMostOpenings = 64;

// The boxes, merged until no two overlap.
std::vector<Box> Merged(const std::vector<Box>& boxes) {
  std::vector<Box> merged;
  for (Box box : boxes) {
    const auto touches = [&box](const Box& other) { return Overlap(box, other); };
    for (auto at = merged.begin();
         (at = std::find_if(merged.begin(), merged.end(), touches)) != merged.end();) {
      box = Union(box, *at);
      merged.erase(at);
    }
    merged.push_back(box);
  }
  return merged;
}

// The box to walk round an opening by. An obstacle that was moved a little stands across the way
// round its old place, so nearby changes are taken in too.
Box RingRound(const Box& opening, double berth, const std::vector<Change>& changes) {
  const Box tight = Grown(opening, berth);
  Box ring = tight;
  for (const Change& change : changes) {
    const Box other = Grown(change.box, berth);
    if (Overlap(tight, other) && LongerSide(other) <= 2 * LongerSide(tight)) {
      ring = Union(ring, other);
    }
  }
  return ring;
}

bool HasLinkEnd(const Snapshot& snapshot, const Box& box) {
  bool found = false;
  ForEachLeafIn(snapshot.root(), box, [&](const Leaf& leaf) {
    for (const Vertex* end : std::span(leaf.edges).subspan(leaf.always_solid_edges))
      found = found || (end->shape->role() == Role::kLink && Contains(box, end->at));
  });
  return found;
}

bool CanWalkRound(Probe& probe, const Box& box) {
  const Point left{box.min.x, box.max.y};
  const Point right{box.max.x, box.min.y};
  return probe.IsClear(box.min, left) && probe.IsClear(left, box.max) &&
         probe.IsClear(box.max, right) && probe.IsClear(right, box.min);
}

}  // namespace

BackoffProof::BackoffProof(const Query& query, const Outcome& outcome)
    : body_(query.request.body),
      rules_(query.rules),
      as_found_(outcome.proof.value_or(
          UnreachabilityProof{UnreachabilityProof::Side::kStart, kEverywhere})),
      proof_(as_found_),
      atlas_(outcome.atlas),
      start_height_(outcome.update.heights.empty() ? 0 : outcome.update.heights.front()),
      goal_height_(query.request.to_height),
      start_(outcome.update.points.empty() ? query.request.from : outcome.update.points.front()),
      goal_(query.request.to),
      range_(query.request.range),
      closest_(outcome.update.closest),
      version_(atlas_ ? atlas_->sheets()->world().version() : query.snapshot->version()),
      confirmed_(version_) {
  if (!atlas_) return;
  // An edit changes the cells round it, and how the walls there are straightened.
  const Sheets& sheets = *atlas_->sheets();
  proof_.box = Grown(sheets.InPlan(proof_.box), FloorTile::kSide * sheets.gait().cell + range_);
  // A link with no floor at its far end is not in the atlas, so the proof knows nothing of that
  // end.
  if (!sheets.world().links().empty()) proof_.box = kEverywhere;
}

bool BackoffProof::HoldsIn(const Snapshot& snapshot) const {
  if (snapshot.version() <= confirmed_) return snapshot.version() >= version_;
  return !snapshot.OpenedSince(confirmed_, proof_.box) ||
         (!atlas_ && !snapshot.has_floors() && OpeningsLeadNowhere(snapshot));
}

void BackoffProof::Confirm(const Snapshot& snapshot) { confirmed_ = snapshot.version(); }

// A proof's box is coarse, so much that is removed inside it never enclosed anything. If the body
// can walk right round an opening, any path through it could have gone round it before, unless the
// path ends in there or leaves by a link.
bool BackoffProof::OpeningsLeadNowhere(const Snapshot& snapshot) const {
  const double berth = 1.05 * RadiusOf(body_) + 8 * snapshot.epsilon();
  const std::vector<Change> changes = snapshot.ChangesSince(confirmed_);
  std::vector<Box> openings;
  for (const Change& change : changes) {
    if (!change.opens) continue;
    if (openings.size() == kMostOpenings) return false;
    openings.push_back(RingRound(change.box, berth, changes));
  }
  Probe probe(snapshot, body_, *rules_);
  for (const Box& ring : Merged(openings)) {
    if (!Overlap(ring, proof_.box)) continue;
    if (Contains(ring, start_) || Overlap(ring, Around(goal_, range_))) return false;
    if (HasLinkEnd(snapshot, ring) || !CanWalkRound(probe, ring)) return false;
  }
  return true;
}

// Nothing has opened since, so the proof's own atlas can say which ends are alike.
bool BackoffProof::CoversOnFloors(const Query& query) const {
  const PathRequest& request = query.request;
  FloorProbe probe(*atlas_, request.body, *query.rules, query.options.vector_sweeps);
  const auto are_joined = [&probe](const Point3& a, const Point3& b) {
    const std::optional<Footing> from = probe.sheets().Under(a);
    const std::optional<Footing> to = probe.sheets().Under(b);
    const std::optional<Footing> end = from && to ? probe.Walk(*from, to->at) : std::nullopt;
    return end && end->floor == to->floor;
  };
  const Point3 goal = AtHeight(request.to, request.to_height);
  const Point3 own_goal = AtHeight(goal_, goal_height_);
  return (goal == own_goal || (range_ == 0 && are_joined(goal, own_goal))) &&
         are_joined(AtHeight(request.from, request.from_height), AtHeight(start_, start_height_));
}

bool BackoffProof::Covers(const Query& query) const {
  if (atlas_ || query.snapshot->has_floors()) return atlas_ && CoversOnFloors(query);
  const PathRequest& request = query.request;
  Probe probe(*query.snapshot, request.body, *query.rules, query.options.vector_sweeps);
  // A start that does not fit may be snapped to either side of a wall.
  if (!probe.Fits(request.from)) return false;

  const bool of_goal = proof_.side == UnreachabilityProof::Side::kGoal;
  const bool same_goal = request.to == goal_ ||
                         (!of_goal && !Overlap(proof_.box, Around(request.to, range_))) ||
                         (range_ == 0 && probe.IsClear(request.to, goal_));
  if (same_goal &&
      ((of_goal && !Contains(proof_.box, request.from)) || probe.IsClear(request.from, start_))) {
    return true;
  }
  return range_ == 0 && !probe.Fits(request.to);
}

}  // namespace tusk::internal
