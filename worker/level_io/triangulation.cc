#include "worker/level_io/triangulation.h"

#include <algorithm>
#include <cmath>

#include "core/geometry/vec.h"
#include "core/io/text/bad_input.h"

namespace tusk::internal::io {
namespace {

constexpr std::uint64_t kMostEarTests = 400'000'000;

}  // namespace

Point3 NormalOf(std::span<const Point3> vertices, std::span<const std::uint32_t> face) {
  const auto from_first = [&](std::size_t i) {
    const Point3 &at = vertices[face[i]], &first = vertices[face[0]];
    return Point3{at.x - first.x, at.y - first.y, at.z - first.z};
  };
  Point3 sum;
  for (std::size_t i = 2; i < face.size(); ++i) {
    const Point3 a = from_first(i - 1), b = from_first(i);
    sum.x += a.y * b.z - a.z * b.y;
    sum.y += a.z * b.x - a.x * b.z;
    sum.z += a.x * b.y - a.y * b.x;
  }
  return sum;
}

void Triangulator::Flatten(std::span<const Point3> vertices, std::span<const std::uint32_t> face) {
  const Point3 normal = NormalOf(vertices, face);
  const double largest = std::max({std::abs(normal.x), std::abs(normal.y), std::abs(normal.z)});
  const auto flat = [&](const Point3& at) {
    if (std::abs(normal.x) == largest) return Point{at.y, normal.x < 0 ? -at.z : at.z};
    if (std::abs(normal.y) == largest) return Point{at.z, normal.y < 0 ? -at.x : at.x};
    return Point{at.x, normal.z < 0 ? -at.y : at.y};
  };
  ring_.clear();
  for (const std::uint32_t index : face) {
    // A corner that is given twice would hide its own turn.
    if (ring_.empty() || vertices[index] != vertices[ring_.back().index])
      ring_.push_back({flat(vertices[index]), index});
  }
  if (vertices[ring_.back().index] == vertices[face[0]]) ring_.pop_back();
}

double Triangulator::TurnAt(std::size_t i) const {
  return Cross(ring_[i].at - Before(i).at, After(i).at - ring_[i].at);
}

bool Triangulator::IsConvex() const {
  for (std::size_t i = 0; i < ring_.size(); ++i) {
    if (TurnAt(i) < 0) return false;
  }
  return true;
}

bool Triangulator::IsEar(std::size_t i) {
  tests_ += ring_.size();
  if (tests_ > kMostEarTests)
    Refuse("the concave faces have too many corners; export the level as triangles");
  if (TurnAt(i) <= 0) return TurnAt(i) == 0;  // One with no area covers nothing.
  const Point a = Before(i).at, b = ring_[i].at, c = After(i).at;
  return std::ranges::none_of(ring_, [&](const Corner& corner) {
    // A face with a hole comes back to the same corners along a slit.
    const Point at = corner.at;
    return Cross(b - a, at - a) >= 0 && Cross(c - b, at - b) >= 0 && Cross(a - c, at - c) >= 0 &&
           at != a && at != b && at != c;
  });
}

void Triangulator::Add(std::span<const Point3> vertices, std::span<const std::uint32_t> face,
                       std::vector<std::uint32_t>& indices) {
  if (face.size() == 3) {
    indices.insert(indices.end(), face.begin(), face.end());
    return;
  }
  Flatten(vertices, face);
  if (!IsConvex()) {
    // A face that crosses itself may run out of ears. What is left of it becomes a fan.
    for (std::size_t i = 0, misses = 0; ring_.size() > 3 && misses < ring_.size();) {
      if (IsEar(i)) {
        indices.insert(indices.end(), {Before(i).index, ring_[i].index, After(i).index});
        ring_.erase(ring_.begin() + static_cast<std::ptrdiff_t>(i));
        misses = 0;
      } else {
        ++misses;
        ++i;
      }
      i %= ring_.size();
    }
  }
  for (std::size_t i = 2; i < ring_.size(); ++i) {
    indices.insert(indices.end(), {ring_[0].index, ring_[i - 1].index, ring_[i].index});
  }
}

}  // namespace tusk::internal::io
