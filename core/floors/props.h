// The ground goes on inside a closed prop, such as a crate or a pillar. Nobody is to be put there.
#pragma once

#include <absl/container/flat_hash_set.h>

#include "core/world/sheets.h"

namespace tusk::internal {

// Whether a floor is small, roofed all over, and has no way out. If so, its cells are added.
bool IsSealed(const Sheets& sheets, const Footing& footing, absl::flat_hash_set<const Floor*>& cells);
// So is a hut with its door shut, but a prop's lid also shows its back from beneath.
bool IsInProp(const Sheets& sheets, const Footing& footing);

}  // namespace tusk::internal
