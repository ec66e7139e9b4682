#include "tools/view/controls.h"

#include <map>
#include <utility>

#include "tools/common/line_fields.h"

namespace tusk::tools::view {
namespace {

constexpr std::int64_t kMaxStepsASecond = 1'000'000;
const Frame kWithHeights(std::nullopt, Up::kZ);

std::optional<Profile> ReadRules(ScriptLine& fields) {
  std::optional<std::vector<ScriptLine>> rules = fields.Lines("rules");
  if (!rules) return std::nullopt;
  Profile profile;
  for (ScriptLine& rule : *rules) {
    rule.Require("tag");
    const std::string tag = rule.Text("tag").value_or("");
    if (rule.Bool("allow").value_or(false)) profile.allow.push_back(tag);
    if (rule.Bool("forbid").value_or(false)) profile.forbid.push_back(tag);
    if (const std::optional<double> cost = rule.Number("cost")) profile.cost[tag] = *cost;
    fields.Adopt("rules", rule.Check());
  }
  return profile;
}

std::vector<JsonLine> RulesOf(const Profile& profile) {
  std::map<std::string, JsonLine> by_tag;
  for (const std::string& tag : profile.allow) by_tag[tag].Add("allow", true);
  for (const std::string& tag : profile.forbid) by_tag[tag].Add("forbid", true);
  for (const auto& [tag, cost] : profile.cost) by_tag[tag].Add("cost", cost);
  std::vector<JsonLine> rules;
  rules.reserve(by_tag.size());
  for (auto& [tag, rule] : by_tag) rules.push_back(rule.Add("tag", tag));
  return rules;
}

}  // namespace

void Controls::Read(ScriptLine& fields) {
  if (fields.Bool("clear").value_or(false)) from = to = std::nullopt;
  if (const std::optional<Point3> place = ReadPlace(fields, "from", {})) from = place;
  if (const std::optional<Point3> place = ReadPlace(fields, "to", {})) to = place;
  const WalkerOptions given{fields.Number("height"), fields.Number("step"), fields.Number("slope")};
  walker = given.Over(walker);
  ReadManner(fields, manner, {}, walker);
  if (manner.margin < 0 || manner.range < 0) fields.Fail("a margin or range must not be negative");
  rules = ReadRules(fields).value_or(rules);
  ReadOwn(fields);
}

void Controls::ReadOwn(ScriptLine& fields) {
  steps_per_second =
      fields.Whole("steps_per_second", 0, kMaxStepsASecond).value_or(steps_per_second);
  repeat = fields.Bool("repeat").value_or(repeat);
  crowd_size = fields.Int("crowd_size").value_or(crowd_size);
  overlays = fields.Texts("overlays").value_or(overlays);
}

JsonLine Controls::Json(const Frame& frame) const {
  JsonLine json;
  if (from) json.Add("from", FromWorld({from->x, from->y}, from->z, frame));
  if (to) json.Add("to", FromWorld({to->x, to->y}, to->z, frame));
  AddManner(json, manner, kWithHeights);
  AddOwn(json.Add("rules", RulesOf(rules)));
  return json;
}

bool Controls::AsksAs(Controls other) const {
  other.crowd_size = crowd_size;
  other.overlays = overlays;
  other.steps_per_second = steps_per_second;
  return other.Json(kWithHeights).str() == Json(kWithHeights).str();
}

void Controls::AddOwn(JsonLine& json) const {
  json.Add("steps_per_second", steps_per_second).Add("repeat", repeat);
  json.Add("crowd_size", crowd_size).Add("overlays", overlays);
}

}  // namespace tusk::tools::view
