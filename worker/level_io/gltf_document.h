// The part of a glTF file that describes geometry, as tinygltf reads it.
#pragma once

#include <tiny_gltf.h>

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "core/io/text/bad_input.h"

namespace tusk::internal::io {

inline constexpr char kInstancing[] = "EXT_mesh_gpu_instancing";

struct GltfDocument {
  tinygltf::Model model;
  std::vector<std::string> buffers;  // The model has none.
  std::vector<std::string> material_names;
  std::vector<std::filesystem::path> sources;
};

inline bool IsGlb(std::string_view bytes) { return bytes.starts_with("glTF"); }

// Pictures, animations and the like are not looked at, so they may be missing or broken.
GltfDocument ReadGltfDocument(std::string_view bytes, const std::filesystem::path& folder);

// Refuses an index that the list does not have.
template <class T>
const T& ItemOf(const std::vector<T>& items, int index, std::string_view kind) {
  if (index < 0 || static_cast<std::size_t>(index) >= items.size())
    Refuse("there is no " + std::string(kind) + " " + std::to_string(index));
  return items[index];
}

}  // namespace tusk::internal::io
