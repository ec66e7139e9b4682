// The interface of the flat and the hierarchical search, which find raw paths from one start.
#pragma once

#include <optional>
#include <vector>

#include "core/astar/astar.h"
#include "core/base/task.h"
#include "core/collision/boundary_scan.h"
#include "core/search/corner_search.h"
#include "core/search/heuristic.h"
#include "core/search/query.h"
#include "core/search/raw_path.h"
#include "core/search/shortcut_use.h"
#include "core/waypoints/waypoints.h"

namespace tusk::internal {

// What a finder is asked to reach.
struct Aim {
  const Target& target;
  const Heuristic& heuristic;
  double limit = kInfinity;  // Costlier raw paths are of no interest.
  ShortcutUse* shortcuts = nullptr;
};

class Finder {
 public:
  virtual ~Finder() = default;

  // True if there is a raw path. If not, and there was no limit, `proof` proves that there is none.
  virtual Task<bool> Find(Aim aim) = 0;
  // After Find: about how many tiles a walk of this length crosses.
  virtual double TilesCrossed(double length) = 0;
  // After Find: appends the sites of the tiles that touch `box`. False if they are too many, or
  // have been searched already.
  virtual Task<bool> ListNear(Box box, Sites& sites) = 0;
  // After Find: appends the sites that the shortest path may pass, which lies in `box`.
  virtual Task<bool> ListAlong(Aim aim, Box box, Sites& sites) = 0;
  // After Find has proved that there is no raw path: finds the raw path to the reachable point that
  // is nearest the focus, if one is within its reach.
  virtual Task<bool> FindClosest(Focus focus) = 0;

  virtual UnreachabilityProof proof() const = 0;
  // The raw path that was found or, until there is one, that to the most promising place.
  virtual void Trace(RawPath& raw_path) = 0;
  virtual void AddVisited(std::vector<Point>& points) const = 0;
};

// Runs a search through as many time boxes as it takes.
template <class Search>
Task<Progress> RunToEnd(Pacer& pacer, Search& search) {
  for (;;) {
    const Progress progress = search.Run(pacer.budget());
    if (progress != Progress::kPaused) co_return progress;
    co_await pacer.Pause();
  }
}

}  // namespace tusk::internal
