// The C API's agents.
#include "worker/c/boundary.h"

namespace tusk::internal::c {
namespace {

static_assert(TUSK_AGENT_WAITING == static_cast<int>(AgentState::kWaiting) &&
              TUSK_AGENT_WALKING == static_cast<int>(AgentState::kWalking) &&
              TUSK_AGENT_AT_LINK == static_cast<int>(AgentState::kAtLink) &&
              TUSK_AGENT_STOPPED_SHORT == static_cast<int>(AgentState::kStoppedShort) &&
              TUSK_AGENT_STUCK == static_cast<int>(AgentState::kStuck));
static_assert(TUSK_EVENT_AS_CLOSE_AS_IT_GETS ==
                  static_cast<int>(AgentEventKind::kAsCloseAsItGets) &&
              TUSK_EVENT_REACHED_LINK == static_cast<int>(AgentEventKind::kReachedLink) &&
              TUSK_EVENT_DISPLACED == static_cast<int>(AgentEventKind::kDisplaced) &&
              TUSK_EVENT_STUCK == static_cast<int>(AgentEventKind::kStuck) &&
              TUSK_EVENT_JAMMED == static_cast<int>(AgentEventKind::kJammed));

Crowd& CrowdOf(tusk_service* service) {
  std::optional<Crowd>& crowd = Need(service, "service").crowd;
  return crowd ? *crowd : crowd.emplace(service->paths);
}

AgentSpec ToSpec(const tusk_agent_spec* given) {
  const tusk_agent_spec read = Read(given, "the agent's spec");
  return {FromC(read.at),
          BodyOf(read.body).body,
          read.speed != 0 ? read.speed : 1,
          BodyOf(read.body).profiles,
          read.margin,
          read.priority,
          read.moved_by_game != 0,
          read.waits_at_links != 0,
          read.acceleration,
          read.turn_rate,
          FromC(read.heading),
          read.mass != 0 ? read.mass : 1,
          read.team,
          read.holds_position != 0,
          read.height,
          BodyOf(read.body).walker};
}

std::vector<AgentId> ToIds(const tusk_agent_id* members, std::size_t count) {
  std::vector<AgentId> ids;
  ids.reserve(count);
  for (const tusk_agent_id id : Items(members, count, "members")) ids.push_back({id});
  return ids;
}

// The goals are numbered as the alternatives of Goal are.
tusk_order FromOrder(const Order& order) {
  tusk_order out{};
  out.goal = static_cast<std::int32_t>(order.goal.index());
  out.clear_line = order.clear_line ? 1 : 0;
  out.to = ToC(order.to);
  out.range = order.range;
  out.to_height = order.to_height;
  if (const auto* goal = std::get_if<ToObstacle>(&order.goal)) out.obstacle = goal->id.value;
  if (const auto* goal = std::get_if<Wander>(&order.goal)) out.seed = goal->seed;
  if (const auto* goal = std::get_if<ToAnyOf>(&order.goal)) {
    out.points = reinterpret_cast<const tusk_point*>(goal->points.data());
    out.point_count = goal->points.size();
    if (!goal->heights.empty()) out.heights = goal->heights.data();
  }
  return out;
}

}  // namespace

extern "C" {

TUSK_API tusk_result tusk_set_crowd_options(tusk_service* service, const tusk_crowd_options* given,
                                            tusk_error* error) {
  return Guard(error, [&] {
    const tusk_crowd_options read = Read(given, "the crowd's options");
    if (read.requests_per_tick < 0) throw Refusal("requests_per_tick must not be negative");
    CrowdOptions options{.avoidance = read.avoidance != 0, .squeezing = read.no_squeezing == 0};
    if (read.requests_per_tick > 0) options.requests_per_tick = read.requests_per_tick;
    CrowdOf(service).SetOptions(options);
  });
}

TUSK_API tusk_result tusk_agent_add(tusk_service* service, const tusk_agent_spec* given,
                                    tusk_agent_id* id, tusk_error* error) {
  return Guard(error, [&] {
    tusk_agent_id& out = Need(id, "id");
    const AgentSpec spec = ToSpec(given);
    Error why;
    const AgentId added = CrowdOf(service).Add(spec, &why);
    if (!added) throw Refusal(why.message);
    out = added.value;
  });
}

TUSK_API tusk_result tusk_agent_remove(tusk_service* service, tusk_agent_id id, tusk_error* error) {
  return Guard(error, [&] { Take(CrowdOf(service).Remove({id})); });
}

TUSK_API tusk_result tusk_agent_move_to(tusk_service* service, tusk_agent_id id, tusk_point to,
                                        double range, tusk_error* error) {
  return Guard(error, [&] { Take(CrowdOf(service).MoveTo({id}, FromC(to), range)); });
}

TUSK_API tusk_result tusk_agent_give(tusk_service* service, tusk_agent_id id,
                                     const tusk_order* order, tusk_error* error) {
  return Guard(error,
               [&] { Take(CrowdOf(service).Give({id}, ToOrder(Read(order, "the order")))); });
}

TUSK_API tusk_result tusk_move_group(tusk_service* service, const tusk_agent_id* members,
                                     size_t count, tusk_point to, tusk_error* error) {
  return Guard(error, [&] { Take(CrowdOf(service).MoveGroup(ToIds(members, count), FromC(to))); });
}

TUSK_API tusk_result tusk_give_group(tusk_service* service, const tusk_agent_id* members,
                                     size_t count, const tusk_order* order, tusk_error* error) {
  return Guard(error, [&] {
    Take(CrowdOf(service).GiveGroup(ToIds(members, count), ToOrder(Read(order, "the order"))));
  });
}

TUSK_API tusk_result tusk_agent_set_spec(tusk_service* service, tusk_agent_id id,
                                         const tusk_agent_spec* spec, tusk_error* error) {
  return Guard(error, [&] {
    AgentSpec changed = ToSpec(spec);
    // Otherwise the spec of an agent that stands still could not be read and set again.
    if (spec->speed == 0) changed.speed = Take(CrowdOf(service).SpecOf({id})).speed;
    Take(CrowdOf(service).SetSpec({id}, changed));
  });
}

TUSK_API tusk_result tusk_agent_get_spec(tusk_service* service, tusk_agent_id id,
                                         tusk_agent_spec* out, tusk_error* error) {
  return Guard(error, [&] {
    const AgentSpec spec = Take(CrowdOf(service).SpecOf({id}));
    service->lent_body = {spec.body, spec.profiles, spec.walker};
    Write({0, &service->lent_body, spec.priority, spec.moved_by_game, spec.waits_at_links,
           ToC(spec.at), spec.speed, spec.margin, spec.acceleration, spec.turn_rate,
           ToC(spec.heading), spec.mass, spec.team, spec.holds_position, spec.height},
          out, "the agent's spec");
  });
}

TUSK_API tusk_result tusk_agent_get_order(tusk_service* service, tusk_agent_id id,
                                          int32_t* has_order, tusk_order* out, tusk_error* error) {
  return Guard(error, [&] {
    const std::optional<Order> order = Take(CrowdOf(service).OrderOf({id}));
    Need(has_order, "has_order") = order.has_value();
    if (order) Write(FromOrder(service->lent_order = *order), out, "the order");
  });
}

TUSK_API tusk_result tusk_get_agents(tusk_service* service, tusk_agent_id* ids, size_t capacity,
                                     size_t* count, tusk_error* error) {
  return Guard(error, [&] {
    const std::optional<Crowd>& crowd = Need(service, "service").crowd;
    CopyOut(crowd ? crowd->agents() : std::vector<AgentId>(), ids, capacity, count,
            [](AgentId id) { return id.value; });
  });
}

TUSK_API tusk_result tusk_agents_near(tusk_service* service, tusk_point at, double reach,
                                      tusk_agent_id* ids, size_t capacity, size_t* count,
                                      tusk_error* error) {
  return Guard(error, [&] {
    CopyOut(CrowdOf(service).AgentsNear(FromC(at), reach), ids, capacity, count,
            [](AgentId id) { return id.value; });
  });
}

TUSK_API tusk_result tusk_agent_stop(tusk_service* service, tusk_agent_id id, tusk_error* error) {
  return Guard(error, [&] { Take(CrowdOf(service).Stop({id})); });
}

TUSK_API tusk_result tusk_agent_set_speed(tusk_service* service, tusk_agent_id id, double speed,
                                          tusk_error* error) {
  return Guard(error, [&] { Take(CrowdOf(service).SetSpeed({id}, speed)); });
}

TUSK_API tusk_result tusk_agent_set_position(tusk_service* service, tusk_agent_id id, tusk_point at,
                                             tusk_error* error) {
  return Guard(error, [&] { Take(CrowdOf(service).SetPosition({id}, FromC(at))); });
}

TUSK_API tusk_result tusk_agent_report_position(tusk_service* service, tusk_agent_id id,
                                                tusk_point at, tusk_error* error) {
  return Guard(error, [&] { Take(CrowdOf(service).ReportPosition({id}, FromC(at))); });
}

TUSK_API tusk_result tusk_agent_cross_link(tusk_service* service, tusk_agent_id id,
                                           tusk_error* error) {
  return Guard(error, [&] { Take(CrowdOf(service).CrossLink({id})); });
}

TUSK_API tusk_result tusk_agent_get_status(tusk_service* service, tusk_agent_id id,
                                           tusk_agent_status* out, tusk_error* error) {
  return Guard(error, [&] {
    const AgentStatus status = Take(CrowdOf(service).StatusOf({id}));
    Write({0, static_cast<std::int32_t>(status.state), ToC(status.at), ToC(status.velocity),
           ToC(status.heading), status.height},
          out, "the status");
  });
}

TUSK_API tusk_result tusk_agent_get_path(tusk_service* service, tusk_agent_id id,
                                         tusk_point* points, size_t capacity, size_t* count,
                                         tusk_error* error) {
  return Guard(error,
               [&] { CopyOut(Take(CrowdOf(service).PathOf({id})), points, capacity, count, ToC); });
}

TUSK_API tusk_result tusk_get_event(tusk_service* service, size_t index, tusk_event* out,
                                    tusk_error* error) {
  return Guard(error, [&] {
    const AgentEvent& event = At(Need(service, "service").events, index);
    Write({0, event.reason.c_str(), static_cast<std::int32_t>(event.kind), event.agent.value,
           ToC(event.at), ToC(event.to), event.link.value, event.height, event.to_height},
          out, "the event");
  });
}

TUSK_API tusk_result tusk_agents_near_3d(tusk_service* service, tusk_point3 at, double reach,
                                         tusk_agent_id* ids, size_t capacity, size_t* count,
                                         tusk_error* error) {
  return Guard(error, [&] {
    CopyOut(CrowdOf(service).AgentsNear(PlanOf(at), reach, at.z), ids, capacity, count,
            [](AgentId id) { return id.value; });
  });
}

TUSK_API tusk_result tusk_agent_set_position_3d(tusk_service* service, tusk_agent_id id,
                                                tusk_point3 at, tusk_error* error) {
  return Guard(error, [&] { Take(CrowdOf(service).SetPosition({id}, PlanOf(at), at.z)); });
}

TUSK_API tusk_result tusk_agent_report_position_3d(tusk_service* service, tusk_agent_id id,
                                                   tusk_point3 at, tusk_error* error) {
  return Guard(error, [&] { Take(CrowdOf(service).ReportPosition({id}, PlanOf(at), at.z)); });
}

TUSK_API tusk_result tusk_agent_get_path_3d(tusk_service* service, tusk_agent_id id,
                                            tusk_point3* points, size_t capacity, size_t* count,
                                            tusk_error* error) {
  return Guard(error, [&] {
    std::vector<double> heights;
    const std::vector<Point> path = Take(CrowdOf(service).PathOf({id}, &heights));
    heights.resize(path.size());
    CopyOut(path, points, capacity, count, [z = heights.begin()](Point at) mutable {
      return tusk_point3{at.x, at.y, *z++};
    });
  });
}

}  // extern "C"
}  // namespace tusk::internal::c
