#include "tusk/crowd.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "core/geometry/collision_shape.h"
#include "core/search/query.h"
#include "worker/crowd/avoidance.h"
#include "worker/crowd/formation.h"
#include "worker/crowd/walker.h"

namespace tusk {
namespace {

namespace crowd = internal::crowd;
using crowd::Agent;

// Spots are this many of the largest radius apart, or for points this share of the map's grain.
constexpr double kSpacingPerRadius = 2.5;
constexpr double kSpacingPerGrain = 0.25;

Error Unknown(AgentId id) {
  return {"there is no agent " + std::to_string(id.value) + ": it was removed, or never added"};
}

// Beyond these, a distance or a velocity could overflow.
double UsableStep(double seconds) { return seconds >= 1e-12 && seconds <= 1e12 ? seconds : 0; }

Result<> CheckOrder(const Order& order) {
  return internal::CheckRequest({.to = order.to, .goal = order.goal, .range = order.range});
}

}  // namespace

std::string_view ToString(AgentState state) {
  constexpr std::array<std::string_view, 6> kNames{"idle",    "waiting",       "walking",
                                                   "at_link", "stopped_short", "stuck"};
  const auto index = static_cast<std::size_t>(state);
  return index < kNames.size() ? kNames[index] : "unknown";
}

std::string_view ToString(AgentEventKind kind) {
  constexpr std::array<std::string_view, 5> kNames{"arrived", "as_close_as_it_gets", "reached_link",
                                                   "displaced", "stuck"};
  const auto index = static_cast<std::size_t>(kind);
  return index < kNames.size() ? kNames[index] : "unknown";
}

struct Crowd::State {
  State(Service& paths, const CrowdOptions& chosen) : service(paths), options(chosen) {}

  template <class Act>
  Result<> With(AgentId id, const Result<>& input, const Act& act) {
    Agent* agent = roster.Find(id);
    if (agent == nullptr) return Unknown(id);
    if (input) act(*agent);
    return input;
  }

  void Give(Agent& agent, const Order& order) {
    if (navigator.Give(agent, order) && !std::exchange(agent.retargeted, true)) {
      retargeted.push_back(agent.id);
    }
  }

  void Place(Agent& agent, Point at) {
    if (!std::exchange(agent.placed, true)) {
      agent.was_at = agent.at;
      placed.push_back(agent.id);
    }
    agent.at = at;
  }

  // The edits that the agents have not met yet. From here on, views show them.
  std::optional<crowd::Changes> TakeChanges() {
    const Config& config = service.config();
    std::optional<crowd::Changes> changes;
    if (config.profiles != profiles || config.tags != tags) {
      profiles = config.profiles;
      tags = config.tags;
      changes = crowd::Changes::Everything();
    } else if (version != service.world_version()) {
      changes.emplace(service, version);
    }
    if (changes) {
      version = service.world_version();
      roster.DropViews();
      navigator.DropChanges();
    }
    return changes;
  }

  // All that comes before the service's tick, so that its requests start in this one.
  void Prepare(double seconds) {
    roster.events().clear();
    const std::optional<crowd::Changes> changes = TakeChanges();
    for (const AgentId id : placed) {
      Agent* agent = roster.Find(id);
      if (agent == nullptr) continue;
      agent->placed = false;
      navigator.Relocate(*agent);
    }
    placed.clear();
    if (changes) {
      for (Agent& agent : roster.slots()) {
        if (agent.id) navigator.Review(agent, *changes);
      }
    }
    for (const AgentId id : retargeted) {
      Agent* agent = roster.Find(id);
      if (agent == nullptr) continue;
      agent->retargeted = false;
      navigator.Pursue(*agent);
    }
    retargeted.clear();
    queue.Serve(options.requests_per_tick, seconds);
  }

  const std::vector<AgentEvent>& Step(double seconds, std::span<const PathUpdate> updates) {
    std::vector<PathUpdate> rest;  // `updates` may be the last call's own.
    for (const PathUpdate& update : updates) {
      Agent* agent = nullptr;
      if (!queue.Claim(update, agent)) rest.push_back(update);
      if (agent != nullptr) navigator.Receive(*agent, update);
    }
    others = std::move(rest);
    if (seconds == 0) {
      for (Agent& agent : roster.slots()) agent.velocity = {};
    } else if (options.avoidance) {
      avoidance.Step(seconds);
    } else {
      walker.WalkAll(seconds);
    }
    return roster.events();
  }

