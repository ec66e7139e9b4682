// Makes a catalog's sector graph, which serves every jump range.
#pragma once

#include "core/stars/packed_file.h"
#include "core/stars/star_tree.h"
#include "tusk/stars.h"

namespace tusk::internal {

// Sectors grow from their hubs as the range rises, shortest hop first. Where two first touch, the
// hop between those border stars links them, and its length is the range that the link needs.
// Writes the hubs and links.
void SurveySectors(const StarTree& tree, const OnProgress& on_progress,
                   PerSection<Words>& sections);

}  // namespace tusk::internal
