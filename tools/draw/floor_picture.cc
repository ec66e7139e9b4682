#include "tools/draw/floor_picture.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <map>
#include <span>
#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "core/geometry/feature_points.h"
#include "core/geometry/vec.h"
#include "tools/common/numbers.h"
#include "tools/draw/map_picture.h"
#include "tools/scenes/outline.h"
#include "worker/plane/plane_inspector.h"

namespace tusk::tools {
namespace {

using FloorStrip = internal::PlaneInspector::FloorStrip;
using Panel = FloorPicture::Panel;
using Relief = FloorPicture::Relief;

constexpr double kNoFloor = std::numeric_limits<double>::quiet_NaN();
constexpr double kMostSquares = 600;  // Along the longer side.
constexpr std::size_t kMostPanels = 9;
constexpr int kShades = 32;
constexpr std::string_view kFloorInk = "#4a525e";

// From low to high: blue, green, yellow and orange, all light enough for a path to stand out.
std::string Shade(int shade) {
  constexpr std::array<std::array<int, 3>, 4> kStops = {
      {{160, 196, 228}, {176, 220, 178}, {244, 230, 160}, {240, 178, 140}}};
  const int stop = std::min(3 * shade / (kShades - 1), 2);
  const int past = 3 * shade - stop * (kShades - 1);
  std::string colour = "#";
  for (std::size_t i = 0; i < 3; ++i) {
    const int value =
        kStops[stop][i] + (kStops[stop + 1][i] - kStops[stop][i]) * past / (kShades - 1);
    absl::StrAppend(&colour, absl::Hex(value, absl::kZeroPad2));
  }
  return colour;
}

// Calls `visit` on the top of each square whose middle is in the box.
template <class Visit>
void ForEachSquare(Relief& relief, const Box& box, const Visit& visit) {
  const auto index = [&](double offset, int count) {
    return static_cast<int>(std::clamp<double>(std::ceil(offset / relief.side - 0.499), 0, count));
  };
  const Point min = box.min - relief.bounds.min, max = box.max - relief.bounds.min;
  for (int y = index(min.y, relief.height); y < index(max.y, relief.height); ++y) {
    for (int x = index(min.x, relief.width); x < index(max.x, relief.width); ++x)
      visit(relief.tops[static_cast<std::size_t>(y) * relief.width + x]);
  }
}

Relief EmptyRelief(const Box& bounds, double cell) {
  const double side = cell * std::ceil(internal::LongerSide(bounds) / kMostSquares / cell);
  const auto count = [&](double length) {
    return std::max(1, static_cast<int>(std::ceil(length / side)));
  };
  const int width = count(bounds.max.x - bounds.min.x), height = count(bounds.max.y - bounds.min.y);
  return {bounds, side, width, height,
          std::vector<double>(static_cast<std::size_t>(width) * height, kNoFloor)};
}

// Lays the strips from the lowest up, and ends a panel before it would lose more than `allowed`
// squares of its own floors from sight. Nothing if that makes too many panels.
std::vector<Panel> CutIntoPanels(std::span<const FloorStrip> strips, Relief relief,
                                 const Walker& walker, std::size_t allowed) {
  std::vector<Panel> panels;
  Heights band{strips.front().height, strips.front().height};
  std::size_t hidden = 0;
  while (!strips.empty()) {
    // Floors within half a step of each other stay together.
    const auto end = std::ranges::upper_bound(strips, strips.front().height + walker.step / 2, {},
                                              &FloorStrip::height);
    const std::span<const FloorStrip> group(strips.begin(), end);
    strips = strips.subspan(group.size());
    for (const FloorStrip& strip : group) {
      ForEachSquare(relief, strip.box, [&](double top) {
        hidden += top >= band.min && top <= strip.height - walker.height ? 1 : 0;
      });
    }
    if (hidden > allowed) {
      if (panels.size() + 2 > kMostPanels) return {};
      panels.push_back({relief, band});
      band.min = group.front().height;
      hidden = 0;
    }
    for (const FloorStrip& strip : group)
      ForEachSquare(relief, strip.box, [&](double& top) { top = strip.height; });
    band.max = group.back().height;
  }
  panels.push_back({std::move(relief), band});
  return panels;
}

// Returns the box round them all.
Box Arrange(std::vector<Panel>& panels) {
  const Box& bounds = panels.front().relief.bounds;
  const double gap = internal::LongerSide(bounds) / 16;
  const Point pitch = bounds.max - bounds.min + Point{gap, gap};
  const auto count = static_cast<double>(panels.size());
  const auto columns = static_cast<std::size_t>(
      std::clamp(std::ceil(std::sqrt(count * pitch.y / pitch.x)), 1.0, count));
  Box all = internal::kEmptyBox;
  for (std::size_t i = 0; i < panels.size(); ++i) {
    const std::size_t row = i / columns;
    const Point offset = panels[i].offset = {static_cast<double>(i % columns) * pitch.x,
                                             -static_cast<double>(row) * pitch.y};
    all = internal::Union(all, Box{bounds.min + offset, bounds.max + offset + Point{0, gap * 0.7}});
  }
  return all;
}

// Calls `take(first, end, kind)` on each run of one kind.
template <class KindOf, class Take>
void ForEachRun(int count, const KindOf& kind_of, const Take& take) {
  for (int first = 0, end = 0; first < count; first = end) {
    const auto kind = kind_of(first);
    while (end < count && kind_of(end) == kind) ++end;
    take(first, end, kind);
  }
}

Point CornerOf(const Relief& relief, int x, int y) {
  return relief.bounds.min + Point{x * relief.side, y * relief.side};
}

// Where a floor ends, or rises by more than a step. Each is a ring of two points.
std::vector<std::vector<Point>> LedgesOf(const Panel& panel, double step) {
  const Relief& relief = panel.relief;
  const auto is_ledge = [&](double a, double b) {
    return std::fmax(a, b) >= panel.band.min && !(std::abs(a - b) <= std::max(step, relief.side));
  };
  std::vector<std::vector<Point>> ledges;
  for (int y = 0; y <= relief.height; ++y) {
    ForEachRun(
        relief.width, [&](int x) { return is_ledge(relief.At(x, y - 1), relief.At(x, y)); },
        [&](int first, int end, bool is) {
          if (is) ledges.push_back({CornerOf(relief, first, y), CornerOf(relief, end, y)});
        });
  }
  for (int x = 0; x <= relief.width; ++x) {
    ForEachRun(
        relief.height, [&](int y) { return is_ledge(relief.At(x - 1, y), relief.At(x, y)); },
        [&](int first, int end, bool is) {
          if (is) ledges.push_back({CornerOf(relief, x, first), CornerOf(relief, x, end)});
        });
  }
  return ledges;
}

}  // namespace

double FloorPicture::Relief::At(int x, int y) const {
  const bool inside = x >= 0 && y >= 0 && x < width && y < height;
  return inside ? tops[static_cast<std::size_t>(y) * width + x] : kNoFloor;
}

double FloorPicture::Relief::At(Point at) const {
  if (!internal::Contains(bounds, at)) return kNoFloor;
  return At(static_cast<int>((at.x - bounds.min.x) / side),
            static_cast<int>((at.y - bounds.min.y) / side));
}

FloorPicture::FloorPicture(std::vector<Panel> panels, Svg svg, const Walker& walker)
    : panels_(std::move(panels)), svg_(std::move(svg)), walker_(walker) {}

Result<FloorPicture> FloorPicture::Of(const Service& service, const Map& map,
                                      const PathRequest& request) {
  const Walker& walker = request.walker;
  auto strips = internal::PlaneInspector::Floors(service, request.body, walker);
  if (!strips) return strips.error();
  Box bounds = internal::kEmptyBox;
  double area = 0;
  for (const auto& [box, height] : *strips) {
    bounds = internal::Union(bounds, box);
    area += (box.max.x - box.min.x) * (box.max.y - box.min.y);
  }
  if (map.has_ground) strips->push_back({bounds = map.bounds, 0});
  if (strips->empty()) return Error{"there is no floor for this walker"};
  std::ranges::stable_sort(*strips, {}, &FloorStrip::height);

  const Relief empty = EmptyRelief(bounds, walker.cell > 0 ? walker.cell : walker.height / 8);
  std::vector<Panel> panels;
  for (auto allowed = static_cast<std::size_t>(area / (empty.side * empty.side) / 25) + 1;
       panels.empty(); allowed += allowed / 2 + 1) {
    panels = CutIntoPanels(*strips, empty, walker, allowed);
  }
  const Box view = Arrange(panels);
  const double pixels = panels.size() == 1 ? 1200 : 1800;
  FloorPicture picture(std::move(panels), Svg(view, false, "#ffffff", pixels), walker);
  const Heights all{strips->front().height, strips->back().height};
  for (const Panel& panel : picture.panels_) picture.DrawPanel(panel, map, all);
  picture.svg_.Caption("height " + Rounded(all.min, 2), Shade(0));
  if (all.max > all.min) picture.svg_.Caption("height " + Rounded(all.max, 2), Shade(kShades - 1));
  return picture;
}

void FloorPicture::DrawPanel(const Panel& panel, const Map& map, Heights all) {
  const Relief& relief = panel.relief;
  constexpr int kNone = -2;
  constexpr int kBelow = -1;
  const double range = std::max(all.max - all.min, walker_.step + relief.side);
  std::map<int, std::vector<std::vector<Point>>> by_shade;
  for (int y = 0; y < relief.height; ++y) {
    const auto shade_of = [&](int x) {
      const double top = relief.At(x, y);
      if (!(top >= panel.band.min)) return std::isnan(top) ? kNone : kBelow;
      return static_cast<int>(std::lround((top - all.min) / range * (kShades - 1)));
    };
    ForEachRun(relief.width, shade_of, [&](int first, int end, int shade) {
      const Box run{CornerOf(relief, first, y), CornerOf(relief, end, y + 1)};
      if (shade != kNone) by_shade[shade].push_back(scenes::PolygonOf(run).outline);
    });
  }
  svg_.Shift(panel.offset);
  for (const auto& [shade, runs] : by_shade) {
    const std::string colour = shade == kBelow ? "#eceef0" : Shade(shade);
    svg_.FillUnion(runs, {.fill = colour, .stroke = colour, .width = 0.6});
  }
  svg_.FillUnion(LedgesOf(panel, walker_.step), {.stroke = kFloorInk, .width = 0.8});
  DrawFeatures(svg_, map, [&](const Feature& feature) { return Shows(panel, feature); });
  const Point title{internal::Center(relief.bounds).x, relief.bounds.max.y + 8 / svg_.scale()};
  const std::string low = Rounded(panel.band.min, 2), high = Rounded(panel.band.max, 2);
  svg_.Label(title, "floors at " + low + (low == high ? "" : " to " + high), kFloorInk);
}

bool FloorPicture::Shows(const Panel& panel, Point at, double height) const {
  const bool is_lowest = &panel == &panels_.front(), is_highest = &panel == &panels_.back();
  const double slack = walker_.step / 4;
  return (is_lowest || height >= panel.band.min - slack) &&
         (is_highest || height < (&panel + 1)->band.min - slack) &&
         !(panel.relief.At(at) >= height + walker_.height);
}

// Whether it concerns the floor that the panel shows at one of its points, or in its middle.
bool FloorPicture::Shows(const Panel& panel, const Feature& feature) const {
  if (const auto* link = std::get_if<Link>(&feature))
    return Shows(panel, link->from, link->from_height) || Shows(panel, link->to, link->to_height);
  const auto* obstacle = std::get_if<Obstacle>(&feature);
  const Heights heights = obstacle != nullptr ? obstacle->heights : std::get<Area>(feature).heights;
  bool shows = obstacle != nullptr && heights == Heights{};
  const auto look = [&](Point at) {
    const double top = panel.relief.At(at);
    if (!(top >= panel.band.min)) return;
    shows |= obstacle != nullptr ? heights.max > top && heights.min < top + walker_.height
                                 : heights.max >= top && heights.min <= top;
  };
  Box box = internal::kEmptyBox;
  internal::ForEachPoint(feature, [&](Point at) {
    look(at);
    box = internal::Union(box, at);
  });
  look(internal::Center(box));
  return shows;
}

void FloorPicture::AddPath(const PathRequest& request, const PathUpdate& path,
                           std::string_view colour) {
  const std::vector<Point>& points = path.points;
  const auto height = [&](std::size_t i) { return i < path.heights.size() ? path.heights[i] : 0; };
  for (const Panel& panel : panels_) {
    svg_.Shift(panel.offset);
    svg_.Line(points, {.stroke = colour, .width = 1.5, .dashed = true});
    std::vector<Point> walk;
    const auto end_walk = [&] { DrawWalk(svg_, request.body, std::exchange(walk, {}), colour); };
    for (std::size_t i = 0; i + 1 < points.size(); ++i) {
      if (std::ranges::count(path.links, i) > 0) {
        end_walk();
        continue;
      }
      const Point leg = points[i + 1] - points[i];
      const int pieces = 1 + static_cast<int>(std::min(
                                 kMostSquares, internal::Distance({}, leg) / panel.relief.side));
      const auto at = [&](double piece) { return points[i] + leg * (piece / pieces); };
      const auto is_shown = [&](int piece) {
        return Shows(panel, at(piece + 0.5),
                     std::lerp(height(i), height(i + 1), (piece + 0.5) / pieces));
      };
      ForEachRun(pieces, is_shown, [&](int first, int end, bool shown) {
        if (!shown) return end_walk();
        if (walk.empty()) walk.push_back(at(first));
        walk.push_back(at(end));
      });
    }
    end_walk();
    const bool walks = !points.empty();
    if (Shows(panel, request.from, walks ? height(0) : request.from_height))
      DrawStart(svg_, request, path, colour);
    if (Shows(panel, request.to, request.to_height) ||
        (walks && Shows(panel, points.back(), height(points.size() - 1))))
      DrawGoal(svg_, request, path, colour);
  }
}

}  // namespace tusk::tools
