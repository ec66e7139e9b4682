// A file mapped into memory, to be read.
#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <span>

#include "tusk/result.h"

namespace tusk::internal::io {

struct MappedFile {
  std::span<const std::byte> bytes;
  std::shared_ptr<const void> owner;  // Unmaps them.
};

// The file must not be empty.
Result<MappedFile> MapFile(const std::filesystem::path& path);

}  // namespace tusk::internal::io
