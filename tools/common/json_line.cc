#include "tools/common/json_line.h"

#include <array>
#include <charconv>
#include <cmath>
#include <nlohmann/json.hpp>

#include "tools/common/numbers.h"

namespace tusk::tools {

std::string ToJson(double value) { return std::isfinite(value) ? Exact(value) : "null"; }

std::string ToJson(float value) {
  if (!std::isfinite(value)) return "null";
  std::array<char, 24> digits{};
  return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr};
}

std::string ToJson(std::string_view text) {
  // Arguments of the command need not be valid UTF-8.
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::string ToJson(Point point) { return ToJson(std::vector<double>{point.x, point.y}); }

std::string ToJson(const Coordinates& position) {
  std::vector numbers{position.x, position.y};
  if (position.z) numbers.push_back(*position.z);
  return ToJson(numbers);
}

std::string ToJson(const JsonLine& object) { return object.str(); }

JsonLine& JsonLine::AddRaw(std::string_view key, std::string_view json) {
  members_.append(members_.empty() ? "" : ",").append(ToJson(key)).append(":").append(json);
  return *this;
}

JsonLine& JsonLine::AddUpdate(const Update& update) {
  Add("status", ToString(update.status)).Add("length", update.length).Add("cost", update.cost);
  if (!update.reason.empty()) Add("reason", update.reason);
  return *this;
}

JsonLine& JsonLine::AddPath(const PathUpdate& path, const Frame& frame) {
  const ShownPath shown = FromWorld(path, frame);
  AddUpdate(path).Add("points", shown.points);
  if (!shown.links.empty()) Add("links", shown.links);
  if (shown.closest) Add("closest", *shown.closest);
  return *this;
}

}  // namespace tusk::tools
