#include "worker/plane/plane_inspector.h"

namespace tusk::internal {

PlaneDomain& PlaneInspector::DomainOf(const Service& service) {
  return Plane(service.dispatcher()).domain();
}

PlaneDispatcher& PlaneInspector::DispatcherOf(Service& service) {
  return Plane(service.dispatcher());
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
  Plane(service.dispatcher()).Inspect(ticket, [&visited](const PathSearch& search) {
    visited = search.Visited();
  });
  return visited;
}

}  // namespace tusk::internal
