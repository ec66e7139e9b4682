// The plane of a layer whose corners have heights.
#pragma once

#include <span>

#include "tusk/floors.h"

namespace tusk::internal::io {

// Sets the height and slope of the plane that fits these corners best, the first of which begins
// the layer's outline. Refuses them if one is off that plane by more than a hundredth of their
// extent.
void FitPlane(std::span<const Point3> corners, Layer& layer);

}  // namespace tusk::internal::io
