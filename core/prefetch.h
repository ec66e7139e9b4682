// Asks for memory ahead of its use. A warm query spends much of its time waiting for cache lines,
// and this lets the waits overlap.
#pragma once

#include <cstddef>

namespace tusk::internal {

// `kLines` cache lines from `address` on. It need not be valid memory.
template <std::size_t kLines = 1>
void Prefetch([[maybe_unused]] const void* address) {
#ifdef __GNUC__
  for (std::size_t line = 0; line < kLines; ++line) {
    __builtin_prefetch(static_cast<const char*>(address) + 64 * line);
  }
#endif
}

}  // namespace tusk::internal
