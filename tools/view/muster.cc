#include "tools/view/muster.h"

#include <cmath>
#include <optional>
#include <set>
#include <utility>

namespace tusk::tools::view {
namespace {

std::optional<Point3> StandingAt(BodyView& view, Point at, double height) {
  view.SetHeight(height);
  const std::optional<double> floor = view.FloorAt(at);
  if (!floor || !view.Fits(at)) return std::nullopt;
  return Point3{at.x, at.y, *floor};
}

}  // namespace

// Floods a lattice.
std::vector<Point3> Gather(BodyView& view, std::size_t count, Point3 centre, double spacing) {
  using Site = std::pair<int, int>;
  const auto place_of = [&](Site site) {
    return Point{centre.x + spacing * (site.first + site.second / 2.0),
                 centre.y + spacing * site.second * std::sqrt(0.75)};
  };
  const std::optional<Point3> first = StandingAt(view, place_of({}), centre.z);
  if (!first) return {};
  std::vector<std::pair<Site, double>> reached = {{{}, first->z}};  // With their heights.
  std::set<Site> seen = {Site{}};
  std::vector<Point3> places;
  for (std::size_t i = 0; i < reached.size() && i < count; ++i) {
    const auto [site, height] = reached[i];
    const Point at = place_of(site);
    places.push_back({at.x, at.y, height});
    view.SetHeight(height);
    for (const Site& step : {Site{1, 0}, {0, 1}, {-1, 1}, {-1, 0}, {0, -1}, {1, -1}}) {
      const Site next{site.first + step.first, site.second + step.second};
      if (seen.contains(next) || !view.IsClear(at, place_of(next))) continue;
      seen.insert(next);
      reached.emplace_back(next, view.FloorAlong(at, place_of(next)).value_or(height));
    }
  }
  return places;
}

std::vector<Point3> Scatter(BodyView& view, std::size_t count, const Roam& roam,
                            std::mt19937_64& random) {
  constexpr std::size_t kTriesAPlace = 50;
  const auto between = [&](double least, double most) {
    return std::lerp(least, most, std::uniform_real_distribution<>()(random));
  };
  const auto& [area, heights] = roam;
  std::vector<Point3> places;
  for (std::size_t i = 0; i < count * kTriesAPlace && places.size() < count; ++i) {
    const Point at{between(area.min.x, area.max.x), between(area.min.y, area.max.y)};
    if (const auto place = StandingAt(view, at, between(heights.min, heights.max))) {
      places.push_back(*place);
    }
  }
  return places;
}

}  // namespace tusk::tools::view
