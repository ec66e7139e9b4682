// What the tests of both formats ask of a level.
#pragma once

#include <gtest/gtest.h>

#include <cmath>
#include <string>
#include <string_view>

#include "tusk/level_file.h"

namespace tusk::test {

// With z up, so that the mesh has the file's own numbers.
inline Level LevelOf(std::string_view bytes, const std::vector<std::string>& tags = {}) {
  Result<Level> level = ParseLevel(bytes, "level", {Up::kZ, tags});
  EXPECT_TRUE(level) << level.error().message;
  return level ? *std::move(level) : Level{{Mesh{}}};
}

inline std::string RefusalOf(std::string_view bytes) {
  const Result<Level> level = ParseLevel(bytes, "level");
  return level ? "it was read" : level.error().message;
}

// Counts what is covered twice, twice.
inline double AreaOf(const Mesh& mesh) {
  double area = 0;
  for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
    const auto side = [&](std::size_t corner) {
      const Point3& from = mesh.vertices[mesh.indices[i]];
      const Point3& to = mesh.vertices[mesh.indices[i + corner]];
      return Point3{to.x - from.x, to.y - from.y, to.z - from.z};
    };
    const Point3 a = side(1), b = side(2);
    area += std::hypot(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x) / 2;
  }
  return area;
}

}  // namespace tusk::test
