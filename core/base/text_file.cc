#include "tusk/text_file.h"

#include <array>
#include <cstdint>
#include <fstream>
#include <new>
#include <optional>
#include <system_error>
#include <utility>

#include "core/base/utf8.h"

namespace tusk {
namespace {

constexpr std::string_view kNoMemory = "there is not enough memory to read the file";

enum class ByteOrder : std::uint8_t { kLittle, kBig };

void AppendUtf8(char32_t code, std::string& out) {
  constexpr std::array<char32_t, 4> kLead = {0x00, 0xC0, 0xE0, 0xF0};
  const int tail = (code >= 0x80 ? 1 : 0) + (code >= 0x800 ? 1 : 0) + (code >= 0x10000 ? 1 : 0);
  out += static_cast<char>(kLead[tail] | (code >> (6 * tail)));
  for (int i = tail - 1; i >= 0; --i) out += static_cast<char>(0x80 | ((code >> (6 * i)) & 0x3F));
}

// Without a mark, UTF-16 shows in the zero halves of its first two characters.
std::optional<ByteOrder> Utf16Order(std::string_view bytes) {
  if (bytes.starts_with("\xFF\xFE")) return ByteOrder::kLittle;
  if (bytes.starts_with("\xFE\xFF")) return ByteOrder::kBig;
  if (bytes.size() < 4) return std::nullopt;
  if (bytes[0] != 0 && bytes[1] == 0 && bytes[2] != 0 && bytes[3] == 0) return ByteOrder::kLittle;
  if (bytes[0] == 0 && bytes[1] != 0 && bytes[2] == 0 && bytes[3] != 0) return ByteOrder::kBig;
  return std::nullopt;
}

std::optional<std::string> FromUtf16(std::string_view bytes, ByteOrder order) {
  if (bytes.size() % 2 != 0) return std::nullopt;
  const std::size_t high = order == ByteOrder::kLittle ? 1 : 0;
  const auto unit_at = [&](std::size_t i) -> char32_t {
    return static_cast<std::uint8_t>(bytes[i + high]) * 256U +
           static_cast<std::uint8_t>(bytes[i + 1 - high]);
  };
  std::string text;
  for (std::size_t i = 0; i < bytes.size(); i += 2) {
    char32_t code = unit_at(i);
    if (code >= 0xD800 && code < 0xE000) {
      i += 2;
      if (code >= 0xDC00 || i == bytes.size() || (unit_at(i) & 0xFC00) != 0xDC00) {
        return std::nullopt;
      }
      code = 0x10000 + ((code - 0xD800) << 10) + (unit_at(i) - 0xDC00);
    }
    AppendUtf8(code, text);
  }
  return text;
}

// The length of the well-formed multi-byte sequence that begins `bytes`, or 0.
std::size_t SequenceLength(std::string_view bytes) {
  const auto lead = static_cast<std::uint8_t>(bytes[0]);
  if (lead < 0xC2 || lead > 0xF4) return 0;
  const std::size_t length = lead < 0xE0 ? 2 : (lead < 0xF0 ? 3 : 4);
  if (bytes.size() < length) return 0;
  char32_t code = lead & (0x7FU >> length);
  for (std::size_t i = 1; i < length; ++i) {
    if ((bytes[i] & 0xC0) != 0x80) return 0;
    code = (code << 6) | (bytes[i] & 0x3F);
  }
  constexpr std::array<char32_t, 5> kLeast = {0, 0, 0x80, 0x800, 0x10000};
  const bool surrogate = code >= 0xD800 && code < 0xE000;
  return code >= kLeast[length] && code <= 0x10FFFF && !surrogate ? length : 0;
}

bool IsUtf8(std::string_view bytes) {
  for (std::size_t i = 0; i < bytes.size();) {
    const std::size_t length = (bytes[i] & 0x80) == 0 ? 1 : SequenceLength(bytes.substr(i));
    if (length == 0) return false;
    i += length;
  }
  return true;
}

std::string FromWindows1252(std::string_view bytes) {
  // The bytes 0x80 to 0x9F. All others are their own code points.
  constexpr std::u16string_view kUnlikeLatin1 =
      u"\u20AC\uFFFD\u201A\u0192\u201E\u2026\u2020\u2021\u02C6\u2030\u0160\u2039\u0152\uFFFD\u017D"
      u"\uFFFD\uFFFD\u2018\u2019\u201C\u201D\u2022\u2013\u2014\u02DC\u2122\u0161\u203A\u0153\uFFFD"
      u"\u017E\u0178";
  std::string text;
  for (const char letter : bytes) {
    const auto byte = static_cast<std::uint8_t>(letter);
    AppendUtf8(byte >= 0x80 && byte < 0xA0 ? kUnlikeLatin1[byte - 0x80] : byte, text);
  }
  return text;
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
  if (const std::optional<ByteOrder> order = Utf16Order(bytes)) {
    std::optional<std::string> text = FromUtf16(bytes, *order);
    if (!text) return Named(name, "begins as UTF-16 text, but is cut short or damaged");
    bytes = std::move(*text);
  }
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
} catch (const std::bad_alloc&) {
  return Named(name, kNoMemory);
}

Result<std::string> ReadTextFile(const std::filesystem::path& path, std::size_t max_bytes) try {
  const std::string name = internal::ToUtf8(path);
  std::error_code error;
  const std::filesystem::file_status status = std::filesystem::status(path, error);
  if (status.type() == std::filesystem::file_type::not_found) return Named(name, "no such file");
  if (error) return Named(name, error.message());
  if (std::filesystem::is_directory(status)) return Named(name, "this is a folder, not a file");

  std::string bytes;
  if (const std::uintmax_t size = std::filesystem::file_size(path, error); !error) {
    if (size > max_bytes) return TooLarge(name, max_bytes);
    bytes.reserve(size);
  }
  std::ifstream file(path, std::ios::binary);
  if (!file) return Named(name, "cannot be opened for reading");
  std::array<char, 1 << 14> block{};
  while (file.read(block.data(), block.size()) || file.gcount() > 0) {
    bytes.append(block.data(), static_cast<std::size_t>(file.gcount()));
    if (bytes.size() > max_bytes) return TooLarge(name, max_bytes);
    // No encoding has these, so there is no need to read on before DecodeText refuses them.
    if (bytes.size() == block.size() && bytes.find(std::string(4, '\0')) != std::string::npos)
      break;
  }
  if (file.bad()) return Named(name, "reading failed part of the way through");
  return DecodeText(std::move(bytes), name);
} catch (const std::bad_alloc&) {
  return Named(internal::ToUtf8(path), kNoMemory);
}

}  // namespace tusk
