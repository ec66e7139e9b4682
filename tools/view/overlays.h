// What a service has learned, for drawing.
#pragma once

#include <string>
#include <vector>

#include "tools/common/json_line.h"
#include "tusk/service.h"

namespace tusk::tools::view {

// Adds "tiles" and "portals": those in `area` that are surveyed for the request's body and
// profiles.
Result<> AddTiles(const Service& service, const PathRequest& request, const Box& area,
                  JsonLine& json);
// Adds "shortcuts": the cached stretches of path, for any body.
void AddShortcuts(const Service& service, JsonLine& json);
// Adds "backed_off": each armed entry's cell, and the box round the side that is sealed.
void AddBackedOff(const Service& service, JsonLine& json);

// Of a search that is under way.
std::vector<Point> VisitedSoFar(const Service& service, Ticket ticket);
// A search is gone once it has ended, so this runs it again, aside from the service's counters.
std::vector<Point> VisitedByRerun(const Service& service, const PathRequest& request);

}  // namespace tusk::tools::view
