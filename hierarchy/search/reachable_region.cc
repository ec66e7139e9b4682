#include "hierarchy/search/reachable_region.h"

#include <algorithm>
#include <iterator>
#include <optional>
#include <set>
#include <span>
#include <utility>

#include "core/collision/boundary_scan.h"
#include "core/collision/links.h"
#include "core/geometry/contours.h"
#include "core/search/corner_search.h"

namespace tusk::internal {
namespace {

// The search is quadratic in the sites, and cannot pause.
constexpr std::size_t kMostRegionSites = 20'000;
constexpr std::size_t kMostRegionBlocks = 16'384;

// The length that the region's detail is scaled to: the cost, unless very cheap ground stretches
// it.
double ScaleOf(double limit, const Terrain& terrain) {
  return std::max(limit, limit / terrain.cheap().factor / 4);
}

class RegionSearch {
 public:
  RegionSearch(GraphView& view, double limit) : view_(view), limit_(limit) {}

  // Dijkstra's algorithm over the far ends of links, with a corner search from each.
  Result<> Spread(Point start) {
    target_.SetPoint(view_.collider(), start);
    heuristic_.Set(target_, terrain_);
    origins_.push_back({start, 0});
    for (auto next = origins_.begin(); next != origins_.end() && !next->is_done;
         next = std::ranges::min_element(origins_, {}, [](const Origin& origin) {
           return std::pair(origin.is_done, origin.spent);
         })) {
      next->is_done = true;
      if (Result<> walked = WalkFrom(*next); !walked) return walked;
    }
    return {};
  }

  Result<std::vector<std::vector<Point>>> Trace(double spacing) {
    Contours contours(origins_[0].at, spacing);
    std::set<Contours::Index> blocks;
    for (const Box& range : ranges_) {
      const auto [low_x, low_y] = contours.BlockAt(Grown(range, spacing).min);
      const auto [high_x, high_y] = contours.BlockAt(Grown(range, spacing).max);
      for (std::int64_t x = low_x; x <= high_x; ++x) {
        for (std::int64_t y = low_y; y <= high_y; ++y) {
          blocks.emplace(x, y);
          if (blocks.size() > kMostRegionBlocks) {
            return Error{"the region needs over 4 million samples: give a wider spacing"};
          }
        }
      }
    }
    std::vector<Reached> near;
    for (const Contours::Index& block : blocks) {
      const Box box = Grown(contours.BoxOf(block), spacing);
      near.clear();
      std::ranges::copy_if(reached_, std::back_inserter(near), [&](const Reached& site) {
        return site.cost + terrain_.cheap().factor * DistanceToBox(site.waypoint.at, box) <= limit_;
      });
      if (!near.empty()) contours.Sample(block, [&](Point place) { return Holds(near, place); });
    }
    return contours.TakeRings();
  }

 private:
  // Where a walk begins: the start, or the far end of a link.
  struct Origin {
    Point at;
    double spent = 0;
    bool is_done = false;
  };
  // Terrain::Cost charges half of a toll on entry and half on exit. So the true cost of a site is
  // `cost` plus half of the tolls of the areas that it lies in.
  struct Reached {
    Waypoint waypoint;
    double cost = 0;
  };

  double HalfToll(Point at) { return terrain_.GroundAt(at).toll / 2; }

  Result<> WalkFrom(Origin origin) {
    const double before = origin.spent - HalfToll(origin.at);
    const double radius = (limit_ - origin.spent) / terrain_.cheap().factor;
    const Box range = Intersection(Around(origin.at, radius), view_.tiling().root().quad.box());
    ranges_.push_back(range);
    std::vector<Waypoint> sites;
    std::set<std::pair<double, double>> portals;  // Each is in two tiles.
    std::vector<std::pair<Point, const Vertex*>> entries;
    view_.tiling().ForEachTileIn(range, [&](const Node& node) {
      if (sites.size() > kMostRegionSites || DistanceToBox(origin.at, node.quad.box()) > radius)
        return;
      const TileCosts& tile = view_.Tile(view_.SlotOf(node));
      for (std::size_t i = 0; i < tile.sites.size(); ++i) {
        const Point at = tile.sites[i];
        const bool is_portal = i < tile.portal_count();
        if (Distance(origin.at, at) > radius + 2 * view_.collider().body().reach()) continue;
        if (!is_portal || portals.emplace(at.x, at.y).second) sites.push_back(tile.WaypointAt(i));
        const Vertex* end = is_portal ? tile.BorderOf(i).link_end : nullptr;
        if (end != nullptr && LeadsAway(*end)) entries.emplace_back(at, end);
      }
    });
    SampleAreaEdges(origin.at, radius, sites);
    if (sites.size() > kMostRegionSites) {
      return Error{"over 20,000 corners and portals lie within that cost: give a lower one"};
    }
    search_.BeginAmong({stepper_, target_, heuristic_, origin.at, /*weight=*/0}, {sites, {}, {}},
                       range, limit_ - before);
    for (Budget unlimited; search_.Run(unlimited) != Progress::kExhausted;) {
    }
    const auto first = std::ssize(reached_);
    search_.ForEachReached([&](const Waypoint& at, double cost) {
      reached_.push_back({at, before + cost});
    });
    for (const auto& [entry, end] : entries) {
      double least = kInfinity;
      for (const Reached& site : std::span(reached_).subspan(first)) {
        if (site.waypoint.at == entry) least = std::min(least, site.cost + HalfToll(entry));
      }
      TakeLink(entry, *end, least);
    }
    return {};
  }

