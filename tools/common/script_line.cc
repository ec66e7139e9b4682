#include "tools/common/script_line.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <nlohmann/json.hpp>
#include <utility>

namespace tusk::tools {
namespace {

using Json = nlohmann::json;

constexpr int kMaxDepth = 32;
constexpr int kMaxValues = 4'000'000;
constexpr double kLargestExactWhole = 0x1p53;

// Comes before parsing, which takes many times the memory of the text. The parser's own hook for
// such checks takes quadratic time over a list of objects.
Result<> CheckSize(std::string_view text) {
  int depth = 0;
  int values = 0;
  bool quoted = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (c == '"') quoted = !quoted;
    if (quoted && c == '\\') ++i;
    if (quoted) continue;
    const bool opens = c == '[' || c == '{';
    if (c == ']' || c == '}') --depth;
    if (opens && ++depth > kMaxDepth) return Error{"brackets nest more than 32 deep"};
    if ((opens || c == ',') && ++values > kMaxValues) {
      return Error{"more than the limit of " + std::to_string(kMaxValues) + " values"};
    }
  }
  return {};
}

std::optional<double> AsNumber(const Json& json) {
  return json.is_number() ? std::optional(json.get<double>()) : std::nullopt;
}

std::optional<std::string> AsText(const Json& json) {
  return json.is_string() ? std::optional(json.get<std::string>()) : std::nullopt;
}

std::optional<ScriptId> AsId(const Json& json) {
  if (!json.is_string() && !json.is_number()) return std::nullopt;
  return ScriptId{AsText(json).value_or(json.dump()), json.dump()};
}

std::optional<Point> AsPoint(const Json& json) {
  if (!json.is_array() || json.size() != 2 || !json[0].is_number() || !json[1].is_number()) {
    return std::nullopt;
  }
  return Point{json[0].get<double>(), json[1].get<double>()};
}

std::optional<Coordinates> AsPlace(const Json& json) {
  if (const std::optional<Point> point = AsPoint(json)) return Coordinates{point->x, point->y};
  if (!json.is_array() || json.size() != 3 || !std::all_of(json.begin(), json.end(), AsNumber))
    return std::nullopt;
  return Coordinates{json[0].get<double>(), json[1].get<double>(), json[2].get<double>()};
}

// Some languages write every number with a decimal point.
std::optional<std::int64_t> AsWhole(const Json& json) {
  if (!json.is_number()) return std::nullopt;
  const auto number = json.get<double>();
  if (number != std::floor(number) || std::abs(number) > kLargestExactWhole) return std::nullopt;
  return static_cast<std::int64_t>(number);
}

template <class Read>
auto ListOf(Read read) {
  using Item = typename std::invoke_result_t<Read, const Json&>::value_type;
  return [read](const Json& json) -> std::optional<std::vector<Item>> {
    if (!json.is_array()) return std::nullopt;
    std::vector<Item> items;
    for (const Json& element : json) {
      std::optional<Item> item = read(element);
      if (!item) return std::nullopt;
      items.push_back(*std::move(item));
    }
    return items;
  };
}

}  // namespace

struct ScriptLine::Fields {
  Fields(std::shared_ptr<const Json> within, const Json& of)
      : whole(std::move(within)), object(of) {}

  const Json* Find(const std::string& key) const {
    const auto at = object.find(key);
    return at == object.end() || at->is_null() ? nullptr : &*at;
  }

  template <class Read>
  auto Take(const std::string& key, const std::string& kind, Read read) {
    if (std::find(known.begin(), known.end(), key) == known.end()) known.push_back(key);
    const Json* json = Find(key);
    auto value = json == nullptr ? std::nullopt : read(*json);
    if (json != nullptr && !value && fault.empty()) fault = '"' + key + "\" must be " + kind;
    return value;
  }

  std::optional<ScriptLine> Inner(const Json& json) const {
    if (!json.is_object()) return std::nullopt;
    return ScriptLine(std::make_shared<Fields>(whole, json));
  }

  std::shared_ptr<const Json> whole;  // The line that holds `object`.
  const Json& object;
  std::vector<std::string> known;
  std::string fault;
};

ScriptLine::ScriptLine(std::shared_ptr<Fields> fields) : fields_(std::move(fields)) {}

Result<ScriptLine> ScriptLine::Parse(std::string_view text) {
  if (Result<> small = CheckSize(text); !small) return small.error();
  try {
    const auto whole = std::make_shared<const Json>(Json::parse(text));
    if (!whole->is_object()) return Error{R"(expected one JSON object, such as {"op":"wait"})"};
    return ScriptLine(std::make_shared<Fields>(whole, *whole));
  } catch (const Json::parse_error& error) {
    return Error{"not valid JSON at column " + std::to_string(error.byte) +
                 "; each line must hold one whole object"};
  } catch (const Json::out_of_range&) {
    return Error{"a number is too large"};
  }
}

