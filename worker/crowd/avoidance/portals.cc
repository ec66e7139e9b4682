#include "worker/crowd/avoidance/portals.h"

#include <algorithm>
#include <cmath>

namespace tusk::internal::crowd {
namespace {

// These are in the agent's radii.
constexpr double kWidestPortal = 20;
constexpr double kLookAhead = 48;
constexpr double kTunnelWidth = 12;  // So narrow a passage is scanned on towards its end.
constexpr double kLongestTunnel = 400;
// Sections of much the same width, whose ends are within this share of it, are one portal.
constexpr double kSamePortal = 0.7;

Point PortalCell(Point p, int size_class) {
  return {std::floor(std::ldexp(p.x, -size_class - 2)),
          std::floor(std::ldexp(p.y, -size_class - 2))};
}

}  // namespace

void Portals::Free(std::uint32_t index) {
  const auto cell = cells_.find(portals_[index].cell);
  cell->second.erase(std::find(cell->second.begin(), cell->second.end(), index));
  if (cell->second.empty()) cells_.erase(cell);
  portals_[index] = {};
  free_.push_back(index);
}

void Portals::AddCrossings(std::vector<Crossing>& crossings, Surroundings::Section section,
                           double left, const Heights& span) {
  const double width = Distance(section.left, section.right);
  if (!(width > 0)) return;
  const Point middle = Lerp(section.left, section.right, 0.5);
  const Box box = Around(middle, kSamePortal * width);
  bool known = false;
  const auto try_portal = [&](std::uint32_t index) {
    const Portal& portal = portals_[index];
    const bool forward = Dot(portal.right - portal.left, section.right - section.left) > 0;
    const double apart = std::max(Distance(forward ? section.left : section.right, portal.left),
                                  Distance(forward ? section.right : section.left, portal.right));
    if (apart > kSamePortal * width || std::abs(portal.height - span.min) >= span.max - span.min ||
        std::max(width, portal.width) > 1.1 * std::min(width, portal.width))
      return;
    known = true;
    const auto is_same = [index](const Crossing& crossing) { return crossing.portal == index; };
    if (std::none_of(crossings.rbegin(), crossings.rend(), is_same))
      crossings.push_back({index, forward, left});
  };
  for (int size = std::ilogb(width / 1.1); size <= std::ilogb(1.1 * width); ++size) {
    const Point first = PortalCell(box.min, size);
    const Point more = PortalCell(box.max, size) - first;
    for (const Point step : {Point{0, 0}, {1, 0}, {0, 1}, {1, 1}}) {
      if (step.x > more.x || step.y > more.y) continue;
      const auto cell = cells_.find(MixPoint(static_cast<Hash>(size), first + step));
      if (cell != cells_.end()) std::for_each(cell->second.begin(), cell->second.end(), try_portal);
    }
  }
  if (known) return;
  if (free_.empty()) {
    free_.push_back(static_cast<std::uint32_t>(portals_.size()));
    portals_.emplace_back();
  }
  const std::uint32_t index = free_.back();
  free_.pop_back();
  const int size = std::ilogb(width);
  portals_[index] = {section.left,
                     section.right,
                     Unit(Left(section.right - section.left)),
                     width,
                     MixPoint(static_cast<Hash>(size), PortalCell(middle, size)),
                     span.min};
  cells_[portals_[index].cell].push_back(index);
  crossings.push_back({index, true, left});
}

void Portals::Scan(Agent& agent, Surroundings& world) {
  Itinerary& itinerary = agent.itinerary;
  const double radius = agent.radius;
  const double left = agent.route.Left(agent.at);
  // One that is held up may have been pushed off the line that it scanned.
  const bool strayed =
      agent.progress.stalled > 1 && Distance(agent.at, itinerary.scanned_at) > 4 * radius;
  if (agent.route.TakeNews() || left > itinerary.scanned_from + 4 * radius || strayed) {
    itinerary.crossings.clear();
    itinerary.scanned_from = itinerary.scanned_to = left;
    itinerary.scanned_at = agent.at;
  }
  itinerary.scanned_from = std::min(itinerary.scanned_from, left);
  double& next = itinerary.scanned_to = std::min(itinerary.scanned_to, left);
  Route::Waypoint from{agent.at, left};
  double look = kLookAhead * radius;
  for (const Route::Waypoint& point : agent.route.ahead()) {
    if (point.by_link) return;
    for (Position at = from.at; next > point.left;) {
      if (left - next > look) return;
      const Point way = Unit(point.at - from.at);
      double clearance = 0;
      at = world.Along(at, from.at + way * (from.left - next));
      const auto section = world.SectionAt(at, way, kWidestPortal * radius, clearance);
      const double width = section ? Distance(section->left, section->right) : kInfinity;
      if (section)
        AddCrossings(itinerary.crossings, *section, next,
                     {at.height, at.height + StatureOf(agent.kind->walker)});
      look = (width < kTunnelWidth * radius ? kLongestTunnel : kLookAhead) * radius;
      next -= std::max({radius, 1e-9 * next, std::min(clearance, kSamePortal * width)});
    }
    from = point;
  }
}

}  // namespace tusk::internal::crowd
