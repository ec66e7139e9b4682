// Paths to and from UTF-8, whatever the system's own encoding.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace tusk::internal {

inline std::string ToUtf8(const std::filesystem::path& path) {
  const std::u8string text = path.u8string();
  return {text.begin(), text.end()};
}

inline std::filesystem::path PathFromUtf8(std::string_view text) {
  return std::u8string(text.begin(), text.end());
}

}  // namespace tusk::internal
