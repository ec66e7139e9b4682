// A JSON object whose fields are taken by name, such as a line of a replay script.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tools/common/numbers.h"
#include "tusk/geometry.h"
#include "tusk/result.h"

namespace tusk::tools {

// A string or a number. 7 and "7" name the same thing.
struct ScriptId {
  std::string name;
  std::string json;  // As it is to be printed.
};

// A field that is absent or null gives nothing. So does one of the wrong kind, which Check then
// reports: take every field, call Check, and only then act.
class ScriptLine {
 public:
  static Result<ScriptLine> Parse(std::string_view text);

  std::optional<bool> Bool(const std::string& key);
  std::optional<double> Number(const std::string& key);
  std::optional<std::vector<double>> Numbers(const std::string& key);
  std::optional<int> Int(const std::string& key);
  std::optional<std::int64_t> Whole(const std::string& key, std::int64_t min, std::int64_t max);
  // Any whole number that fits in 64 bits, signed or not.
  std::optional<std::uint64_t> Bits(const std::string& key);
  std::optional<std::string> Text(const std::string& key);
  std::optional<std::vector<std::string>> Texts(const std::string& key);
  std::optional<ScriptId> Id(const std::string& key);
  std::optional<std::vector<ScriptId>> Ids(const std::string& key);
  std::optional<Point> Position(const std::string& key);
  std::optional<std::vector<Point>> Positions(const std::string& key);
  // As those, with a third number or without.
  std::optional<Coordinates> Place(const std::string& key);
  std::optional<std::vector<Coordinates>> Places(const std::string& key);
  std::optional<Box> Corners(const std::string& key);
  // An object, as JSON text.
  std::optional<std::string> Object(const std::string& key);
  std::optional<ScriptLine> Line(const std::string& key);
  std::optional<std::vector<ScriptLine>> Lines(const std::string& key);
  // All of it, as JSON text.
  std::string str() const;

  // Makes it a fault if the field is absent.
  void Require(const std::string& key);
  // Only the first fault is kept.
  void Fail(const std::string& message);
  // Makes a fault within the field one of this line's.
  void Adopt(const std::string& key, const Result<>& checked);
  // Fails on that fault, or on a field that nothing has taken.
  Result<> Check() const;

 private:
  struct Fields;

  explicit ScriptLine(std::shared_ptr<Fields> fields);

  std::shared_ptr<Fields> fields_;
};

}  // namespace tusk::tools
