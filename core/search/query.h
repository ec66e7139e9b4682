// What a search on the plane is given, and what it gives back.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "core/base/rules.h"
#include "core/search/shortcuts.h"
#include "tusk/path.h"

namespace tusk::internal {

class BodyShape;
class CollisionShape;
class Snapshot;
struct PhaseClock;

enum class StepKind : std::uint8_t { kCorners, kLattice };

struct SearchOptions {
  StepKind steps = StepKind::kCorners;
  int lattice_directions = 8;  // 4 or 8.
  double heuristic_weight = 1;
  double shortcut_preference = 1;
  bool vector_sweeps = true;
  bool hierarchy = true;
  int max_levels = 0;  // 1 is the tile graph alone; 0 is as many as the world's size calls for.
  int most_tiles_without_clusters = 4096;  // Tests lower it, to have levels on a small world.
  // Nothing that depends on timing, or on which tiles happen to be built, may decide the result.
  bool lockstep = false;
};

// The proof of `unreachable`. It holds until an edit that may open a way touches `box`.
struct UnreachabilityProof {
  enum class Side : std::uint8_t {
    kStart,  // Everything that can be reached from the start lies in `box`.
    kGoal,   // Every place from which the goal can be reached lies in `box`.
  };

  Side side = Side::kStart;
  Box box;  // Grown by the body's reach.
};

struct Query {
  PathRequest request;  // Must have passed CheckRequest. Its profiles are read from `rules`.
  std::shared_ptr<const Snapshot> snapshot;
  std::shared_ptr<const Rules> rules;
  std::shared_ptr<const CollisionShape> target;  // What a ToObstacle goal names.
  SearchOptions options;
  const ShortcutSource* shortcuts = nullptr;  // Null with the cache off.
  // From an armed backoff entry. If a flood shows that the same side is still enclosed within this
  // box, the search ends as kBackedOff. A stale proof therefore costs time and never a route.
  std::optional<UnreachabilityProof> suspected_proof;
  PhaseClock* clock = nullptr;
  // In an atlas, for a goal that cannot be reached: the point to get closest to, if any. One who
  // flees gets the most promising place instead.
  std::optional<Point3> closest_to{};
  bool flees = false;
};

struct Outcome {
  PathUpdate update;                         // All but the ticket.
  std::optional<UnreachabilityProof> proof;  // With kUnreachable.
  CacheUpdate cache_update{};
  std::shared_ptr<const Snapshot> atlas{};  // On floors, the one that the proof's box is in.
};

// Fails, with the reason, on a bad body, point, range, snap, margin or goal.
Result<> CheckRequest(const PathRequest& request);
Result<> CheckBody(const Body& body);

// How far the start may be moved.
double SnapOf(const PathRequest& request, const BodyShape& body);

inline constexpr int kWanderTries = 48;
// A wanderer passes over places that take this many times their distance to walk to.
inline constexpr double kWanderDetour = 4;
// A place in a Wander's range. Later tries are drawn toward the start, in case that is shut in.
Point WanderingPlace(Random& random, int tried, Point start, const PathRequest& request);

// The distance from the body's position to its farthest point.
double RadiusOf(const Body& body);
Hash HashOf(const Body& body);

}  // namespace tusk::internal
