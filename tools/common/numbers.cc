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

std::optional<Coordinates> ParseCoordinates(std::string_view text) {
  std::vector<double> numbers;
  for (std::size_t first = 0, end = 0; end < text.size(); first = end + 1) {
    end = text.find(',', first);
    const std::optional<double> number = ParseNumber(text.substr(first, end - first));
    if (!number) return std::nullopt;
    numbers.push_back(*number);
  }
  if (numbers.size() == 2) return Coordinates{numbers[0], numbers[1]};
  if (numbers.size() == 3) return Coordinates{numbers[0], numbers[1], numbers[2]};
  return std::nullopt;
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

std::string Rounded(const Coordinates& position, int decimals) {
  return Rounded(position.x, decimals) + "," + Rounded(position.y, decimals) +
         (position.z ? "," + Rounded(*position.z, decimals) : "");
}

}  // namespace tusk::tools
