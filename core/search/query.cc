#include "core/search/query.h"

#include <algorithm>
#include <string>

#include "core/geometry/body_shape.h"

namespace tusk::internal {
namespace {

constexpr std::size_t kMaxGoalPoints = 4096;

Result<> CheckGoal(const PathRequest& request) {
  if (const auto* any = std::get_if<ToAnyOf>(&request.goal)) {
    if (any->points.empty() || any->points.size() > kMaxGoalPoints) {
      return Error{"a goal of several points needs from 1 to " + std::to_string(kMaxGoalPoints)};
    }
    for (const Point point : any->points) {
      if (Result<> checked = CheckPoint(point, "a point of the goal"); !checked) return checked;
    }
  }
  return CheckPoint(request.to, "the goal");
}

}  // namespace

Result<> CheckBody(const Body& body) {
  if (const auto* disc = std::get_if<Disc>(&body)) return CheckLength(disc->radius, "the radius");
  const Result<std::vector<Point>> corners = ConvexCorners(std::get<Convex>(body));
  return corners ? Result<>() : corners.error();
}

Result<> CheckRequest(const PathRequest& request) {
  if (Result<> checked = CheckBody(request.body); !checked) return checked;
  if (Result<> checked = CheckPoint(request.from, "the start"); !checked) return checked;
  if (Result<> checked = CheckLength(request.range, "the range"); !checked) return checked;
  if (Result<> checked = CheckLength(request.margin, "the margin"); !checked) return checked;
  if (Result<> checked = CheckLength(request.snap.value_or(0), "the snap"); !checked)
    return checked;
  return CheckGoal(request);
}

double RadiusOf(const Body& body) {
  if (const auto* disc = std::get_if<Disc>(&body)) return disc->radius;
  double radius = 0;
  for (const Point corner : std::get<Convex>(body).corners)
    radius = std::max(radius, Length(corner));
  return radius;
}

Hash HashOf(const Body& body) {
  if (const auto* disc = std::get_if<Disc>(&body)) return MixReal(0, disc->radius);
  Hash hash = 1;
  for (const Point corner : std::get<Convex>(body).corners) hash = MixPoint(hash, corner);
  return hash;
}

}  // namespace tusk::internal
