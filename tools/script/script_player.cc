#include "tools/script/script_player.h"

#include <array>
#include <cmath>
#include <utility>
#include <vector>

#include "tools/common/line_fields.h"
#include "tools/common/map_arguments.h"

namespace tusk::tools {
namespace {

using Clock = std::chrono::steady_clock;

// The start of the answer to a line that is not a request.
JsonLine Reply(std::string_view op, const std::optional<ScriptId>& id = {}) {
  JsonLine reply;
  reply.Add("op", op);
  if (id) reply.AddRaw("for", id->json);
  return reply;
}

std::string_view NameOf(RequestState state) {
  constexpr std::array<std::string_view, 5> kNames = {"closed", "queued", "searching", "refining",
                                                      "finished"};
  return kNames.at(static_cast<std::size_t>(state));
}

}  // namespace

ScriptPlayer::ScriptPlayer(MapWorld built, const Frame& frame, Settings settings, std::ostream& out)
    : features_(built),
      frame_(frame),
      settings_(std::move(settings)),
      out_(out),
      service_(std::make_unique<Service>(std::move(built.world), settings_.config)) {}

void ScriptPlayer::NoteFloors() {
  if (!frame_.up && service_->has_floors()) frame_.up = Up::kZ;
}

Result<> ScriptPlayer::Play(std::string_view text) {
  using Op = std::pair<std::string_view, Result<> (ScriptPlayer::*)(ScriptLine&)>;
  static constexpr std::array<Op, 22> kOps = {{
      {"request", &ScriptPlayer::Request},
      {"cancel", &ScriptPlayer::Cancel},
      {"state", &ScriptPlayer::State},
      {"tick", &ScriptPlayer::Ticks},
      {"wait", &ScriptPlayer::Wait},
      {"metrics", &ScriptPlayer::PrintMetrics},
      {"reload", &ScriptPlayer::Reload},
      {"reset", &ScriptPlayer::Reset},
      {"forget", &ScriptPlayer::Forget},
      {"prewarm", &ScriptPlayer::Prewarm},
      {"sweep", &ScriptPlayer::Sweep},
      {"nearest", &ScriptPlayer::Nearest},
      {"spawn", &ScriptPlayer::Spawn},
      {"change", &ScriptPlayer::Change},
      {"despawn", &ScriptPlayer::Despawn},
      {"order", &ScriptPlayer::GiveOrder},
      {"stop", &ScriptPlayer::Stop},
      {"cross", &ScriptPlayer::Cross},
      {"crowd", &ScriptPlayer::SetCrowdOptions},
      {"advance", &ScriptPlayer::Advance},
      {"agents", &ScriptPlayer::PrintAgents},
      {"save", &ScriptPlayer::Save},
  }};
  const std::size_t first = text.find_first_not_of(" \t\r\n");
  if (first == std::string_view::npos || text[first] == '#') return {};
  Result<ScriptLine> line = ScriptLine::Parse(text);
  if (!line) return line.error();
  const std::string op = line->Text("op").value_or("");
  if (NamedFeatures::IsEdit(op)) {
    Result<> done;
    service_->Edit([&](World& world) { done = features_.Apply(op, *line, frame_, world); });
    NoteFloors();
    return done;
  }
  std::string names;
  for (const auto& [name, play] : kOps) {
    if (name == op) return (this->*play)(*line);
    names.append(name).append(", ");
  }
  return Error{
      (op.empty() ? "\"op\" must be one of " : "unknown op " + ToJson(op) + "; there are ") +
      names + NamedFeatures::kEdits + " and edit"};
}

void ScriptPlayer::Finish() {
  do {
    service_->Wait();
    Tick();
  } while (service_->open_requests() > 0 && (!crowd_ || !open_.empty()));
}

void ScriptPlayer::Tick(double seconds) {
  if (crowd_) {
    for (const AgentEvent& event : crowd_->Advance(seconds)) PrintEvent(event);
  }
  const std::vector<PathUpdate>& updates = crowd_ ? crowd_->other_updates() : service_->Tick();
  const Clock::time_point now = Clock::now();
  for (const PathUpdate& update : updates) {
    // A request in a game's own save has no name but its ticket.
    const std::string number = std::to_string(update.ticket.value);
    const OpenRequest& request =
        open_.try_emplace(update.ticket, OpenRequest{{number, number}, now}).first->second;
    JsonLine line;
    line.AddRaw("id", request.id.json).AddPath(update, frame_);
    if (request.several_goals && update.status == Status::kFound) {
      line.Add("goal_index", update.goal_index);
    }
    line.Add("final", update.final()).Add("tick", service_->ticks());
    line.Add("world_version", update.world_version);
    if (!service_->config().service.lockstep) {
      const std::chrono::duration<double, std::micro> waited = now - request.asked_at;
      line.Add("micros", std::round(waited.count() * 10) / 10);
    }
    Print(line);
    if (!update.final()) continue;
    if (TicketOf(request.id) == update.ticket) tickets_.erase(request.id.name);
    open_.erase(update.ticket);
  }
}

Point3 ScriptPlayer::RequiredPlace(ScriptLine& line, const std::string& key) const {
  line.Require(key);
  return ReadPlace(line, key, frame_).value_or(Point3{});
}

PathRequest ScriptPlayer::ReadWalking(ScriptLine& line) const {
  PathRequest walking{.body = UsualBody()};
  ReadBody(line, walking.body, walking.profiles, frame_);
  ReadWalker(line, walking.body, walking.walker, usual_);
  return walking;
}

Ticket ScriptPlayer::TicketOf(const ScriptId& id) const {
  const auto at = tickets_.find(id.name);
  return at == tickets_.end() ? Ticket{} : at->second;
}

void ScriptPlayer::ReadGoal(ScriptLine& line, PathRequest& request) const {
  const std::optional<Point3> to = ReadPlace(line, "to", frame_);
  const std::optional<ScriptId> obstacle = line.Id("to_obstacle");
  const std::optional<std::vector<Point3>> any = ReadPlaces(line, "to_any", frame_);
  const std::optional<Point3> threat = ReadPlace(line, "away_from", frame_);
  const std::optional<std::uint64_t> seed = line.Bits("wander");
  const int goals = (to || seed ? 1 : 0) + (obstacle ? 1 : 0) + (any ? 1 : 0) + (threat ? 1 : 0);
  if (goals != 1)
    line.Fail(R"(give one of "to", "to_obstacle", "to_any", "away_from" and "wander")");

  const Point3 goal =
      to.value_or(threat.value_or(Point3{request.from.x, request.from.y, request.from_height}));
  request.to = {goal.x, goal.y};
  request.to_height = goal.z;
  if (obstacle) request.goal = ToObstacle{features_.Find(obstacle->name)};
  if (threat) request.goal = AwayFrom{};
  if (seed) request.goal = Wander{*seed};
  if (any) {
    ToAnyOf points;
    for (const Point3& point : *any) {
      points.points.push_back({point.x, point.y});
      if (frame_.up) points.heights.push_back(point.z);
    }
    request.goal = std::move(points);
  }
}

Result<> ScriptPlayer::Request(ScriptLine& line) {
  line.Require("id");
  std::optional<ScriptId> id = line.Id("id");
  const Point3 from = RequiredPlace(line, "from");
  PathRequest request{.from = {from.x, from.y}, .body = UsualBody(), .from_height = from.z};
  ReadGoal(line, request);
  ReadManner(line, request, frame_, usual_);
  request.clear_line = line.Bool("clear_line").value_or(false);
  request.snap = line.Number("snap");
  request.agent = line.Bits("agent");
  request.priority = line.Int("priority").value_or(0);
  if (Result<> good = line.Check(); !good) return good;

  const Clock::time_point now = Clock::now();
  const Ticket ticket = tickets_[id->name] = service_->Request(request);
  open_[ticket] = {*std::move(id), now, std::holds_alternative<ToAnyOf>(request.goal)};
  return {};
}

Result<> ScriptPlayer::Cancel(ScriptLine& line) {
  line.Require("id");
  const std::optional<ScriptId> id = line.Id("id");
  Result<> good = line.Check();
  if (good && !service_->Cancel(TicketOf(*id))) {
    Note("note: no request " + id->json + " is open, so none was cancelled");
  }
  return good;
}

Result<> ScriptPlayer::State(ScriptLine& line) {
  line.Require("id");
  const std::optional<ScriptId> id = line.Id("id");
  Result<> good = line.Check();
  if (good) Print(Reply("state", id).Add("state", NameOf(service_->StateOf(TicketOf(*id)))));
  return good;
}

Result<> ScriptPlayer::Ticks(ScriptLine& line) {
  const std::int64_t count = line.Whole("count", 0, kMaxTicks).value_or(1);
  Result<> good = line.Check();
  for (std::int64_t i = 0; good && i < count; ++i) Tick();
  return good;
}

Result<> ScriptPlayer::Wait(ScriptLine& line) {
  Result<> good = line.Check();
  if (good) Finish();
  return good;
}

Result<> ScriptPlayer::PrintMetrics(ScriptLine& line) {
  Result<> good = line.Check();
  if (good) out_ << ToJsonLine(service_->metrics(), service_->config().service.lockstep) << '\n';
  return good;
}

// A bad config is not a bad script: the old settings stay, and the reply says why.
Result<> ScriptPlayer::Reload(ScriptLine& line) {
  Settings next = settings_;
  const std::optional<std::string> file = line.Text("file");
  const std::optional<std::string> toml = line.Text("config");
  if (file && toml) line.Fail(R"(give either "file" or "config")");
  next.file = toml ? "" : file.value_or(next.file);
  for (const std::string& option : line.Texts("set").value_or(std::vector<std::string>{})) {
    std::erase(next.overrides, option);
    next.overrides.push_back(option);
  }
  if (Result<> good = line.Check(); !good) return good;
  const Result<Config> given = toml ? ParseConfig(*toml) : Config();
  if (toml && given) next.stored = *given;
  const Result<Config> config = given ? ReadConfig(next) : given;
  const Result<> done = config ? service_->Reconfigure(*config) : config.error();
  JsonLine reply = Reply("reload").Add("ok", static_cast<bool>(done));
  if (done) {
    settings_ = std::move(next);
  } else {
    reply.Add("reason", done.error().message);
  }
  Print(reply);
  return {};
}

Result<> ScriptPlayer::Reset(ScriptLine& line) {
  Result<> good = line.Check();
  if (good) service_->Reset();
  return good;
}

Result<> ScriptPlayer::Forget(ScriptLine& line) {
  line.Require("agent");
  const std::optional<std::uint64_t> agent = line.Bits("agent");
  Result<> good = line.Check();
  if (good) service_->ForgetAgent(*agent);
  return good;
}

Result<> ScriptPlayer::Prewarm(ScriptLine& line) {
  const PathRequest walking = ReadWalking(line);
  Box area = service_->bounds();
  // Where y is up, the least z is the world's greatest y.
  const bool turned = frame_.up == Up::kY;
  if (turned) std::swap(area.min.y, area.max.y);
  area.min = ReadPoint(line, "min", frame_).value_or(area.min);
  area.max = ReadPoint(line, "max", frame_).value_or(area.max);
  if (turned) std::swap(area.min.y, area.max.y);
  if (Result<> good = line.Check(); !good) return good;
  const Result<PrewarmProgress> begun =
      service_->Prewarm(walking.body, area, walking.profiles, walking.walker);
  return begun ? Result<>() : begun.error();
}

Result<> ScriptPlayer::Sweep(ScriptLine& line) {
  const std::optional<ScriptId> id = line.Id("id");
  const Point3 start = RequiredPlace(line, "from");
  const Point3 end = RequiredPlace(line, "to");
  const PathRequest walking = ReadWalking(line);
  if (Result<> good = line.Check(); !good) return good;
  Result<BodyView> view = service_->ViewFor(walking.body, walking.profiles, walking.walker);
  if (!view) return view.error();
  const Point from{start.x, start.y}, to{end.x, end.y};
  view->SetHeight(start.z);
  Print(
      Reply("sweep", id).Add("clear", view->IsClear(from, to)).Add("share", view->Sweep(from, to)));
  return {};
}

Result<> ScriptPlayer::Nearest(ScriptLine& line) {
  const std::optional<ScriptId> id = line.Id("id");
  const Point3 place = RequiredPlace(line, "at");
  const double reach = line.Number("reach").value_or(0);
  if (reach < 0) line.Fail("\"reach\" must not be negative");
  const PathRequest walking = ReadWalking(line);
  if (Result<> good = line.Check(); !good) return good;
  Result<BodyView> view = service_->ViewFor(walking.body, walking.profiles, walking.walker);
  if (!view) return view.error();
  const Point at{place.x, place.y};
  view->SetHeight(place.z);
  const std::optional<Point3> nearest = view->NearestFloor(at, reach);
  JsonLine reply = Reply("nearest", id).Add("fits", view->Fits(at));
  reply.AddRaw("point",
               nearest ? ToJson(FromWorld({nearest->x, nearest->y}, nearest->z, frame_)) : "null");
  if (const std::optional<double> floor = view->FloorAt(at); frame_.up)
    reply.AddRaw("floor", floor ? ToJson(*floor) : "null");
  Print(reply);
  return {};
}

}  // namespace tusk::tools
