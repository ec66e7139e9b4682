#include "tests/paths/goal_region.h"

#include <cmath>
#include <variant>

#include "tests/support/roadmap.h"

namespace tusk::test {
namespace {

using oracle::Apart;

void AddRing(Point center, double radius, int count, std::vector<Point>& points) {
  for (int i = 0; i < count; ++i) {
    points.push_back(oracle::OnCircle(center, radius, static_cast<double>(i) / count));
  }
}

}  // namespace

std::vector<Point> GoalRegion::Targets() const {
  const ToAnyOf* any = std::get_if<ToAnyOf>(&request_.goal);
  return any != nullptr ? any->points : std::vector{request_.to};
}

oracle::Solids GoalRegion::Target() const {
  const MapFeature& target = map_.features.at(std::get<ToObstacle>(request_.goal).id.value - 1);
  return oracle::Solids({.bounds = {{-1e6, -1e6}, {1e6, 1e6}}, .features = {target}});
}

bool GoalRegion::IsReachedBy(const PathUpdate& path) const {
  const Point end = path.points.back();
  const double range = request_.range;
  if (std::holds_alternative<AwayFrom>(request_.goal))
    return Apart(end, request_.to) >= range - kNear;
  if (std::holds_alternative<ToObstacle>(request_.goal)) {
    const oracle::Solids target = Target();
    const double touching = 0.02 * oracle::RoundedHull(request_.body).Reach() + kNear;
    return target.Clearance(Disc{}, end, end, range + 1) <= range + kNear ||
           target.Clearance(request_.body, end, end, 1) <= touching;
  }
  const Point target = Targets().at(path.goal_index);
  return Apart(end, target) <= range + kNear &&
         (!request_.clear_line || solids_.Clearance(Disc{}, end, target) >= -kNear);
}

std::vector<Point> GoalRegion::WitnessesRoundTarget() const {
  std::vector<Point> points;
  const oracle::Solids target = Target();
  for (const oracle::Solids::Edge& edge : target.edges()) {
    const auto [a, b] = edge.ends;
    const double steps = 1 + std::ceil(2 * Apart(a, b));
    for (int i = 0; i <= steps && edge.owner != 0; ++i) {
      AddRing(oracle::PartWay(a, b, i / steps), edge.radius + request_.range - kNear, 16, points);
    }
  }
  return points;
}

std::vector<Point> GoalRegion::Witnesses() const {
  const Point from = request_.from;
  const double range = request_.range;
  if (std::holds_alternative<ToObstacle>(request_.goal)) return WitnessesRoundTarget();
  std::vector<Point> points;
  if (std::holds_alternative<AwayFrom>(request_.goal)) {
    if (Apart(from, request_.to) > range) return {from};
    AddRing(request_.to, range + kNear, 256, points);
    return points;
  }
  for (const Point target : Targets()) {
    std::vector<Point> near{target};
    if (Apart(from, target) < range) near.push_back(from);
    if (range > 0) AddRing(target, range - kNear, 128, near);
    if (request_.clear_line) {
      AddRing(target, range / 2, 64, near);
      const oracle::Barriers sight(solids_, Disc{0.01}, oracle::Bound::kOuter);
      std::erase_if(near, [&](Point p) { return !sight.IsFree(p) || !sight.IsClear(p, target); });
    }
    points.insert(points.end(), near.begin(), near.end());
  }
  return points;
}

}  // namespace tusk::test
