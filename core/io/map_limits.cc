#include "core/io/map_limits.h"

#include <variant>

#include "core/geometry/collision_shape.h"
#include "core/geometry/feature_points.h"
#include "core/io/bad_input.h"

namespace tusk::internal::io {
namespace {

constexpr std::uint64_t kMaxShapes = 4'000'000;
constexpr std::uint64_t kMaxLabelBytes = std::uint64_t{256} << 20U;

[[noreturn]] void RefuseMoreThan(const std::string& limit) {
  Refuse("", "the map has more than the limit of " + limit);
}

}  // namespace

void Quota::AddShapes(std::uint64_t count) {
  shapes_ += count;
  if (shapes_ > kMaxShapes) RefuseMoreThan(Counted(kMaxShapes, "shape"));
}

// A floor is one shape, so a whole map gets as many as that may have.
void Quota::AddVertices(std::uint64_t count) {
  vertices_ += count;
  if (vertices_ > kMaxVertices) RefuseMoreThan(std::to_string(kMaxVertices) + " vertices");
}

void Quota::AddLabels(std::uint64_t bytes, std::uint64_t times) {
  if (times > 0 && bytes > (kMaxLabelBytes - label_bytes_) / times) {
    RefuseMoreThan(std::to_string(kMaxLabelBytes >> 20U) +
                   " MiB of tags, ids and names, counted for each shape that has them");
  }
  label_bytes_ += bytes * times;
}

void Quota::Add(const Feature& feature, std::uint64_t times) {
  std::uint64_t points = 0;
  ForEachPoint(feature, [&](Point) { ++points; });
  AddShapes(times);
  AddVertices(points * times);
  AddLabels(std::visit([](const auto& kind) { return LabelBytes(kind.tags); }, feature), times);
}

std::uint64_t LabelBytes(std::span<const std::string> tags) {
  std::uint64_t bytes = 0;
  for (const std::string& tag : tags) bytes += tag.size() + 8;
  return bytes;
}

}  // namespace tusk::internal::io
