// The grid maps of the Moving AI benchmarks.
#pragma once

#include <string_view>

#include "tusk/map.h"

namespace tusk::internal::io {

// The walkable cells become the floor. Throws BadInput.
Map ReadMovingAi(std::string_view text);

}  // namespace tusk::internal::io
