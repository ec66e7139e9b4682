#include "core/stars/labels.h"

#include <algorithm>
#include <boost/iterator/counting_iterator.hpp>
#include <charconv>
#include <compare>
#include <utility>

#include "absl/strings/ascii.h"

namespace tusk::internal {
namespace {

// Only a number that prints back as the same text counts: "007" is text.
std::optional<std::uint64_t> AsNumber(std::string_view text) {
  std::uint64_t number = 0;
  const char* end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, number);
  if (error != std::errc{} || stop != end || (text.size() > 1 && text[0] == '0')) {
    return std::nullopt;
  }
  return number;
}

std::strong_ordering CompareFolded(std::string_view a, std::string_view b) {
  return std::lexicographical_compare_three_way(
      a.begin(), a.end(), b.begin(), b.end(), [](unsigned char x, unsigned char y) {
        return static_cast<unsigned char>(absl::ascii_tolower(x)) <=>
               static_cast<unsigned char>(absl::ascii_tolower(y));
      });
}

using LabelSections = std::array<Words, 3>;

std::optional<LabelSections> PackNumbers(const TextList& texts,
                                         std::span<const std::uint32_t> rows) {
  std::vector<std::uint64_t> values;
  std::vector<std::pair<std::uint64_t, StarNo>> sorted;
  values.reserve(rows.size());
  sorted.reserve(rows.size());
  for (const std::uint32_t row : rows) {
    const std::optional<std::uint64_t> number = AsNumber(texts[row]);
    if (!number) return std::nullopt;
    sorted.emplace_back(*number, static_cast<StarNo>(values.size()));
    values.push_back(*number);
  }
  Words packed_values = BitColumn::Pack(values);
  std::sort(sorted.begin(), sorted.end());
  for (std::size_t i = 0; i < sorted.size(); ++i) values[i] = sorted[i].second;
  return LabelSections{std::move(packed_values), {}, BitColumn::Pack(values)};
}

LabelSections PackTexts(const TextList& texts, std::span<const std::uint32_t> rows) {
  std::string text;
  std::vector<std::uint64_t> starts = {0};
  std::vector<std::uint64_t> order;
  for (std::size_t star = 0; star < rows.size(); ++star) {
    const std::string_view label = texts[rows[star]];
    if (!label.empty()) order.push_back(star);
    text += label;
    starts.push_back(text.size());
  }
  const std::string_view all = text;
  const auto text_of = [&](std::uint64_t star) {
    return all.substr(starts[star], starts[star + 1] - starts[star]);
  };
  std::sort(order.begin(), order.end(), [&](std::uint64_t a, std::uint64_t b) {
    const auto folded = CompareFolded(text_of(a), text_of(b));
    return folded != 0 ? folded < 0 : std::pair(text_of(a), a) < std::pair(text_of(b), b);
  });
  return {BitColumn::Pack(starts), WordsOf<char>(text), BitColumn::Pack(order)};
}

}  // namespace

void Labels::Pack(const TextList& texts, std::span<const std::uint32_t> rows, Section first,
                  PerSection<Words>& sections) {
  std::optional<LabelSections> packed = PackNumbers(texts, rows);
  if (!packed) packed = PackTexts(texts, rows);
  std::ranges::move(*packed, sections.begin() + first);
}

std::optional<Labels> Labels::Open(const PerSection<Bytes>& sections, Section first,
                                   std::size_t stars) {
  const std::optional<BitColumn> value_column = BitColumn::Open(sections[first]);
  const Bytes text = sections[first + 1];
  const std::optional<BitColumn> order_column = BitColumn::Open(sections[first + 2]);
  if (!value_column || !order_column || order_column->size() > stars ||
      (value_column->size() != stars && value_column->size() != stars + 1)) {
    return std::nullopt;
  }
  Labels labels;
  labels.values_ = *value_column;
  labels.text_ = {ItemsOf<char>(text).data(), text.size()};
  labels.order_ = *order_column;
  labels.stars_ = stars;
  return labels;
}

// This and Ranked clamp what they read, which spares a pass over every star when a file is opened.
std::string_view Labels::TextOf(StarNo star) const {
  const std::uint64_t start = std::min<std::uint64_t>(values_[star], text_.size());
  return text_.substr(start, values_[std::size_t{star} + 1] - start);
}

StarNo Labels::Ranked(std::size_t rank) const {
  return static_cast<StarNo>(std::min<std::uint64_t>(order_[rank], stars_ - 1));
}

std::string Labels::Of(StarNo star) const {
  return numeric() ? std::to_string(values_[star]) : std::string(TextOf(star));
}

std::vector<StarNo> Labels::Find(std::string_view label) const {
  const std::optional<std::uint64_t> number = AsNumber(label);
  if (numeric() && !number) return {};
  const auto compare = [&](std::size_t rank) {
    return numeric() ? values_[Ranked(rank)] <=> *number
                     : CompareFolded(TextOf(Ranked(rank)), label);
  };
  using Ranks = boost::counting_iterator<std::size_t>;
  std::size_t first = *std::partition_point(Ranks(0), Ranks(order_.size()),
                                            [&](std::size_t rank) { return compare(rank) < 0; });
  std::vector<StarNo> alike;
  std::vector<StarNo> exact;
  for (; first < order_.size() && compare(first) == 0; ++first) {
    (Of(Ranked(first)) == label ? exact : alike).push_back(Ranked(first));
  }
  return exact.empty() ? alike : exact;
}

std::optional<std::string> Labels::FindRepeat() const {
  for (std::size_t rank = 1; rank < order_.size(); ++rank) {
    const StarNo a = Ranked(rank - 1);
    const StarNo b = Ranked(rank);
    if (numeric() ? values_[a] == values_[b] : TextOf(a) == TextOf(b)) return Of(a);
  }
  return std::nullopt;
}

}  // namespace tusk::internal
