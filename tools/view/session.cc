#include "tools/view/session.h"

#include <algorithm>
#include <limits>
#include <utility>
#include <vector>

#include "tools/common/json_line.h"
#include "tools/view/overlays.h"

namespace tusk::tools::view {
namespace {

constexpr std::int64_t kTicksASecond = 60;
constexpr std::chrono::microseconds kTick{1'000'000 / kTicksASecond};
// A page that falls further behind slows the world down, and does not pile up work.
constexpr int kMaxTicksAFrame = 4;
constexpr std::int64_t kMaxStepsASecond = 1'000'000;
constexpr char kDone[] = "{}";

std::string UnusedProfileName(const Config& config) {
  std::string name = "viewer";
  while (config.profiles.contains(name)) name += '_';
  return name;
}

// A body that suits the map: small beside its obstacles, and beside the whole.
double UsualRadius(const Service& service) {
  const Box box = service.bounds();
  return std::min(service.grain() / 6,
                  std::max(box.max.x - box.min.x, box.max.y - box.min.y) / 100);
}

ObstacleId TakeId(ScriptLine& fields) {
  fields.Require("id");
  const auto id = fields.Whole("id", 1, std::numeric_limits<std::int64_t>::max());
  return {static_cast<std::uint64_t>(id.value_or(0))};
}

std::optional<Box> TakeBox(ScriptLine& fields, const std::string& key) {
  const std::optional<std::vector<Point>> corners = fields.Positions(key);
  if (corners && corners->size() == 2) return Box{corners->front(), corners->back()};
  if (corners) fields.Fail(ToJson(key) + " needs two corners");
  return std::nullopt;
}

Profile TakeRules(ScriptLine& fields) {
  Profile profile;
  for (ScriptLine& rule : fields.Lines("rules").value_or(std::vector<ScriptLine>())) {
    rule.Require("tag");
    const std::string tag = rule.Text("tag").value_or("");
    if (rule.Bool("allow").value_or(false)) profile.allow.push_back(tag);
    if (rule.Bool("forbid").value_or(false)) profile.forbid.push_back(tag);
    if (const std::optional<double> cost = rule.Number("cost")) profile.cost[tag] = *cost;
    if (const Result<> read = rule.Check(); !read) fields.Fail(read.error().message);
  }
  return profile;
}

}  // namespace

Session::Session(std::string name, OpenedMap opened, const Config& config)
    : name_(std::move(name)),
      given_(config),
      rules_profile_(UnusedProfileName(config)),
      service_(std::move(opened.built.world), config),
      stage_(service_, std::move(opened.map), opened.built.ids),
      route_(service_),
      extras_(service_) {
  request_.body = Disc{UsualRadius(service_)};
}

Result<std::string> Session::Call(std::string_view name, std::string_view json) {
  static constexpr std::pair<std::string_view, Reply (Session::*)(ScriptLine&)> kCalls[] = {
      {"map", &Session::GetMap},      {"frame", &Session::GetFrame},
      {"route", &Session::SetRoute},  {"overlays", &Session::GetOverlays},
      {"speed", &Session::SetSpeed},  {"add", &Session::Add},
      {"move", &Session::Move},       {"enable", &Session::Enable},
      {"remove", &Session::Remove},   {"release", &Session::Release},
      {"dismiss", &Session::Dismiss},
  };
  for (const auto& [known, answer] : kCalls) {
    if (name != known) continue;
    Result<ScriptLine> fields = ScriptLine::Parse(json);
    return fields ? (this->*answer)(*fields) : fields.error();
  }
  return Error{"there is no such call"};
}

Session::Reply Session::GetMap(ScriptLine& fields) {
  if (const Result<> read = fields.Check(); !read) return read.error();
  std::vector<std::string> profiles;
  for (const auto& [name, profile] : given_.profiles) profiles.push_back(name);
  JsonLine json;
  json.Add("name", name_).Add("version", edits_).Add("profiles", profiles);
  json.Add("radius", UsualRadius(service_));
  if (has_ends_) json.Add("from", request_.from).Add("to", request_.to);
  stage_.Describe(json);
  return json.str();
}

Session::Reply Session::GetFrame(ScriptLine& fields) {
  const bool visited = fields.Bool("visited").value_or(false);
  if (const Result<> read = fields.Check(); !read) return read.error();
  const Clock::time_point now = Clock::now();
  next_tick_ = std::max(next_tick_, now - (kMaxTicksAFrame - 1) * kTick);
  for (; next_tick_ <= now; next_tick_ += kTick) Tick();

  JsonLine json;
  json.Add("version", edits_).AddRaw("route", route_.Json()).AddRaw("crowd", extras_.Json());
  if (visited) json.Add("visited", route_.Visited());
  return json.str();
}

void Session::Tick() {
  const std::vector<PathUpdate> none;
  const std::vector<PathUpdate>& updates = ++ticks_ % ticks_a_step_ == 0 ? service_.Tick() : none;
  extras_.Advance(1.0 / kTicksASecond, updates);
  route_.Follow(updates);
}

Session::Reply Session::GetOverlays(ScriptLine& fields) {
  const Box view = TakeBox(fields, "view").value_or(service_.bounds());
  const std::vector<std::string> names = fields.Texts("show").value_or(std::vector<std::string>());
  if (const Result<> read = fields.Check(); !read) return read.error();
  const auto shows = [&](std::string_view name) {
    return std::find(names.begin(), names.end(), name) != names.end();
  };
  JsonLine json;
  json.AddRaw("metrics", ToJsonLine(service_.metrics()));
  if (shows("tiles") || shows("gates")) {
    if (const Result<> added = AddTiles(service_, request_, view, json); !added)
      return added.error();
  }
  if (shows("shortcuts")) AddShortcuts(service_, json);
  if (shows("backed_off")) AddBackedOff(service_, json);
  return json.str();
}

Session::Reply Session::SetRoute(ScriptLine& fields) {
  const std::optional<Point> from = fields.Position("from");
  const std::optional<Point> to = fields.Position("to");
  PathRequest request{.from = from.value_or(Point{}), .to = to.value_or(Point{})};
  request.body = Disc{fields.Number("radius").value_or(0)};
  if (auto corners = fields.Positions("corners")) request.body = Convex{*std::move(corners)};
  request.profiles = fields.Texts("profiles").value_or(std::vector<std::string>());
  request.margin = fields.Number("margin").value_or(0);
  request.range = fields.Number("range").value_or(0);
  const bool repeat = fields.Bool("repeat").value_or(false);
  const Profile rules = TakeRules(fields);
  if (const Result<> read = fields.Check(); !read) return read.error();
  if (const auto view = service_.ViewFor(request.body, request.profiles); !view)
    return view.error();

  Config config = service_.config();
  config.profiles[rules_profile_] = rules;
  if (config != service_.config()) {
    if (const Result<> set = service_.Reconfigure(config); !set) return set.error();
  }
  request.profiles.push_back(rules_profile_);
  if (to && *to != request_.to) extras_.Redirect(*to);
  request_ = std::move(request);
  has_ends_ = from && to;
  route_.Set(has_ends_ ? std::optional(request_) : std::nullopt, repeat);
  return std::string(kDone);
}

// Lockstep is the mode that counts a search's budget in steps, so it is the one that can crawl.
Session::Reply Session::SetSpeed(ScriptLine& fields) {
  const std::int64_t steps = fields.Whole("steps_per_second", 0, kMaxStepsASecond).value_or(0);
  if (const Result<> read = fields.Check(); !read) return read.error();
  Config config = service_.config();
  config.service = given_.service;
  if (steps > 0) {
    config.service.lockstep = true;
    config.service.steps_per_tick = std::max<std::int64_t>(steps / kTicksASecond, 1);
  }
  if (const Result<> set = service_.Reconfigure(config); !set) return set.error();
  ticks_a_step_ = steps > 0 ? std::max<std::int64_t>(kTicksASecond / steps, 1) : 1;
  return std::string(kDone);
}

Session::Reply Session::Add(ScriptLine& fields) {
  fields.Require("feature");
  const std::string feature = fields.Object("feature").value_or("");
  if (const Result<> read = fields.Check(); !read) return read.error();
  const Result<std::vector<MapFeature>> parts = ParseFeature(feature);
  if (!parts) return parts.error();
  if (parts->size() != 1) return Error{"the feature must have exactly one part"};
  return Edited(stage_.Add(parts->front()));
}

Session::Reply Session::Move(ScriptLine& fields) {
  const ObstacleId id = TakeId(fields);
  fields.Require("by");
  const Point by = fields.Position("by").value_or(Point{});
  const Result<> read = fields.Check();
  return read ? Edited(stage_.Move(id, by)) : read.error();
}

Session::Reply Session::Enable(ScriptLine& fields) {
  const ObstacleId id = TakeId(fields);
  const bool enabled = fields.Bool("enabled").value_or(true);
  const Result<> read = fields.Check();
  return read ? Edited(stage_.SetEnabled(id, enabled)) : read.error();
}

Session::Reply Session::Remove(ScriptLine& fields) {
  const ObstacleId id = TakeId(fields);
  const Result<> read = fields.Check();
  return read ? Edited(stage_.Remove(id)) : read.error();
}

Session::Reply Session::Edited(const Result<std::string>& feature) {
  if (!feature) return feature.error();
  return JsonLine().Add("version", ++edits_).AddRaw("feature", *feature).str();
}

Session::Reply Session::Release(ScriptLine& fields) {
  fields.Require("count");
  const std::int64_t count = fields.Whole("count", 1, Extras::kMaxAgents).value_or(0);
  const std::optional<Box> roam = TakeBox(fields, "roam");
  if (const Result<> read = fields.Check(); !read) return read.error();
  if (!roam && !has_ends_) return Error{"click a start and a goal first"};
  const Result<std::size_t> released =
      extras_.Release(static_cast<std::size_t>(count), request_, roam);
  if (!released) return released.error();
  return JsonLine().Add("released", *released).str();
}

Session::Reply Session::Dismiss(ScriptLine& fields) {
  if (const Result<> read = fields.Check(); !read) return read.error();
  extras_.Dismiss();
  return std::string(kDone);
}

}  // namespace tusk::tools::view
