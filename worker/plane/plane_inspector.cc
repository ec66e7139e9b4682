#include "worker/plane/plane_inspector.h"

#include <map>

namespace tusk::internal {

PlaneDomain& PlaneInspector::DomainOf(const Service& service) {
  return Plane(service.dispatcher()).domain();
}

PlaneDispatcher& PlaneInspector::DispatcherOf(Service& service) {
  return Plane(service.dispatcher());
}

Result<std::vector<PlaneInspector::FloorStrip>> PlaneInspector::Floors(const Service& service,
                                                                       const Body& body,
                                                                       const Walker& walker) {
  Result<PlaneQuery> query = DomainOf(service).QueryFor(body, {}, walker);
  if (!query) return query.error();
  std::vector<FloorStrip> strips;
  if (!query->floors.atlas) return strips;
  const auto atlas = query->floors.CoverExactly(query->snapshot, {});
  if (!atlas) return atlas.error();
  const Sheets& sheets = *(*atlas)->sheets();
  for (const auto& [index, tile] : std::map(sheets.tiles().begin(), sheets.tiles().end())) {
    std::map<float, std::size_t> ending;  // By height, the strips of this row.
    for (int column = 0; column < FloorTile::kSide * FloorTile::kSide; ++column) {
      const CellIndex cell{index.x * FloorTile::kSide + column % FloorTile::kSide,
                           index.y * FloorTile::kSide + column / FloorTile::kSide};
      const Box box = Around(sheets.CenterOf(cell), sheets.gait().cell / 2);
      if (column % FloorTile::kSide == 0) ending.clear();
      for (const Floor& floor : tile->floors[static_cast<std::size_t>(column)]) {
        if (floor.owner == kNoSheet || (sheets.world().has_ground() && floor.height == 0)) continue;
        const auto last = ending.find(floor.height);
        if (last != ending.end() &&
            strips[last->second].box.max.x > box.min.x - sheets.gait().cell / 2) {
          strips[last->second].box.max.x = box.max.x;
        } else {
          ending[floor.height] = strips.size();
          strips.push_back({box, floor.height});
        }
      }
    }
  }
  return strips;
}

std::vector<PlaneInspector::BackedOffCell> PlaneInspector::BackedOffCells(const Service& service) {
  std::vector<BackedOffCell> cells;
  for (const PlaneProof& proof : Plane(service.dispatcher()).backoff().Armed()) {
    cells.push_back({proof.cell, proof.proof().box, proof.goal()});
  }
  return cells;
}

std::vector<Point> PlaneInspector::Visited(const Service& service, Ticket ticket) {
  std::vector<Point> visited;
  Plane(service.dispatcher()).Inspect(ticket, [&visited](const Search& search) {
    visited = search.Visited();
  });
  return visited;
}

}  // namespace tusk::internal
