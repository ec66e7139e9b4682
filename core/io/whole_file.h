// Writes a file whole or not at all.
#pragma once

#include <filesystem>
#include <functional>
#include <string_view>

#include "tusk/result.h"

namespace tusk::internal::io {

using Append = std::function<void(std::string_view bytes)>;

// `write` fills a new file beside `path`, which takes its name once it is safely on disk.
Result<> WriteWholeFile(const std::filesystem::path& path,
                        const std::function<void(const Append&)>& write);

}  // namespace tusk::internal::io
