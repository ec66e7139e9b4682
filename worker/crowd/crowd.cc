#include "tusk/crowd.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "core/geometry/collision_shape.h"
#include "core/search/query.h"
#include "worker/crowd/state.h"

namespace tusk {
namespace {

namespace crowd = internal::crowd;
using crowd::Agent;

Error Unknown(AgentId id) {
  return {"there is no agent " + std::to_string(id.value) + ": it was removed, or never added"};
}

// Beyond these, a distance or a velocity could overflow.
double UsableStep(double seconds) { return seconds >= 1e-12 && seconds <= 1e12 ? seconds : 0; }

Result<> CheckOrder(const Order& order) {
  return internal::CheckRequest(
      {.to = order.to, .goal = order.goal, .range = order.range, .to_height = order.to_height});
}

Result<> CheckPosition(Point at, std::optional<double> height) {
  return internal::CheckPoint(internal::AtHeight(at, height.value_or(0)), "the position");
}

// Acts on the agent if it exists and the input is good.
Result<> With(crowd::State& state, AgentId id, const Result<>& input, const auto& act) {
  Agent* agent = state.roster.Find(id);
  if (agent == nullptr) return Unknown(id);
  if (input) act(*agent);
  return input;
}

}  // namespace

std::string_view ToString(AgentState state) {
  constexpr std::array<std::string_view, 6> kNames{"idle",    "waiting",       "walking",
                                                   "at_link", "stopped_short", "stuck"};
  const auto index = static_cast<std::size_t>(state);
  return index < kNames.size() ? kNames[index] : "unknown";
}

std::string_view ToString(AgentEventKind kind) {
  constexpr std::array<std::string_view, 6> kNames{
      "arrived", "as_close_as_it_gets", "reached_link", "displaced", "stuck", "jammed"};
  const auto index = static_cast<std::size_t>(kind);
  return index < kNames.size() ? kNames[index] : "unknown";
}

Crowd::Crowd(Service& service, const CrowdOptions& options)
    : state_(std::make_unique<crowd::State>(service, options)) {}
Crowd::Crowd(Crowd&&) noexcept = default;
Crowd& Crowd::operator=(Crowd&&) noexcept = default;
Crowd::~Crowd() = default;

AgentId Crowd::Add(const AgentSpec& spec, Error* why) {
  const Result<AgentId> id = state_->roster.Add(spec);
  if (!id) {
    if (why != nullptr) *why = id.error();
    return {};
  }
  state_->Put(*state_->roster.Find(*id), spec.at, spec.height);
  return *id;
}

Result<> Crowd::Remove(AgentId id) {
  return With(*state_, id, {}, [&](Agent& agent) {
    state_->queue.Withdraw(agent);
    state_->roster.Remove(agent);
    state_->bodies.reset();
  });
}

Result<> Crowd::SetSpec(AgentId id, const AgentSpec& spec) {
  Agent* agent = state_->roster.Find(id);
  if (agent == nullptr) return Unknown(id);
  const bool same_paths = spec.body == agent->kind->body &&
                          spec.profiles == agent->kind->profiles &&
                          spec.walker == agent->kind->walker && spec.margin == agent->margin;
  Result<> done = state_->roster.Respecify(*agent, spec);
  if (!done || same_paths) return done;
  state_->Put(*agent, agent->at);  // The new body may not fit there.
  const bool had_order = agent->has_order;
  state_->navigator.Stop(*agent);
  if (had_order) state_->Give(*agent, Order(agent->given), agent->in_group);
  return done;
}

Result<> Crowd::MoveTo(AgentId id, Point to, double range, double to_height) {
  return Give(id, {.to = to, .range = range, .to_height = to_height});
}

Result<> Crowd::Give(AgentId id, const Order& order) {
  return With(*state_, id, CheckOrder(order),
              [&](Agent& agent) { state_->Give(agent, order, false); });
}

Result<> Crowd::MoveGroup(std::span<const AgentId> members, Point to, double to_height) {
  return GiveGroup(members, {.to = to, .to_height = to_height});
}

Result<> Crowd::GiveGroup(std::span<const AgentId> members, const Order& order) {
  if (Result<> good = CheckOrder(order); !good) return good;
  for (const AgentId id : members) {
    const Agent* agent = state_->roster.Find(id);
    if (agent == nullptr) return Unknown(id);
    if (state_->roster.WorldOf(*agent) == nullptr) return agent->kind->refusal;
  }
  for (const AgentId id : members) state_->Give(*state_->roster.Find(id), order, true);
  return {};
}

Result<> Crowd::Stop(AgentId id) {
  return With(*state_, id, {}, [&](Agent& agent) {
    state_->navigator.Stop(agent);
    if (agent.acceleration == 0) agent.velocity = {};
  });
}

Result<> Crowd::SetSpeed(AgentId id, double speed) {
  return With(*state_, id, internal::CheckLength(speed, "the speed"),
              [&](Agent& agent) { agent.speed = speed; });
}

Result<> Crowd::SetPosition(AgentId id, Point at, std::optional<double> height) {
  return With(*state_, id, CheckPosition(at, height), [&](Agent& agent) {
    state_->Put(agent, at, height);
    agent.home.reset();
    // Nothing that it knew need hold here, be the move ever so small.
    if (agent.state == AgentState::kAtLink || agent.state == AgentState::kStoppedShort) {
      state_->navigator.Stop(agent);
      state_->Give(agent, Order(agent.given), agent.in_group);
    }
  });
}

Result<> Crowd::ReportPosition(AgentId id, Point at, std::optional<double> height) {
  return With(*state_, id, CheckPosition(at, height), [&](Agent& agent) {
    agent.reported_step = at - (agent.placed ? agent.was_at : agent.at);
    state_->Put(agent, at, height);
  });
}

Result<> Crowd::CrossLink(AgentId id) {
  Agent* agent = state_->roster.Find(id);
  if (agent == nullptr) return Unknown(id);
  if (agent->state != AgentState::kAtLink) {
    return Error{"agent " + std::to_string(id.value) + " is not waiting at a link"};
  }
  state_->navigator.CrossLink(*agent);
  agent->was_at = agent->at;
  agent->placed_at_height = false;
  state_->bodies.reset();
  return {};
}

void Crowd::SetOptions(const CrowdOptions& options) { state_->SetOptions(options); }

const std::vector<AgentEvent>& Crowd::Advance(double seconds) {
  seconds = UsableStep(seconds);
  state_->Prepare(seconds);
  return state_->Step(seconds, state_->service.Tick());
}

const std::vector<AgentEvent>& Crowd::Advance(double seconds, std::span<const PathUpdate> updates) {
  seconds = UsableStep(seconds);
  state_->Prepare(seconds);
  return state_->Step(seconds, updates);
}

const std::vector<PathUpdate>& Crowd::other_updates() const { return state_->output->others; }

Result<AgentStatus> Crowd::StatusOf(AgentId id) const {
  const Agent* agent = state_->roster.Find(id);
  if (agent == nullptr) return Unknown(id);
  return AgentStatus{agent->at, agent->velocity, agent->state, agent->heading, agent->at.height};
}

Result<std::vector<Point>> Crowd::PathOf(AgentId id, std::vector<double>* heights) const {
  const Agent* agent = state_->roster.Find(id);
  if (agent == nullptr) return Unknown(id);
  std::vector<crowd::Position> way{agent->at};
  for (const crowd::Route::Waypoint& point : agent->route.ahead()) {
    if (point.at != way.back()) way.push_back(point.at);
  }
  if (heights != nullptr) heights->clear();
  if (heights != nullptr && state_->service.has_floors()) {
    for (const crowd::Position& at : way) heights->push_back(at.height);
  }
  return std::vector<Point>(way.begin(), way.end());
}

Result<AgentSpec> Crowd::SpecOf(AgentId id) const {
  const Agent* agent = state_->roster.Find(id);
  if (agent == nullptr) return Unknown(id);
  return crowd::SpecOf(*agent);
}

Result<std::optional<Order>> Crowd::OrderOf(AgentId id) const {
  const Agent* agent = state_->roster.Find(id);
  if (agent == nullptr) return Unknown(id);
  return agent->has_order ? std::optional(agent->given) : std::nullopt;
}

std::vector<AgentId> Crowd::AgentsNear(Point at, double reach, std::optional<double> height) const {
  if (!internal::IsFinite(at) || !(reach >= 0)) return {};
  if (!state_->service.has_floors()) height.reset();
  const std::span<Agent> agents = state_->roster.slots();
  if (!state_->bodies) {
    // The grid's cells follow its discs' sizes, and points must have one too.
    const double padding = state_->service.grain();
    std::vector<crowd::Neighbours::Entry> entries;
    for (std::uint32_t slot = 0; slot < agents.size(); ++slot) {
      if (agents[slot].id)
        entries.push_back({agents[slot].at, agents[slot].radius + padding, slot});
    }
    state_->bodies.emplace().Fill(entries);
  }
  std::vector<std::pair<double, AgentId>> found;
  state_->bodies->ForEachNear(at, reach, [&](const auto& entry, double distance2) {
    double gap = std::sqrt(distance2) - agents[entry.id].radius;
    const double rise = height ? agents[entry.id].at.height - *height : 0;
    if (rise != 0) gap = internal::Length({std::max(gap, 0.0), rise});
    if (gap <= reach) found.emplace_back(gap, agents[entry.id].id);
  });
  std::sort(found.begin(), found.end());
  std::vector<AgentId> ids;
  ids.reserve(found.size());
  for (const auto& [gap, id] : found) ids.push_back(id);
  return ids;
}

std::vector<AgentId> Crowd::agents() const {
  std::vector<AgentId> ids;
  for (const Agent& agent : state_->roster.slots()) {
    if (agent.id) ids.push_back(agent.id);
  }
  return ids;
}

std::size_t Crowd::size() const { return state_->roster.size(); }

}  // namespace tusk
