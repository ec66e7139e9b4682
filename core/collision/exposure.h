// Which parts of outlines a body can touch, where obstacles are many and close together.
#pragma once

#include "core/collision/collider.h"
#include "core/geometry/outline.h"

namespace tusk::internal {

// As Collider::Blocker for a body that stands still. Among things much smaller than the body it
// gives one near the body's centre, which also blocks the most places round about.
const Vertex* DeepBlocker(Collider& collider, Point at);

// Pieces of the outline, among which are all its places in `within` where the body fits.
// They depend on nothing that the body cannot touch from `around`, which must be larger on every
// side.
Outline Exposed(Collider& collider, const Outline& outline, const Box& within,
                const Box& around = kEverywhere);

}  // namespace tusk::internal
