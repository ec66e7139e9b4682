// How the readers refuse a file.
#pragma once

#include <cstddef>
#include <cstdint>
#include <new>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

#include "tusk/result.h"

namespace tusk::internal::io {

// Any function in core/io may throw this. The public ones turn it into an Error with ToResult.
struct BadInput : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// `place` follows the file's name in the message, as "line 3, column 7" does.
[[noreturn]] void Refuse(std::string_view place, std::string_view cause);
[[noreturn]] inline void Refuse(std::string_view cause) { Refuse("", cause); }
// Refuses a `count` above `limit`, with "more than the limit of 16 `things`".
void CheckLimit(std::uint64_t count, std::uint64_t limit, std::string_view things);
// Refuses `things` that are nested deeply enough to threaten the stack.
void CheckDepth(std::size_t depth, std::string_view things);

// Limits that all formats share; docs/limits.md lists them. A parsed value or word takes many times
// the memory of its text.
inline constexpr std::size_t kMaxValues = 4'000'000;
inline constexpr std::size_t kMaxCells = std::size_t{1} << 26;  // It bounds decompression too.

std::string LineAndColumn(std::string_view text, std::size_t offset);
// A piece of a file, quoted, shortened and safe to print.
std::string Quoted(std::string_view text);
// "1 tile", "2 tiles".
std::string Counted(std::size_t count, std::string_view noun);

template <class T>
T OrRefuse(Result<T> result) {
  if (!result) Refuse(result.error().message);
  return *std::move(result);
}

// Runs `read`, and puts `place` before the message of any refusal.
template <class Read>
auto Within(std::string_view place, const Read& read) -> decltype(read()) {
  try {
    return read();
  } catch (const BadInput& refusal) {
    Refuse(place, refusal.what());
  } catch (const std::bad_alloc&) {
    Refuse(place, "there is not enough memory to read the file");
  }
}

// As Within, but returns the refusal.
template <class Read>
auto ToResult(std::string_view place, const Read& read) -> Result<decltype(read())> try {
  return Within(place, read);
} catch (const BadInput& refusal) {
  return Error{refusal.what()};
}

}  // namespace tusk::internal::io
