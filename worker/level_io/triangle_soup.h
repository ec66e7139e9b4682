// What the reader of each format makes of a file. All of them throw BadInput.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "core/geometry/triangle_mesh.h"
#include "tusk/level_file.h"

namespace tusk::internal::io {

inline constexpr std::size_t kMostTriangles = TriangleMesh::kMostTriangles;
inline constexpr std::size_t kMostVertices = 20'000'000;

// Which of LevelOptions::tags a triangle has, in rising order.
using TagSet = std::vector<std::size_t>;

// `tags`, and those of `wanted` that are `name`.
TagSet WithName(TagSet tags, std::string_view name, const std::vector<std::string>& wanted);

struct TriangleSoup {
  // The triangles from one index up to that of the next run.
  struct Run {
    std::size_t first_index;
    TagSet tags;
  };

  // Gives these tags to the triangles that are added from now on.
  void Tag(TagSet tags);

  std::vector<Point3> vertices;  // In the file's axes.
  std::vector<std::uint32_t> indices;
  std::vector<Run> runs = {{}};
  std::function<std::string(std::size_t vertex)> place_of;  // For messages.
  std::vector<std::string> notes;
  std::vector<std::filesystem::path> sources;
};

TriangleSoup ReadObj(std::string_view text, const std::vector<std::string>& tags);
// `bytes` is a GLB file, or the decoded text of a glTF file.
TriangleSoup ReadGltf(std::string_view bytes, const std::filesystem::path& folder,
                      const std::vector<std::string>& tags);

// Checks the triangles, turns them to the world's axes, and sorts them into meshes.
Level ToLevel(TriangleSoup soup, const LevelOptions& options);

}  // namespace tusk::internal::io
