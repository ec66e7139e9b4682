// The lines of a replay script that drive a crowd.
#include <algorithm>
#include <utility>

#include "tools/common/line_fields.h"
#include "tools/common/map_arguments.h"
#include "tools/script/script_player.h"

namespace tusk::tools {

Crowd& ScriptPlayer::crowd() {
  if (!crowd_) crowd_ = std::make_unique<Crowd>(*service_, CrowdOptions{.avoidance = true});
  return *crowd_;
}

std::vector<AgentId> ScriptPlayer::ReadAgents(ScriptLine& line) const {
  const std::optional<ScriptId> one = line.Id("agent");
  std::optional<std::vector<ScriptId>> names = line.Ids("agents");
  if (one.has_value() == names.has_value()) line.Fail(R"(give either "agent" or "agents")");
  std::vector<AgentId> ids;
  for (const ScriptId& name : one ? std::vector{*one} : names.value_or(std::vector<ScriptId>{})) {
    const auto found = agents_.find(name.name);
    found != agents_.end() ? ids.push_back(found->second)
                           : line.Fail("there is no agent " + name.json);
  }
  return ids;
}

Result<> ScriptPlayer::ForEachAgent(ScriptLine& line, Result<> (Crowd::*act)(AgentId)) {
  const std::vector<AgentId> ids = ReadAgents(line);
  Result<> done = line.Check();
  for (std::size_t i = 0; done && i < ids.size(); ++i) done = (crowd().*act)(ids[i]);
  return done;
}

Result<> ScriptPlayer::Spawn(ScriptLine& line) {
  line.Require("agent");
  line.Require("at");
  const std::optional<ScriptId> name = line.Id("agent");
  AgentSpec spec{.body = UsualBody()};
  ReadSpec(line, spec, frame_, usual_);
  spec.heading = Turned(line.Position("heading").value_or(spec.heading), frame_);
  if (Result<> good = line.Check(); !good) return good;
  if (agents_.contains(name->name)) return Error{"there is an agent " + name->json + " already"};
  Error why;
  const AgentId id = crowd().Add(spec, &why);
  if (!id) return why;
  agents_[name->name] = id;
  agent_names_[id] = *name;
  return {};
}

Result<> ScriptPlayer::Change(ScriptLine& line) {
  const std::vector<AgentId> ids = ReadAgents(line);
  AgentSpec unused;
  ReadSpec(line, unused, frame_);
  Result<> done = line.Check();
  for (std::size_t i = 0; done && i < ids.size(); ++i) {
    const AgentSpec before = *crowd().SpecOf(ids[i]);
    AgentSpec spec = before;
    ReadSpec(line, spec, frame_);
    done = crowd().SetSpec(ids[i], spec);
    // With two numbers, the agent keeps to its floor.
    const std::optional<Coordinates> at = line.Place("at");
    const std::optional<double> height = at && at->z ? std::optional(spec.height) : std::nullopt;
    if (done && (spec.at != before.at || height.value_or(before.height) != before.height))
      done = crowd().SetPosition(ids[i], spec.at, height);
  }
  return done;
}

Result<> ScriptPlayer::Despawn(ScriptLine& line) {
  const std::vector<AgentId> ids = ReadAgents(line);
  if (Result<> good = line.Check(); !good) return good;
  for (const AgentId id : ids) {
    if (crowd().Remove(id)) agents_.erase(agent_names_.extract(id).mapped().name);
  }
  return {};
}

Result<> ScriptPlayer::Stop(ScriptLine& line) { return ForEachAgent(line, &Crowd::Stop); }
Result<> ScriptPlayer::Cross(ScriptLine& line) { return ForEachAgent(line, &Crowd::CrossLink); }

Result<> ScriptPlayer::GiveOrder(ScriptLine& line) {
  const std::vector<AgentId> ids = ReadAgents(line);
  PathRequest request;
  if (!ids.empty() && line.Bits("wander")) {
    const AgentStatus first = *crowd().StatusOf(ids[0]);
    request.from = first.at;
    request.from_height = first.height;
  }
  ReadGoal(line, request);
  const Order order{request.to, request.goal, line.Number("range").value_or(0),
                    line.Bool("clear_line").value_or(false), request.to_height};
  if (Result<> good = line.Check(); !good) return good;
  return ids.size() == 1 ? crowd().Give(ids[0], order) : crowd().GiveGroup(ids, order);
}

Result<> ScriptPlayer::SetCrowdOptions(ScriptLine& line) {
  const CrowdOptions usual;
  const CrowdOptions options{line.Bool("avoidance").value_or(true),
                             line.Int("requests_per_tick").value_or(usual.requests_per_tick),
                             line.Bool("squeezing").value_or(usual.squeezing)};
  Result<> good = line.Check();
  if (good) crowd().SetOptions(options);
  return good;
}

// Game time passes far faster here than in a game, so the workers are waited for.
Result<> ScriptPlayer::Advance(ScriptLine& line) {
  line.Require("seconds");
  const double seconds = line.Number("seconds").value_or(0);
  if (seconds < 0 || seconds > 1e12) line.Fail("\"seconds\" must be from 0 to 1e12");
  const std::int64_t count = line.Whole("count", 0, kMaxTicks).value_or(1);
  if (Result<> good = line.Check(); !good) return good;
  crowd();
  for (std::int64_t i = 0; i < count; ++i) {
    if (service_->open_requests() > 0) service_->Wait();
    Tick(seconds);
  }
  return {};
}

void ScriptPlayer::PrintEvent(const AgentEvent& event) {
  JsonLine line;
  line.Add("event", ToString(event.kind)).AddRaw("agent", agent_names_.at(event.agent).json);
  line.Add("at", FromWorld(event.at, event.height, frame_));
  if (event.to != event.at || event.to_height != event.height)
    line.Add("to", FromWorld(event.to, event.to_height, frame_));
  for (const auto& [name, parts] : event.link ? features_.parts() : NamedFeatures::Parts()) {
    if (std::find(parts.begin(), parts.end(), event.link) == parts.end()) continue;
    line.Add("link", name);
    break;
  }
  if (!event.reason.empty()) line.Add("reason", event.reason);
  Print(line.Add("tick", service_->ticks()));
}

Result<> ScriptPlayer::PrintAgents(ScriptLine& line) {
  const std::optional<ScriptId> id = line.Id("id");
  const std::optional<Point3> centre = ReadPlace(line, "near", frame_);
  const bool has_height = line.Place("near").value_or(Coordinates{}).z.has_value();
  const double reach = line.Number("reach").value_or(0);
  if (reach < 0) line.Fail("\"reach\" must not be negative");
  if (Result<> good = line.Check(); !good) return good;
  std::vector<AgentId> ids;
  for (const auto& [agent, name] : agent_names_) ids.push_back(agent);
  if (centre && crowd_) {
    ids = crowd_->AgentsNear({centre->x, centre->y}, reach,
                             has_height ? std::optional(centre->z) : std::nullopt);
  }
  std::string list;
  for (const AgentId agent : ids) {
    const AgentStatus status = *crowd_->StatusOf(agent);
    JsonLine item;
    item.AddRaw("agent", agent_names_.at(agent).json)
        .Add("at", FromWorld(status.at, status.height, frame_));
    item.Add("velocity", Turned(status.velocity, frame_)).Add("state", ToString(status.state));
    list.append(list.empty() ? "" : ",")
        .append(item.Add("heading", Turned(status.heading, frame_)).str());
  }
  JsonLine reply;
  reply.Add("op", std::string_view("agents"));
  if (id) reply.AddRaw("for", id->json);
  Print(reply.AddRaw("agents", "[" + list + "]"));
  return {};
}

}  // namespace tusk::tools
