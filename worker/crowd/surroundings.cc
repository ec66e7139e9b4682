#include "worker/crowd/surroundings.h"

#include <algorithm>
#include <array>
#include <tuple>
#include <utility>

#include "core/collision/boundary_scan.h"
#include "core/collision/links.h"
#include "core/collision/terrain.h"
#include "core/floors/floor_goal.h"
#include "core/floors/gait.h"
#include "core/geometry/nearest.h"
#include "core/world/world_state.h"
#include "worker/plane/body_view_state.h"
#include "worker/plane/plane_inspector.h"

namespace tusk::internal::crowd {

struct Surroundings::State {
  // An edge, as seen from some point.
  struct Wall {
    const Vertex* edge;
    Point offset;  // To its nearest point.
  };

  // A position, in the flat world that has its walls: the world itself, or an atlas.
  struct Site {
    Collider& collider;
    Point at;
    Point offset;  // From the plan.
  };

  explicit State(BodyView of) : view(std::move(of)) {}

  // For a query that stays within a box. It is valid until the next.
  std::optional<Footing> FootingOf(Position at, const Box& box) {
    floors->SetHeight(at.height);
    return floors->FootingAt(at, box);
  }
  FloorProbe& probe() { return floors->probe(); }
  std::optional<Site> SiteOf(Position at, const Box& box) {
    if (flat != nullptr) return Site{flat->collider(), at, {}};
    const std::optional<Footing> footing = FootingOf(at, box);
    if (!footing || footing->floor->owner == kNoSheet) return std::nullopt;
    const Point offset = probe().sheets().OffsetOf(footing->floor->owner);
    return Site{probe().collider(), at + offset, offset};
  }
  Terrain& terrain() {
    if (flat == nullptr) return probe().terrain();
    return flat_terrain ? *flat_terrain : flat_terrain.emplace(flat->collider());
  }

