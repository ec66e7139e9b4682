#include "core/search/query.h"

#include <algorithm>
#include <string>

#include "core/geometry/body_shape.h"

namespace tusk::internal {
namespace {

constexpr std::size_t kMaxGoalPoints = 4096;
constexpr double kDefaultSnap = 0.1;  // Of the body's radius.

Result<> CheckGoal(const PathRequest& request) {
  if (const auto* any = std::get_if<ToAnyOf>(&request.goal)) {
    if (any->points.empty() || any->points.size() > kMaxGoalPoints) {
      return Error{"a goal of several points needs from 1 to " + std::to_string(kMaxGoalPoints)};
    }
    if (!any->heights.empty() && any->heights.size() != any->points.size())
      return Error{"a goal of several points needs one height for each, or none"};
    for (std::size_t i = 0; i < any->points.size(); ++i) {
      const Point3 point = AtHeight(any->points[i], any->heights.empty() ? 0 : any->heights[i]);
      if (Result<> checked = CheckPoint(point, "a point of the goal"); !checked) return checked;
    }
  }
  return CheckPoint(AtHeight(request.to, request.to_height), "the goal");
}

}  // namespace

Result<> CheckBody(const Body& body) {
  if (const auto* disc = std::get_if<Disc>(&body)) return CheckLength(disc->radius, "the radius");
  const Result<std::vector<Point>> corners = ConvexCorners(std::get<Convex>(body));
  return corners ? Result<>() : corners.error();
}

Result<> CheckRequest(const PathRequest& request) {
  if (Result<> checked = CheckBody(request.body); !checked) return checked;
  if (Result<> checked = CheckPoint(AtHeight(request.from, request.from_height), "the start");
      !checked)
    return checked;
  if (Result<> checked = CheckLength(request.range, "the range"); !checked) return checked;
  if (Result<> checked = CheckLength(request.margin, "the margin"); !checked) return checked;
  if (Result<> checked = CheckLength(request.snap.value_or(0), "the snap"); !checked)
    return checked;
  return CheckGoal(request);
}

double SnapOf(const PathRequest& request, const BodyShape& body) {
  return request.snap.value_or(kDefaultSnap * body.reach());
}

Point WanderingPlace(Random& random, int tried, Point start, const PathRequest& request) {
  Point offset;
  do {
    offset = random.In({{-1, -1}, {1, 1}});
  } while (Length2(offset) > 1);
  const bool starts_in_range = Distance(start, request.to) <= request.range;
  const double share = starts_in_range ? std::min(1.0, std::ldexp(1.0, 3 - tried / 6)) : 1;
  return Lerp(start, request.to + offset * request.range, share);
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
