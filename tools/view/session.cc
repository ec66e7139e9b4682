#include "tools/view/session.h"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "tools/common/json_line.h"
#include "tools/common/tag_notes.h"
#include "tools/view/floors.h"
#include "tools/view/overlays.h"

namespace tusk::tools::view {
namespace {

constexpr std::int64_t kTicksASecond = Recorder::kTicksASecond;
constexpr std::chrono::microseconds kTick{1'000'000 / kTicksASecond};
// A page that falls further behind slows the world down, and does not pile up work.
constexpr int kMaxTicksAFrame = 4;

// A body that suits the map: small beside its obstacles, and beside the whole, or else slim
// for its height.
double UsualRadius(const Service& service, const OpenedMap& opened) {
  const Box box = opened.map.bounds;
  const double side = std::max(box.max.x - box.min.x, box.max.y - box.min.y);
  const double radius = opened.frame.up ? opened.walker.For(Disc{}).height / 5
                                        : std::min(service.grain() / 6, side / 100);
  if (!(radius > 0)) return 0;
  const double exponent = std::floor(std::log10(radius));  // It is rounded to one digit.
  const double unit = std::pow(10, std::abs(exponent));
  return exponent < 0 ? std::round(radius * unit) / unit : std::round(radius / unit) * unit;
}

}  // namespace

Session::Session(std::string path, OpenedMap& opened)
    : path_(std::move(path)),
      level_(opened.setup.level),
      given_(opened.settings.config),
      service_(std::move(opened.built.world), given_),
      usual_radius_(UsualRadius(service_, opened)),
      recorder_(opened.frame),
      stage_(service_, recorder_, opened),
      paint_(service_, recorder_, opened),
      other_grids_(std::move(opened.setup.cost_grids)),
      history_(stage_, paint_),
      route_(service_, recorder_),
      agents_(service_, recorder_) {
  controls_.manner.body = Disc{usual_radius_};
  for (auto& [name, scene] : scenes::CrowdScenes(1)) {
    if (path_ == "crowd:" + name) scene_ = std::move(scene);
  }
}

Result<std::unique_ptr<Session>> Session::Open(std::string path, OpenedMap opened) {
  std::unique_ptr<Session> session(new Session(std::move(path), opened));
  Result<> begun = session->Restore(opened.setup, opened.walker);
  if (begun && session->scene_) begun = session->agents_.Play(*session->scene_);
  if (!begun) return Error{session->path_ + ": " + begun.error().message};
  return session;
}

Result<std::string> Session::Call(std::string_view name, std::string_view json) {
  static constexpr std::pair<std::string_view, Reply (Session::*)(ScriptLine&)> kCalls[] = {
      {"map", &Session::GetMap},
      {"frame", &Session::GetFrame},
      {"floors", &Session::GetFloors},
      {"overlays", &Session::GetOverlays},
      {"controls", &Session::SetControls},
      {"again", &Session::AskAgain},
      {"add", &Session::Add},
      {"place", &Session::Place},
      {"paint", &Session::Brush},
      {"abandon", &Session::Abandon},
      {"undo", &Session::Undo},
      {"redo", &Session::Redo},
      {"release", &Session::Release},
      {"send", &Session::Send},
      {"stop", &Session::Stop},
      {"dismiss", &Session::Dismiss},
      {"play", &Session::PlayScene},
      {"save", &Session::GetSavedMap},
      {"script", &Session::GetScript},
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
  std::vector<std::string> scenes;
  for (const auto& scene : scenes::CrowdScenes(1)) scenes.push_back(scene.first);
  JsonLine json;
  json.Add("name", path_.substr(path_.find_last_of("/\\") + 1)).Add("stem", stem());
  json.Add("profiles", AllProfiles(given_)).Add("radius", usual_radius_);
  json.Add("scenes", scenes).Add("is_scene", scene_.has_value());
  json.Add("controls", controls_.Json(recorder_.frames().page)).Add("version", stage_.version());
  stage_.Describe(json);
  return json.str();
}

// The page says which version it has of each part, and is sent those that have changed.
Session::Reply Session::GetFrame(ScriptLine& fields) {
  const bool visited = fields.Bool("visited").value_or(false);
  const std::optional<std::uint64_t> features = fields.Bits("features");
  const std::optional<std::uint64_t> paint = fields.Bits("paint");
  const std::optional<std::uint64_t> controls = fields.Bits("controls");
  if (const Result<> read = fields.Check(); !read) return read.error();
  const Clock::time_point now = Clock::now();
  next_tick_ = std::max(next_tick_, now - (kMaxTicksAFrame - 1) * kTick);
  for (; next_tick_ <= now; next_tick_ += kTick) Tick();

  JsonLine versions;
  versions.Add("features", stage_.version()).Add("paint", paint_.version());
  JsonLine json;
  json.Add("versions", versions.Add("controls", controls_version_));
  if (features) json.Add("features", stage_.ChangesSince(*features));
  if (paint != paint_.version()) json.AddRaw("paint", paint_.Json());
  if (controls != controls_version_) json.Add("controls", controls_.Json(recorder_.frames().page));
  json.Add("can_undo", history_.can_undo()).Add("can_redo", history_.can_redo());
  json.Add("unsaved", has_unsaved_edits()).Add("recording", !recorder_.is_full());
  json.AddRaw("route", route_.Json()).Add("crowd", agents_.Json());
  if (visited) json.Add("visited", route_.Visited());
  return json.str();
}

void Session::Tick() {
  const std::int64_t steps = controls_.steps_per_second;
  const std::int64_t ticks_a_step =
      steps > 0 ? std::max<std::int64_t>(kTicksASecond / steps, 1) : 1;
  const std::vector<PathUpdate> none;
  const std::vector<PathUpdate>& updates = ++ticks_ % ticks_a_step == 0 ? service_.Tick() : none;
  agents_.Advance(updates);
  route_.Follow(updates);
}

Session::Reply Session::GetFloors(ScriptLine& fields) {
  JsonLine json;
  Result<> done = fields.Check();
  if (done) done = AddStrips(service_, controls_.manner, json);
  return done ? Reply(json.str()) : done.error();
}

Session::Reply Session::GetOverlays(ScriptLine& fields) {
  const Box view = fields.Corners("view").value_or(service_.bounds());
  if (const Result<> read = fields.Check(); !read) return read.error();
  const auto shows = [&](std::string_view name) {
    return std::ranges::count(controls_.overlays, name) > 0;
  };
  JsonLine json;
  json.AddRaw("metrics", ToJsonLine(service_.metrics()));
  if (shows("tiles") || shows("portals")) {
    if (const Result<> added = AddTiles(service_, request(), view, json); !added)
      return added.error();
  }
  if (shows("shortcuts")) AddShortcuts(service_, json);
  if (shows("backed_off")) AddBackedOff(service_, json);
  return json.str();
}

Session::Reply Session::SetControls(ScriptLine& fields) {
  Controls next = controls_;
  next.Read(fields);
  const Result<> read = fields.Check();
  return Done(read ? Take(std::move(next)) : read);
}

Session::Reply Session::AskAgain(ScriptLine& fields) {
  const Result<> read = fields.Check();
  if (read) WatchRoute();
  return Done(read);
}

Result<> Session::Take(Controls next) {
  const Result<BodyView> view =
      service_.ViewFor(next.manner.body, next.manner.profiles, next.manner.walker);
  if (!view) return view.error();
  const Config config = ConfigWith(next.rules);
  Config paced = config;
  // Lockstep is the mode that counts a search's budget in steps, so it is the one that can crawl.
  if (next.steps_per_second > 0) {
    paced.service.lockstep = true;
    paced.service.steps_per_tick = std::max<std::int64_t>(next.steps_per_second / kTicksASecond, 1);
  }
  if (paced != service_.config()) {
    if (Result<> set = service_.Reconfigure(paced); !set) return set;
  }
  recorder_.Configure(config);
  if (next.to && next.to != controls_.to) agents_.Redirect(*next.to);
  const bool asks_the_same = next.AsksAs(controls_);
  controls_ = std::move(next);
  ++controls_version_;
  if (!asks_the_same) WatchRoute();
  return {};
}

Config Session::ConfigWith(const Profile& rules) const {
  Config config = given_;
  Profile& profile = config.profiles[rules_profile_] = rules;
  profile.cost.try_emplace(Paint::kName, 1);  // A grid counts only for those who price its tag.
  return config;
}

PathRequest Session::request() const {
  PathRequest request = controls_.manner;
  const Point3 from = controls_.from.value_or(Point3{});
  const Point3 to = controls_.to.value_or(Point3{});
  request.from = {from.x, from.y};
  request.from_height = from.z;
  request.to = {to.x, to.y};
  request.to_height = to.z;
  request.profiles.push_back(rules_profile_);
  return request;
}

void Session::WatchRoute() {
  const bool has_ends = controls_.from && controls_.to;
  route_.Set(has_ends ? std::optional(request()) : std::nullopt, controls_.repeat);
}

}  // namespace tusk::tools::view
