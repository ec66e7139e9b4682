// A way into a Service for the crowd, saving and drawing.
#pragma once

#include <vector>

#include "tusk/service.h"
#include "worker/plane/plane_dispatcher.h"

namespace tusk::internal {

// Its calls belong to the thread that drives the service.
class PlaneInspector {
 public:
  struct BackedOffCell {
    Box cell;
    Box proof;
    Point goal;
  };

  // A run of cells along x whose floors are at one height.
  struct FloorStrip {
    Box box;
    double height;
  };

  // Finds all the floors that this body can stand on or beside, but for bare ground.
  static Result<std::vector<FloorStrip>> Floors(const Service& service, const Body& body,
                                                const Walker& walker);
  // Has snapshot(), planner(), and QueryFor(body, profiles) to pass to Planner::Sketch.
  static PlaneDomain& DomainOf(const Service& service);
  static PlaneDispatcher& DispatcherOf(Service& service);
  static std::vector<BackedOffCell> BackedOffCells(const Service& service);
  // Empty unless the request's search is under way. Waits for its time box to end.
  static std::vector<Point> Visited(const Service& service, Ticket ticket);
};

}  // namespace tusk::internal
