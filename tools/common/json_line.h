// One JSON object on one line: the form of every result that programs read.
#pragma once

#include <concepts>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tools/common/frame.h"
#include "tusk/map.h"
#include "tusk/path.h"
#include "tusk/update.h"

namespace tusk::tools {

class JsonLine;

// Numbers read back exactly, and one that is not finite is null.
std::string ToJson(double value);
std::string ToJson(float value);
std::string ToJson(std::string_view text);
std::string ToJson(Point point);
std::string ToJson(const Coordinates& position);
std::string ToJson(const JsonLine& object);

template <std::integral Whole>
std::string ToJson(Whole value) {
  if constexpr (std::same_as<Whole, bool>) {
    return value ? "true" : "false";
  } else {
    return std::to_string(value);
  }
}

template <class T>
std::string ToJson(const std::vector<T>& items) {
  std::string json = "[";
  for (const T& item : items) json.append(json.size() > 1 ? "," : "").append(ToJson(item));
  return json + "]";
}

class JsonLine {
 public:
  template <class T>
  JsonLine& Add(std::string_view key, const T& value) {
    return AddRaw(key, ToJson(value));
  }
  // `json` is a value that is already written as JSON.
  JsonLine& AddRaw(std::string_view key, std::string_view json);

  // "status", "length", "cost", and "reason" if there is one.
  JsonLine& AddUpdate(const Update& update);
  // Those, "points", and "links" and "closest" if there are any.
  JsonLine& AddPath(const PathUpdate& path, const Frame& frame = {});

  // With no line end.
  std::string str() const { return "{" + members_ + "}"; }

 private:
  std::string members_;
};

}  // namespace tusk::tools
