// Notes on tags that a config and a map seem to disagree about. Tags match only exactly, so a slip
// would otherwise let a path through what a profile forbids.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "tools/common/saved_map.h"
#include "tusk/config.h"
#include "tusk/map.h"

namespace tusk::tools {

std::set<std::string> TagsOnMap(const Map& map, const Setup& setup);
// Those that the named profiles mention.
std::set<std::string> TagsOfProfiles(const Config& config, const std::vector<std::string>& names);
std::vector<std::string> AllProfiles(const Config& config);

// Prints a note for each tag of the profiles that the map lacks, and for each of theirs or of the
// restricted ones that the map spells differently.
void NoteTags(const std::set<std::string>& on_map, const Config& config,
              const std::vector<std::string>& profiles);

}  // namespace tusk::tools
