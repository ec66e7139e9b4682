#include "tools/common/numbers.h"

#include <array>
#include <cmath>
#include <cstdlib>

namespace tusk::tools {
namespace {

void SkipSpace(const char*& at) {
  while (*at == ' ' || *at == '\t' || *at == '\n') ++at;
}

// The program never sets a locale, so strtod always expects a decimal point.
std::optional<double> TakeNumber(const char*& at) {
  char* end = nullptr;
  const double value = std::strtod(at, &end);
  if (end == at || !std::isfinite(value)) return std::nullopt;
  at = end;
  SkipSpace(at);
  return value;
}

}  // namespace

std::optional<double> ParseNumber(std::string_view text) {
  const std::string terminated(text);
  const char* at = terminated.c_str();
  const std::optional<double> value = TakeNumber(at);
  return *at == '\0' ? value : std::nullopt;
}

std::optional<std::vector<Point>> ParsePoints(std::string_view text) {
  const std::string terminated(text);
  std::vector<Point> points;
  for (const char* at = terminated.c_str(); *at != '\0';) {
    const std::optional<double> x = TakeNumber(at);
    if (!x || *at++ != ',') return std::nullopt;
    const std::optional<double> y = TakeNumber(at);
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
