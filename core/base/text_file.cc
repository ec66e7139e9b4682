#include "tusk/text_file.h"

#include <array>
#include <boost/locale/encoding_utf.hpp>
#include <cstdint>
#include <fstream>
#include <new>
#include <system_error>
#include <utility>

#include "core/base/read_bytes.h"
#include "core/base/utf8.h"

namespace tusk {
namespace {

constexpr std::string_view kNoMemory = "there is not enough memory to read the file";

namespace conv = boost::locale::conv;
namespace utf = boost::locale::utf;

// Throws conversion_error unless `bytes` is well-formed. `high` is 0 for big-endian, 1 for little.
std::string FromUtf16(std::string_view bytes, std::size_t high) {
  if (bytes.size() % 2 != 0) throw conv::conversion_error();
  std::u16string units;
  for (std::size_t i = 0; i < bytes.size(); i += 2) {
    units += static_cast<char16_t>(bytes[i + high] << 8 | (bytes[i + 1 - high] & 0xFF));
  }
  return conv::utf_to_utf<char>(units, conv::stop);
}

// UTF-16 shows by its byte order mark, or by the zero high bytes of its first two characters.
bool IsUtf16(std::string_view bytes, std::size_t high) {
  return bytes.starts_with(high == 0 ? "\xFE\xFF" : "\xFF\xFE") ||
         (bytes.size() >= 4 && bytes[high] == 0 && bytes[high + 2] == 0 && bytes[1 - high] != 0 &&
          bytes[3 - high] != 0);
}

bool IsUtf8(std::string_view bytes) {
  for (auto at = bytes.begin(); at != bytes.end();) {
    if (!utf::is_valid_codepoint(utf::utf_traits<char>::decode(at, bytes.end()))) return false;
  }
  return true;
}

std::string FromWindows1252(std::string_view bytes) {
  // The bytes 0x80 to 0x9F. All others are their own code points.
  constexpr std::u16string_view kUnlikeLatin1 =
      u"\u20AC\uFFFD\u201A\u0192\u201E\u2026\u2020\u2021\u02C6\u2030\u0160\u2039\u0152\uFFFD\u017D"
      u"\uFFFD\uFFFD\u2018\u2019\u201C\u201D\u2022\u2013\u2014\u02DC\u2122\u0161\u203A\u0153\uFFFD"
      u"\u017E\u0178";
  std::u16string units;
  for (const unsigned char byte : bytes) {
    units += byte >= 0x80 && byte < 0xA0 ? kUnlikeLatin1[byte - 0x80] : char16_t{byte};
  }
  return conv::utf_to_utf<char>(units);
}

// CR CR LF, which a second conversion to CRLF leaves, is one line end too.
void UnifyLineEnds(std::string& text) {
  std::size_t kept = text.find('\r');
  if (kept == std::string::npos) return;
  for (std::size_t i = kept; i < text.size(); ++i) {
    const std::string_view rest(text.data() + i, text.size() - i);
    if (rest.starts_with("\r\n") || rest.starts_with("\r\r\n")) continue;
    text[kept++] = text[i] == '\r' ? '\n' : text[i];
  }
  text.resize(kept);
}

Error Named(std::string_view name, std::string_view cause) {
  return {std::string(name).append(": ").append(cause)};
}

Error TooLarge(std::string_view name, std::size_t max_bytes) {
  const bool whole = max_bytes % (1 << 20) == 0;
  return Named(name, "larger than the limit of " + (whole ? std::to_string(max_bytes >> 20) + " MiB"
                                                          : std::to_string(max_bytes) + " bytes"));
}

}  // namespace

Result<std::string> DecodeText(std::string bytes, std::string_view name) try {
  if (bytes.starts_with("\x1F\x8B") || bytes.starts_with("PK\x03\x04")) {
    return Named(name, "this is a compressed file; unpack it first");
  }
  if (bytes.starts_with("\x89PNG") || bytes.starts_with("\xFF\xD8\xFF")) {
    return Named(name, "this is a picture, not a text file");
  }
  if (IsUtf16(bytes, 0) || IsUtf16(bytes, 1)) bytes = FromUtf16(bytes, IsUtf16(bytes, 0) ? 0 : 1);
  if (bytes.find('\0') != std::string::npos) {
    return Named(name, "not a text file: it holds zero bytes; save it as UTF-8");
  }
  std::size_t marks = 0;
  while (bytes.compare(marks, 3, "\xEF\xBB\xBF") == 0) marks += 3;
  bytes.erase(0, marks);
  if (bytes.ends_with('\x1A')) bytes.pop_back();  // The end-of-file mark of DOS.
  if (!IsUtf8(bytes)) bytes = FromWindows1252(bytes);
  UnifyLineEnds(bytes);
  return bytes;
} catch (const conv::conversion_error&) {
  return Named(name, "begins as UTF-16 text, but is cut short or damaged");
} catch (const std::bad_alloc&) {
  return Named(name, kNoMemory);
}

Result<std::string> internal::ReadBytes(std::istream& in, std::string_view name,
                                        std::size_t max_bytes, std::size_t expected,
                                        bool (*wanted)(std::string_view start)) try {
  std::string bytes;
  bytes.reserve(expected);
  std::array<char, 1 << 14> block{};
  while (in.read(block.data(), block.size()) || in.gcount() > 0) {
    bytes.append(block.data(), static_cast<std::size_t>(in.gcount()));
    if (bytes.size() > max_bytes) return TooLarge(name, max_bytes);
    // No text has four zero bytes in a row.
    const bool binary =
        bytes.size() == block.size() && bytes.find(std::string(4, '\0')) != bytes.npos;
    if (binary && (wanted == nullptr || !wanted(bytes))) break;
  }
  if (in.bad()) return Named(name, "reading failed part of the way through");
  return bytes;
} catch (const std::bad_alloc&) {
  return Named(name, kNoMemory);
}

Result<std::string> internal::ReadBytes(const std::filesystem::path& path, std::size_t max_bytes,
                                        bool (*wanted)(std::string_view start)) {
  const std::string name = internal::ToUtf8(path);
  std::error_code error;
  const std::filesystem::file_status status = std::filesystem::status(path, error);
  if (status.type() == std::filesystem::file_type::not_found) return Named(name, "no such file");
  if (error) return Named(name, error.message());
  if (std::filesystem::is_directory(status)) return Named(name, "this is a folder, not a file");

  const std::uintmax_t size = std::filesystem::file_size(path, error);
  if (!error && size > max_bytes) return TooLarge(name, max_bytes);
  std::ifstream file(path, std::ios::binary);
  if (!file) return Named(name, "cannot be opened for reading");
  return ReadBytes(file, name, max_bytes, error ? 0 : static_cast<std::size_t>(size), wanted);
}

Result<std::string> ReadTextFile(const std::filesystem::path& path, std::size_t max_bytes) {
  Result<std::string> bytes = internal::ReadBytes(path, max_bytes);
  return bytes ? DecodeText(*std::move(bytes), internal::ToUtf8(path)) : bytes.error();
}

}  // namespace tusk
