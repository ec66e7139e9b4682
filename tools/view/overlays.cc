#include "tools/view/overlays.h"

#include <algorithm>
#include <cstdint>
#include <set>
#include <utility>

#include "worker/plane/plane_inspector.h"

namespace tusk::tools::view {
namespace {

using internal::PlaneInspector;

// More than this many of anything would be a blur, and slow to send.
constexpr std::size_t kMaxDrawn = 20'000;
constexpr std::uint64_t kMaxRerunSteps = 100'000;

template <class T>
std::vector<T> Capped(std::vector<T> items) {
  items.resize(std::min(items.size(), kMaxDrawn));
  return items;
}

std::vector<Point> Corners(const Box& box) { return {box.min, box.max}; }

}  // namespace

Result<> AddTiles(const Service& service, const PathRequest& request, const Box& area,
                  JsonLine& json) {
  internal::PlaneDomain& domain = PlaneInspector::DomainOf(service);
  const Result<internal::PlaneQuery> query = domain.QueryFor(request.body, request.profiles);
  if (!query) return query.error();
  const Box bounds = service.bounds();
  std::vector<std::vector<Point>> tiles;
  std::vector<Point> portals;
  for (const internal::TileSketch& tile : domain.planner().Sketch(*query, area)) {
    const Box part{
        {std::max(tile.box.min.x, bounds.min.x), std::max(tile.box.min.y, bounds.min.y)},
        {std::min(tile.box.max.x, bounds.max.x), std::min(tile.box.max.y, bounds.max.y)}};
    if (part.min.x < part.max.x && part.min.y < part.max.y) tiles.push_back(Corners(part));
    portals.insert(portals.end(), tile.portals.begin(), tile.portals.end());
  }
  json.Add("tiles", Capped(std::move(tiles))).Add("portals", Capped(std::move(portals)));
  return {};
}

void AddShortcuts(const Service& service, JsonLine& json) {
  json.Add("shortcuts", Capped(PlaneInspector::DomainOf(service).shortcuts().Sketch()));
}

void AddBackedOff(const Service& service, JsonLine& json) {
  std::vector<JsonLine> entries;
  for (const PlaneInspector::BackedOffCell& entry : PlaneInspector::BackedOffCells(service)) {
    entries.emplace_back().Add("cell", Corners(entry.cell)).Add("proof", Corners(entry.proof));
  }
  json.Add("backed_off", entries);
}

std::vector<Point> VisitedSoFar(const Service& service, Ticket ticket) {
  return Capped(PlaneInspector::Visited(service, ticket));
}

std::vector<Point> VisitedByRerun(const Service& service, const PathRequest& request) {
  internal::PlaneDomain& domain = PlaneInspector::DomainOf(service);
  Result<internal::PlaneQuery> query = domain.Prepare(request);
  if (!query) return {};
  query->shortcuts = nullptr;  // Or it would follow the path that it has just found.
  const auto search = domain.Begin(*std::move(query));
  // Each stage forgets the one before, so look often: after every step, until that would be slow.
  std::set<std::pair<double, double>> seen;
  std::vector<Point> visited;
  for (std::uint64_t spent = 0; spent < kMaxRerunSteps && visited.size() < kMaxDrawn;) {
    const std::uint64_t steps = 1 + spent / 32;
    internal::Budget budget(steps);
    if (search->Run(budget)) break;
    spent += steps;
    for (const Point point : search->Visited()) {
      if (seen.emplace(point.x, point.y).second) visited.push_back(point);
    }
  }
  return Capped(std::move(visited));
}

}  // namespace tusk::tools::view
