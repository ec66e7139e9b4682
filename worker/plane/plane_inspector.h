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

  // Has snapshot(), planner(), and QueryFor(body, profiles) to pass to Planner::Sketch.
  static PlaneDomain& DomainOf(const Service& service);
  static PlaneDispatcher& DispatcherOf(Service& service);
  static std::vector<BackedOffCell> BackedOffCells(const Service& service);
  // Empty unless the request's search is under way. Waits for its time box to end.
  static std::vector<Point> Visited(const Service& service, Ticket ticket);
};

}  // namespace tusk::internal
