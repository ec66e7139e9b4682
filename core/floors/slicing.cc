#include "core/floors/slicing.h"

#include <absl/container/flat_hash_map.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <tuple>
#include <utility>

#include "core/floors/walls.h"

namespace tusk::internal {
namespace {

using FloorIndex = FloorWindow::Index;

// A seam has a link about this often, in cells. The path is pulled straight across it afterwards,
// so this decides only how well a search judges the ways.
constexpr int kLinkSpacing = 16;

// Adds the floors that the sheet sees within `cells` of those in `shown`, and marks them all.
void AddApron(const FloorWindow& window, SheetId sheet, int cells, std::vector<FloorIndex>& shown,
              std::vector<SheetId>& marks) {
  for (const FloorIndex floor : shown) marks[floor] = sheet;
  for (std::size_t axis = 0; axis < 2; ++axis) {
    std::size_t first = 0;
    for (int round = 0; round < cells; ++round) {
      for (const std::size_t end = shown.size(); first < end; ++first) {
        for (const FloorIndex next : {window.Next(shown[first], axis), window.Next(shown[first], axis + 2)}) {
          if (marks[next] == sheet || !window.IsSeenFrom(next, sheet)) continue;
          marks[next] = sheet;
          shown.push_back(next);
        }
      }
    }
  }
}

struct Crossable {
  FloorIndex floor;
  SheetId lower;
  SheetId higher;
  int room = 0;  // The square of the distance to the nearest wall of either sheet, in half cells.
  int run = 0;   // How far it is along the seam from a place with less room.
};

int RoomAt(const FloorWindow& window, const Crossable& place) {
  const int reach = window.girth().reach;
  const auto gap2 = [](int cells) { return cells == 0 ? 0 : (2 * cells - 1) * (2 * cells - 1); };
  const auto step = [&](FloorIndex& floor, std::size_t side) {
    const FloorIndex next = window.Next(floor, side);
    return std::exchange(floor, next) != next && window.IsSeenFrom(next, place.lower) &&
           window.IsSeenFrom(next, place.higher);
  };
  int room = gap2(reach + 1);
  // Walls between cells show only to a walk that crosses them, so both orders are walked.
  for (std::size_t side = 0; side < 4; ++side) {
    FloorIndex spine = place.floor;
    for (int out = 0; gap2(out) < room; ++out) {
      if (out > 0 && !step(spine, side)) room = gap2(out);
      for (const std::size_t turn : {(side + 1) % 4, (side + 3) % 4}) {
        FloorIndex rib = spine;
        for (int aside = 1; gap2(out) + gap2(aside) < room; ++aside) {
          if (!step(rib, turn)) room = gap2(out) + gap2(aside);
        }
      }
    }
  }
  return room;
}

std::vector<Crossable> ListCrossables(const FloorWindow& window) {
  std::vector<Crossable> places;
  for (FloorIndex floor = 0; floor < window.size(); ++floor) {
    const SheetId own = window.OwnerOf(floor);
    if (own == kNoSheet || !window.IsInTile(floor)) continue;
    const auto first = static_cast<std::ptrdiff_t>(places.size());
    for (std::size_t side = 0; side < 4; ++side) {
      const SheetId other = window.OwnerOf(window.Next(floor, side));
      if (other == own || other == kNoSheet || !window.IsSeenFrom(floor, other)) continue;
      Crossable place{floor, std::min(own, other), std::max(own, other)};
      const auto is_same = [&](const Crossable& known) {
        return known.lower == place.lower && known.higher == place.higher;
      };
      if (std::any_of(places.begin() + first, places.end(), is_same)) continue;
      place.room = RoomAt(window, place);
      places.push_back(place);
    }
  }
  return places;
}

// Picks every place that has more room than those round it, so that whatever can cross a stretch of
// seam fits at one of its links.
std::vector<std::size_t> PickLinks(const FloorWindow& window, std::vector<Crossable>& places) {
  absl::flat_hash_map<std::tuple<FloorIndex, SheetId, SheetId>, std::size_t> index_of;
  for (std::size_t i = 0; i < places.size(); ++i)
    index_of[{places[i].floor, places[i].lower, places[i].higher}] = i;
  std::vector<std::vector<std::size_t>> neighbours(places.size());
  for (std::size_t i = 0; i < places.size(); ++i) {
    for (std::size_t side = 0; side < 4; ++side) {
      const FloorIndex next = window.Next(places[i].floor, side);
      for (const FloorIndex near : {next, window.Next(next, (side + 1) % 4)}) {
        const auto found = index_of.find({near, places[i].lower, places[i].higher});
        if (found != index_of.end() && found->second != i) neighbours[i].push_back(found->second);
      }
    }
  }
  // Of equal places, those in the middle of a stretch come first.
  const auto is_tighter = [&](std::size_t i, int run) {
    return [&, i, run](std::size_t other) {
      return places[other].room < places[i].room || (places[other].room == places[i].room && places[other].run < run);
    };
  };
  for (int run = 0; run < kLinkSpacing / 2; ++run) {
    for (std::size_t i = 0; i < places.size(); ++i) {
      if (places[i].run == run && neighbours[i].size() > 3 && std::ranges::none_of(neighbours[i], is_tighter(i, run)))
        ++places[i].run;
    }
  }
  std::vector<std::size_t> order(places.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::size_t i) { return std::tuple(-places[i].room, -places[i].run, i); });
  std::vector<std::size_t> picked;
  std::vector<bool> served(places.size());
  std::vector<std::size_t> queue;
  for (const std::size_t link : order) {
    if (served[link]) continue;
    picked.push_back(link);
    const FloorWindow::Item& at = window[places[link].floor];
    queue.assign(1, link);
    served[link] = true;
    for (std::size_t i = 0; i < queue.size(); ++i) {
      for (const std::size_t next : neighbours[queue[i]]) {
        const FloorWindow::Item& there = window[places[next].floor];
        if (served[next] || places[next].room > places[queue[i]].room ||
            std::max(std::abs(there.x - at.x), std::abs(there.y - at.y)) > kLinkSpacing)
          continue;
        served[next] = true;
        queue.push_back(next);
      }
    }
  }
  return picked;
}

Columns<Floor> FloorsOfTile(const FloorWindow& window, const std::vector<SheetId>& owners) {
  Columns<Floor> floors;
  std::size_t count = 0;
  for (int y = 0; y < FloorTile::kSide; ++y) count += window.FirstIn(FloorTile::kSide, y) - window.FirstIn(0, y);
  floors.items.reserve(count);
  floors.first.reserve(FloorTile::kSide * FloorTile::kSide + 1);
  for (int y = 0; y < FloorTile::kSide; ++y) {
    for (int x = 0; x < FloorTile::kSide; ++x) {
      for (FloorIndex i = window.FirstIn(x, y); i < window.FirstIn(x + 1, y); ++i) {
        Floor& floor = floors.items.emplace_back(Floor{window[i].height, window[i].ceiling, window[i].source, {}, owners[i]});
        for (std::size_t side = 0; side < 4; ++side) {
          const FloorIndex next = window.Next(i, side);
          floor.next[side] = next == i ? Floor::kNone
                                       : static_cast<std::uint8_t>(next - window.FirstIn(x + kAcrossSide[side].x, y + kAcrossSide[side].y));
        }
      }
      floors.EndColumn();
    }
  }
  return floors;
}

}  // namespace

