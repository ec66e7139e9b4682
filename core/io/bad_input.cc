#include "core/io/bad_input.h"

#include <algorithm>

namespace tusk::internal::io {
namespace {

bool BeginsCharacter(char byte) { return (byte & 0xC0) != 0x80; }

}  // namespace

void Refuse(std::string_view place, std::string_view cause) {
  throw BadInput(std::string(place).append(place.empty() ? "" : ": ").append(cause));
}

std::string LineAndColumn(std::string_view text, std::size_t offset) {
  const std::string_view before = text.substr(0, offset);
  const std::string_view line = before.substr(before.rfind('\n') + 1);
  return "line " + std::to_string(std::count(before.begin(), before.end(), '\n') + 1) +
         ", column " + std::to_string(std::count_if(line.begin(), line.end(), BeginsCharacter) + 1);
}

std::string Quoted(std::string_view text) {
  constexpr std::size_t kLongest = 60;
  std::string quoted = "\"";
  for (const char byte : text) {
    if (quoted.size() > kLongest && BeginsCharacter(byte)) return quoted + "...\"";
    quoted += static_cast<unsigned char>(byte) < ' ' || byte == '\x7F' ? ' ' : byte;
  }
  return quoted + '"';
}

std::string Counted(std::size_t count, std::string_view noun) {
  return std::to_string(count).append(" ").append(noun).append(count == 1 ? "" : "s");
}

}  // namespace tusk::internal::io
