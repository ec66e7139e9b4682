#include "tests/support/terrain.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <set>
#include <variant>

#include "tests/support/plane.h"
#include "tests/support/roadmap.h"
#include "tools/scenes/props.h"

namespace tusk::oracle {
namespace {

constexpr double kBeside = 1e-3;  // How far from an area's edge its sample points lie.

struct Meaning {
  bool forbidden = false;
  bool allowed = false;
  double factor = 1;
  double toll = 0;
};

bool Has(const std::vector<std::string>& tags, const std::string& tag) {
  return std::find(tags.begin(), tags.end(), tag) != tags.end();
}

Meaning MeaningOf(const std::vector<std::string>& tags, const Config& config,
                  const std::vector<std::string>& profiles) {
  Meaning meaning;
  for (const std::string& tag : std::set(tags.begin(), tags.end())) {
    bool allowed = false;
    for (const std::string& name : profiles) {
      const Profile& profile = config.profiles.at(name);
      allowed |= Has(profile.allow, tag);
      meaning.forbidden |= Has(profile.forbid, tag);
      if (profile.cost.contains(tag)) meaning.factor *= profile.cost.at(tag);
      if (profile.toll.contains(tag)) meaning.toll += profile.toll.at(tag);
    }
    meaning.allowed |= allowed;
    meaning.forbidden |= !allowed && Has(config.tags.restricted, tag);
  }
  return meaning;
}

template <class Visit>
void ForEachEdge(const scenes::Outline& outline, const Visit& visit) {
  for (const std::vector<Point>& line : outline.lines) {
    for (std::size_t i = 1; i < line.size(); ++i) visit(line[i - 1], line[i]);
  }
}

// Negative inside.
double DistanceOutside(Point p, const scenes::Outline& outline) {
  double distance = kNoWay;
  bool odd = false;
  ForEachEdge(outline, [&](Point a, Point b) {
    distance = std::min(distance, ApartFromSegment(p, a, b));
    odd ^= (a.y > p.y) != (b.y > p.y) && (Turn(a, b, p) > 0) == (b.y > a.y);
  });
  return (odd && outline.filled ? -distance : distance) - outline.radius;
}

// The vector of this length at a right angle to an edge.
Point Across(Point a, Point b, double length) {
  return a == b ? Point{} : PartWay({}, {a.y - b.y, b.x - a.x}, length / Apart(a, b));
}

// Adds every share of the way at which a walk may come within `radius` of an edge, or leave it.
void AddCrossings(Point from, Point to, Point a, Point b, double radius,
                  std::vector<double>& shares) {
  const Point side = Across(a, b, radius);
  shares.push_back(MeetingShare(from, to, Plus(a, side), Plus(b, side)).value_or(0));
  if (radius == 0) return;
  shares.push_back(MeetingShare(from, to, Minus(a, side), Minus(b, side)).value_or(0));
  const double length = Apart(from, to);
  for (const Point center : {a, b}) {
    const double aside = Turn(from, to, center) / length;
    if (std::abs(aside) >= radius) continue;
    const double ahead = Turn(from, Plus(from, Across(to, from, 1)), center);
    const double half_chord = std::sqrt(radius * radius - aside * aside);
    for (const double way : {ahead - half_chord, ahead + half_chord}) {
      shares.push_back(std::clamp(way / length, 0.0, 1.0));
    }
  }
}

std::vector<Point> PointsBeside(const scenes::Outline& outline, double spacing) {
  std::vector<Point> points;
  for (const double offset : {outline.radius + kBeside, outline.radius - kBeside}) {
    const double round_steps = 4 + std::ceil(2 * std::numbers::pi * outline.radius / spacing);
    // Outside, the chords between neighbours must miss the circle.
    const double ring =
        offset > outline.radius ? offset / std::cos(std::numbers::pi / round_steps) : offset;
    ForEachEdge(outline, [&](Point a, Point b) {
      const double steps = std::ceil(Apart(a, b) / spacing);
      for (int i = 1; i < steps; ++i) {
        points.push_back(Plus(PartWay(a, b, i / steps), Across(a, b, offset)));
        if (outline.radius > 0)
          points.push_back(Minus(PartWay(a, b, i / steps), Across(a, b, offset)));
      }
      for (int i = 0; i < round_steps && ring > 0; ++i) {
        points.push_back(OnCircle(a, ring, (i + 0.5) / round_steps));
        if (!outline.filled && a != b) points.push_back(OnCircle(b, ring, (i + 0.5) / round_steps));
      }
    });
  }
  std::erase_if(points, [&](Point p) { return DistanceOutside(p, outline) < -2 * kBeside; });
  return points;
}

}  // namespace

Terrain::Terrain(const Map& map, const Config& config, const std::vector<std::string>& profiles)
    : solids_(Classify(map, config, profiles)) {}

Map Terrain::Classify(const Map& map, const Config& config,
                      const std::vector<std::string>& profiles) {
  Map solid{.bounds = map.bounds, .floor = map.floor};
  for (const MapFeature& entry : map.features) {
    const Meaning meaning =
        std::visit([&](const auto& feature) { return MeaningOf(feature.tags, config, profiles); },
                   entry.feature);
    if (const Link* link = std::get_if<Link>(&entry.feature)) {
      if (meaning.forbidden) continue;
      const double cost =
          link->cost.value_or(Apart(link->from, link->to)) * meaning.factor + meaning.toll;
      jumps_.push_back({link->from, link->to, cost});
      if (!link->one_way) jumps_.push_back({link->to, link->from, cost});
      continue;
    }
    const Area* area = std::get_if<Area>(&entry.feature);
    const Shape& shape = area != nullptr ? area->shape : std::get<Obstacle>(entry.feature).shape;
    if (meaning.forbidden || (area == nullptr && !meaning.allowed)) {
      scenes::AddObstacle(solid, shape);
    } else if (meaning.factor != 1 || meaning.toll != 0) {
      zones_.push_back(
          {scenes::OutlineOf(shape), scenes::BoundsOf(shape), meaning.factor, meaning.toll});
    }
  }
  return solid;
}

std::vector<bool> Terrain::ZonesAt(Point p, double slack) const {
  std::vector<bool> inside;
  for (const Zone& zone : zones_) {
    inside.push_back(BoxesMeet(zone.box, BoxRound({&p, 1}, std::abs(slack))) &&
                     DistanceOutside(p, zone.outline) < (zone.factor < 1 ? slack : -slack));
  }
  return inside;
}

double Terrain::TollsFor(const std::vector<bool>& now, std::vector<bool>& inside) const {
  double tolls = 0;
  for (std::size_t i = 0; i < zones_.size(); ++i)
    tolls += now[i] && !inside[i] ? zones_[i].toll : 0;
  inside = now;
  return tolls;
}

double Terrain::Walk(Point from, Point to, double slack, std::vector<bool>& inside) const {
  if (from == to) return 0;
  std::vector<double> shares{0, 1};
  for (const Zone& zone : zones_) {
    if (!BoxesMeet(zone.box, BoxRound(std::array{from, to}))) continue;
    ForEachEdge(zone.outline, [&](Point a, Point b) {
      AddCrossings(from, to, a, b, zone.outline.radius, shares);
    });
  }
  std::sort(shares.begin(), shares.end());
  double cost = 0;
  for (std::size_t i = 1; i < shares.size(); ++i) {
    if (shares[i] == shares[i - 1]) continue;
    cost += TollsFor(ZonesAt(PartWay(from, to, (shares[i - 1] + shares[i]) / 2), slack), inside);
    double piece = (shares[i] - shares[i - 1]) * Apart(from, to);
    for (std::size_t z = 0; z < zones_.size(); ++z) piece *= inside[z] ? zones_[z].factor : 1;
    cost += piece;
  }
  return cost;
}

double Terrain::Leap(Point from, Point to, double slack, std::vector<bool>& inside) const {
  double cost = kNoWay;
  for (const Jump& jump : jumps_) {
    if (Apart(jump.from, from) + Apart(jump.to, to) < kBeside) cost = std::min(cost, jump.cost);
  }
  return cost == kNoWay ? cost : cost + TollsFor(ZonesAt(to, slack), inside);
}

double Terrain::CostOf(std::span<const Point> path, std::span<const std::size_t> links,
                       double slack) const {
  std::vector<bool> inside = ZonesAt(path.front(), slack);
  double cost = 0;
  for (std::size_t i = 0; i + 1 < path.size(); ++i) {
    const bool leaps = std::find(links.begin(), links.end(), i) != links.end();
    cost += leaps ? Leap(path[i], path[i + 1], slack, inside)
                  : Walk(path[i], path[i + 1], slack, inside);
  }
  return cost;
}

double Terrain::CheapestCost(const Body& body, Point from, Point to) const {
  constexpr double kSpacing = 0.7;
  const Barriers barriers(solids_, body, Bound::kOuter);
  std::vector<Point> points{to};
  double least_factor = 1;
  for (const Barriers::Corner& corner : barriers.Corners()) points.push_back(corner.at);
  for (const Jump& jump : jumps_) points.insert(points.end(), {jump.from, jump.to});
  for (const Zone& zone : zones_) {
    for (const Point p : PointsBeside(zone.outline, kSpacing)) points.push_back(p);
    least_factor *= std::min(1.0, zone.factor);
  }
  std::vector<std::pair<double, Point>> open;
  for (const Point p : points) {
    if (barriers.IsFree(p)) open.emplace_back(kNoWay, p);
  }
  if (barriers.IsFree(from) && barriers.IsFree(to)) open.emplace_back(0, from);

  while (!open.empty()) {
    const auto cheapest = std::min_element(
        open.begin(), open.end(), [](const auto& a, const auto& b) { return a.first < b.first; });
    const auto [cost, at] = *cheapest;
    if (cost == kNoWay || at == to) return cost;
    open.erase(cheapest);
    const std::vector<bool> here = ZonesAt(at, 0);
    std::vector<bool> inside;
    for (auto& [best, next] : open) {
      best = std::min(best, cost + Leap(at, next, 0, inside = here));
      if (cost + least_factor * Apart(at, next) >= best || !barriers.IsClear(at, next)) continue;
      best = std::min(best, cost + Walk(at, next, 0, inside = here));
    }
  }
  return kNoWay;
}

}  // namespace tusk::oracle
