#include "tools/common/tag_notes.h"

#include <map>
#include <variant>

#include "core/io/text/bad_input.h"
#include "core/io/text/words.h"
#include "tools/common/command.h"

namespace tusk::tools {

std::set<std::string> TagsOnMap(const Map& map, const Setup& setup) {
  std::set<std::string> tags;
  const auto add = [&](const auto& tagged) { tags.insert(tagged.tags.begin(), tagged.tags.end()); };
  for (const MapFeature& part : map.features) std::visit(add, part.feature);
  for (const MapFeature& part : setup.switched_off) std::visit(add, part.feature);
  for (const MapFloor& part : map.floor_layers) add(part.layer);
  for (const auto& grid : setup.cost_grids) add(grid.second);
  return tags;
}

std::set<std::string> TagsOfProfiles(const Config& config, const std::vector<std::string>& names) {
  std::set<std::string> tags;
  for (const std::string& name : names) {
    const auto found = config.profiles.find(name);
    if (found == config.profiles.end()) continue;
    const Profile& profile = found->second;
    tags.insert(profile.forbid.begin(), profile.forbid.end());
    tags.insert(profile.allow.begin(), profile.allow.end());
    for (const auto& cost : profile.cost) tags.insert(cost.first);
    for (const auto& toll : profile.toll) tags.insert(toll.first);
  }
  return tags;
}

std::vector<std::string> AllProfiles(const Config& config) {
  std::vector<std::string> names;
  names.reserve(config.profiles.size());
  for (const auto& profile : config.profiles) names.push_back(profile.first);
  return names;
}

void NoteTags(const std::set<std::string>& on_map, const Config& config,
              const std::vector<std::string>& profiles) {
  using internal::io::Listed;
  using internal::io::Quoted;
  const std::set<std::string> of_profiles = TagsOfProfiles(config, profiles);
  std::set<std::string> in_force = of_profiles;
  in_force.insert(config.tags.restricted.begin(), config.tags.restricted.end());
  std::map<std::string, std::vector<std::string>>
      strays;  // The map's other tags, by their letters.
  for (const std::string& tag : on_map) {
    if (!in_force.contains(tag)) strays[internal::io::Squashed(tag)].push_back(tag);
  }
  std::vector<std::string> lacking;
  for (const std::string& tag : in_force) {
    if (const auto alike = strays.find(internal::io::Squashed(tag)); alike != strays.end()) {
      Note("note: the map has the tag " + Listed(alike->second) +
           (on_map.contains(tag) ? " as well as " : " and no ") + Quoted(tag) +
           ", which the config names; letter case and spacing count");
    } else if (!on_map.contains(tag) && of_profiles.contains(tag)) {
      lacking.push_back(tag);
    }
  }
  if (lacking.empty()) return;
  Note("note: a profile names " + Listed(lacking) +
       ", but nothing on the map has that tag; it has " + Listed({on_map.begin(), on_map.end()}));
}

}  // namespace tusk::tools
