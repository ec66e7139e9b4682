#include "core/floors/floor_probe.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "core/collision/boundary_scan.h"
#include "core/floors/props.h"

namespace tusk::internal {
namespace {

// A wall takes every cell that it touches, and is then straightened by up to one more.
constexpr double kCellsOfError = 2.5;

constexpr int kMostCellsScanned = 256;  // Along one axis, for the nearest floor.

}  // namespace

FloorProbe::FloorProbe(const Snapshot& atlas, const Body& body, const Rules& rules,
                       bool vector_sweeps)
    : sheets_(*atlas.sheets()),
      probe_(atlas, body, rules, vector_sweeps),
      terrain_(probe_.collider()) {}

bool FloorProbe::Cut(Footing& footing, Point to) {
  pieces_.clear();
  const Point from = footing.at;
  SheetId sheet = footing.floor->owner;
  if (sheet == kNoSheet) return false;
  Point last = from;
  const auto end_piece = [&](Point end) {
    const Point offset = sheets_.OffsetOf(sheet);
    pieces_.push_back({std::exchange(last, end) + offset, end + offset, offset});
  };
  const double ends_at = sheets_.Follow(footing, to, [&](double share) {
    const SheetId owner = footing.floor->owner;
    if (owner == sheet) return true;
    if (owner == kNoSheet) return false;
    end_piece(Lerp(from, to, share));
    sheet = owner;
    return true;
  });
  end_piece(ends_at == kInfinity ? to : Lerp(from, to, ends_at));
  return ends_at == kInfinity;
}

// Calls visit(offset) for the sheets that show a floor, until that returns true.
template <class Visit>
bool FloorProbe::FindSheet(const Footing& footing, const Visit& visit) const {
  const std::size_t column = footing.cell.Within(FloorTile::kBits);
  const auto place = footing.floor - footing.tile->floors[column].data();
  return std::ranges::any_of(footing.tile->slices, [&](const FloorTile::Slice& slice) {
    return slice.shown[column] == place && visit(sheets_.OffsetOf(slice.sheet));
  });
}

std::optional<Point> FloorProbe::StandOf(const Footing& footing) {
  if (footing.floor->owner == kNoSheet) return std::nullopt;
  Point stand;
  const auto fits = [&](Point offset) { return probe_.Fits(stand = footing.at + offset); };
  const Point own = sheets_.OffsetOf(footing.floor->owner);
  return fits(own) ||
                 FindSheet(footing, [&](Point offset) { return offset != own && fits(offset); })
             ? std::optional(stand)
             : std::nullopt;
}

std::optional<Footing> FloorProbe::Walk(Footing from, Point to) {
  Footing end = from;
  if (!IsInRange(to) || !Cut(end, to)) return std::nullopt;
  for (const Piece& piece : pieces_) {
    const Vertex* blocker = collider().Blocker(piece.from, piece.to);
    if (blocker == nullptr && (&piece != pieces_.data() || !collider().IsBuried(piece.from)))
      continue;
    // A floor's own edge is the same in every sheet. A body that only touches it may yet pass.
    const bool is_edge = blocker != nullptr && !blocker->shape->filled() &&
                         !blocker->shape->is_seam() &&
                         collider().body().slack() > collider().snapshot().epsilon();
    return is_edge || Cast(from, to) ? std::nullopt : std::optional(end);
  }
  return end;
}

std::optional<SweepHit> FloorProbe::Cast(Footing& footing, Point to) {
  const Point from = footing.at;
  for (;;) {
    std::optional<SweepHit> hit = CastInOwners(footing, to);
    Point farther;
    const auto gets_on = [&](Point offset) {
      if (footing.tile->slices.size() == 1) return false;
      const std::optional<SweepHit> other = probe_.Cast(footing.at + offset, to + offset);
      farther = other ? other->at - offset : to;
      return !other || Distance(farther, footing.at) > 8 * collider().body().slack();
    };
    if (!hit) return hit;
    if (!IsInRange(to) || !FindSheet(footing, gets_on) || !Cut(footing, farther)) {
      hit->share =
          hit->at == from ? 0 : std::min(1.0, Distance(from, hit->at) / Distance(from, to));
      return hit;
    }
    if (farther == to) return std::nullopt;
  }
}

// Leaves the hit's share unset.
std::optional<SweepHit> FloorProbe::CastInOwners(Footing& footing, Point to) {
  const Point from = footing.at;
  SweepHit stop{.at = from};
  if (!IsInRange(to)) return stop;
  Footing end = footing;
  const bool arrives = Cut(end, to);
  std::optional<SweepHit> hit;
  for (std::size_t i = 0; i < pieces_.size() && !hit; ++i) {
    const Piece& piece = pieces_[i];
    hit = probe_.Cast(piece.from, piece.to);
    if (!hit) continue;
    stop = *hit;
    stop.at = i == 0 && hit->at == piece.from ? from : hit->at - piece.offset;
    // This sheet has a wall that the one before lacks.
    if (i > 0 && hit->normal == Point{}) {
      stop.normal = Unit(from - to);
      stop.at = pieces_[i - 1].to - pieces_[i - 1].offset +
                stop.normal * std::min(collider().body().slack(),
                                       Distance(pieces_[i - 1].from, pieces_[i - 1].to));
    }
  }
  if (arrives && !hit) {
    footing = end;
    return std::nullopt;
  }
  Cut(footing, stop.at);
  return stop;
}

Point FloorProbe::Slide(Footing& footing, Point to, std::vector<Point>* way) {
  return SlideAlongWalls([&](Point /*from*/, Point end) { return Cast(footing, end); },
                         collider().body().slack(), footing.at, to, way);
}

double FloorProbe::Charge(Footing from, Point to) {
  if (terrain_.is_plain()) return Distance(from.at, to);
  Cut(from, to);
  double cost = 0;
  for (const Piece& piece : pieces_) cost += terrain_.Charge(piece.from, piece.to);
  return cost;
}

double FloorProbe::CellErrorAt(Point at) const {
  return sheets_.IsBare({at, at}) ? 0 : kCellsOfError * sheets_.gait().cell;
}

// The nearest place to `at` in the sheet of `footing`, from which the floor leads straight there.
std::optional<Footing> FloorProbe::NearestFrom(const Footing& footing, Point at, double reach,
                                               bool way_out) {
  if (footing.floor->owner == kNoSheet) return std::nullopt;
  if (footing.at == at && Fits(footing)) return footing;
  const Point offset = sheets_.OffsetOf(footing.floor->owner);
  Footing there;
  const auto leads_there = [&](Point place) {
    there = footing;
    return sheets_.Follow(there, place - offset, [](double) { return true; }) == kInfinity &&
           Fits(there);
  };
  const std::optional<Point> place = way_out
                                         ? probe_.NearestWayOut(at + offset, reach)
                                         : NearestFit(collider(), at + offset, reach, leads_there);
  return place && leads_there(*place) ? std::optional(there) : std::nullopt;
}

// Tries the wanted floors of the cells round a point, nearest first.
template <class IsWanted>
std::optional<Footing> FloorProbe::NearestAmong(const Point3& point, double reach, bool by_height,
                                                const IsWanted& is_wanted) {
  const Point at = PlanOf(point);
  const double cell = sheets_.gait().cell;
  const auto distance = [&](const Footing& footing) {
    return by_height ? Distance3(footing.position(), point) : Distance(footing.at, at);
  };
  std::optional<Footing> best;
  FloorSet in_props;
  // The square grows, so that a long reach costs nothing when a floor is near.
  const double farthest = std::min(reach, DistanceToBox(at, sheets_.world().bounds()) +
                                              2 * LongerSide(sheets_.world().bounds()));
  for (double half = 4 * cell;; half *= 4) {
    const CellIndex low = sheets_.CellAt(at - Point{1, 1} * std::min(half, reach));
    const CellIndex high = sheets_.CellAt(at + Point{1, 1} * std::min(half, reach));
    const int stride = 1 + std::max(high.x - low.x, high.y - low.y) / kMostCellsScanned;
    std::vector<std::pair<double, Footing>> near;
    for (int y = low.y; y <= high.y; y += stride) {
      for (int x = low.x; x <= high.x; x += stride) {
        const FloorTile* tile = sheets_.TileOf({x, y});
        for (const Floor& floor : tile->floors[CellIndex{x, y}.Within(FloorTile::kBits)]) {
          const Footing footing{sheets_.CenterOf({x, y}), {x, y}, tile, &floor};
          if (floor.owner != kNoSheet && is_wanted(floor) && distance(footing) <= reach + cell)
            near.emplace_back(distance(footing), footing);
        }
      }
    }
    std::ranges::stable_sort(near, {}, &std::pair<double, Footing>::first);
    for (const auto& [gap, footing] : near) {
      if (gap > (best ? distance(*best) : reach) + cell) break;
      if (!Fits(footing) || IsInProp(sheets_, footing, in_props) ||
          (!by_height && IsWalledOff(sheets_, at, footing)))
        continue;
      // From the middle of the cell, on toward the point for as far as the body can go.
      Footing nearer = footing;
      Cast(nearer, at);
      const Footing& place = distance(nearer) < gap ? nearer : footing;
      if (distance(place) <= (best ? distance(*best) : reach)) best = place;
    }
    if (half >= farthest || (best && distance(*best) <= half)) return best;
  }
}

std::optional<Footing> FloorProbe::Snap(const Point3& point, double reach, bool way_out) {
  const Point at = PlanOf(point);
  FloorSet in_prop;
  if (const std::optional<Footing> under = sheets_.Under(point);
      under && !IsInProp(sheets_, *under, in_prop)) {
    const std::optional<Footing> place = NearestFrom(*under, at, reach, way_out);
    if (place || reach == 0) return place;
    if (!way_out && under->floor->owner != kNoSheet && reach <= 2 * CellErrorAt(at))
      return std::nullopt;
  }
  // The point is in a wall, or beyond an edge. A floor beside it will do, but not another storey.
  const Gait& gait = sheets_.gait();
  return NearestAmong(point, reach, false, [&](const Floor& floor) {
    return floor.height <= point.z + gait.climb &&
           point.z < floor.height + gait.height / 2 + gait.cell;
  });
}

std::optional<Footing> FloorProbe::Nearest(const Point3& point, double reach) {
  FloorSet in_prop;
  const std::optional<Footing> under = sheets_.Under(point);
  if (under && std::abs(under->floor->height - point.z) <= std::min(reach, sheets_.gait().climb) &&
      Fits(*under) && !IsInProp(sheets_, *under, in_prop))
    return under;
  return NearestAmong(point, reach, true, [](const Floor&) { return true; });
}

}  // namespace tusk::internal
