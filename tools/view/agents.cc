#include "tools/view/agents.h"

#include <algorithm>
#include <cmath>
#include <string_view>
#include <utility>
#include <variant>

#include "tools/common/line_fields.h"

namespace tusk::tools::view {
namespace {

constexpr double kRadiiASecond = 12;
// A goal that is being dragged would otherwise have the crowd plan anew on every tick.
constexpr int kTicksBetweenOrders = 15;

double RadiusOf(const Body& body) {
  if (const auto* disc = std::get_if<Disc>(&body)) return disc->radius;
  double radius = 0;
  for (const Point corner : std::get<Convex>(body).corners) {
    radius = std::max(radius, std::hypot(corner.x, corner.y));
  }
  return radius;
}

Box Within(const Box& box, const Box& bounds) {
  const auto clamped = [&](Point point) {
    return Point{std::clamp(point.x, bounds.min.x, bounds.max.x),
                 std::clamp(point.y, bounds.min.y, bounds.max.y)};
  };
  return {clamped(box.min), clamped(box.max)};
}

std::string_view MoodOf(AgentState state, bool holds) {
  if (state == AgentState::kStoppedShort || state == AgentState::kStuck) return "stuck";
  if (state != AgentState::kIdle) return "walking";
  return holds ? "holding" : "arrived";
}

JsonLine OpFor(std::string_view op, const std::vector<AgentId>& ids) {
  std::vector<std::uint64_t> numbers;
  numbers.reserve(ids.size());
  for (const AgentId id : ids) numbers.push_back(id.value);
  return Op(op).Add("agents", numbers);
}

}  // namespace

Result<std::size_t> Agents::Release(std::size_t count, const PathRequest& like,
                                    std::optional<Roam> roam) {
  if (agents_.size() + count > kMost) {
    return Error{"the viewer walks at most " + std::to_string(kMost) + " agents"};
  }
  Result<BodyView> view = service_.ViewFor(like.body, like.profiles, like.walker);
  if (!view) return view.error();
  const double size = std::max(RadiusOf(like.body), service_.grain() / 20);  // Even of a point.
  if (roam) roam->area = Within(roam->area, service_.bounds());
  const Box area = roam.value_or(Roam{}).area;
  const double range = std::max({area.max.x - area.min.x, area.max.y - area.min.y, size}) / 3;
  const Point3 start{like.from.x, like.from.y, like.from_height};
  const std::vector<Point3> places =
      roam ? Scatter(*view, count, *roam, random_) : Gather(*view, count, start, 2.4 * size);
  if (places.empty()) return Error{"the body does not fit there"};

  std::uniform_real_distribution<> pace(0.85, 1.15);
  for (const Point3& at : places) {
    const Result<AgentId> id = Spawn({.at = {at.x, at.y},
                                      .body = like.body,
                                      .speed = kRadiiASecond * size * pace(random_),
                                      .profiles = like.profiles,
                                      .margin = like.margin,
                                      .height = at.z,
                                      .walker = like.walker},
                                     {.follows = !roam, .roaming_range = roam ? range : 0});
    if (!id) return id.error();
  }
  if (!roam) Redirect({like.to.x, like.to.y, like.to_height});
  return places.size();
}

Result<AgentId> Agents::Spawn(const AgentSpec& spec, const Duty& duty) {
  Error why;
  const AgentId id = crowd_.Add(spec, &why);
  if (!id) return why;
  agents_[id] = {duty, RadiusOf(spec.body), spec.holds_position};
  JsonLine line = Op("spawn").Add("agent", id.value);
  AddSpec(line, spec, recorder_.frames().script);
  recorder_.Write(line);
  if (duty.roaming_range > 0) SendWandering(id, spec.at, spec.height);
  return id;
}

Result<> Agents::Play(const scenes::CrowdScene& scene) {
  std::vector<AgentId> ids;
  for (const AgentSpec& spec : scene.agents) {
    const Result<AgentId> id = Spawn(spec, {});
    if (!id) return id.error();
    ids.push_back(*id);
  }
  for (const auto& [indices, order] : scene.commands) {
    std::vector<AgentId> members;
    members.reserve(indices.size());
    for (const std::size_t i : indices) members.push_back(ids[i]);
    if (Result<> given = Command(members, order); !given) return given;
  }
  return {};
}

Result<> Agents::Command(const std::vector<AgentId>& ids, const Order& order) {
  if (ids.empty()) return {};
  Result<> given = ids.size() == 1 ? crowd_.Give(ids[0], order) : crowd_.GiveGroup(ids, order);
  JsonLine line = OpFor("order", ids)
                      .Add("to", FromWorld(order.to, order.to_height, recorder_.frames().script));
  if (const auto* wander = std::get_if<Wander>(&order.goal)) line.Add("wander", wander->seed);
  if (given) recorder_.Write(line.Add("range", order.range));
  return given;
}

void Agents::SendWandering(AgentId id, Point from, double height) {
  const double range = agents_.at(id).duty.roaming_range;
  (void)Command({id}, {.to = from, .goal = Wander{random_()}, .range = range, .to_height = height});
}

std::vector<AgentId> Agents::Find(const std::optional<std::vector<double>>& numbers) const {
  std::vector<AgentId> ids;
  for (const auto& agent : agents_) {
    if (!numbers || std::ranges::count(*numbers, static_cast<double>(agent.first.value)) > 0) {
      ids.push_back(agent.first);
    }
  }
  return ids;
}

void Agents::Enlist(const std::vector<AgentId>& ids, bool holds) {
  std::vector<AgentId> changed;
  for (const AgentId id : ids) {
    Agent& agent = agents_.at(id);
    agent.duty = {};
    if (std::exchange(agent.holds, holds) == holds) continue;
    AgentSpec spec = *crowd_.SpecOf(id);
    spec.holds_position = holds;
    (void)crowd_.SetSpec(id, spec);
    changed.push_back(id);
  }
  if (!changed.empty()) recorder_.Write(OpFor("change", changed).Add("holds_position", holds));
}

Result<> Agents::Send(const std::vector<AgentId>& ids, const Order& order) {
  Result<> given = Command(ids, order);
  if (given) Enlist(ids, false);
  return given;
}

void Agents::Stop(const std::vector<AgentId>& ids, bool hold) {
  for (const AgentId id : ids) (void)crowd_.Stop(id);
  if (!ids.empty()) recorder_.Write(OpFor("stop", ids));
  Enlist(ids, hold);
}

void Agents::Dismiss(const std::vector<AgentId>& ids) {
  for (const AgentId id : ids) {
    (void)crowd_.Remove(id);
    agents_.erase(id);
  }
  if (!ids.empty()) recorder_.Write(OpFor("despawn", ids));
}

// An order that is refused leaves its agents standing, which is all there is to show of it.
void Agents::Advance(std::span<const PathUpdate> updates) {
  if (++ticks_since_orders_ >= kTicksBetweenOrders && new_goal_) {
    std::vector<AgentId> followers;
    for (const auto& [id, agent] : agents_) {
      if (agent.duty.follows) followers.push_back(id);
    }
    (void)Command(followers, OrderTo(*std::exchange(new_goal_, {})));
    ticks_since_orders_ = 0;
  }
  const auto is_busy = [this](const auto& agent) {
    return crowd_.StatusOf(agent.first)->state != AgentState::kIdle;
  };
  if (std::ranges::any_of(agents_, is_busy)) recorder_.Advance();
  for (const AgentEvent& event : crowd_.Advance(1.0 / Recorder::kTicksASecond, updates)) {
    const bool done =
        event.kind == AgentEventKind::kArrived || event.kind == AgentEventKind::kAsCloseAsItGets;
    const auto found = agents_.find(event.agent);
    if (done && found != agents_.end() && found->second.duty.roaming_range > 0) {
      SendWandering(event.agent, event.at, event.height);
    }
  }
}

std::vector<JsonLine> Agents::Json() const {
  struct Group {
    std::vector<std::uint64_t> ids;
    std::vector<Coordinates> points;
  };
  std::map<std::pair<double, std::string_view>, Group> groups;
  for (const auto& [id, agent] : agents_) {
    const AgentStatus status = *crowd_.StatusOf(id);
    Group& group = groups[{agent.radius, MoodOf(status.state, agent.holds)}];
    group.ids.push_back(id.value);
    group.points.push_back(FromWorld(status.at, status.height, recorder_.frames().page));
  }
  std::vector<JsonLine> list;
  for (const auto& [look, group] : groups) {
    JsonLine& json = list.emplace_back().Add("radius", look.first).Add("mood", look.second);
    json.Add("ids", group.ids).Add("points", group.points);
  }
  return list;
}

std::vector<JsonLine> Agents::Save() const {
  const Frame& frame = recorder_.frames().saved;
  std::vector<JsonLine> list;
  for (const auto& [id, agent] : agents_) {
    JsonLine& json = list.emplace_back();
    AddSpec(json, *crowd_.SpecOf(id), frame);
    if (agent.duty.follows) json.Add("follows", true);
    if (agent.duty.roaming_range > 0) {
      json.Add("roams", agent.duty.roaming_range);
    } else if (const std::optional<Order> order = *crowd_.OrderOf(id)) {
      json.Add("to", FromWorld(order->to, order->to_height, frame)).Add("range", order->range);
    }
  }
  return list;
}

// Those with the same order get it as a group, or they would all make for one spot.
Result<> Agents::Restore(std::vector<ScriptLine> saved) {
  std::vector<std::pair<Order, std::vector<AgentId>>> groups;
  for (ScriptLine& line : saved) {
    AgentSpec spec;
    line.Require("at");
    ReadSpec(line, spec, recorder_.frames().saved);
    const Duty duty{line.Bool("follows").value_or(false), line.Number("roams").value_or(0)};
    const std::optional<Point3> to = ReadPlace(line, "to", recorder_.frames().saved);
    Order order = OrderTo(to.value_or(Point3{}));
    order.range = line.Number("range").value_or(0);
    if (Result<> read = line.Check(); !read) return read;
    const Result<AgentId> id = Spawn(spec, duty);
    if (!id) return id.error();
    if (!to) continue;
    auto group = std::ranges::find(groups, order, &decltype(groups)::value_type::first);
    if (group == groups.end()) group = groups.insert(group, {order, {}});
    group->second.push_back(*id);
  }
  for (const auto& [order, ids] : groups) {
    if (Result<> given = Command(ids, order); !given) return given;
  }
  return {};
}

}  // namespace tusk::tools::view
