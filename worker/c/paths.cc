// The C API's requests, ticks and small queries.
#include <functional>
#include <memory>

#include "worker/c/boundary.h"

namespace tusk::internal::c {
namespace {

// Paths are handed out in place.
static_assert(sizeof(Point) == sizeof(tusk_point) && offsetof(Point, y) == offsetof(tusk_point, y));

constexpr bool Same(int code, Status status) { return code == static_cast<int>(status); }
static_assert(Same(TUSK_PARTIAL, Status::kPartial) && Same(TUSK_FOUND, Status::kFound) &&
              Same(TUSK_UNREACHABLE, Status::kUnreachable) && Same(TUSK_GAVE_UP, Status::kGaveUp) &&
              Same(TUSK_START_BLOCKED, Status::kStartBlocked) &&
              Same(TUSK_BACKED_OFF, Status::kBackedOff) &&
              Same(TUSK_THROTTLED, Status::kThrottled) &&
              Same(TUSK_CANCELLED, Status::kCancelled) && Same(TUSK_BUSY, Status::kBusy) &&
              Same(TUSK_INVALID, Status::kInvalid));

PathRequest ToRequest(const tusk_request* given) {
  const tusk_request request = Read(given, "the request");
  const tusk_body& body = BodyOf(request.body);
  Order order = ToOrder({.size = sizeof(tusk_order),
                         .points = request.points,
                         .point_count = request.point_count,
                         .goal = request.goal,
                         .clear_line = request.clear_line,
                         .to = request.to,
                         .range = request.range,
                         .obstacle = request.obstacle,
                         .seed = request.seed,
                         .heights = request.heights,
                         .to_height = request.to_height});
  PathRequest made{.from = FromC(request.from),
                   .to = order.to,
                   .body = body.body,
                   .profiles = body.profiles,
                   .goal = std::move(order.goal),
                   .range = order.range,
                   .clear_line = order.clear_line,
                   .margin = request.margin,
                   .priority = request.priority,
                   .refine = request.refine != 0,
                   .from_height = request.from_height,
                   .to_height = order.to_height,
                   .walker = body.walker};
  if (request.snap != 0) made.snap = request.snap < 0 ? 0 : request.snap;
  if (request.agent != 0) made.agent = request.agent;
  return made;
}

void Describe(const PathUpdate& update, tusk_update* out) {
  Write<tusk_update>({.size = 0,
                      .points = reinterpret_cast<const tusk_point*>(update.points.data()),
                      .point_count = update.points.size(),
                      .links = update.links.data(),
                      .link_count = update.links.size(),
                      .goal_index = update.goal_index,
                      .reason = update.reason.c_str(),
                      .status = static_cast<std::int32_t>(update.status),
                      .has_closest = update.closest.has_value(),
                      .closest = ToC(update.closest.value_or(Point{})),
                      .length = update.length,
                      .cost = update.cost,
                      .ticket = update.ticket.value,
                      .world_version = update.world_version,
                      .heights = update.heights.data(),
                      .height_count = update.heights.size()},
                     out, "the update");
}

BodyView ViewOf(const tusk_service* service, const tusk_body* given, double height = 0) {
  const tusk_body& body = BodyOf(given);
  BodyView view =
      Take(Need(service, "service").paths.ViewFor(body.body, body.profiles, body.walker));
  view.SetHeight(height);
  return view;
}

}  // namespace

extern "C" {

TUSK_API tusk_result tusk_request_path(tusk_service* service, const tusk_request* request,
                                       tusk_ticket* ticket, tusk_error* error) {
  return Guard(error, [&] {
    tusk_ticket& out = Need(ticket, "ticket");
    out = Need(service, "service").paths.Request(ToRequest(request)).value;
  });
}

TUSK_API tusk_result tusk_cancel(tusk_service* service, tusk_ticket ticket, tusk_error* error) {
  return Guard(error, [&] { Need(service, "service").paths.Cancel({ticket}); });
}

TUSK_API tusk_result tusk_forget_agent(tusk_service* service, uint64_t agent, tusk_error* error) {
  return Guard(error, [&] { Need(service, "service").paths.ForgetAgent(agent); });
}

TUSK_API tusk_result tusk_tick(tusk_service* service, double seconds, size_t* update_count,
                               size_t* event_count, tusk_error* error) {
  return Guard(error, [&] {
    if (Need(service, "service").editing != nullptr) throw Refusal("cannot tick inside tusk_edit");
    service->updates = {};
    service->events = {};
    if (service->crowd) {
      service->events = service->crowd->Advance(seconds);
      service->updates = service->crowd->other_updates();
    } else {
      service->updates = service->paths.Tick();
    }
    if (update_count != nullptr) *update_count = service->updates.size();
    if (event_count != nullptr) *event_count = service->events.size();
  });
}

TUSK_API tusk_result tusk_get_update(tusk_service* service, size_t index, tusk_update* update,
                                     tusk_error* error) {
  return Guard(error, [&] { Describe(At(Need(service, "service").updates, index), update); });
}

TUSK_API tusk_result tusk_wait(tusk_service* service, tusk_error* error) {
  return Guard(error, [&] { Need(service, "service").paths.Wait(); });
}

TUSK_API tusk_result tusk_prewarm(tusk_service* service, const tusk_body* body, tusk_box area,
                                  tusk_error* error) {
  return Guard(error, [&] {
    Service& paths = Need(service, "service").paths;
    Take(paths.Prewarm(BodyOf(body).body, FromC(area), BodyOf(body).profiles, BodyOf(body).walker));
  });
}

TUSK_API tusk_result tusk_find_now(const tusk_service* service, const tusk_request* request,
                                   tusk_path** path, tusk_update* update, tusk_error* error) {
  return Guard(error, [&] {
    tusk_path*& out = Need(path, "path");
    auto found = std::make_unique<tusk_path>();
    found->update = Need(service, "service").paths.FindNow(ToRequest(request));
    Describe(found->update, update);
    out = found.release();
  });
}

TUSK_API void tusk_path_destroy(tusk_path* path) { delete path; }

TUSK_API const char* tusk_status_name(int32_t status) {
  if (status < TUSK_PARTIAL || status > TUSK_INVALID) return "unknown";
  return ToString(static_cast<Status>(status)).data();  // The whole of a literal.
}

TUSK_API tusk_result tusk_fits(const tusk_service* service, const tusk_body* body, tusk_point at,
                               int32_t* fits, tusk_error* error) {
  return Guard(error, [&] { Need(fits, "fits") = ViewOf(service, body).Fits(FromC(at)); });
}

TUSK_API tusk_result tusk_sweep(const tusk_service* service, const tusk_body* body, tusk_point from,
                                tusk_point to, double* share, tusk_error* error) {
  return Guard(error,
               [&] { Need(share, "share") = ViewOf(service, body).Sweep(FromC(from), FromC(to)); });
}

TUSK_API tusk_result tusk_cast(const tusk_service* service, const tusk_body* body, tusk_point from,
                               tusk_point to, tusk_hit* hit, tusk_error* error) {
  return tusk_cast_3d(service, body, {from.x, from.y, 0}, to, hit, error);
}

TUSK_API tusk_result tusk_cast_3d(const tusk_service* service, const tusk_body* body,
                                  tusk_point3 from, tusk_point to, tusk_hit* hit,
                                  tusk_error* error) {
  return Guard(error, [&] {
    BodyView view = ViewOf(service, body, from.z);
    const std::optional<SweepHit> found = view.Cast(PlanOf(from), FromC(to));
    const SweepHit end = found.value_or(SweepHit{.share = 1, .at = FromC(to)});
    const double height = view.FloorAlong(PlanOf(from), end.at).value_or(from.z);
    Write<tusk_hit>(
        {0, found.has_value(), end.share, ToC(end.at), ToC(end.normal), end.obstacle.value, height},
        hit, "the hit");
  });
}

TUSK_API tusk_result tusk_slide(const tusk_service* service, const tusk_body* body, tusk_point from,
                                tusk_point to, tusk_point* end, tusk_error* error) {
  return Guard(
      error, [&] { Need(end, "end") = ToC(ViewOf(service, body).Slide(FromC(from), FromC(to))); });
}

TUSK_API tusk_result tusk_slide_3d(const tusk_service* service, const tusk_body* body,
                                   tusk_point3 from, tusk_point to, tusk_point3* end,
                                   tusk_error* error) {
  return Guard(error, [&] {
    BodyView view = ViewOf(service, body, from.z);
    std::vector<Point> way;
    view.Slide(PlanOf(from), FromC(to), &way);
    for (const Point next : way) {
      from = {next.x, next.y, view.FloorAlong(PlanOf(from), next).value_or(from.z)};
      view.SetHeight(from.z);
    }
    Need(end, "end") = from;
  });
}

TUSK_API tusk_result tusk_floor_at(const tusk_service* service, const tusk_body* body,
                                   tusk_point3* at, int32_t* found, tusk_error* error) {
  return Guard(error, [&] {
    const tusk_point3 given = Need(at, "at");
    const std::optional<double> height = ViewOf(service, body, given.z).FloorAt(PlanOf(given));
    Need(found, "found") = height.has_value();
    if (height) at->z = *height;
  });
}

TUSK_API tusk_result tusk_nearest_floor(const tusk_service* service, const tusk_body* body,
                                        tusk_point3* at, double reach, int32_t* found,
                                        tusk_error* error) {
  return Guard(error, [&] {
    const tusk_point3 given = Need(at, "at");
    const std::optional<Point3> place =
        ViewOf(service, body, given.z).NearestFloor(PlanOf(given), reach);
    Need(found, "found") = place.has_value();
    if (place) *at = {place->x, place->y, place->z};
  });
}

TUSK_API tusk_result tusk_region_within(const tusk_service* service, const tusk_body* body,
                                        tusk_point from, double cost, double spacing,
                                        tusk_region** region, size_t* ring_count,
                                        tusk_error* error) {
  return Guard(error, [&] {
    tusk_region*& out = Need(region, "region");
    const Service& paths = Need(service, "service").paths;
    auto rings = Take(
        paths.RegionWithin(BodyOf(body).body, FromC(from), cost, BodyOf(body).profiles, spacing));
    Need(ring_count, "ring_count") = rings.size();
    out = new tusk_region{std::move(rings)};
  });
}

TUSK_API tusk_result tusk_region_ring(const tusk_region* region, size_t index,
                                      const tusk_point** points, size_t* count, tusk_error* error) {
  return Guard(error, [&] {
    if (index >= Need(region, "region").rings.size()) throw Refusal("the region has no such ring");
    Need(points, "points") = reinterpret_cast<const tusk_point*>(region->rings[index].data());
    Need(count, "count") = region->rings[index].size();
  });
}

TUSK_API void tusk_region_destroy(tusk_region* region) { delete region; }

TUSK_API tusk_result tusk_nearest_fit(const tusk_service* service, const tusk_body* body,
                                      tusk_point* at, double reach, int32_t* found,
                                      tusk_error* error) {
  return Guard(error, [&] {
    const std::optional<Point> fit = ViewOf(service, body).NearestFit(FromC(Need(at, "at")), reach);
    Need(found, "found") = fit.has_value();
    if (fit) *at = ToC(*fit);
  });
}

TUSK_API tusk_result tusk_is_clear(const tusk_service* service, const tusk_body* body,
                                   const tusk_update* path, int32_t* clear, tusk_error* error) {
  return Guard(error, [&] {
    const tusk_update update = Read(path, "the path");
    Need(clear, "clear") =
        !ViewOf(service, body)
             .FirstBlocked(ToPoints(update.points, update.point_count),
                           Items(update.links, update.link_count, "links"),
                           Items(update.heights, update.height_count, "heights"));
  });
}

TUSK_API tusk_result tusk_get_bounds(const tusk_service* service, tusk_box* bounds,
                                     tusk_error* error) {
  return Guard(error, [&] {
    const Box box = Need(service, "service").paths.bounds();
    Need(bounds, "bounds") = {ToC(box.min), ToC(box.max)};
  });
}

TUSK_API tusk_result tusk_has_floors(const tusk_service* service, int32_t* has_floors,
                                     tusk_error* error) {
  return Guard(
      error, [&] { Need(has_floors, "has_floors") = Need(service, "service").paths.has_floors(); });
}

TUSK_API tusk_result tusk_get_world_version(const tusk_service* service, uint64_t* version,
                                            tusk_error* error) {
  return Guard(error,
               [&] { Need(version, "version") = Need(service, "service").paths.world_version(); });
}

TUSK_API tusk_result tusk_get_metrics(tusk_service* service, char* text, size_t capacity,
                                      size_t* count, tusk_error* error) {
  return Guard(error, [&] {
    const std::string metrics = ToPrometheus(Need(service, "service").paths.metrics()) + '\0';
    CopyOut(metrics, text, capacity, count, std::identity());
    if (capacity > 0) text[std::min(capacity, metrics.size()) - 1] = '\0';
  });
}

}  // extern "C"
}  // namespace tusk::internal::c
