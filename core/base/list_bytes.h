// What lists take from the heap, for the memory limits and metrics.
#pragma once

#include <cstddef>
#include <vector>

namespace tusk::internal {

template <class... T>
std::size_t ListBytes(const std::vector<T>&... lists) {
  constexpr std::size_t kAllocatorOverhead = 16;
  // NOLINTNEXTLINE(bugprone-sizeof-expression): T may be a pointer.
  return (... + (lists.empty() ? 0 : lists.capacity() * sizeof(T) + kAllocatorOverhead));
}

}  // namespace tusk::internal
