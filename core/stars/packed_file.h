// The layout of a packed catalog: a versioned header and checksummed sections. See docs/stars.md.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <string_view>
#include <vector>

#include "tusk/result.h"

namespace tusk::internal {

static_assert(std::endian::native == std::endian::little, "packed catalogs are used in place");

using Bytes = std::span<const std::byte>;
// Holds a section or a file while it is made. Words keep it aligned.
using Words = std::vector<std::uint64_t>;

// Unscoped, so that it can index an array.
namespace section {
enum Section : std::uint8_t {
  kFrame,
  kX,
  kY,
  kZ,
  kBoxes,
  kIdValues,
  kIdText,
  kIdOrder,
  kNameValues,
  kNameText,
  kNameOrder,
  kHubs,
  kLinkStarts,
  kLinks,
};
}  // namespace section
using section::Section;
inline constexpr std::size_t kSectionCount = 14;

template <class T>
using PerSection = std::array<T, kSectionCount>;

inline Bytes BytesOf(const Words& words) { return std::as_bytes(std::span(words)); }

// Pads with zeros to a whole word.
template <class T>
Words WordsOf(std::span<const T> items) {
  Words words((items.size_bytes() + 7) / 8);
  if (!items.empty()) std::memcpy(words.data(), items.data(), items.size_bytes());
  return words;
}

template <class T>
std::span<const T> ItemsOf(Bytes bytes) {
  return {reinterpret_cast<const T*>(bytes.data()), bytes.size() / sizeof(T)};
}

// Whether a file that starts so is meant to be a packed catalog, even if one byte is off.
bool LooksPacked(Bytes start);

Words JoinSections(PerSection<Words> sections);
// Checks the version, the size and every checksum.
Result<PerSection<Bytes>> SplitSections(Bytes file);

Error Damaged(std::string_view what);

}  // namespace tusk::internal
