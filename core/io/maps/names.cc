#include "core/io/maps/names.h"

#include <algorithm>
#include <initializer_list>
#include <string>
#include <vector>

#include "absl/strings/ascii.h"
#include "core/io/text/words.h"

namespace tusk::internal::io {
namespace {

using Words = std::vector<std::string>;

// The words of a name, in the singular: "PlayerSpawns_2" gives player and spawn. Drops "layer" and
// its like.
Words StemsOf(std::string_view name) {
  std::string spaced;
  char last = ' ';
  for (const char c : name) {
    if (c >= 'A' && c <= 'Z' && last >= 'a' && last <= 'z') spaced += ' ';
    spaced += absl::ascii_isalpha(c) ? c : ' ';
    last = c;
  }
  Words stems = SplitWords(Lowered(spaced));
  for (std::string& stem : stems) {
    if (stem.ends_with('s')) stem.pop_back();
  }
  std::erase_if(stems, [](const std::string& stem) {
    return stem == "layer" || stem == "tile" || stem == "object" || stem == "group";
  });
  return stems;
}

bool AnyOf(const Words& stems, std::initializer_list<std::string_view> words) {
  return std::find_first_of(stems.begin(), stems.end(), words.begin(), words.end()) != stems.end();
}

}  // namespace

bool SoundsSolid(std::string_view name) {
  const Words stems = StemsOf(name);
  if (AnyOf(stems, {"no", "non", "not", "without"})) {
    return AnyOf(stems, {"walk", "walkable", "passable"});
  }
  const bool collides = std::any_of(stems.begin(), stems.end(), [](const std::string& stem) {
    return stem.starts_with("collis") || stem.starts_with("collid") || stem.starts_with("colis");
  });
  return collides ||
         AnyOf(stems, {"obstacle", "solid", "blocked", "blocker", "blocking", "impassable",
                       "unwalkable"}) ||
         (stems.size() == 1 && AnyOf(stems, {"wall", "barrier"}));
}

bool SoundsLikeLogic(std::string_view name) {
  return AnyOf(
      StemsOf(name),
      {"spawn",    "spawner",   "spawnpoint", "start",  "player",     "hero",     "trigger",
       "event",    "sensor",    "script",     "portal", "warp",       "teleport", "exit",
       "entrance", "goal",      "checkpoint", "item",   "pickup",     "coin",     "npc",
       "enemy",    "enemie",    "monster",    "entity", "entitie",    "location", "zone",
       "region",   "room",      "camera",     "light",  "sound",      "music",    "path",
       "patrol",   "waypoint",  "marker",     "note",   "decoration", "decor",    "navmesh",
       "walkable", "transition"});
}

bool SoundsWalkable(std::string_view name) {
  return AnyOf(StemsOf(name),
               {"floor", "walkable", "passable", "empty", "path", "road", "grass", "ladder"});
}

bool SoundsLikeAreas(std::string_view name) { return StemsOf(name) == Words{"area"}; }

}  // namespace tusk::internal::io
