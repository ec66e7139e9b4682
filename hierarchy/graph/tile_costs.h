// The abstract graph of one tile, or of one cluster of a level above: its portals, and the costs
// between them.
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

// One level of the hierarchy. The lowest is the tiles, and each above groups those below into
// clusters.
struct Level {
  int index = 0;  // 0 for the tiles.
  // Of its clusters in the world's tree. A tile that lies higher is a cluster by itself.
  int depth = kMaxDepth;

  static constexpr int kDepthsPerLevel = 2;  // A cluster is four by four of the level below.

  Level Below() const { return index > 1 ? Level{index - 1, depth + kDepthsPerLevel} : Level{}; }
  friend bool operator==(const Level&, const Level&) = default;
};

struct Slot;

// It depends only on the world inside `read`, so it makes no difference who built it or when.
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
    std::uint16_t region = 0;  // The lowest portal with a way there and back.
  };
  // The portal of the level below that a cluster's portal is.
  struct Inner {
    Slot* slot = nullptr;
    std::uint32_t portal = 0;
  };

  // Rows are padded to a multiple of this with kNoWay, so loops over them need no remainder.
  static constexpr std::size_t kRowStep = 4;

  // Most of a tile's memory is its waypoints' rows. To save a table, the lowest bits of each such
  // cost hold the next site on the way, which moves the cost by a ten-thousandth at most. A tile
  // with more sites than this has the table.
  static constexpr std::uint32_t kSiteBits = 1023;

  Box box() const;
  std::size_t portal_count() const { return portals.size(); }
  const Border& BorderOf(std::size_t portal) const { return borders[portals[portal].border]; }
  Point PortalAt(std::size_t portal) const { return sites[portal]; }
  // A portal may be passed in any direction.
  Waypoint WaypointAt(std::size_t site) const {
    return {sites[site], site < portal_count() ? Tangents() : tangents[site - portal_count()]};
  }
  void AppendWaypoints(std::vector<Waypoint>& waypoints) const;
  // The costs from a site to each portal.
  const float* Row(std::size_t site) const { return costs.data() + RowIndex(site) * stride; }
  // The ends of links that meet at one point are portals that share a row.
  std::size_t RowIndex(std::size_t site) const {
    return row_indices.empty() ? site : row_indices[site];
  }
  bool RepeatsRow(std::size_t site) const {
    return site > 0 && RowIndex(site) == RowIndex(site - 1);
  }
  // Appends the waypoints after `site` on the cheapest way to a portal, and the portal.
  void AppendLeg(std::size_t site, std::size_t portal, std::vector<Point>& points) const {
    while (RowIndex(site) != RowIndex(portal)) {
      const std::size_t leg = RowIndex(site) * stride + portal;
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
  std::vector<Tag> tags;
  std::vector<Portal> portals;
  std::vector<Border> borders;
  std::vector<float> costs;
  std::vector<Point> sites;                // The portals, and then a tile's waypoints.
  std::vector<Tangents> tangents;          // The waypoints'.
  std::vector<std::uint16_t> next_sites;   // For a tile, laid out as the first rows of `costs`.
  Bottlenecks bottlenecks;                 // For a tile.
  std::vector<std::uint16_t> row_indices;  // By site; empty if each has its own.
  // For a tile on a priced cost grid: the pairs of sites that can be stepped between, so that new
  // prices need no sweep.
  std::vector<std::pair<std::uint16_t, std::uint16_t>> steps;
  bool on_grid = false;      // Whether it, or a tile of the cluster, is on one.
  std::vector<Inner> inner;  // For a cluster.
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

  bool Serves(Level wanted, const Rules& wanted_rules, SharedRadius radius) const {
    return level == wanted && bottlenecks.Serve(radius) &&
           (tags.empty() || wanted_rules.HashFor(tags) == rules);
  }

  Version since;  // It holds from this version to the graph's latest.
  std::atomic<TileCosts*> next{nullptr};
  mutable std::atomic<bool> used{true};  // Since eviction last came by.
  // Added later, under the graph's lock.
  mutable std::atomic<const RegionBoundary*> boundary{nullptr};
  mutable std::unique_ptr<const RegionBoundary> own_boundary;
};

// Holds the costs of one node of the world's tree. It lasts as long as its graph, so that costs can
// point to their neighbours' slots while both come and go.
struct Slot {
  std::atomic<TileCosts*> first{nullptr};  // Of a list: one for each level, rules and radius.
  std::uint32_t id = 0;  // Dense, in order of creation: it must not decide a result.
  Slot* parent = nullptr;
  Quad quad;
  std::array<std::atomic<Slot*>, 4> children{};

  // These two need the graph's lock.
  Box read = kEmptyBox;                            // What the costs in and under it depend on.
  std::vector<std::unique_ptr<TileCosts>> former;  // Costs from before an edit or repricing.

  const Slot& Within(Level level) const {
    const Slot* slot = this;
    while (slot->quad.depth > level.depth) slot = slot->parent;
    return *slot;
  }
};

inline Box TileCostsData::box() const { return slot->quad.box(); }

}  // namespace tusk::internal
