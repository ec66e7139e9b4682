// Text files, however they were saved. Every reader of maps, tables and settings starts here.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

#include "tusk/result.h"

namespace tusk {

inline constexpr std::size_t kMaxTextBytes = std::size_t{512} << 20;

// Turns UTF-8, UTF-16 or Windows-1252, with or without a byte order mark and with any line ends,
// into valid UTF-8 whose lines end in '\n'. Refuses binary data. Errors begin with `name`.
Result<std::string> DecodeText(std::string bytes, std::string_view name);

// Reads a file or pipe of at most `max_bytes`, and decodes it. Errors begin with the path.
Result<std::string> ReadTextFile(const std::filesystem::path& path,
                                 std::size_t max_bytes = kMaxTextBytes);

}  // namespace tusk
