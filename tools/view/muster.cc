#include "tools/view/muster.h"

#include <cmath>
#include <set>
#include <utility>

namespace tusk::tools::view {

// Floods a lattice.
std::vector<Point> Gather(BodyView& view, std::size_t count, Point centre, double spacing) {
  using Site = std::pair<int, int>;
  const auto place_of = [&](Site site) {
    return Point{centre.x + spacing * (site.first + site.second / 2.0),
                 centre.y + spacing * site.second * std::sqrt(0.75)};
  };
  if (!view.Fits(centre)) return {};
  std::vector<Site> reached = {{0, 0}};
  std::set<Site> seen = {{0, 0}};
  std::vector<Point> places;
  for (std::size_t i = 0; i < reached.size() && i < count; ++i) {
    const Site site = reached[i];
    places.push_back(place_of(site));
    for (const Site& step : {Site{1, 0}, {0, 1}, {-1, 1}, {-1, 0}, {0, -1}, {1, -1}}) {
      const Site next{site.first + step.first, site.second + step.second};
      if (seen.contains(next) || !view.IsClear(places.back(), place_of(next))) continue;
      seen.insert(next);
      reached.push_back(next);
    }
  }
  return places;
}

std::vector<Point> Scatter(BodyView& view, std::size_t count, const Box& area,
                           std::mt19937_64& random) {
  constexpr std::size_t kTriesAPlace = 50;
  std::uniform_real_distribution<> share;
  std::vector<Point> places;
  for (std::size_t i = 0; i < count * kTriesAPlace && places.size() < count; ++i) {
    const Point at{std::lerp(area.min.x, area.max.x, share(random)),
                   std::lerp(area.min.y, area.max.y, share(random))};
    if (view.Fits(at)) places.push_back(at);
  }
  return places;
}

}  // namespace tusk::tools::view
