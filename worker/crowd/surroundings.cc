#include "worker/crowd/surroundings.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "core/collision/boundary_scan.h"
#include "core/collision/links.h"
#include "core/collision/terrain.h"
#include "core/world/world_state.h"
#include "worker/plane/plane_inspector.h"

namespace tusk::internal::crowd {

struct Surroundings::State {
  // An edge, as seen from some point.
  struct Wall {
    const Vertex* edge;
    Point offset;  // To its nearest point.
  };

  explicit State(PlaneQuery of) : query(std::move(of)) {}

  PlaneQuery query;
  BodyShape body{query.request.body, query.snapshot->epsilon()};
  Collider collider{*query.snapshot, body, *query.rules, query.options.vector_sweeps};
  Terrain terrain{collider};
  std::vector<Wall> walls;  // Scratch.
};

Surroundings::Surroundings(const Service& service, const Body& body,
                           const std::vector<std::string>& profiles)
    : state_(std::make_unique<State>(*PlaneInspector::DomainOf(service).QueryFor(body, profiles))) {
}
Surroundings::Surroundings(Surroundings&&) noexcept = default;
Surroundings::~Surroundings() = default;

// One end is on the nearest wall, and the other on the nearest that faces it from across the walk.
// The line is then pulled to where those two are closest, and counts if no third wall is within the
// circle on it, as in a Gabriel graph.
std::optional<Surroundings::Section> Surroundings::SectionAt(Point at, Point way, double widest,
                                                             double& clearance) {
  const auto on = [](const Vertex& edge, Point p) {
    const Point nearest = NearestOnSegment(p, edge.at, edge.next());
    return edge.shape->radius() > 0 ? nearest + Unit(p - nearest) * edge.shape->radius() : nearest;
  };
  // Ties go by position, since the order of edges follows the world's history.
  const auto nearer = [](const State::Wall& a, const State::Wall& b) {
    const auto key = [](const State::Wall& wall) {
      const Point middle = wall.edge != nullptr ? wall.edge->at + wall.edge->next() : Point{};
      return std::tuple(wall.offset.x, wall.offset.y, middle.x, middle.y);
    };
    const double excess = Length2(a.offset) - Length2(b.offset);
    return excess != 0 ? excess < 0 : key(a) < key(b);
  };
  std::vector<State::Wall>& walls = state_->walls;
  walls.clear();
  State::Wall first{nullptr, {widest, 0}};
  State::Wall second = first;
  state_->collider.ForEachEdgeNear(at, at, widest, [&](const Vertex& edge) {
    if (!state_->collider.IsSolid(edge)) return;
    walls.push_back({&edge, on(edge, at) - at});
    if (nearer(walls.back(), first)) first = walls.back();
  });
  clearance = Length(first.offset);
  const Point away = -Unit(first.offset);
  for (const State::Wall& wall : walls) {
    const double facing = Dot(wall.offset, away);  // It must be within 60 degrees of opposite.
    if (facing > 0 && 4 * Square(facing) > Length2(wall.offset) && nearer(wall, second) &&
        Cross(way, wall.offset) * Cross(way, first.offset) < 0) {
      second = wall;
    }
  }
  if (first.edge == nullptr || second.edge == nullptr) return std::nullopt;
  const Point a = on(*first.edge, on(*second.edge, at + first.offset));
  const Point b = on(*second.edge, a);
  const double width = Distance(a, b);
  const Point middle = Lerp(a, b, 0.5);
  const auto intrudes = [&](const State::Wall& wall) {
    return Distance2(on(*wall.edge, middle), middle) < Square(0.45 * width);
  };
  if (width > widest || Distance2ToSegment(at, a, b) > Square(width / 2) ||
      std::any_of(walls.begin(), walls.end(), intrudes)) {
    return std::nullopt;
  }
  return Cross(way, a - b) > 0 ? Section{a, b} : Section{b, a};
}

double Surroundings::Clearance(Point at, double most) {
  double clearance = most;
  state_->collider.ForEachEdgeNear(at, at, most, [&](const Vertex& edge) {
    if (!state_->collider.IsSolid(edge)) return;
    clearance = std::min(
        clearance, std::sqrt(Distance2ToSegment(at, edge.at, edge.next())) - edge.shape->radius());
  });
  return clearance - 2 * state_->query.snapshot->epsilon();
}

std::optional<Limit> Surroundings::WallBetween(Point from, Point to) {
  Collider& collider = state_->collider;
  if (collider.IsClear(from, to)) return std::nullopt;
  if (std::holds_alternative<Convex>(state_->query.request.body)) {
    // The way out of the wall gives its direction. A step may also only clip a corner.
    for (const double share : {1.0, 0.5, 0.25, 0.75}) {
      const Point in = Lerp(from, to, share);
      const std::optional<Point> out = NearestFit(collider, in, Distance(from, to));
      if (out && *out != in)
        return Limit{Unit(*out - in), std::min(0.0, Dot(Unit(*out - in), *out - from))};
    }
  }
  // The nearest that is met. Ties go by position, since the order of edges follows history.
  std::tuple<double, double, double> nearest{kInfinity, from.x - to.x, from.y - to.y};
  collider.ForEachEdgeNear(from, to, state_->body.reach(), [&](const Vertex& edge) {
    if (!collider.IsSolid(edge) || !state_->body.Hits(from, to, edge)) return;
    const Point away = from - NearestOnSegment(from, edge.at, edge.next());
    nearest = std::min(nearest, {Length(away) - edge.shape->radius(), away.x, away.y});
  });
  const auto [distance, x, y] = nearest;
  return Limit{Unit({x, y}),
               distance < kInfinity ? std::min(0.0, state_->body.reach() - distance) : 0};
}

bool Surroundings::Sees(Point from, Point to) {
  const BodyShape ray(Disc{}, state_->query.snapshot->epsilon());
  const Point end = to + Unit(from - to) * std::min(8 * ray.reach(), Distance(from, to));
  bool sees = true;
  state_->collider.ForEachEdgeNear(from, end, ray.reach(), [&](const Vertex& edge) {
    sees = sees && (edge.shape->role() == Role::kArea || !state_->collider.IsSolid(edge) ||
                    !ray.Hits(from, end, edge));
  });
  return sees;
}

double Surroundings::Cost(Point from, Point to) { return state_->terrain.Cost(from, to); }
double Surroundings::least_factor() const { return state_->terrain.cheap().factor; }

std::vector<WorldChange> Surroundings::RepricingsSince(std::uint64_t version) const {
  std::vector<WorldChange> changes;
  for (const Box& box : state_->query.snapshot->RepricingsSince(version, &*state_->query.rules))
    changes.push_back({box, true, true});
  return changes;
}

// Plain ground never counts as costly, or a road would hold a crowd as walls do.
bool Surroundings::IsCostlier(Point at, Point than) {
  constexpr double kWorthAvoiding = 1.4;
  const auto there = state_->terrain.GroundAt(at);
  if (there.factor < kWorthAvoiding && there.toll == 0) return false;
  const auto here = state_->terrain.GroundAt(than);
  return there.toll > here.toll || there.factor >= kWorthAvoiding * std::max(1.0, here.factor);
}

double Surroundings::LinkCost(Point from, Point to) {
  return CheapestLink(state_->collider, from, to);
}

double Surroundings::DistanceToLink(const Box& box, bool shortcuts_only) const {
  double distance = kInfinity;
  for (const ShapePtr& link : state_->query.snapshot->links()) {
    const Point from = link->vertices()[0].at;
    const Point to = link->vertices()[1].at;
    const double cost = internal::LinkCost(*link, *state_->query.rules);
    if (cost < (shortcuts_only ? least_factor() * Distance(from, to) : kInfinity)) {
      distance = std::min({distance, DistanceToBox(from, box), DistanceToBox(to, box)});
    }
  }
  return distance;
}

std::optional<Point> NearestAtRange(const Service& service, ObstacleId id, Point at, double range) {
  const Result<ShapePtr> shape = PlaneInspector::DomainOf(service).world().Find(id);
  if (!shape) return std::nullopt;
  Point nearest = (*shape)->vertices()[0].at;
  for (const Vertex& edge : (*shape)->vertices()) {
    const Point on_edge = NearestOnSegment(at, edge.at, edge.next());
    if (Distance2(on_edge, at) < Distance2(nearest, at)) nearest = on_edge;
  }
  return nearest + Unit(at - nearest) * ((*shape)->radius() + range);
}

// A body stands beside an end that touches a wall, so the nearest link wins, and then the cheapest.
ObstacleId Surroundings::LinkBetween(Point from, Point to) const {
  const PlaneQuery& query = state_->query;
  std::tuple<double, double, Hash> least{kInfinity, 0, 0};
  ObstacleId taken;
  for (const ShapePtr& link : query.snapshot->links()) {
    const Point a = link->vertices()[0].at;
    const Point b = link->vertices()[1].at;
    const double miss =
        std::min(Distance2(a, from) + Distance2(b, to),
                 link->one_way() ? kInfinity : Distance2(b, from) + Distance2(a, to));
    if (miss > std::get<0>(least)) continue;
    const std::tuple rank{miss, internal::LinkCost(*link, *query.rules), link->hash()};
    if (std::get<1>(rank) < kInfinity && rank < least) least = rank, taken = link->id();
  }
  return taken;
}

}  // namespace tusk::internal::crowd
