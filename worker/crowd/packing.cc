#include "worker/crowd/packing.h"

#include <algorithm>
#include <map>
#include <optional>
#include <queue>
#include <tuple>
#include <variant>

#include "absl/container/flat_hash_map.h"
#include "absl/container/inlined_vector.h"

namespace tusk::internal::crowd {
namespace {

// Spots are this many times their two radii apart, or a little less where a wall presses.
constexpr double kRimSpacing = 1.1;
constexpr double kSpacing = 1.15;
constexpr double kLeastSpacing = 1.04;
// The room that a point is given, as a share of the map's grain.
constexpr double kPointPerGrain = 0.1;

class Packer {
 public:
  Packer(const Service& service, Roster& roster, Position anchor, bool on_rim)
      : service_(service), roster_(roster), anchor_(anchor), on_rim_(on_rim) {}

  std::vector<Spot> Run(std::span<Agent* const> members, std::span<const Spot> taken) {
    for (const Agent* member : members) {
      Size& size = sizes_[FitOf(*member)];
      if (size.largest == nullptr || member->radius > size.largest->radius) size.largest = member;
      size.radius = member->radius > 0 ? size.largest->radius : kPointPerGrain * service_.grain();
      cell_ = std::max(cell_, 2 * kSpacing * size.radius);
      stature_ = std::max(stature_, StatureOf(member->kind->walker));
      ++size.wanted;
    }
    for (const Spot& spot : taken) Add(spot, false);
    for (auto& [fit, size] : sizes_) {
      Surroundings& world = *size.largest->kind->world;
      // A path ends on the very edge of the range, where the least push would put an agent outside.
      const Point rim = on_rim_ ? OnRim(*size.largest, anchor_) : anchor_;
      const auto inside =
          Distance(rim, anchor_) < size.radius / 8 ? world.Reach(anchor_, rim) : std::nullopt;
      const std::optional<Position> seed =
          world.NearestWayOut(inside.value_or(anchor_), 8 * size.radius);
      if (seed) size.front.push({Tier::kNear, 0, seed->x, seed->y, seed->height});
    }
    // The size that is furthest behind its share goes next, so that all are spread evenly.
    std::vector<Spot> spots;
    for (;;) {
      std::pair<const Hash, Size>* next = nullptr;
      for (auto& entry : sizes_) {
        const Size& size = entry.second;
        if (size.made == size.wanted || size.front.empty()) continue;
        if (next == nullptr || size.made * next->second.wanted < next->second.made * size.wanted)
          next = &entry;
      }
      if (next == nullptr) return spots;
      if (const std::optional<Spot> spot = TryNext(next->first, next->second))
        spots.push_back(*spot);
    }
  }

 private:
  enum class Tier : std::uint8_t { kNear, kCostly, kOutOfRange };
  using Candidate =
      std::tuple<Tier, double, double, double, double>;  // Then the walk, x, y and height.
  struct Size {
    const Agent* largest = nullptr;
    double radius = 0;
    std::size_t wanted = 0;
    std::size_t made = 0;
    std::priority_queue<Candidate, std::vector<Candidate>, std::greater<>> front{};
  };
  struct Filled {
    Spot spot;
    bool grown = false;  // Its neighbours have been offered.
  };

  Hash CellOf(Point p, int dx = 0, int dy = 0) const {
    return MixPoint(0, {std::floor((p.x - anchor_.x) / cell_) + dx,
                        std::floor((p.y - anchor_.y) / cell_) + dy});
  }

  void Add(const Spot& spot, bool grown) {
    (2 * kSpacing * spot.radius > cell_ ? giants_ : cells_[CellOf(spot.at)])
        .push_back(filled_.size());
    filled_.push_back({spot, grown});
  }

  // One that leaves no room for a disc here, preferring one that has not been grown from.
  Filled* InTheWay(Position at, double radius) {
    Filled* found = nullptr;
    const auto look = [&](std::span<const std::size_t> indices) {
      for (const std::size_t index : indices) {
        Filled& other = filled_[index];
        const double reach = other.spot.firm ? other.spot.radius + radius
                                             : kLeastSpacing * (other.spot.radius + radius);
        if (Distance2(at, other.spot.at) < Square(reach) &&
            std::abs(at.height - other.spot.at.height) < stature_ &&
            (found == nullptr || found->grown))
          found = &other;
      }
    };
    look(giants_);
    for (int i = 0; i < 9 && (found == nullptr || found->grown); ++i) {
      const auto cell = cells_.find(CellOf(at, i % 3 - 1, i / 3 - 1));
      if (cell != cells_.end()) look(cell->second);
    }
    return found;
  }

  std::optional<Spot> TryNext(Hash fit, Size& size) {
    const auto [tier, walk, x, y, height] = size.front.top();
    size.front.pop();
    const Spot spot{{{x, y}, height}, size.radius, fit, tier != Tier::kOutOfRange};
    Filled* other = InTheWay(spot.at, spot.radius);
    if (other == nullptr) {
      ++size.made;
      Add(spot, true);
      Grow(spot, walk);
      return spot;
    }
    // The front goes on from those who stand in its way, unless they are firm or behind a wall.
    if (!other->grown && !other->spot.firm &&
        roster_.WorldOf(*size.largest)->Sees(spot.at, other->spot.at)) {
      other->grown = true;
      Grow(other->spot, walk);
    }
    return std::nullopt;
  }

