#include "core/io/maps/plane_fit.h"

#include <cmath>

#include "absl/strings/str_cat.h"
#include "core/geometry/vec.h"
#include "core/io/text/bad_input.h"

namespace tusk::internal::io {

// Least squares about the first corner, which so keeps its height exactly.
void FitPlane(std::span<const Point3> corners, Layer& layer) {
  const Point3& first = corners.front();
  Box extent = kEmptyBox;
  double xx = 0, xy = 0, yy = 0;
  Point rise;
  for (const Point3& corner : corners) {
    const Point at = PlanOf(corner) - PlanOf(first);
    extent = Union(extent, at);
    xx += at.x * at.x;
    xy += at.x * at.y;
    yy += at.y * at.y;
    rise = rise + at * (corner.z - first.z);
  }
  const double determinant = xx * yy - xy * xy;
  layer.height = first.z;
  layer.slope = {};
  if (determinant > 0) {
    layer.slope = {(yy * rise.x - xy * rise.y) / determinant,
                   (xx * rise.y - xy * rise.x) / determinant};
  }
  for (const Point3& corner : corners) {
    const double off =
        std::abs(first.z + Dot(layer.slope, PlanOf(corner) - PlanOf(first)) - corner.z);
    if (!(off <= LongerSide(extent) / 100)) {
      Refuse(absl::StrCat("a layer must lie in one plane, but a corner at height ", corner.z,
                          " is ", off,
                          " off the nearest; cut it into flat or evenly sloping parts"));
    }
  }
}

}  // namespace tusk::internal::io
