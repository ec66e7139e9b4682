#include "hierarchy/survey.h"

#include <algorithm>
#include <bit>
#include <stdexcept>

#include "core/list_bytes.h"
#include "core/row_kernels.h"

namespace tusk::internal {

void SurveyData::AppendWaypoints(std::vector<Waypoint>& waypoints) const {
  const std::size_t first = waypoints.size();
  waypoints.resize(first + tangents.size());
  for (std::size_t i = 0; i < tangents.size(); ++i)
    waypoints[first + i] = WaypointAt(gate_count() + i);
}

void SurveyData::Allocate(std::size_t gate_count) {
  if (sites.size() > std::numeric_limits<std::uint16_t>::max()) {
    throw std::length_error("more than 65535 corners are exposed within one tile");
  }
  stride = static_cast<std::uint32_t>((gate_count + kRowStep - 1) / kRowStep * kRowStep);
  // The search reads gates' rows in whole blocks.
  costs.assign(std::max(sites.size() * stride, gate_count * stride + kRowLanes), kNoWay);
  if (cut.level == 0)
    next_sites.resize(sites.size() > kSiteBits ? costs.size() : gate_count * stride);
  gates.resize(gate_count);
  for (std::size_t border = 0; border < borders.size(); ++border) {
    for (std::size_t i = 0; i < borders[border].gate_count; ++i) {
      gates[borders[border].first_gate + i].border = static_cast<std::uint16_t>(border);
    }
  }
}

void SurveyData::SetLeg(std::size_t site, std::size_t gate, float cost, std::uint16_t next) {
  const std::size_t leg = site * stride + gate;
  costs[leg] = cost;
  if (leg < next_sites.size()) {
    next_sites[leg] = next;
  } else if (cost != kNoWay) {
    costs[leg] = std::bit_cast<float>((std::bit_cast<std::uint32_t>(cost) & ~kSiteBits) | next);
  }
}

void SurveyData::Finish() {
  digest = 0;
  for (std::size_t gate = 0; gate < gate_count(); ++gate) {
    std::size_t region = 0;
    while (Row(gate)[region] == kNoWay || Row(region)[gate] == kNoWay) ++region;
    gates[gate].region = static_cast<std::uint16_t>(region);
    digest = MixPoint(digest, GateAt(gate));
    for (std::size_t to = 0; to < gate_count(); to += 2) {
      digest = Mix(digest, std::uint64_t{std::bit_cast<std::uint32_t>(Row(gate)[to])} << 32U |
                               std::bit_cast<std::uint32_t>(Row(gate)[to + 1]));
    }
  }
  // Addresses decide only whether a cell is worked out again, not what comes of it.
  for (const Border& border : borders) {
    digest = Mix(digest, std::bit_cast<std::uintptr_t>(border.neighbour) ^
                             std::bit_cast<std::uintptr_t>(border.link_end));
    digest = MixReal(digest + border.gate_count, border.link_cost);
  }
  bytes = sizeof(Survey) +
          ListBytes(tags, gates, borders, costs, sites, tangents, next_sites, shut, inner);
}

}  // namespace tusk::internal
