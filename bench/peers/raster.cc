#include "bench/peers/raster.h"

#include <algorithm>
#include <cmath>
#include <utility>
#include <variant>

#include "core/geometry/vec.h"
#include "tools/scenes/outline.h"
#include "tools/scenes/props.h"

namespace tusk::bench {
namespace {

// An edge that runs along a cell's side does not enter it.
constexpr double kGraze = 1e-6;

double XAt(Point a, Point b, double y) { return a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y); }

int Clamped(double value, int most) {
  return static_cast<int>(std::clamp(value, 0.0, static_cast<double>(most)));
}

}  // namespace

Raster::Raster(const Map& map, double cell)
    : origin_(map.bounds.min),
      cell_(cell),
      width_(static_cast<int>(std::ceil((map.bounds.max.x - origin_.x) / cell))),
      height_(static_cast<int>(std::ceil((map.bounds.max.y - origin_.y) / cell))),
      open_(Index(0, height_)) {
  if (map.floor.empty()) Draw(map.bounds, true);
  for (const Polygon& polygon : map.floor) Draw(polygon, true);
  for (const MapFeature& entry : map.features) {
    if (const auto* obstacle = std::get_if<Obstacle>(&entry.feature)) Draw(obstacle->shape, false);
  }
}

void Raster::Draw(const Shape& shape, bool open_inside) {
  scenes::Outline outline = scenes::OutlineOf(shape);
  for (Line& line : outline.lines) {
    for (Point& p : line) p = (p - origin_) * (1 / cell_);
  }
  if (outline.filled) Fill(outline.lines, open_inside);
  for (const Line& line : outline.lines) {
    for (std::size_t i = 1; i < line.size(); ++i) {
      if (outline.radius > 0) {
        BlockCapsule(line[i - 1], line[i], outline.radius / cell_);
      } else {
        BlockEdge(line[i - 1], line[i]);
      }
    }
  }
}

// Sets the cells whose centres are inside. Sorted crossings of the rows' centre lines pair up.
void Raster::Fill(std::span<const Line> rings, bool open) {
  std::vector<std::pair<int, double>> crossings;
  for (const Line& ring : rings) {
    for (std::size_t i = 1; i < ring.size(); ++i) {
      const Box box = internal::BoxOf(ring[i - 1], ring[i]);
      const int end = Clamped(std::ceil(box.max.y - 0.5), height_);
      for (int y = Clamped(std::ceil(box.min.y - 0.5), height_); y < end; ++y) {
        crossings.emplace_back(y, XAt(ring[i - 1], ring[i], y + 0.5));
      }
    }
  }
  std::sort(crossings.begin(), crossings.end());
  for (std::size_t i = 1; i < crossings.size(); i += 2) {
    SetRun(crossings[i].first, std::ceil(crossings[i - 1].second - 0.5),
           std::ceil(crossings[i].second - 0.5), open);
  }
}

void Raster::BlockEdge(Point a, Point b) {
  const Box box = internal::BoxOf(a, b);
  const int end = Clamped(std::ceil(box.max.y - kGraze), height_);
  for (int y = Clamped(std::floor(box.min.y + kGraze), height_); y < end; ++y) {
    const double enters = a.y == b.y ? a.x : XAt(a, b, std::max(box.min.y, y + 0.0));
    const double leaves = a.y == b.y ? b.x : XAt(a, b, std::min(box.max.y, y + 1.0));
    SetRun(y, std::floor(std::min(enters, leaves) + kGraze),
           std::ceil(std::max(enters, leaves) - kGraze), false);
  }
}

void Raster::BlockCapsule(Point a, Point b, double radius) {
  // Enough chords that none cuts in by more than a tenth of a cell.
  const int chords = 2 + static_cast<int>(3.6 * std::sqrt(radius));
  const Point side = internal::Left(internal::Unit(b - a)) * radius;
  Line ring;
  for (const auto& [end, first] : {std::pair{a, side}, std::pair{b, -side}}) {
    for (int i = 0; i <= chords; ++i) {
      ring.push_back(end + scenes::Turned(first, scenes::Heading(0.5 * i / chords)));
    }
  }
  ring.push_back(ring.front());
  Fill({&ring, 1}, false);
  for (std::size_t i = 1; i < ring.size(); ++i) BlockEdge(ring[i - 1], ring[i]);
}

void Raster::SetRun(int y, double first, double end, bool open) {
  const int from = Clamped(first, width_);
  std::fill_n(open_.data() + Index(from, y), std::max(0, Clamped(end, width_) - from), open);
}

}  // namespace tusk::bench
