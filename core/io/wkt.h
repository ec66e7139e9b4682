// Well-known text.
#pragma once

#include <string_view>
#include <vector>

#include "tusk/geometry.h"

namespace tusk::internal::io {

// The polygons in `text`, without their heights. Throws BadInput.
std::vector<Polygon> ReadWkt(std::string_view text);

}  // namespace tusk::internal::io
