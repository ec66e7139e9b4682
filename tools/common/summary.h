// An update in a few words, for people.
#pragma once

#include <string>

#include "tusk/map.h"
#include "tusk/path.h"

namespace tusk::tools {

// Such as "found: length 16.649, 4 points".
std::string Summary(const PathUpdate& path, const Map& map);

// Enough decimals to show five figures of `length`, and at least two.
int DecimalsFor(double length);

}  // namespace tusk::tools
