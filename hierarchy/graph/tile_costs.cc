#include "hierarchy/graph/tile_costs.h"

#include <algorithm>
#include <bit>
#include <stdexcept>

#include "core/astar/row_kernels.h"
#include "core/base/list_bytes.h"

namespace tusk::internal {

void TileCostsData::AppendWaypoints(std::vector<Waypoint>& waypoints) const {
  const std::size_t first = waypoints.size();
  waypoints.resize(first + tangents.size());
  for (std::size_t i = 0; i < tangents.size(); ++i)
    waypoints[first + i] = WaypointAt(portal_count() + i);
}

void TileCostsData::Allocate(std::size_t portal_count) {
  if (sites.size() > std::numeric_limits<std::uint16_t>::max()) {
    throw std::length_error("more than 65535 corners are exposed within one tile");
  }
  stride = static_cast<std::uint32_t>((portal_count + kRowStep - 1) / kRowStep * kRowStep);
  std::size_t portal_rows = portal_count;
  if (std::ranges::adjacent_find(std::span(sites).first(portal_count)) !=
      std::span(sites).first(portal_count).end()) {
    row_indices.resize(sites.size());
    for (std::size_t site = 1; site < sites.size(); ++site) {
      const bool repeats = site < portal_count && sites[site] == sites[site - 1];
      row_indices[site] = row_indices[site - 1] + (repeats ? 0 : 1);
    }
    portal_rows = row_indices[portal_count - 1] + std::size_t{1};
  }
  const std::size_t rows = portal_rows + sites.size() - portal_count;
  // The search reads portals' rows in whole blocks.
  costs.assign(std::max(rows * stride, portal_rows * stride + kRowLanes), kNoWay);
  if (level.index == 0)
    next_sites.resize(sites.size() > kSiteBits ? costs.size() : portal_rows * stride);
  portals.resize(portal_count);
  for (std::size_t border = 0; border < borders.size(); ++border) {
    for (std::size_t i = 0; i < borders[border].portal_count; ++i) {
      portals[borders[border].first_portal + i].border = static_cast<std::uint16_t>(border);
    }
  }
}

void TileCostsData::SetLeg(std::size_t site, std::size_t portal, float cost, std::uint16_t next) {
  const std::size_t leg = RowIndex(site) * stride + portal;
  costs[leg] = cost;
  if (leg < next_sites.size()) {
    next_sites[leg] = next;
  } else if (cost != kNoWay) {
    costs[leg] = std::bit_cast<float>((std::bit_cast<std::uint32_t>(cost) & ~kSiteBits) | next);
  }
}

void TileCostsData::Finish() {
  hash = 0;
  for (std::size_t portal = 0; portal < portal_count(); ++portal) {
    std::size_t region = 0;
    while (Row(portal)[region] == kNoWay || Row(region)[portal] == kNoWay) ++region;
    portals[portal].region = static_cast<std::uint16_t>(region);
    hash = MixPoint(hash, PortalAt(portal));
    for (std::size_t to = 0; to < portal_count() && !RepeatsRow(portal); to += 2) {
      hash = Mix(hash, std::uint64_t{std::bit_cast<std::uint32_t>(Row(portal)[to])} << 32U |
                           std::bit_cast<std::uint32_t>(Row(portal)[to + 1]));
    }
  }
  // This hash only decides whether a cluster is built again, so addresses may go into it.
  for (const Border& border : borders) {
    hash = Mix(hash, std::bit_cast<std::uintptr_t>(border.neighbour) ^
                         std::bit_cast<std::uintptr_t>(border.link_end));
    hash = MixReal(hash + border.portal_count, border.link_cost);
  }
  bytes = sizeof(TileCosts) +
          ListBytes(tags, portals, borders, costs, sites, tangents, next_sites, row_indices, steps,
                    inner) +
          bottlenecks.shut().size_bytes() + bottlenecks.open().size_bytes();
}

}  // namespace tusk::internal