std::optional<bool> ScriptLine::Bool(const std::string& key) {
  return fields_->Take(key, "true or false", [](const Json& json) {
    return json.is_boolean() ? std::optional(json.get<bool>()) : std::nullopt;
  });
}

std::optional<double> ScriptLine::Number(const std::string& key) {
  return fields_->Take(key, "a number", AsNumber);
}

std::optional<std::vector<double>> ScriptLine::Numbers(const std::string& key) {
  return fields_->Take(key, "a list of numbers", ListOf(AsNumber));
}

std::optional<int> ScriptLine::Int(const std::string& key) {
  using Limits = std::numeric_limits<int>;
  const std::optional<std::int64_t> whole = Whole(key, Limits::min(), Limits::max());
  return whole ? std::optional(static_cast<int>(*whole)) : std::nullopt;
}

std::optional<std::int64_t> ScriptLine::Whole(const std::string& key, std::int64_t min,
                                              std::int64_t max) {
  const std::string kind =
      "a whole number from " + std::to_string(min) + " to " + std::to_string(max);
  return fields_->Take(key, kind, [min, max](const Json& json) {
    const std::optional<std::int64_t> whole = AsWhole(json);
    return whole && *whole >= min && *whole <= max ? whole : std::nullopt;
  });
}

std::optional<std::uint64_t> ScriptLine::Bits(const std::string& key) {
  return fields_->Take(key, "a whole number", [](const Json& json) -> std::optional<std::uint64_t> {
    if (json.is_number_integer()) return json.get<std::uint64_t>();
    return AsWhole(json);
  });
}

std::optional<std::string> ScriptLine::Text(const std::string& key) {
  return fields_->Take(key, "a string", AsText);
}

std::optional<std::vector<std::string>> ScriptLine::Texts(const std::string& key) {
  return fields_->Take(key, "a list of strings", ListOf(AsText));
}

std::optional<ScriptId> ScriptLine::Id(const std::string& key) {
  return fields_->Take(key, "a string or a number", AsId);
}

std::optional<std::vector<ScriptId>> ScriptLine::Ids(const std::string& key) {
  return fields_->Take(key, "a list of strings or numbers", ListOf(AsId));
}

std::optional<Point> ScriptLine::Position(const std::string& key) {
  return fields_->Take(key, "a point, [x,y]", AsPoint);
}

std::optional<std::vector<Point>> ScriptLine::Positions(const std::string& key) {
  return fields_->Take(key, "a list of points, [[x,y],...]", ListOf(AsPoint));
}

std::optional<Box> ScriptLine::Corners(const std::string& key) {
  return fields_->Take(key, "two corners, [[x,y],[x,y]]", [](const Json& json) {
    const std::optional<std::vector<Point>> ends = ListOf(AsPoint)(json);
    return ends && ends->size() == 2 ? std::optional(Box{ends->front(), ends->back()})
                                     : std::nullopt;
  });
}

std::optional<Coordinates> ScriptLine::Place(const std::string& key) {
  return fields_->Take(key, "a point, [x,y] or [x,y,z]", AsPlace);
}

std::optional<std::vector<Coordinates>> ScriptLine::Places(const std::string& key) {
  return fields_->Take(key, "a list of points, [[x,y],...] or [[x,y,z],...]", ListOf(AsPlace));
}

std::optional<std::string> ScriptLine::Object(const std::string& key) {
  return fields_->Take(key, "an object", [](const Json& json) {
    return json.is_object() ? std::optional(json.dump()) : std::nullopt;
  });
}

std::optional<ScriptLine> ScriptLine::Line(const std::string& key) {
  return fields_->Take(key, "an object", [this](const Json& json) { return fields_->Inner(json); });
}

std::optional<std::vector<ScriptLine>> ScriptLine::Lines(const std::string& key) {
  return fields_->Take(key, "a list of objects",
                       ListOf([this](const Json& json) { return fields_->Inner(json); }));
}

std::string ScriptLine::str() const { return fields_->object.dump(); }

void ScriptLine::Require(const std::string& key) {
  if (fields_->Find(key) == nullptr) Fail('"' + key + "\" is missing");
}

void ScriptLine::Fail(const std::string& message) {
  if (fields_->fault.empty()) fields_->fault = message;
}

void ScriptLine::Adopt(const std::string& key, const Result<>& checked) {
  if (!checked) Fail('"' + key + "\": " + checked.error().message);
}

Result<> ScriptLine::Check() const {
  const std::vector<std::string>& known = fields_->known;
  for (const auto& field : fields_->object.items()) {
    if (field.key() == "comment" || field.key() == "expect") continue;
    if (std::find(known.begin(), known.end(), field.key()) != known.end()) continue;
    std::string message = "unknown field " + Json(field.key()).dump() + "; this line takes";
    for (const std::string& key : known) message.append(" ").append(key);
    return Error{message};
  }
  if (!fields_->fault.empty()) return Error{fields_->fault};
  return {};
}

}  // namespace tusk::tools