  Service& service;
  CrowdOptions options;
  crowd::Roster roster{service};
  crowd::PathQueue queue{service, roster};
  crowd::Navigator navigator{service, roster, queue};
  crowd::Walker walker{roster, navigator};
  crowd::Avoidance avoidance{roster, navigator, walker};
  std::vector<AgentId> placed;
  std::vector<AgentId> retargeted;
  std::vector<PathUpdate> others;
  // What the agents have been reviewed against.
  std::uint64_t version = service.world_version();
  std::map<std::string, Profile> profiles = service.config().profiles;
  TagsConfig tags = service.config().tags;
};

Crowd::Crowd(Service& service, const CrowdOptions& options)
    : state_(std::make_unique<State>(service, options)) {}
Crowd::Crowd(Crowd&&) noexcept = default;
Crowd& Crowd::operator=(Crowd&&) noexcept = default;
Crowd::~Crowd() = default;

AgentId Crowd::Add(const AgentSpec& spec, Error* why) {
  const Result<AgentId> id = state_->roster.Add(spec);
  if (!id) {
    if (why != nullptr) *why = id.error();
    return {};
  }
  state_->Place(*state_->roster.Find(*id), spec.at);
  return *id;
}

Result<> Crowd::Remove(AgentId id) {
  return state_->With(id, {}, [&](Agent& agent) {
    state_->queue.Withdraw(agent);
    state_->roster.Remove(agent);
  });
}

Result<> Crowd::MoveTo(AgentId id, Point to, double range) {
  return Give(id, {.to = to, .range = range});
}

Result<> Crowd::Give(AgentId id, const Order& order) {
  return state_->With(id, CheckOrder(order), [&](Agent& agent) { state_->Give(agent, order); });
}

Result<> Crowd::MoveGroup(std::span<const AgentId> members, Point to) {
  if (Result<> good = CheckOrder({.to = to}); !good || members.empty()) return good;
  std::vector<AgentId> ids(members.begin(), members.end());
  std::sort(ids.begin(), ids.end());
  ids.erase(std::unique(ids.begin(), ids.end()), ids.end());

  crowd::Roster& roster = state_->roster;
  roster.DropViews();  // The spots must allow for edits since the last Advance.
  std::vector<Point> places;
  std::vector<BodyView*> views;
  double radius = 0;
  for (const AgentId id : ids) {
    const Agent* agent = roster.Find(id);
    if (agent == nullptr) return Unknown(id);
    const Result<BodyView*> view = roster.ViewOf(*agent);
    if (!view) return view.error();
    places.push_back(agent->at);
    if (std::find(views.begin(), views.end(), *view) != views.end()) continue;
    views.push_back(*view);
    if (agent->radius > radius) std::swap(views.front(), views.back());
    radius = std::max(radius, agent->radius);
  }
  const double spacing =
      radius > 0 ? kSpacingPerRadius * radius : kSpacingPerGrain * state_->service.grain();
  const std::vector<Point> spots = crowd::SpotsAround(to, places, spacing, views);
  for (std::size_t i = 0; i < ids.size(); ++i) state_->Give(*roster.Find(ids[i]), {.to = spots[i]});
  return {};
}

Result<> Crowd::Stop(AgentId id) {
  return state_->With(id, {}, [&](Agent& agent) {
    state_->navigator.Stop(agent);
    agent.velocity = {};
  });
}

Result<> Crowd::SetSpeed(AgentId id, double speed) {
  return state_->With(id, internal::CheckLength(speed, "the speed"),
                      [&](Agent& agent) { agent.speed = speed; });
}

Result<> Crowd::SetPosition(AgentId id, Point at) {
  return state_->With(id, internal::CheckPoint(at, "the position"), [&](Agent& agent) {
    state_->Place(agent, at);
    agent.arrived_at.reset();
    // Nothing that it knew need hold here, be the move ever so small.
    if (agent.state == AgentState::kAtLink || agent.state == AgentState::kStoppedShort) {
      const Order order = agent.order;
      state_->navigator.Stop(agent);
      state_->Give(agent, order);
    }
  });
}

Result<> Crowd::ReportPosition(AgentId id, Point at) {
  return state_->With(id, internal::CheckPoint(at, "the position"), [&](Agent& agent) {
    agent.reported_step = at - (agent.placed ? agent.was_at : agent.at);
    state_->Place(agent, at);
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
  return {};
}

void Crowd::SetOptions(const CrowdOptions& options) { state_->options = options; }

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

const std::vector<PathUpdate>& Crowd::other_updates() const { return state_->others; }

Result<AgentStatus> Crowd::StatusOf(AgentId id) const {
  const Agent* agent = state_->roster.Find(id);
  if (agent == nullptr) return Unknown(id);
  return AgentStatus{agent->at, agent->velocity, agent->state};
}

Result<std::vector<Point>> Crowd::PathOf(AgentId id) const {
  const Agent* agent = state_->roster.Find(id);
  if (agent == nullptr) return Unknown(id);
  std::vector<Point> points{agent->at};
  for (const crowd::Route::Waypoint& point : agent->route.ahead()) {
    if (point.at != points.back()) points.push_back(point.at);
  }
  return points;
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
