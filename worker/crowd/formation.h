// The spots that a group is sent to.
#pragma once

#include <span>
#include <vector>

#include "tusk/body_view.h"

namespace tusk::internal::crowd {

// A spot for each of `members`, about `spacing` apart and packed round `goal`. Each is joined to
// the goal by sweeps that are clear in all `views`, of which the first is for the largest body.
// Members for whom there is no room get the goal itself.
std::vector<Point> SpotsAround(Point goal, std::span<const Point> members, double spacing,
                               std::span<BodyView* const> views);

}  // namespace tusk::internal::crowd
