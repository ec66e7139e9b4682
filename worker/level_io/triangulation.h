// Cuts the faces of a mesh into triangles.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "tusk/geometry.h"

namespace tusk::internal::io {

// Newell's normal of a face. Its length is twice the area.
Point3 NormalOf(std::span<const Point3> vertices, std::span<const std::uint32_t> face);

// A convex face becomes a fan from its first corner, and a concave one has its ears clipped.
class Triangulator {
 public:
  // Throws BadInput once the concave faces have taken seconds in all.
  void Add(std::span<const Point3> vertices, std::span<const std::uint32_t> face,
           std::vector<std::uint32_t>& indices);

 private:
  struct Corner {
    Point at;  // In the plane of the face, which runs counter-clockwise there.
    std::uint32_t index;
  };

  void Flatten(std::span<const Point3> vertices, std::span<const std::uint32_t> face);
  const Corner& Before(std::size_t i) const { return ring_[(i == 0 ? ring_.size() : i) - 1]; }
  const Corner& After(std::size_t i) const { return ring_[(i + 1) % ring_.size()]; }
  double TurnAt(std::size_t i) const;
  bool IsConvex() const;
  bool IsEar(std::size_t i);

  std::vector<Corner> ring_;
  std::uint64_t tests_ = 0;
};

}  // namespace tusk::internal::io
