#include "core/io/maps/quota.h"

#include "core/geometry/collision_shape.h"
#include "core/geometry/feature_points.h"
#include "core/io/maps/features.h"
#include "core/io/text/bad_input.h"

namespace tusk::internal::io {

void Quota::AddShapes(std::uint64_t count) { CheckLimit(shapes_ += count, 4'000'000, "shapes"); }

// A floor is a single shape, so the world's limit for one shape serves for a whole map.
void Quota::AddVertices(std::uint64_t count) {
  CheckLimit(vertices_ += count, kMaxVertices, "vertices");
}

void Quota::AddLabels(std::uint64_t bytes) {
  constexpr std::uint64_t kMiB = 1 << 20;
  CheckLimit(((label_bytes_ += bytes) + kMiB - 1) / kMiB, 256,
             "MiB of tags, ids and names, counted for each shape that has them");
}

void Quota::Add(const Feature& feature) {
  AddShapes(1);
  ForEachPoint(feature, [&](Point) { AddVertices(1); });
  AddLabels(LabelBytes(TagsOf(feature)));
}

std::uint64_t LabelBytes(std::span<const std::string> tags) {
  std::uint64_t bytes = 0;
  for (const std::string& tag : tags) bytes += tag.size() + 8;
  return bytes;
}

}  // namespace tusk::internal::io
