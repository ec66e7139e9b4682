#include "tools/scenes/dungeon.h"

#include <array>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/hash.h"

namespace tusk::scenes {
namespace {

constexpr std::size_t kSide = 10;
constexpr std::size_t kRoomsPerZone = kSide * kSide;

struct Terrain {
  std::string_view tag;
  int cost;
};
constexpr std::array<Terrain, 4> kTerrains = {
    {{"city", 1}, {"inside", 1}, {"forest", 3}, {"hills", 4}}};

class Digger {
 public:
  Digger(std::uint64_t seed, std::size_t zones) : random_(seed) {
    for (std::size_t i = 0; i < zones; ++i) terrains_.push_back(kTerrains[random_.Below(4)]);
  }

  std::string Dig() {
    std::size_t zones_a_row = 1;
    while (zones_a_row * zones_a_row < terrains_.size()) ++zones_a_row;
    for (std::size_t zone = 0; zone < terrains_.size(); ++zone) {
      const std::size_t first = zone * kRoomsPerZone;
      DigGrid(kSide, kRoomsPerZone,
              [&](std::size_t a, std::size_t b) { Join(first + a, first + b); });
      const std::size_t portal = RoomIn(zone);
      if (OneIn(10)) AddExit(portal, RoomIn(random_.Below(terrains_.size())), "");
    }
    DigGrid(zones_a_row, terrains_.size(), [&](std::size_t a, std::size_t b) {
      const std::size_t room = RoomIn(a);
      Join(room, RoomIn(b));
    });
    return std::move(csv_);
  }

 private:
  bool OneIn(std::uint64_t count) { return random_.Below(count) == 0; }
  std::size_t RoomIn(std::size_t zone) {
    return zone * kRoomsPerZone + random_.Below(kRoomsPerZone);
  }

  // Joins each cell of a grid to the one west or north of it, and a third of them to both.
  template <class JoinCells>
  void DigGrid(std::size_t width, std::size_t cells, const JoinCells& join) {
    for (std::size_t cell = 1; cell < cells; ++cell) {
      const bool west = cell % width > 0 && (cell < width || !OneIn(3));
      if (west) join(cell - 1, cell);
      if (cell >= width && (!west || OneIn(2))) join(cell - width, cell);
    }
  }

  void Join(std::size_t a, std::size_t b) {
    std::string_view tags;
    if (OneIn(12)) tags = OneIn(4) ? " door locked" : " door";
    AddExit(a, b, tags);
    if (!OneIn(50)) AddExit(b, a, tags);
  }

  void AddExit(std::size_t from, std::size_t to, std::string_view tags) {
    const Terrain& terrain = terrains_[to / kRoomsPerZone];
    csv_.append(std::to_string(from)).append(",").append(std::to_string(to)).append(",");
    csv_.append(std::to_string(terrain.cost)).append(",").append(terrain.tag).append(tags);
    csv_.append(OneIn(100) ? " no_mob\n" : "\n");
  }

  internal::Random random_;
  std::vector<Terrain> terrains_;
  std::string csv_ = "from,to,cost,tags\n";
};

}  // namespace

std::string Dungeon(std::uint64_t seed, std::size_t zones) { return Digger(seed, zones).Dig(); }

}  // namespace tusk::scenes