  // A tile's waypoints on the edges of areas are only close enough for smoothing to finish the job.
  // Nothing is smoothed here, so where tiles are large beside the cost, smaller squares add more.
  void SampleAreaEdges(Point center, double radius, std::vector<Waypoint>& sites) {
    const Tiling& tiling = view_.tiling();
    const Box root = tiling.root().quad.box();
    const double side = std::max(ScaleOf(limit_, terrain_) / 2, view_.collider().body().reach());
    const auto count = static_cast<int>(std::ceil(radius / side));
    std::vector<const Vertex*> edges;
    for (int y = -count; y < count; ++y) {
      for (int x = -count; x < count; ++x) {
        const Quad square{center + Point{x + 0.5, y + 0.5} * side, side / 2};
        if (DistanceToBox(center, square.box()) > radius || !terrain_.IsPricedIn(square.box()) ||
            tiling.TileAt(NearestInBox(square.center, root)).quad.half <= square.half)
          continue;
        view_.collider().EdgesIn(Intersection(square.box(), root), edges);
        AtOnce([&](Pacer& pacer) {
          return AddAreaWaypoints(pacer, stepper_, tiling, square, edges, sites);
        });
      }
    }
  }

  void TakeLink(Point entry, const Vertex& end, double spent) {
    spent += LinkCost(*end.shape, view_.rules());
    const std::optional<Point> exit =
        spent < limit_ ? StandAt(view_.collider(), FarEnd(end)) : std::nullopt;
    if (!exit) return;
    spent += terrain_.TollsOnArrival(entry, *exit);
    const auto known = std::ranges::find(origins_, *exit, &Origin::at);
    if (known != origins_.end()) {
      known->spent = std::min(known->spent, spent);
    } else if (spent < limit_) {
      origins_.push_back({*exit, spent});
    }
  }

  // The site that served moves to the front, since it will mostly serve the next place too.
  bool Holds(std::vector<Reached>& sites, Point place) {
    const double most = limit_ - HalfToll(place);
    const double slack = view_.collider().body().slack();
    std::optional<bool> fits;  // Asked only once a step has failed.
    for (auto site = sites.begin(); site != sites.end(); ++site) {
      const double left = (most - site->cost) / terrain_.cheap().factor;
      if (left < 0 || Distance2(site->waypoint.at, place) > Square(left) ||
          !MayStep(place, site->waypoint, slack))
        continue;
      if (site->cost + stepper_.Cost(site->waypoint.at, place) <= most) {
        std::rotate(sites.begin(), site, site + 1);
        return true;
      }
      if (!fits) fits = view_.collider().Fits(place);
      if (!*fits) break;
    }
    return false;
  }

  GraphView& view_;
  double limit_;
  Terrain& terrain_ = view_.terrain();
  Stepper stepper_{view_.collider(), terrain_};
  Target target_;  // The search needs one, and with a weight of 0 pays it no heed.
  Heuristic heuristic_;
  CornerSearch search_;
  std::vector<Origin> origins_;
  std::vector<Box> ranges_;  // Together they hold the region.
  std::vector<Reached> reached_;
};

}  // namespace

Result<std::vector<std::vector<Point>>> FindRegion(GraphView& view, Point from, double limit,
                                                   double spacing) {
  for (const Result<>& checked : {CheckPoint(from, "the start"), CheckLength(limit, "the cost"),
                                  CheckLength(spacing, "the spacing")}) {
    if (!checked) return checked.error();
  }
  const std::optional<Point> start =
      NearestFit(view.collider(), from, view.collider().body().reach() / 10);
  if (!start) return Error{"the body does not fit at the start"};
  RegionSearch search(view, limit);
  if (const Result<> spread = search.Spread(*start); !spread) return spread.error();
  if (spacing == 0) {
    spacing =
        std::min(ScaleOf(limit, view.terrain()), LongerSide(view.snapshot()->bounds()) / 2) / 32;
  }
  return search.Trace(std::max(spacing, view.snapshot()->epsilon()));
}

}  // namespace tusk::internal
