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
              TUSK_EVENT_STUCK == static_cast<int>(AgentEventKind::kStuck));

Crowd& CrowdOf(tusk_service* service) {
  std::optional<Crowd>& crowd = Need(service, "service").crowd;
  return crowd ? *crowd : crowd.emplace(service->paths);
}

}  // namespace

extern "C" {

TUSK_API tusk_result tusk_set_crowd_options(tusk_service* service, const tusk_crowd_options* given,
                                            tusk_error* error) {
  return Guard(error, [&] {
    const tusk_crowd_options read = Read(given, "the crowd's options");
    if (read.requests_per_tick < 0) throw Refusal("requests_per_tick must not be negative");
    CrowdOptions options{.avoidance = read.avoidance != 0};
    if (read.requests_per_tick > 0) options.requests_per_tick = read.requests_per_tick;
    CrowdOf(service).SetOptions(options);
  });
}

TUSK_API tusk_result tusk_agent_add(tusk_service* service, const tusk_agent_spec* given,
                                    tusk_agent_id* id, tusk_error* error) {
  return Guard(error, [&] {
    tusk_agent_id& out = Need(id, "id");
    const tusk_agent_spec read = Read(given, "the agent's spec");
    AgentSpec spec{.at = FromC(read.at),
                   .body = BodyOf(read.body).body,
                   .profiles = BodyOf(read.body).profiles,
                   .margin = read.margin,
                   .priority = read.priority,
                   .moved_by_game = read.moved_by_game != 0,
                   .waits_at_links = read.waits_at_links != 0};
    if (read.speed != 0) spec.speed = read.speed;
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
  return Guard(error, [&] {
    std::vector<AgentId> ids;
    ids.reserve(count);
    for (const tusk_agent_id id : Items(members, count, "members")) ids.push_back({id});
    Take(CrowdOf(service).MoveGroup(ids, FromC(to)));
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
    Write({0, static_cast<std::int32_t>(status.state), ToC(status.at), ToC(status.velocity)}, out,
          "the status");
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
           ToC(event.at), ToC(event.to)},
          out, "the event");
  });
}

}  // extern "C"
}  // namespace tusk::internal::c
