#include "tusk/level_file.h"

#include <utility>

#include "core/base/read_bytes.h"
#include "core/base/utf8.h"
#include "core/io/maps/readers.h"
#include "core/io/text/bad_input.h"
#include "core/io/text/words.h"
#include "tusk/text_file.h"
#include "worker/level_io/gltf_document.h"
#include "worker/level_io/triangle_soup.h"

namespace tusk {
namespace internal::io {
namespace {

Result<Level> ReadAnyLevel(std::string bytes, const std::filesystem::path& path,
                           const LevelOptions& options) {
  const std::string name = ToUtf8(path);
  return ToResult("", [&] {
    if (!IsGlb(bytes)) {
      Within(name, [&] { RefuseForeignBytes(bytes); });
      bytes = OrRefuse(DecodeText(std::move(bytes), name));
    }
    return Within(name, [&] {
      if (Trimmed(bytes).empty()) Refuse("the file is empty");
      const bool is_gltf = IsGlb(bytes) || Trimmed(bytes).starts_with('{');
      return ToLevel(is_gltf ? ReadGltf(bytes, path.parent_path(), options.tags)
                             : ReadObj(bytes, options.tags),
                     options);
    });
  });
}

}  // namespace
}  // namespace internal::io

Result<Level> ReadLevel(const std::filesystem::path& path, const LevelOptions& options) {
  Result<std::string> bytes = internal::ReadBytes(path, kMaxTextBytes, internal::io::IsGlb);
  return bytes ? internal::io::ReadAnyLevel(*std::move(bytes), path, options) : bytes.error();
}

Result<Level> ParseLevel(std::string_view bytes, const std::filesystem::path& path,
                         const LevelOptions& options) {
  return internal::io::ReadAnyLevel(std::string(bytes), path, options);
}

}  // namespace tusk
