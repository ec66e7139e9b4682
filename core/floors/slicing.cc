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

// No cell of a seam is farther than this from a link. The path is pulled straight across
// afterwards, so this decides only how well a search judges the ways: at 16 some came out a quarter
// too long.
constexpr int kLinkSpacing = 6;

// Adds and marks the floors that the sheet sees, but does not own, within `cells` of those in
// `shown`.
void AddApron(const FloorWindow& window, SheetId sheet, int cells, std::vector<FloorIndex>& shown,
              std::vector<SheetId>& marks) {
  for (std::size_t axis = 0; axis < 2; ++axis) {
    std::size_t first = 0;
    for (int round = 0; round < cells; ++round) {
      for (const std::size_t end = shown.size(); first < end; ++first) {
        for (const FloorIndex next :
             {window.Next(shown[first], axis), window.Next(shown[first], axis + 2)}) {
          if (window.OwnerOf(next) == sheet || marks[next] == sheet ||
              !window.IsSeenFrom(next, sheet))
            continue;
          marks[next] = sheet;
          shown.push_back(next);
        }
      }
    }
  }
}

FloorTile::Slice& SliceFor(FloorTile& tile, SheetId sheet) {
  auto slice = std::ranges::lower_bound(tile.slices, sheet, {}, &FloorTile::Slice::sheet);
  if (slice != tile.slices.end() && slice->sheet == sheet) return *slice;
  slice = tile.slices.insert(slice, {sheet, {kInfinity, -kInfinity}, {}});
  slice->shown.fill(Floor::kNone);
  return *slice;
}

void Show(const FloorWindow& window, FloorIndex floor, FloorTile::Slice& slice) {
  const FloorWindow::Item& item = window[floor];
  slice.heights = {std::min<double>(slice.heights.min, item.height),
                   std::max<double>(slice.heights.max, item.height)};
  slice.shown[CellIndex{item.x, item.y}.Within(FloorTile::kBits)] = window.PlaceOf(floor);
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
  for (const FloorIndex floor : window.rim()) {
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
      return places[other].room < places[i].room ||
             (places[other].room == places[i].room && places[other].run < run);
    };
  };
  for (int run = 0; run < kLinkSpacing / 2; ++run) {
    for (std::size_t i = 0; i < places.size(); ++i) {
      if (places[i].run == run && neighbours[i].size() > 3 &&
          std::ranges::none_of(neighbours[i], is_tighter(i, run)))
        ++places[i].run;
    }
  }
  std::vector<std::size_t> order(places.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {},
                    [&](std::size_t i) { return std::tuple(-places[i].room, -places[i].run, i); });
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

// Also has each sheet show the floors that it owns.
void CopyFloors(const FloorWindow& window, FloorTile& tile) {
  Columns<Floor>& floors = tile.floors;
  floors.first.resize(FloorTile::kSide * FloorTile::kSide + 1);
  std::uint32_t* first = floors.first.data();
  for (int y = 0; y < FloorTile::kSide; ++y) {
    for (int x = 0; x < FloorTile::kSide; ++x, ++first)
      first[1] = first[0] + window.FirstIn(x + 1, y) - window.FirstIn(x, y);
  }
  floors.items.reserve(floors.first.back());
  FloorTile::Slice* slice = nullptr;
  for (int y = 0; y < FloorTile::kSide; ++y) {
    for (FloorIndex i = window.FirstIn(0, y), end = window.FirstIn(FloorTile::kSide, y); i < end;
         ++i) {
      Floor floor{window[i].height, window[i].ceiling, window[i].source, {}, window.OwnerOf(i)};
      for (std::size_t side = 0; side < 4; ++side)
        floor.next[side] =
            window.Next(i, side) == i ? Floor::kNone : window.PlaceOf(window.Next(i, side));
      floors.items.push_back(floor);
      if (floor.owner == kNoSheet) continue;
      if (slice == nullptr || slice->sheet != floor.owner) slice = &SliceFor(tile, floor.owner);
      Show(window, i, *slice);
    }
  }
}

}  // namespace

ShapePtr SeamCell::Link(const Sheets& sheets) const {
  const Point at = sheets.CenterOf(cell);
  return CollisionShape::OfSeamLink(at + sheets.OffsetOf(lower), at + sheets.OffsetOf(higher),
                                    sheets.gait().cell / 64);
}

SlicedTile SliceTile(const FloorWindow& window, const Sheets& layout) {
  SlicedTile tile{std::make_shared<FloorTile>(), {}, {}};
  CopyFloors(window, *tile.floors);
  std::map<SheetId, std::vector<FloorIndex>> rims;
  for (const FloorIndex floor : window.rim()) {
    if (window.OwnerOf(floor) != kNoSheet) rims[window.OwnerOf(floor)].push_back(floor);
  }
  WallTracer tracer(window);
  std::vector<SheetId> marks(window.size(), kNoSheet);
  Columns<Floor>& floors = tile.floors->floors;
  for (auto& [sheet, shown] : rims) {
    const std::size_t owned = shown.size();
    // A link may stand one cell beyond those that a sheet owns.
    AddApron(window, sheet, window.girth().reach + 1, shown, marks);
    for (const FloorIndex floor : std::span(shown).subspan(owned)) {
      if (!window.IsInTile(floor)) continue;
      Show(window, floor, SliceFor(*tile.floors, sheet));
      // Where the body does not fit, a start that is to be moved must still have a sheet.
      const std::size_t column =
          CellIndex{window[floor].x, window[floor].y}.Within(FloorTile::kBits);
      SheetId& owner = floors.items[floors.first[column] + window.PlaceOf(floor)].owner;
      if (owner == kNoSheet) owner = sheet;
    }
    tracer.Trace(shown, marks, sheet, layout.OffsetOf(sheet), tile.shapes);
  }
  tile.floors->slices.shrink_to_fit();

  std::vector<Crossable> places = ListCrossables(window);
  for (const Crossable& place : places) {
    const FloorWindow::Item& item = window[place.floor];
    tile.seams.push_back(
        {window.first_cell() + CellIndex{item.x, item.y}, place.lower, place.higher});
  }
  for (const std::size_t link : PickLinks(window, places))
    tile.shapes.push_back(tile.seams[link].Link(layout));
  return tile;
}

}  // namespace tusk::internal
