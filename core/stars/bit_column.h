// Frame-of-reference bit packing: each integer is stored as its offset from the least, in as few
// bits as the largest offset needs.
#pragma once

#include <algorithm>
#include <bit>
#include <cstring>
#include <optional>

#include "core/stars/packed_file.h"

namespace tusk::internal {

// A view of one section: the count, the base and the width, and then the bits.
class BitColumn {
 public:
  // The values are compared as signed, so those on either side of zero pack well.
  static Words Pack(std::span<const std::uint64_t> values) {
    const auto as_signed = [](std::uint64_t value) { return static_cast<std::int64_t>(value); };
    const auto [least, most] = std::ranges::minmax_element(values, {}, as_signed);
    const std::uint64_t base = values.empty() ? 0 : *least;
    std::uint64_t width = values.empty() ? 0 : std::bit_width(*most - base);
    if (width > kWidestShifted) width = 64;
    Words words = {values.size(), base, width};
    words.resize(WordsFor(values.size(), width));
    for (std::size_t i = 0; i < values.size(); ++i) {
      const std::size_t word = kHeadWords + i * width / 64;
      const std::size_t shift = i * width % 64;
      words[word] |= (values[i] - base) << shift;
      if (shift + width > 64) words[word + 1] |= (values[i] - base) >> (64 - shift);
    }
    return words;
  }

  // Nothing if the section's size disagrees with its head.
  static std::optional<BitColumn> Open(Bytes section) {
    const auto words = ItemsOf<std::uint64_t>(section);
    if (words.size() < kHeadWords) return std::nullopt;
    BitColumn column;
    column.bits_ = section.data() + kHeadWords * 8;
    column.size_ = static_cast<std::uint32_t>(words[0]);
    column.base_ = words[1];
    const std::uint64_t width = column.width_ = words[2];
    if (column.size_ != words[0] || (width > kWidestShifted && width != 64) ||
        words.size() != WordsFor(column.size_, width)) {
      return std::nullopt;
    }
    column.mask_ = width == 64 ? ~std::uint64_t{0} : (std::uint64_t{1} << width) - 1;
    return column;
  }

  std::size_t size() const { return size_; }

  std::uint64_t operator[](std::size_t i) const {
    const std::size_t bit = i * width_;
    std::uint64_t word = 0;
    std::memcpy(&word, bits_ + bit / 8, sizeof word);
    return base_ + ((word >> (bit % 8)) & mask_);
  }

 private:
  static constexpr std::size_t kHeadWords = 3;
  // A wider value could span nine bytes, and one load would miss part of it.
  static constexpr std::uint64_t kWidestShifted = 56;

  // A spare word at the end lets the last value be loaded whole.
  static std::uint64_t WordsFor(std::uint64_t count, std::uint64_t width) {
    return kHeadWords + (count * width + 63) / 64 + 1;
  }

  const std::byte* bits_ = nullptr;
  std::size_t size_ = 0;
  std::uint64_t width_ = 0;
  std::uint64_t base_ = 0;
  std::uint64_t mask_ = 0;
};

}  // namespace tusk::internal
