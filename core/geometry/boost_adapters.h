// Lets Boost.Geometry work on tusk's own types. It is slow to compile, so include it only from the
// few .cc files that need it.
#pragma once

#define BOOST_ALLOW_DEPRECATED_HEADERS
#include <boost/geometry/core/cs.hpp>
#include <boost/geometry/geometries/register/point.hpp>
#include <boost/geometry/geometries/ring.hpp>

#include "tusk/geometry.h"

BOOST_GEOMETRY_REGISTER_POINT_2D(tusk::Point, double, boost::geometry::cs::cartesian, x, y)

namespace tusk::internal {

// A vector of points, counter-clockwise, whose first is not repeated at the end.
using Ring = boost::geometry::model::ring<Point, /*ClockWise=*/false, /*Closed=*/false>;

}  // namespace tusk::internal