  // Just inside the range, so that rounding cannot leave it outside.
  Point OnRim(const Agent& agent, Position at) const {
    const Order& order = agent.given;
    const double range = std::max(order.range - 0.05 * agent.radius, 0.99 * order.range);
    const auto* obstacle = std::get_if<ToObstacle>(&order.goal);
    if (obstacle == nullptr)
      return order.to + Unit(at - order.to) * RangeInPlan(range, at.height - agent.goal_height);
    return NearestAtRange(service_, obstacle->id, at, std::max(range, agent.radius)).value_or(at);
  }

  void Grow(const Spot& from, double walk) {
    for (auto& [fit, size] : sizes_) {
      if (size.made == size.wanted) continue;
      const double reach = from.radius + size.radius;
      // Equal discs in the open need only the hexagon.
      bool hexagon = sizes_.size() == 1 && from.radius == size.radius && !on_rim_;
      for (std::size_t i = 0; i < (hexagon ? 6 : kClockFace.size()); ++i) {
        hexagon &= Offer(size, from.at, from.at + kClockFace[i] * (kSpacing * reach), walk, false);
      }
      if (!on_rim_) continue;
      // To either side along the rim. Each round brings the step nearer to its length, but
      // slowly at a corner.
      const Point outward = Unit(OnRim(*size.largest, from.at) - Inward(*size.largest, from.at));
      for (const double hand : {1.0, -1.0}) {
        Point at = from.at + Left(outward) * (hand * reach);
        for (int i = 0; i < 4 || (i < 32 && Distance(at, from.at) < kLeastSpacing * reach); ++i)
          at = OnRim(*size.largest,
                     roster_.WorldOf(*size.largest)
                         ->Along(from.at, from.at + Unit(at - from.at) * (kRimSpacing * reach)));
        if (Distance(at, from.at) < 1.5 * reach) Offer(size, from.at, at, walk, true);
      }
    }
  }

  // The nearest point of what the agent is to get within range of.
  Point Inward(const Agent& agent, Point at) const {
    const auto* obstacle = std::get_if<ToObstacle>(&agent.given.goal);
    return obstacle == nullptr ? agent.given.to
                               : NearestAtRange(service_, obstacle->id, at, 0).value_or(at);
  }

  // Returns false if a wall was in the way.
  bool Offer(Size& size, Position from, Point to, double walk, bool on_rim) {
    const Agent& agent = *size.largest;
    Surroundings& world = *agent.kind->world;
    const std::optional<Position> along = world.Follow(from, to);
    Position at = along.value_or(Position(to, from.height));
    if (const Filled* other = InTheWay(at, size.radius); other != nullptr && other->grown)
      return true;
    // A step along the rim cuts the target's corners.
    const bool clear =
        along && (on_rim ? world.Fits(at) && world.Sees(from, at) : world.IsClear(from, at));
    if (!clear) {
      const std::optional<Position> beside = world.NearestFit(at, size.radius);
      // A smaller disc may stand where this one does not fit.
      const std::optional<Position> start = world.NearestFit(from, size.radius);
      if (!beside || !start || !world.IsClear(*start, *beside) ||
          (*start != from && !world.Sees(from, *start)))
        return false;
      on_rim = on_rim && agent.given.range < agent.radius;
      at = *beside;
    }
    Tier tier =
        agent.kind->has_costs && world.IsCostlier(at, anchor_) ? Tier::kCostly : Tier::kNear;
    const double straight = Distance(anchor_, at);
    walk = on_rim_ || world.IsClear(anchor_, at)
               ? straight
               : std::max(straight, walk + 0.9 * Distance(from, at));
    if (on_rim_) {
      const Point centre = Inward(agent, at);
      const double beyond = Distance(at, centre) - Distance(OnRim(agent, at), centre);
      // On floors the rim is only a guess, as it depends on the height.
      if (world.has_floors() ? !world.IsInRange(service_, agent.given, at)
                             : (beyond > 0 && !on_rim) ||
                                   (agent.given.clear_line && !world.Sees(at, {centre, 0}))) {
        tier = Tier::kOutOfRange;
        // The next row leaves room to walk round the first.
        walk = std::abs(beyond - 3.5 * size.radius) + straight / 4 +
               (beyond < 2.5 * size.radius ? 100 * size.radius : 0);
      } else if (!on_rim) {
        walk += 8 * size.radius;  // Or the rim would be packed loosely.
      }
    }
    size.front.push({tier, walk, at.x, at.y, at.height});
    return clear;
  }

  const Service& service_;
  Roster& roster_;
  Position anchor_;
  bool on_rim_;
  std::map<Hash, Size> sizes_;
  double cell_ = 0;
  double stature_ = 0;  // The greatest.
  std::vector<Filled> filled_;
  absl::flat_hash_map<Hash, absl::InlinedVector<std::size_t, 4>> cells_;  // Only ever looked up.
  absl::InlinedVector<std::size_t, 4> giants_;                            // Too large for a cell.
};

}  // namespace

Hash FitOf(const Agent& agent) {
  // Four classes of size to each doubling.
  const auto size_class = [](double length) {
    return length > 0 ? std::ilogb(Square(Square(length)) + 1e-300) : -2000;
  };
  Hash hash = Mix(static_cast<Hash>(size_class(agent.radius)), 0);
  for (const std::string& profile : agent.kind->profiles) hash = MixText(hash, profile);
  return MixReal(MixWalker(hash, agent.kind->walker), agent.given.range);
}

std::vector<Spot> Pack(const Service& service, Roster& roster, std::span<Agent* const> members,
                       Position anchor, bool on_rim, std::span<const Spot> taken) {
  return Packer(service, roster, anchor, on_rim).Run(members, taken);
}

}  // namespace tusk::internal::crowd