  BodyView view;
  const Query& query = view.state_->query;
  // One of these is null.
  Probe* flat = std::get_if<Probe>(&view.state_->probe);
  FloorView* floors = view.state_->floors();
  std::optional<Terrain> flat_terrain;
  std::vector<Wall> walls;  // Scratch.
};

namespace {

std::optional<Position> PositionOf(const std::optional<Footing>& footing) {
  if (!footing) return std::nullopt;
  return Position(footing->at, footing->floor->height);
}

std::optional<Position> OnGround(std::optional<Point> at) {
  if (!at) return std::nullopt;
  return Position(*at, 0);
}

// A wall that the body meets on a step that is not clear, as a limit on the step.
Limit WallMet(Collider& collider, Point from, Point to) {
  const BodyShape& body = collider.body();
  if (!body.is_disc()) {
    // The way out of the wall gives its direction. A step may also only clip a corner.
    for (const double share : {1.0, 0.5, 0.25, 0.75}) {
      const Point in = Lerp(from, to, share);
      const std::optional<Point> out = NearestFit(collider, in, Distance(from, to));
      if (out && *out != in)
        return {Unit(*out - in), std::min(0.0, Dot(Unit(*out - in), *out - from))};
    }
  }
  // The nearest that is met. Ties go by position, since the order of edges follows history.
  std::tuple<double, double, double> nearest{kInfinity, from.x - to.x, from.y - to.y};
  collider.ForEachEdgeNear(from, to, body.reach(), [&](const Vertex& edge) {
    if (!collider.IsSolid(edge) || !body.Hits(from, to, edge)) return;
    const Point away = from - NearestOnSegment(from, edge.at, edge.next());
    nearest = std::min(nearest, {Length(away) - edge.shape->radius(), away.x, away.y});
  });
  const auto [distance, x, y] = nearest;
  return {Unit({x, y}), distance < kInfinity ? std::min(0.0, body.reach() - distance) : 0};
}

}  // namespace

double RippleOf(const Walker& walker) { return 2 * FloorTile::kSide * GaitOf(walker, {})->cell; }

Surroundings::Surroundings(BodyView view)
    : state_(std::make_unique<State>(std::move(view))),
      has_floors_(state_->floors != nullptr),
      stature_(StatureOf(state_->query.request.walker)) {}
Surroundings::Surroundings(Surroundings&&) noexcept = default;
Surroundings::~Surroundings() = default;

std::uint64_t Surroundings::world_version() const { return state_->view.world_version(); }

std::optional<Position> Surroundings::FloorUnder(Position at) {
  return PositionOf(state_->FootingOf(at, {at, at}));
}

std::optional<Position> Surroundings::FloorAlong(Position from, Point to) {
  state_->floors->SetHeight(from.height);
  const std::optional<double> height = state_->floors->FloorAlong(from, to);
  return height ? std::optional(Position(to, *height)) : std::nullopt;
}

Position Surroundings::FloorAlongOrUnder(Position from, Point to) {
  if (const std::optional<Position> along = FloorAlong(from, to)) return *along;
  return FloorUnder({to, from.height}).value_or(Position(to, from.height));
}

std::optional<Position> Surroundings::Reach(Position from, Point to) {
  if (!has_floors_) return state_->flat->IsClear(from, to) ? OnGround(to) : std::nullopt;
  const std::optional<Footing> footing = state_->FootingOf(from, BoxOf(from, to));
  return footing ? PositionOf(state_->probe().Walk(*footing, to)) : std::nullopt;
}

bool Surroundings::IsClear(Position from, Position to) {
  if (!has_floors_) return state_->flat->IsClear(from, to);
  const std::optional<Position> end = Reach(from, to);
  return end && AreLevel(*end, to);
}

bool Surroundings::Fits(Position at) {
  state_->view.SetHeight(at.height);
  return state_->view.Fits(at);
}

double Surroundings::Sweep(Position from, Point to) {
  state_->view.SetHeight(from.height);
  return state_->view.Sweep(from, to);
}

bool Surroundings::CanTakeLink(Position from, Position to) {
  return !state_->view.FirstBlocked(std::array<Point, 2>{from, to}, std::array<std::size_t, 1>{0},
                                    std::array{from.height, to.height});
}

std::optional<Position> Surroundings::NearestFit(Position at, double reach) {
  if (!has_floors_) return OnGround(state_->flat->NearestFit(at, reach));
  return PositionOf(
      state_->floors->ProbeFor(Around(at, reach)).Snap(AtHeight(at, at.height), reach));
}

std::optional<Position> Surroundings::NearestWayOut(Position at, double reach) {
  if (!has_floors_) return OnGround(state_->flat->NearestWayOut(at, reach));
  return PositionOf(
      state_->floors->ProbeFor(Around(at, reach)).Snap(AtHeight(at, at.height), reach, true));
}

std::optional<Position> Surroundings::NearestFloor(Position at, double reach) {
  if (!has_floors_) return NearestFit(at, reach);
  return PositionOf(
      state_->floors->ProbeFor(Around(at, reach)).Nearest(AtHeight(at, at.height), reach));
}

// One end is on the nearest wall, and the other on the nearest that faces it from across the walk.
// The line is then pulled to where those two are closest, and counts if no third wall is within the
// circle on it, as in a Gabriel graph.
std::optional<Surroundings::Section> Surroundings::SectionAt(Position position, Point way,
                                                             double widest, double& clearance) {
  clearance = 0;
  const std::optional<State::Site> site = state_->SiteOf(position, Around(position, widest));
  if (!site) return std::nullopt;
  const Point at = site->at;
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
  double to_seam = kInfinity;  // There may be walls beyond it.
  site->collider.ForEachEdgeNear(at, at, widest, [&](const Vertex& edge) {
    if (!site->collider.IsSolid(edge)) return;
    if (edge.shape->is_seam()) {
      to_seam = std::min(to_seam, Distance(on(edge, at), at));
      return;
    }
    walls.push_back({&edge, on(edge, at) - at});
    if (nearer(walls.back(), first)) first = walls.back();
  });
  clearance = std::min(to_seam, Length(first.offset));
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
  return Cross(way, a - b) > 0 ? Section{a - site->offset, b - site->offset}
                               : Section{b - site->offset, a - site->offset};
}

double Surroundings::Clearance(Position at, double most) {
  if (has_floors_) return 0;
  Collider& collider = state_->flat->collider();
  double clearance = most;
  collider.ForEachEdgeNear(at, at, most, [&](const Vertex& edge) {
    if (!collider.IsSolid(edge)) return;
    clearance = std::min(
        clearance, std::sqrt(Distance2ToSegment(at, edge.at, edge.next())) - edge.shape->radius());
  });
  return clearance - 2 * collider.snapshot().epsilon();
}

std::optional<Limit> Surroundings::WallBetween(Position from, Point to) {
  if (!has_floors_) {
    Collider& collider = state_->flat->collider();
    return collider.IsClear(from, to) ? std::nullopt : std::optional(WallMet(collider, from, to));
  }
  if (const std::optional<Footing> footing = state_->FootingOf(from, BoxOf(from, to))) {
    FloorProbe& probe = state_->probe();
    if (probe.Walk(*footing, to)) return std::nullopt;
    for (const FloorProbe::Piece& piece : probe.pieces()) {
      if (!probe.collider().IsClear(piece.from, piece.to))
        return WallMet(probe.collider(), piece.from, piece.to);
    }
  }
  return Limit{Unit(from - to), 0};
}

bool Surroundings::Sees(Position from, Position to) {
  if (has_floors_)
    return state_->floors->ProbeFor(BoxOf(from, to))
        .Sees(AtHeight(from, from.height), AtHeight(to, to.height));
  Collider& collider = state_->flat->collider();
  const BodyShape ray(Disc{}, collider.snapshot().epsilon());
  const Point end = to + Unit(from - to) * std::min(8 * ray.reach(), Distance(from, to));
  bool sees = true;
  collider.ForEachEdgeNear(from, end, ray.reach(), [&](const Vertex& edge) {
    sees = sees && (edge.shape->role() == Role::kArea || !collider.IsSolid(edge) ||
                    !ray.Hits(from, end, edge));
  });
  return sees;
}

bool Surroundings::IsInRange(const Service& service, const Order& order, Position at) {
  ShapePtr target;
  if (const auto* obstacle = std::get_if<ToObstacle>(&order.goal)) {
    const Result<ShapePtr> found = PlaneInspector::DomainOf(service).world().Find(obstacle->id);
    if (!found) return false;
    target = *found;
  }
  const PathRequest request{.to = order.to,
                            .goal = order.goal,
                            .range = order.range,
                            .clear_line = order.clear_line,
                            .to_height = order.to_height};
  const std::optional<Footing> footing =
      state_->FootingOf(at, Union(BoxOfGoal(request, target.get()), at));
  return footing && FloorGoal(state_->probe(), request, target.get()).Meets(*footing);
}

double Surroundings::Cost(Position from, Point to) {
  if (!has_floors_) return state_->terrain().Cost(from, to);
  const std::optional<Footing> footing = state_->FootingOf(from, BoxOf(from, to));
  return footing ? state_->probe().Charge(*footing, to) : kInfinity;
}

double Surroundings::least_factor() const { return state_->terrain().cheap().factor; }

std::vector<WorldChange> Surroundings::RepricingsSince(std::uint64_t version) const {
  std::vector<WorldChange> changes;
  for (const Box& box : state_->query.snapshot->RepricingsSince(version, &*state_->query.rules))
    changes.push_back({box, true, true});
  return changes;
}

// Plain ground never counts as costly, or a road would hold a crowd as walls do.
bool Surroundings::IsCostlier(Position at, Position than) {
  constexpr double kWorthAvoiding = 1.4;
  const Box box = BoxOf(at, than);
  const auto site = state_->SiteOf(at, box);
  if (!site) return false;
  const auto there = state_->terrain().GroundAt(site->at);
  if (there.factor < kWorthAvoiding && there.toll == 0) return false;
  const auto other = state_->SiteOf(than, box);
  if (!other) return false;
  const auto here = state_->terrain().GroundAt(other->at);
  return there.toll > here.toll || there.factor >= kWorthAvoiding * std::max(1.0, here.factor);
}

double Surroundings::LinkCost(Position from, Position to) {
  const auto entry = state_->SiteOf(from, BoxOf(from, to));
  const auto exit = state_->SiteOf(to, BoxOf(from, to));
  return entry && exit ? CheapestLink(exit->collider, entry->at, exit->at) : kInfinity;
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
  const Point nearest = NearestOnEdges(**shape, at);
  return nearest + Unit(at - nearest) * ((*shape)->radius() + range);
}

// A body stands beside an end that touches a wall, so the nearest link wins, and then the cheapest.
ObstacleId Surroundings::LinkBetween(Position from, Position to) const {
  const auto off = [](const Point3& end, Position at) {
    return Distance2(PlanOf(end), at) + Square(end.z - at.height);
  };
  const Query& query = state_->query;
  std::tuple<double, double, Hash> least{kInfinity, 0, 0};
  ObstacleId taken;
  for (const ShapePtr& link : query.snapshot->links()) {
    const Point3 a = link->LinkEnd(0);
    const Point3 b = link->LinkEnd(1);
    const double miss = std::min(off(a, from) + off(b, to),
                                 link->one_way() ? kInfinity : off(b, from) + off(a, to));
    if (miss > std::get<0>(least)) continue;
    const std::tuple rank{miss, internal::LinkCost(*link, *query.rules), link->hash()};
    if (std::get<1>(rank) < kInfinity && rank < least) least = rank, taken = link->id();
  }
  return taken;
}

}  // namespace tusk::internal::crowd
