// How the readers refuse a file.
#pragma once

#include <cstddef>
#include <new>
#include <stdexcept>
#include <string>
#include <string_view>

#include "tusk/result.h"

namespace tusk::internal::io {

// Unwinds a reader. It never leaves this folder: each entry point turns it into an Error.
class BadInput : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

inline constexpr const char* kNoMemory = "there is not enough memory to read the file";

// `place` is what follows the file's name, such as "line 3, column 7".
[[noreturn]] void Refuse(std::string_view place, std::string_view cause);

std::string LineAndColumn(std::string_view text, std::size_t offset);

// A piece of a file, quoted, shortened and safe to print.
std::string Quoted(std::string_view text);

// "1 tile", "2 tiles".
std::string Counted(std::size_t count, std::string_view noun);

// Runs `read`, and puts `place` before the message of any refusal.
template <class Read>
auto Within(std::string_view place, const Read& read) -> decltype(read()) {
  try {
    return read();
  } catch (const BadInput& refusal) {
    Refuse(place, refusal.what());
  } catch (const std::bad_alloc&) {
    Refuse(place, kNoMemory);
  }
}

template <class Read>
auto ToResult(const Read& read) -> Result<decltype(read())> {
  try {
    return read();
  } catch (const BadInput& refusal) {
    return Error{refusal.what()};
  } catch (const std::bad_alloc&) {
    return Error{kNoMemory};
  }
}

}  // namespace tusk::internal::io
