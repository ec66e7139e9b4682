// Whole numbers packed into as few bits as their spread needs.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>
#include <span>

#include "core/stars/packed_file.h"

namespace tusk::internal {

// A view of a section.
class BitColumn {
 public:
  // The spread is taken with the values read as signed.
  static Words Pack(std::span<const std::uint64_t> values);
  // Nothing if the section is too small for what it claims to hold.
  static std::optional<BitColumn> Open(Bytes section);

  std::size_t size() const { return size_; }

  std::uint64_t operator[](std::size_t i) const {
    const std::size_t bit = i * width_;
    std::uint64_t word = 0;
    std::memcpy(&word, bits_ + bit / 8, sizeof word);
    return base_ + ((word >> (bit % 8)) & mask_);
  }

 private:
  const std::byte* bits_ = nullptr;
  std::size_t size_ = 0;
  std::size_t width_ = 0;
  std::uint64_t base_ = 0;
  std::uint64_t mask_ = 0;
};

}  // namespace tusk::internal
