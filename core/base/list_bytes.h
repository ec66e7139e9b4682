// What lists take from the heap, for the memory limits and metrics.
#pragma once

#include <algorithm>
#include <cstddef>
#include <limits>
#include <vector>

namespace tusk::internal {

template <class... T>
std::size_t ListBytes(const std::vector<T>&... lists) {
  constexpr std::size_t kAllocatorOverhead = 16;
  // NOLINTNEXTLINE(bugprone-sizeof-expression): T may be a pointer.
  return (... + (lists.empty() ? 0 : lists.capacity() * sizeof(T) + kAllocatorOverhead));
}

// In bytes, or as near as 32 bits come.
inline std::size_t MemoryLimit(int mebibytes) {
  constexpr std::size_t kMost = std::numeric_limits<std::size_t>::max() >> 20U;
  return std::min(static_cast<std::size_t>(mebibytes), kMost) << 20U;
}

}  // namespace tusk::internal
