// A file's bytes, for the readers that take binary files too.
#pragma once

#include <cstddef>
#include <filesystem>
#include <iosfwd>
#include <string>
#include <string_view>

#include "tusk/result.h"

namespace tusk::internal {

// As ReadTextFile, but decodes nothing. If the start of the file is plainly not text, and is not
// `wanted` either, it returns only that start, which is enough to refuse the file.
Result<std::string> ReadBytes(const std::filesystem::path& path, std::size_t max_bytes,
                              bool (*wanted)(std::string_view start) = nullptr);
// The same from a stream, with room made for `expected` bytes.
Result<std::string> ReadBytes(std::istream& in, std::string_view name, std::size_t max_bytes,
                              std::size_t expected = 0,
                              bool (*wanted)(std::string_view start) = nullptr);

}  // namespace tusk::internal