ShapePtr SeamCell::Link(const Sheets& sheets) const {
  const Point at = sheets.CenterOf(cell);
  return CollisionShape::OfSeamLink(at + sheets.OffsetOf(lower), at + sheets.OffsetOf(higher),
                                    sheets.gait().cell / 64);
}

SlicedTile SliceTile(const FloorWindow& window, const Sheets& layout) {
  // A link may stand one cell beyond those that a sheet owns.
  const int apron = window.girth().reach + 1;
  std::map<SheetId, std::vector<FloorIndex>> owned;
  std::vector<SheetId> owners(window.size());
  std::vector<FloorIndex>* list = nullptr;
  for (FloorIndex floor = 0; floor < window.size(); ++floor) {
    owners[floor] = window.OwnerOf(floor);
    if (owners[floor] == kNoSheet || !window.IsInTile(floor, apron + 1)) continue;
    if (list == nullptr || owners[list->back()] != owners[floor]) list = &owned[owners[floor]];
    list->push_back(floor);
  }
  SlicedTile tile{std::make_shared<FloorTile>(), {}, {}};
  WallTracer tracer(window);
  std::vector<SheetId> marks(window.size(), kNoSheet);
  for (auto& [sheet, shown] : owned) {
    AddApron(window, sheet, apron, shown, marks);
    FloorTile::Slice slice{sheet, {kInfinity, -kInfinity}, {}};
    slice.shown.fill(Floor::kNone);
    for (const FloorIndex floor : shown) {
      if (!window.IsInTile(floor)) continue;
      const FloorWindow::Item& item = window[floor];
      slice.shown[CellIndex{item.x, item.y}.Within(FloorTile::kBits)] = window.PlaceOf(floor);
      slice.heights = {std::min<double>(slice.heights.min, item.height), std::max<double>(slice.heights.max, item.height)};
      // The body does not fit here, but a start that is to be moved must have a sheet.
      if (owners[floor] == kNoSheet) owners[floor] = sheet;
    }
    if (slice.heights.min > slice.heights.max) continue;
    tile.floors->slices.push_back(slice);
    tracer.Trace(shown, marks, sheet, layout.OffsetOf(sheet), tile.shapes);
  }
  tile.floors->floors = FloorsOfTile(window, owners);

  std::vector<Crossable> places = ListCrossables(window);
  for (const Crossable& place : places) {
    const FloorWindow::Item& item = window[place.floor];
    tile.seams.push_back({window.first_cell() + CellIndex{item.x, item.y}, place.lower, place.higher});
  }
  for (const std::size_t link : PickLinks(window, places)) tile.shapes.push_back(tile.seams[link].Link(layout));
  return tile;
}

}  // namespace tusk::internal
