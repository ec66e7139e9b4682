// The ids or the names of a catalog's stars, with a sorted index for binary search.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/stars/bit_column.h"
#include "core/stars/space.h"

namespace tusk::internal {

// Texts end to end, as they are collected.
class TextList {
 public:
  void Add(std::string_view text) {
    text_ += text;
    starts_.push_back(text_.size());
  }
  std::string_view operator[](std::size_t i) const {
    return {text_.data() + starts_[i], static_cast<std::size_t>(starts_[i + 1] - starts_[i])};
  }

 private:
  std::string text_;
  std::vector<std::uint64_t> starts_ = {0};
};

// A view of three sections in a row: the values, the text and the order.
class Labels {
 public:
  // Star i is labelled texts[rows[i]].
  static void Pack(const TextList& texts, std::span<const std::uint32_t> rows, Section first,
                   PerSection<Words>& sections);
  static std::optional<Labels> Open(const PerSection<Bytes>& sections, Section first,
                                    std::size_t stars);

  std::string Of(StarNo star) const;
  // The stars so labelled in any letter case; only those spelled just so, if there are any.
  std::vector<StarNo> Find(std::string_view label) const;
  // A label that two stars share.
  std::optional<std::string> FindRepeat() const;

 private:
  bool numeric() const { return values_.size() == stars_; }
  std::string_view TextOf(StarNo star) const;
  StarNo Ranked(std::size_t rank) const;

  BitColumn values_;  // The labels if all are numbers, or else where each starts in `text_`.
  std::string_view text_;
  BitColumn order_;  // The stars, sorted by label.
  std::size_t stars_ = 0;
};

}  // namespace tusk::internal
