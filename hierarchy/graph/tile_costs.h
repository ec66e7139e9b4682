// What is known of one tile, or of one cluster of a level above: its portals and the costs between
// them.
#pragma once

#include <array>
#include <atomic>
#include <bit>
#include <cstdint>
#include <limits>
#include <memory>
#include <span>
#include <vector>

#include "core/search/raw_path.h"
#include "core/waypoints/tile_sites.h"
#include "hierarchy/graph/region_boundary.h"

namespace tusk::internal {

inline constexpr float kNoWay = std::numeric_limits<float>::infinity();

// One way to part the world into clusters: its tiles, or the clusters of one level.
struct Level {
  int index = 0;  // 0 for the tiles.
  int depth =
      kMaxDepth;  // Of the clusters. A tile higher in the tree than this is its own cluster.

  static constexpr int kDepthsPerLevel = 2;  // A cluster is four by four of the level below.

  Level Below() const { return index > 1 ? Level{index - 1, depth + kDepthsPerLevel} : Level{}; }
  friend bool operator==(const Level&, const Level&) = default;
};

struct Slot;

// A function of the geometry in `read` alone, so it makes no difference who made it or when.
struct TileCostsData {
  // A run of portals that lead to one neighbour, in the same order on both sides; or the one portal
  // that is the end of a link.
  struct Border {
    Slot* neighbour = nullptr;
    const Vertex* link_end = nullptr;
    std::uint16_t first_portal = 0;
    std::uint16_t portal_count = 0;
    float link_cost = 0;
  };
  struct Portal {
    std::uint16_t border = 0;
    std::uint16_t region = 0;  // The lowest portal that can be reached from this one, and back.
  };
  // The portal of the level below that a cluster's portal is.
  struct Inner {
    Slot* slot = nullptr;
    std::uint32_t portal = 0;
  };

  // Rows are padded to a multiple of this with kNoWay, so loops over them need no remainder.
  static constexpr std::size_t kRowStep = 4;

  // Most of a tile's memory is its waypoints' rows. Where there are few enough sites, the lowest
  // bits of those costs name the next site, which moves a cost by about a ten-thousandth at most.
  static constexpr std::uint32_t kSiteBits = 1023;

  std::size_t portal_count() const { return portals.size(); }
  Point PortalAt(std::size_t portal) const { return sites[portal]; }
  // A portal may be passed in any direction.
  Waypoint WaypointAt(std::size_t site) const {
    return {sites[site], site < portal_count() ? Tangents() : tangents[site - portal_count()]};
  }
  void AppendWaypoints(std::vector<Waypoint>& waypoints) const;
  // The costs from a site to each portal.
  const float* Row(std::size_t site) const { return costs.data() + site * stride; }
  // Appends the waypoints after `site` on the cheapest way to a portal, and the portal.
  void AppendLeg(std::size_t site, std::size_t portal, std::vector<Point>& points) const {
    while (site != portal) {
      const std::size_t leg = site * stride + portal;
      site = leg < next_sites.size() ? next_sites[leg]
                                     : std::bit_cast<std::uint32_t>(costs[leg]) & kSiteBits;
      points.push_back(sites[site]);
    }
  }

  // Sizes the tables for `sites` and `borders`.
  void Allocate(std::size_t portal_count);
  // For a tile: the cheapest way from a site to a portal, and the site after it on that way.
  void SetLeg(std::size_t site, std::size_t portal, float cost, std::uint16_t next);
  // Once the costs are in.
  void Finish();

  Level level;
  std::uint32_t stride = 0;
  Hash rules = 0;  // Of the rules' effect on `tags`.
  double least_radius = 0;
  double greatest_radius = kInfinity;
  std::vector<Tag> tags;
  std::vector<Portal> portals;
  std::vector<Border> borders;
  std::vector<float> costs;
  std::vector<Point> sites;               // The portals, and then a tile's waypoints.
  std::vector<Tangents> tangents;         // The waypoints'.
  std::vector<std::uint16_t> next_sites;  // For a tile, laid out as the first rows of `costs`.
  std::vector<Segment> shut;              // For a tile.
  std::vector<Inner> inner;               // For a cluster.
  Slot* slot = nullptr;
  Box read;
  Hash hash = 0;    // Of all that the level above depends on.
  Hash inputs = 0;  // For a cluster: of the hashes that it was made from.
  std::size_t bytes = 0;
};

// The data is immutable once published.
struct TileCosts : TileCostsData {
  explicit TileCosts(TileCostsData data, Version version)
      : TileCostsData(std::move(data)), since(version) {}

  // `radius` is that of SizeRange.
  bool Serves(Level wanted, const Rules& wanted_rules, double radius) const {
    return level == wanted && (radius > least_radius || least_radius == 0) &&
           radius <= greatest_radius && (tags.empty() || wanted_rules.HashFor(tags) == rules);
  }

  Version since;  // It holds from this version to the graph's latest.
  std::atomic<TileCosts*> next{nullptr};
  mutable std::atomic<bool> used{true};  // Since eviction last came by.
  // Added later, under the graph's lock.
  mutable std::atomic<const RegionBoundary*> boundary{nullptr};
  mutable std::unique_ptr<const RegionBoundary> own_boundary;
};

// A place for the surveys of one node of the world's tree. It lasts as long as its graph, so
// surveys can point to their neighbours' slots while both come and go.
struct Slot {
  std::atomic<TileCosts*> surveys{nullptr};
  std::uint32_t id = 0;  // Dense, in order of creation: it must not decide a result.
  Slot* parent = nullptr;
  Quad quad;
  std::array<std::atomic<Slot*>, 4> children{};

  // These two need the graph's lock.
  Box read = kEmptyBox;                            // By the surveys in it and under it.
  std::vector<std::unique_ptr<TileCosts>> former;  // Clusters that an edit has put in doubt.

  const Slot& Within(Level level) const {
    const Slot* slot = this;
    while (slot->quad.depth > level.depth) slot = slot->parent;
    return *slot;
  }
};

}  // namespace tusk::internal
