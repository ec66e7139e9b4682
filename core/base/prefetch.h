// Asks for memory ahead of its use. A warm query spends much of its time waiting for cache lines,
// and this lets the waits overlap.
#pragma once

#include <cstddef>
#include <cstdint>

namespace tusk::internal {

// The most cache lines that a T can lie on.
template <class T>
inline constexpr std::size_t kLinesOf = (sizeof(T) + 126) / 64;

// `kLines` cache lines from `address` on. It need not be valid memory.
template <std::size_t kLines = 1>
void Prefetch([[maybe_unused]] const void* address) {
#ifdef __wasm__
  // It has no such instruction, but loads overlap too, and all of its memory can be read.
  const std::uintptr_t last = __builtin_wasm_memory_size(0) * 65536 - 64 * kLines;
  const auto first = reinterpret_cast<std::uintptr_t>(address);
  const auto* bytes = reinterpret_cast<const volatile char*>(first < last ? first : last);
  for (std::size_t line = 0; line < kLines; ++line) (void)bytes[64 * line];
#elif defined(__GNUC__)
  for (std::size_t line = 0; line < kLines; ++line) {
    // Arithmetic on a null pointer, as of an empty vector, is undefined.
    const std::uintptr_t at = reinterpret_cast<std::uintptr_t>(address) + 64 * line;
    __builtin_prefetch(reinterpret_cast<const void*>(at));  // NOLINT(performance-no-int-to-ptr)
  }
#endif
}

}  // namespace tusk::internal
