#include "tools/common/numbers.h"

#include <array>

#include "core/io/text/words.h"

namespace tusk::tools {

using internal::io::TakeNumber;
using internal::io::Trimmed;

std::optional<double> ParseNumber(std::string_view text) { return internal::io::ToNumber(text); }

std::optional<std::vector<Point>> ParsePoints(std::string_view text) {
  std::vector<Point> points;
  for (text = Trimmed(text); !text.empty(); text = Trimmed(text)) {
    const std::optional<double> x = TakeNumber(text);
    text = Trimmed(text);
    if (!x || !text.starts_with(',')) return std::nullopt;
    text = Trimmed(text.substr(1));
    const std::optional<double> y = TakeNumber(text);
    if (!y) return std::nullopt;
    points.push_back({*x, *y});
  }
  return points;
}

std::optional<Point> ParsePoint(std::string_view text) {
  const std::optional<std::vector<Point>> points = ParsePoints(text);
  if (!points || points->size() != 1) return std::nullopt;
  return points->front();
}

std::string Exact(double value) {
  std::array<char, 32> digits{};
  return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr};
}

std::string Rounded(double value, int decimals) {
  std::array<char, 48> digits{};
  const std::to_chars_result written = std::to_chars(digits.data(), digits.data() + digits.size(),
                                                     value, std::chars_format::fixed, decimals);
  if (written.ec != std::errc()) return Exact(value);
  std::string text(digits.data(), written.ptr);
  if (text.find('.') != std::string::npos) text.erase(text.find_last_not_of('0') + 1);
  if (text.ends_with('.')) text.pop_back();
  return text == "-0" ? "0" : text;
}

}  // namespace tusk::tools
