// The numbers that a glTF accessor describes.
#pragma once

#include <cstddef>
#include <string_view>

#include "absl/container/flat_hash_map.h"
#include "worker/level_io/gltf_document.h"

namespace tusk::internal::io {

// Reads them in place, so the document must outlive it.
class GltfAccessor {
 public:
  // Refuses one that reaches outside its buffers.
  GltfAccessor(const GltfDocument& document, int index);

  std::size_t size() const { return accessor_->count; }
  int type() const { return accessor_->type; }
  double At(std::size_t element, std::size_t component = 0) const;

 private:
  void ReadSparse(const GltfDocument& document, std::size_t element_size);

  const tinygltf::Accessor* accessor_;
  std::size_t component_size_ = 0;
  std::size_t stride_ = 0;
  const char* bytes_ = nullptr;  // If null, what is not replaced is zero.
  absl::flat_hash_map<std::size_t, const char*> replaced_;
};

}  // namespace tusk::internal::io
