// Numbers and points, to and from text.
#pragma once

#include <charconv>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

#include "tusk/geometry.h"

namespace tusk::tools {

// A point as users write it: two numbers, or three where heights matter.
struct Coordinates {
  double x = 0;
  double y = 0;
  std::optional<double> z{};
};

// Each takes the whole of `text`, and only what is finite.
std::optional<double> ParseNumber(std::string_view text);
std::optional<Coordinates> ParseCoordinates(std::string_view text);    // "X,Y" or "X,Y,Z"
std::optional<std::vector<Point>> ParsePoints(std::string_view text);  // "X,Y X,Y ..."

template <class Whole>
std::optional<Whole> ParseWhole(std::string_view text) {
  Whole value = 0;
  const char* end = text.data() + text.size();
  const std::from_chars_result read = std::from_chars(text.data(), end, value);
  if (read.ec != std::errc() || read.ptr != end) return std::nullopt;
  return value;
}

// The shortest spelling that reads back as the same double.
std::string Exact(double value);
// At most this many decimals, with no zeros at the end.
std::string Rounded(double value, int decimals);
std::string Rounded(const Coordinates& position, int decimals);  // With commas.

}  // namespace tusk::tools
