#include "core/floors/floor_goal.h"

#include <absl/container/flat_hash_map.h>

#include <algorithm>
#include <tuple>

#include "core/collision/boundary_scan.h"
#include "core/floors/solids.h"
#include "core/geometry/nearest.h"

namespace tusk::internal {
namespace {

// A range is parted into about this many blocks across, with one sample on each floor of each.
constexpr int kBlocksAcross = 24;
constexpr int kLeastCellsPerBlock = 3;
constexpr int kMostCellsScannedPerBlock = 12;  // Along one axis.
constexpr int kLooksPerBlock = 3;              // Lines of sight are slow.
constexpr int kBisections = 24;

bool HasHeightsIn(const Snapshot& world, const Box& box) {
  bool found = false;
  ForEachLeafIn(world.root(), box, [&](const Leaf& leaf) {
    for (const Leaf::Piece& piece : leaf.tagged_pieces())
      found = found || (piece.shape->elevation() != nullptr && Overlap(piece.shape->box(), box));
  });
  return found;
}

}  // namespace

Box BoxOfGoal(const PathRequest& request, const CollisionShape* target) {
  if (target != nullptr) return target->box();
  const auto* any = std::get_if<ToAnyOf>(&request.goal);
  return any != nullptr ? BoxOf(any->points) : Box{request.to, request.to};
}

FloorGoal::FloorGoal(FloorProbe& probe, const PathRequest& request, const CollisionShape* target)
    : probe_(probe),
      request_(request),
      target_(target),
      range_(request.range),
      flees_(std::holds_alternative<AwayFrom>(request.goal)),
      is_region_(flees_ || target != nullptr ||
                 range_ > TouchingReach(probe.collider().snapshot())) {
  const auto add = [this](Point at, double height) {
    const std::optional<Footing> under = probe_.sheets().Under(AtHeight(at, height));
    centers_.push_back(under ? under->position() : AtHeight(at, height));
  };
  if (const auto* any = std::get_if<ToAnyOf>(&request.goal)) {
    for (std::size_t i = 0; i < any->points.size(); ++i)
      add(any->points[i], any->heights.empty() ? request.to_height : any->heights[i]);
  } else if (target == nullptr) {
    add(request.to, request.to_height);
  } else {  // As near as cells let the body get counts as touching.
    range_ = std::max(range_, probe.collider().body().reach() +
                                  (target->has_floors() ? 3.5 : 1.5) * probe.sheets().gait().cell);
  }
}

bool FloorGoal::IsOnBareGround() const {
  const Sheets& sheets = probe_.sheets();
  return sheets.IsBare(Grown(BoxOfGoal(request_, target_), range_)) &&
         (target_ != nullptr ? target_->elevation() == nullptr
                             : std::ranges::all_of(
                                   centers_, [](const Point3& center) { return center.z == 0; })) &&
         !(request_.clear_line &&
           HasHeightsIn(sheets.world(), Grown(BoxOfGoal(request_, target_), range_)));
}

// The target is a prism, and counts as level with a walker whose body reaches into its heights.
Point3 FloorGoal::NearestOnTarget(const Point3& from) const {
  const Point at = PlanOf(from);
  Point nearest = NearestOnEdges(*target_, at);
  nearest = Encloses(*target_, at)
                ? at
                : nearest + Unit(at - nearest) * std::min(target_->radius(), Distance(at, nearest));
  Heights heights = target_->elevation() != nullptr ? target_->elevation()->heights : Heights();
  if (target_->has_floors()) heights = HeightsOfFloors(*target_);
  if (target_->role() == Role::kLink)
    heights = {std::min(target_->LinkEnd(0).z, target_->LinkEnd(1).z),
               std::max(target_->LinkEnd(0).z, target_->LinkEnd(1).z)};
  const Gait& gait = probe_.sheets().gait();
  if (from.z >= heights.min - gait.height &&
      from.z < std::max(heights.max, heights.min + gait.climb))
    return AtHeight(nearest, from.z);
  // What lies wholly under the floor, or over the head, is not touched from this storey.
  return AtHeight(nearest, from.z < heights.min ? heights.min
                                                : std::max(heights.min, heights.max - gait.height));
}

std::size_t FloorGoal::IndexNear(const Point3& end) const {
  const auto nearest = std::ranges::min_element(centers_, {}, [&](const Point3& center) {
    const double distance = Distance3(center, end);
    // A point behind a wall may be nearer than the one that is in sight.
    return std::pair(request_.clear_line && centers_.size() > 1 &&
                         !(distance <= range_ && probe_.Sees(end, center)),
                     distance);
  });
  return static_cast<std::size_t>(nearest - centers_.begin());
}

Point3 FloorGoal::Focus(const Point3& from) const {
  if (target_ != nullptr) return NearestOnTarget(from);
  return *std::ranges::min_element(centers_, {},
                                   [&](const Point3& center) { return Distance3(center, from); });
}

bool FloorGoal::IsInRange(const Point3& position, const Point3& focus) const {
  return flees_ ? Distance3(position, focus) >= range_ : Distance3(position, focus) <= range_;
}

bool FloorGoal::Meets(const Footing& footing) {
  const Point3 position = footing.position();
  const auto meets = [&](const Point3& focus) {
    return IsInRange(position, focus) &&
           (flees_ || !request_.clear_line || probe_.Sees(position, focus, target_));
  };
  return target_ != nullptr ? meets(NearestOnTarget(position))
                            : std::ranges::any_of(centers_, meets);
}

std::vector<Footing> FloorGoal::Stands() {
  std::vector<Footing> stands;
  for (const Point3& center : flees_ ? std::span<const Point3>() : centers_) {
    const std::optional<Footing> stand = probe_.Snap(center, probe_.CellErrorAt(PlanOf(center)));
    if (stand && (!is_region_ || Meets(*stand))) stands.push_back(*stand);
  }
  if (!is_region_) return stands;
  const int blocks = std::max(
      2, static_cast<int>(kBlocksAcross / std::sqrt(std::max<double>(
                                              1, static_cast<double>(centers_.size()) / 4))));
  const double reach = range_ + 4 * probe_.sheets().gait().cell;
  for (const Point3& center : centers_) SampleRound(Around(PlanOf(center), reach), blocks, stands);
  if (target_ != nullptr) SampleRound(Grown(target_->box(), reach), 2 * blocks, stands);
  // A link may lead straight in, past the rim.
  for (const ShapePtr& link : probe_.collider().snapshot().links()) {
    for (const Vertex& end : link->vertices()) {
      const std::optional<Footing> stand = probe_.sheets().Shown(end.at);
      if (stand && probe_.Fits(*stand) && Meets(*stand)) stands.push_back(*stand);
    }
  }
  return stands;
}

void FloorGoal::SampleRound(const Box& box, int blocks, std::vector<Footing>& stands) {
  const Sheets& sheets = probe_.sheets();
  const Gait& gait = sheets.gait();
  const CellIndex low = sheets.CellAt(box.min);
  const CellIndex high = sheets.CellAt(box.max);
  const int block =
      std::max(kLeastCellsPerBlock, 1 + std::max(high.x - low.x, high.y - low.y) / blocks);
  const int stride = 1 + (block - 1) / kMostCellsScannedPerBlock;
  // Every way in crosses the rim, unless it comes out of a shadow.
  const double rim =
      request_.clear_line && !flees_ ? kInfinity : 2 * stride * gait.cell + gait.climb;
  absl::flat_hash_map<std::tuple<int, int, int>, int> looks;
  for (int y = low.y; y <= high.y; y += stride) {
    const FloorTile* tile = nullptr;
    for (int x = low.x; x <= high.x; x += stride) {
      const CellIndex cell{x, y};
      if (tile == nullptr || (x & (FloorTile::kSide - 1)) < stride) tile = sheets.TileOf(cell);
      for (const Floor& floor : tile->floors[cell.Within(FloorTile::kBits)]) {
        const Footing footing{sheets.CenterOf(cell), cell, tile, &floor};
        if (floor.owner == kNoSheet) continue;
        const Point3 focus = target_ != nullptr     ? NearestOnTarget(footing.position())
                             : centers_.size() == 1 ? centers_[0]
                                                    : Focus(footing.position());
        const double depth = (range_ - Distance3(footing.position(), focus)) * (flees_ ? -1 : 1);
        if (depth < 0 || depth > rim) continue;
        int& looked = looks[{(x - low.x) / block, (y - low.y) / block,
                             static_cast<int>(std::floor(floor.height / gait.height))}];
        if (looked >= kLooksPerBlock || !probe_.Fits(footing)) continue;
        ++looked;
        if (!Meets(footing)) continue;
        looked = kLooksPerBlock;
        stands.push_back(footing);
      }
    }
  }
}

// Looks a cell ahead at a time, and then bisects.
std::optional<Footing> FloorGoal::FirstMeeting(Footing from, Point to) {
  const Sheets& sheets = probe_.sheets();
  const auto toward = [&sheets](Footing footing, Point end) {
    sheets.Follow(footing, end, [](double) { return true; });
    return footing;
  };
  const Point start = from.at;
  const double length = Distance(start, to);
  for (double gone = 0; gone < length;) {
    // The range cannot be met sooner than this, on any slope.
    const double gap = std::abs(Distance3(from.position(), Focus(from.position())) - range_);
    const bool is_outside =
        target_ == nullptr && !IsInRange(from.position(), Focus(from.position()));
    gone += std::max(sheets.gait().cell,
                     is_outside ? gap / (2 + sheets.gait().climb / sheets.gait().cell) : 0);
    Footing met = toward(from, gone < length ? Lerp(start, to, gone / length) : to);
    if (!Meets(met)) {
      from = met;
      continue;
    }
    for (int i = 0; i < kBisections; ++i) {
      const Footing middle = toward(from, Lerp(from.at, met.at, 0.5));
      (Meets(middle) ? met : from) = middle;
    }
    return met;
  }
  return std::nullopt;
}

bool FloorGoal::Cut(std::vector<FloorPath::Stop>& stops) {
  for (std::size_t i = 0; i < stops.size(); ++i) {
    std::optional<Footing> met;
    if (i > 0 && !stops[i].after_link)
      met = FirstMeeting(stops[i - 1].footing, stops[i].footing.at);
    if (!met && Meets(stops[i].footing)) met = stops[i].footing;
    if (!met) continue;
    stops.resize(i + 1);
    stops.back().footing = *met;
    AimEnd(stops);
    return true;
  }
  return false;
}

// The last leg was bound for a sample. Straight at the goal, from there or from a bend before, is
// often shorter.
void FloorGoal::AimEnd(std::vector<FloorPath::Stop>& stops) {
  constexpr std::size_t kBendsTried = 4;
  double rest = 0;
  for (std::size_t i = stops.size() - 1, tried = 0;
       i > 0 && !stops[i].after_link && tried < kBendsTried; --i, ++tried) {
    const Footing from = stops[i - 1].footing;
    rest += probe_.Charge(from, stops[i].footing.at);
    const Point focus = PlanOf(Focus(from.position()));
    Footing end = from;
    probe_.Cast(end, flees_ ? from.at + Unit(from.at - focus) * range_ : focus);
    const std::optional<Footing> met = FirstMeeting(from, end.at);
    if (!met || probe_.Charge(from, met->at) >= rest) continue;
    rest = probe_.Charge(from, met->at);
    stops.resize(i);
    stops.push_back({*met});
  }
  if (target_ == nullptr || request_.range >= range_ || target_->role() == Role::kArea) return;
  Footing touching = stops.back().footing;
  const Point nearest = PlanOf(NearestOnTarget(touching.position()));
  const double gap = Distance(touching.at, nearest);
  if (gap > request_.range) probe_.Cast(touching, Lerp(nearest, touching.at, request_.range / gap));
  if (Meets(touching)) stops.push_back({touching});
}

}  // namespace tusk::internal
