#include "core/stars/column.h"

#include <algorithm>
#include <bit>
#include <limits>

namespace tusk::internal {
namespace {

constexpr std::size_t kHeadWords = 3;  // The count, the base and the width.
// A wider value could span nine bytes, and one load would miss part of it.
constexpr std::uint64_t kWidestShifted = 56;

// A spare word at the end lets the last value be loaded whole.
std::uint64_t WordsFor(std::uint64_t count, std::uint64_t width) {
  return kHeadWords + (count * width + 63) / 64 + 1;
}

}  // namespace

Words BitColumn::Pack(std::span<const std::uint64_t> values) {
  std::uint64_t base = 0;
  std::uint64_t width = 0;
  if (!values.empty()) {
    const auto [least, most] = std::minmax_element(
        values.begin(), values.end(),
        [](auto a, auto b) { return static_cast<std::int64_t>(a) < static_cast<std::int64_t>(b); });
    base = *least;
    width = std::bit_width(*most - base);
    if (width > kWidestShifted) width = 64;
  }
  Words words(WordsFor(values.size(), width));
  words[0] = values.size();
  words[1] = base;
  words[2] = width;
  for (std::size_t i = 0; i < values.size(); ++i) {
    const std::size_t word = kHeadWords + i * width / 64;
    const std::size_t shift = i * width % 64;
    words[word] |= (values[i] - base) << shift;
    if (shift + width > 64) words[word + 1] |= (values[i] - base) >> (64 - shift);
  }
  return words;
}

std::optional<BitColumn> BitColumn::Open(Bytes section) {
  const auto words = ItemsOf<std::uint64_t>(section);
  if (words.size() < kHeadWords) return std::nullopt;
  const std::uint64_t count = words[0];
  const std::uint64_t width = words[2];
  if (count > std::numeric_limits<std::uint32_t>::max() ||
      (width > kWidestShifted && width != 64) || words.size() != WordsFor(count, width)) {
    return std::nullopt;
  }
  BitColumn column;
  column.bits_ = section.data() + kHeadWords * 8;
  column.size_ = count;
  column.width_ = width;
  column.base_ = words[1];
  column.mask_ = width == 64 ? ~std::uint64_t{0} : (std::uint64_t{1} << width) - 1;
  return column;
}

}  // namespace tusk::internal
