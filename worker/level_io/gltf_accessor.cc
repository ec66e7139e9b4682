#include "worker/level_io/gltf_accessor.h"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>
#include <limits>
#include <string>

#include "absl/strings/str_cat.h"

namespace tusk::internal::io {
namespace {

static_assert(std::endian::native == std::endian::little, "as glTF is");

// Calls `use` with a zero of the component's type.
template <class Use>
auto WithComponent(int type, const Use& use) {
  switch (type) {
    case TINYGLTF_COMPONENT_TYPE_BYTE:
      return use(std::int8_t{});
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
      return use(std::uint8_t{});
    case TINYGLTF_COMPONENT_TYPE_SHORT:
      return use(std::int16_t{});
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
      return use(std::uint16_t{});
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT:
      return use(std::uint32_t{});
    case TINYGLTF_COMPONENT_TYPE_FLOAT:
      return use(float{});
    default:
      Refuse(absl::StrCat("there is no component type ", type));
  }
}

std::size_t ComponentSize(int type) {
  return WithComponent(type, [](auto zero) { return sizeof zero; });
}

double ComponentAt(const char* bytes, int type, bool normalised) {
  return WithComponent(type, [&](auto value) {
    using Limits = std::numeric_limits<decltype(value)>;
    std::memcpy(&value, bytes, sizeof value);
    const auto number = static_cast<double>(value);
    return normalised && Limits::is_integer ? std::max(number / Limits::max(), -1.0) : number;
  });
}

// The first of `count` elements, each `size` bytes long and `stride` from the last.
const char* ElementsIn(const GltfDocument& document, int view_index, std::size_t offset,
                       std::size_t count, std::size_t size, std::size_t stride) {
  const tinygltf::BufferView& view = ItemOf(document.model.bufferViews, view_index, "buffer view");
  const std::string& buffer = ItemOf(document.buffers, view.buffer, "buffer");
  if (view.byteOffset > buffer.size() || view.byteLength > buffer.size() - view.byteOffset) {
    Refuse(absl::StrCat("buffer view ", view_index, " reaches past the ", buffer.size(),
                        " bytes of buffer ", view.buffer));
  }
  const std::size_t room = view.byteLength - std::min(offset, view.byteLength);
  if (count == 0) return buffer.data();
  if (size > room || count - 1 > (room - size) / stride)
    Refuse(absl::StrCat("it reaches past the end of buffer view ", view_index));
  return buffer.data() + view.byteOffset + offset;
}

}  // namespace

GltfAccessor::GltfAccessor(const GltfDocument& document, int index)
    : accessor_(&ItemOf(document.model.accessors, index, "accessor")) {
  Within(absl::StrCat("accessor ", index), [&] {
    component_size_ = ComponentSize(accessor_->componentType);
    const std::size_t element = component_size_ * tinygltf::GetNumComponentsInType(type());
    if (const int view = accessor_->bufferView; view >= 0) {
      stride_ = ItemOf(document.model.bufferViews, view, "buffer view").byteStride;
      if (stride_ == 0) stride_ = element;
      bytes_ = ElementsIn(document, view, accessor_->byteOffset, size(), element, stride_);
    } else if (!accessor_->sparse.isSparse) {
      Refuse("it has no data; if the meshes are compressed, export them without compression");
    }
    if (accessor_->sparse.isSparse) ReadSparse(document, element);
  });
}

void GltfAccessor::ReadSparse(const GltfDocument& document, std::size_t element_size) {
  const auto& sparse = accessor_->sparse;
  const auto count = static_cast<std::size_t>(sparse.count);
  const std::size_t index_size = ComponentSize(sparse.indices.componentType);
  const char* indices = ElementsIn(document, sparse.indices.bufferView, sparse.indices.byteOffset,
                                   count, index_size, index_size);
  const char* values = ElementsIn(document, sparse.values.bufferView, sparse.values.byteOffset,
                                  count, element_size, element_size);
  for (std::size_t i = 0; i < count; ++i) {
    const double at = ComponentAt(indices + i * index_size, sparse.indices.componentType, false);
    if (!(at >= 0 && at < static_cast<double>(size())))
      Refuse(absl::StrCat("it replaces element ", at, ", but there are ", size()));
    replaced_[static_cast<std::size_t>(at)] = values + i * element_size;
  }
}

double GltfAccessor::At(std::size_t element, std::size_t component) const {
  const char* first = bytes_ == nullptr ? nullptr : bytes_ + element * stride_;
  if (const auto other = replaced_.find(element); other != replaced_.end()) first = other->second;
  if (first == nullptr) return 0;
  return ComponentAt(first + component * component_size_, accessor_->componentType,
                     accessor_->normalized);
}

}  // namespace tusk::internal::io
