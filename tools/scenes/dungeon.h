// A seeded graph of rooms, shaped like a MUD.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

namespace tusk::scenes {

// A CSV of exits among rooms numbered from 0. Zones of 100 rooms are mazes with loops, each of one
// terrain ("city", "forest", "hills" or "inside"), and are joined to their neighbours and by a few
// one-way portals. Some exits are one-way, or tagged "door", "locked" or "no_mob".
std::string Dungeon(std::uint64_t seed, std::size_t zones);

}  // namespace tusk::scenes
