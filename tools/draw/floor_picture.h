// Pictures of worlds with floors.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "tools/draw/svg.h"
#include "tusk/map.h"
#include "tusk/service.h"

namespace tusk::tools {

// The floors from above, shaded by height. Where they hide one another there are several panels,
// each cut at a height as an architect's plans are.
class FloorPicture {
 public:
  // The floors are those of the request's body and walker.
  static Result<FloorPicture> Of(const Service& service, const Map& map,
                                 const PathRequest& request);

  // Solid in the panel that shows its floor, and dotted in the others.
  void AddPath(const PathRequest& request, const PathUpdate& path, std::string_view colour);
  Svg& svg() { return svg_; }

  // The height of the top floor in each square of the plan, row by row. NaN where there is none.
  struct Relief {
    double At(int x, int y) const;
    double At(Point at) const;

    Box bounds;
    double side;  // Of a square.
    int width;
    int height;
    std::vector<double> tops;
  };

  struct Panel {
    Relief relief;  // Of all the floors up to `band.max`.
    Heights band;   // Of its own floors. Lower ones are drawn pale.
    Point offset{};
  };

 private:
  FloorPicture(std::vector<Panel> panels, Svg svg, const Walker& walker);

  void DrawPanel(const Panel& panel, const Map& map, Heights all);
  bool Shows(const Panel& panel, Point at, double height) const;
  bool Shows(const Panel& panel, const Feature& feature) const;

  std::vector<Panel> panels_;
  Svg svg_;
  Walker walker_;
};

}  // namespace tusk::tools
