// tusk for C, and for any language that can call a shared library. Link with tusk::c.
//
// Errors   A call that can fail returns a tusk_result, and writes the reason into its last argument
//          unless that is null. A refused call changes nothing. No exception ever leaves a call.
// Structs  One that begins with `size` may grow. Zero it, set `size` to its sizeof, and fill in
//          what you need, whether tusk is to read it or write it. Zero is every field's default.
// Enums    Later releases may add values, and never change one.
// Units    Lengths are in the map's units, and times in seconds. Heights are along z.
// Memory   tusk copies what it is given. Text is UTF-8. Flags are 0 or 1.
// Threads  A call that takes a `const tusk_service*` is safe from any thread. The others belong to
//          one thread at a time.
#ifndef TUSK_C_API_H_
#define TUSK_C_API_H_

#include <stddef.h>
#include <stdint.h>

#if !defined(_WIN32)
#define TUSK_API __attribute__((visibility("default")))
#elif defined(TUSK_C_STATIC)  // Define it to link the static library.
#define TUSK_API
#elif defined(TUSK_C_EXPORTS)
#define TUSK_API __declspec(dllexport)
#else
#define TUSK_API __declspec(dllimport)
#endif

#ifdef __cplusplus
extern "C" {
#endif

// Each has a destroy function, which also takes null. None needs another to stay alive.
typedef struct tusk_config tusk_config;    // Settings and profiles.
typedef struct tusk_body tusk_body;        // An outline, profiles and a walker. It never changes.
typedef struct tusk_service tusk_service;  // A world, its searches and its agents.
typedef struct tusk_path tusk_path;        // The answer of tusk_find_now.

// Zero is null, and none is handed out twice.
typedef uint64_t tusk_obstacle_id;  // Names an obstacle, area, link, layer or mesh.
typedef uint64_t tusk_ticket;
typedef uint64_t tusk_agent_id;

typedef int32_t tusk_result;
enum {
  TUSK_OK = 0,
  TUSK_REFUSED = 1,  // A bad argument, file or setting.
  TUSK_OUT_OF_MEMORY = 2,
  TUSK_FAILED = 3  // Anything else.
};

typedef struct tusk_error {
  char message[512];  // Ends in a zero. It is written only on failure.
} tusk_error;

typedef struct tusk_point {
  double x, y;
} tusk_point;

typedef struct tusk_point3 {
  double x, y, z;
} tusk_point3;

typedef struct tusk_box {
  tusk_point min, max;
} tusk_box;

typedef struct tusk_names {
  const char* const* items;
  size_t count;
} tusk_names;

// Such as "0.1.0".
TUSK_API const char* tusk_version(void);

// ---- Settings and profiles ----

enum {
  TUSK_RULE_FORBID = 0,  // Areas and links with the tag are walls.
  TUSK_RULE_ALLOW = 1,   // Opens obstacles with the tag, and a restricted tag.
  TUSK_RULE_COST = 2,    // The value multiplies the length travelled inside.
  TUSK_RULE_TOLL = 3     // The value is added on each entry.
};

// From TOML text. Null gives the defaults.
TUSK_API tusk_result tusk_config_create(const char* toml, tusk_config** config, tusk_error*);
TUSK_API tusk_result tusk_config_load(const char* file, tusk_config** config, tusk_error*);
TUSK_API void tusk_config_destroy(tusk_config*);
// Applies "section.key=value".
TUSK_API tusk_result tusk_config_set(tusk_config*, const char* assignment, tusk_error*);
// Makes the profile if there is none of that name.
TUSK_API tusk_result tusk_config_add_rule(tusk_config*, const char* profile, const char* tag,
                                          int32_t rule, double value, tusk_error*);

// ---- Bodies ----

typedef struct tusk_body_spec {
  size_t size;
  const tusk_point* corners;  // Of a convex outline. With none, the body is a disc.
  size_t corner_count;
  tusk_names profiles;
  double radius;  // Of a disc.
  // As in tusk::Walker. 0 is the default of each, and a negative step or slope is none.
  double height, step, slope, cell;
} tusk_body_spec;

// The outline and the profiles are checked where the body is used. A null body is a point.
TUSK_API tusk_result tusk_body_create(const tusk_body_spec*, tusk_body** body, tusk_error*);
TUSK_API void tusk_body_destroy(tusk_body*);

// ---- Making a service. A null config gives the defaults. ----

enum { TUSK_COORDS_AUTO = 0, TUSK_COORDS_PLANAR = 1, TUSK_COORDS_DEGREES = 2 };

// As tusk::MapOptions.
typedef struct tusk_map_options {
  size_t size;
  tusk_names layers, area_layers, skipped_layers;
  const char* solid_property;
  int64_t coords;  // A TUSK_COORDS_ value.
  tusk_names where, levels;
  int64_t fixed_tiles;  // 0 or 1.
  int64_t z_up;         // For a 3D level. If 0, its y is up, and its x, y, z are x, -z, y here.
} tusk_map_options;

// An empty world.
TUSK_API tusk_result tusk_service_create(tusk_box bounds, const tusk_config*,
                                         tusk_service** service, tusk_error*);
// A world whose bodies stay on these polygons: `ring_counts[i]` rings make the ith, outline first,
// and `ring_sizes[j]` of the points make the jth ring.
TUSK_API tusk_result tusk_service_create_on_floor(const tusk_point* points,
                                                  const size_t* ring_sizes,
                                                  const size_t* ring_counts, size_t polygon_count,
                                                  const tusk_config*, tusk_service** service,
                                                  tusk_error*);
// A world that has only the layers and meshes that are added to it.
TUSK_API tusk_result tusk_service_create_with_no_ground(tusk_box bounds, const tusk_config*,
                                                        tusk_service** service, tusk_error*);
// From a map file or, if `bytes` is not null, from those; `file` is then for messages and for
// finding tilesets. The options may be null. A name that ends in .obj, .gltf or .glb is a 3D
// level, whose meshes are named "level". Parts of it with the name of a tag in the config get that
// tag.
TUSK_API tusk_result tusk_service_load(const char* file, const void* bytes, size_t byte_count,
                                       const tusk_map_options*, const tusk_config*,
                                       tusk_service** service, tusk_error*);
// Drops its open requests.
TUSK_API void tusk_service_destroy(tusk_service*);

// New requests follow the new settings.
TUSK_API tusk_result tusk_reconfigure(tusk_service*, const tusk_config*, tusk_error*);
// Cancels every open request and drops all that was learned.
TUSK_API tusk_result tusk_reset(tusk_service*, tusk_error*);
// For a map that was in degrees, whose world is in metres. They convert the point in place.
TUSK_API tusk_result tusk_to_metres(const tusk_service*, tusk_point* point, tusk_error*);
TUSK_API tusk_result tusk_to_degrees(const tusk_service*, tusk_point* point, tusk_error*);

// ---- Edits ----

enum { TUSK_ROLE_OBSTACLE = 0, TUSK_ROLE_AREA = 1, TUSK_ROLE_LINK = 2, TUSK_ROLE_LAYER = 3 };
enum {
  TUSK_SHAPE_POLYGON = 0,
  TUSK_SHAPE_BOX = 1,     // Two points: the least corner and the greatest.
  TUSK_SHAPE_WALL = 2,    // Two or more.
  TUSK_SHAPE_CIRCLE = 3,  // One.
  TUSK_SHAPE_CAPSULE = 4  // Two.
};

// As tusk::Feature, or tusk::Layer, which is a polygon and cannot replace a feature.
typedef struct tusk_feature {
  size_t size;
  const tusk_point* points;  // A link has two, from and to, and no shape.
  size_t point_count;
  const size_t* ring_sizes;  // Only for a polygon with holes: the outline's, then theirs.
  size_t ring_count;
  tusk_names tags;
  int32_t role, shape;
  int32_t one_way;      // Of a link.
  double radius;        // Grows any shape but a box.
  double cost;          // Of a link. 0: its length.
  int64_t has_heights;  // Not 0: an obstacle or area has only this range of heights.
  double min_height, max_height;
  double height;     // Of a link's or a layer's first point.
  double to_height;  // Of a link's second.
  tusk_point slope;  // Of a layer.
} tusk_feature;

// As tusk::Mesh.
typedef struct tusk_mesh {
  size_t size;
  const tusk_point3* vertices;
  size_t vertex_count;
  const uint32_t* indices;  // Three for each triangle.
  size_t index_count;
  tusk_names tags;
} tusk_mesh;

// `id` may be null.
TUSK_API tusk_result tusk_add(tusk_service*, const tusk_feature*, tusk_obstacle_id* id,
                              tusk_error*);
TUSK_API tusk_result tusk_add_mesh(tusk_service*, const tusk_mesh*, tusk_obstacle_id* id,
                                   tusk_error*);
TUSK_API tusk_result tusk_remove(tusk_service*, tusk_obstacle_id, tusk_error*);
TUSK_API tusk_result tusk_move(tusk_service*, tusk_obstacle_id, tusk_point by, tusk_error*);
TUSK_API tusk_result tusk_raise(tusk_service*, tusk_obstacle_id, double by, tusk_error*);
TUSK_API tusk_result tusk_replace(tusk_service*, tusk_obstacle_id, const tusk_feature*,
                                  tusk_error*);
TUSK_API tusk_result tusk_set_enabled(tusk_service*, tusk_obstacle_id, int32_t enabled,
                                      tusk_error*);
TUSK_API tusk_result tusk_set_tags(tusk_service*, tusk_obstacle_id, tusk_names tags, tusk_error*);

// As tusk::World::AddCostGrid and SetCosts. Null `multipliers` make every cell of a new grid 1.
TUSK_API tusk_result tusk_add_cost_grid(tusk_service*, tusk_box area, int32_t width, int32_t height,
                                        const float* multipliers, tusk_names tags,
                                        tusk_obstacle_id* id, tusk_error*);
TUSK_API tusk_result tusk_set_costs(tusk_service*, tusk_obstacle_id grid, int32_t x, int32_t y,
                                    int32_t width, int32_t height, const float* multipliers,
                                    tusk_error*);

// Places a named grid of `width` by `height` cells over `area`, row by row. All but 0 is solid.
TUSK_API tusk_result tusk_add_grid(tusk_service*, const char* name, tusk_box area, int32_t width,
                                   int32_t height, const uint32_t* values, tusk_error*);
// Changes a cell of such a grid, or of a map's tile layer.
TUSK_API tusk_result tusk_set_cell(tusk_service*, const char* name, int32_t x, int32_t y,
                                   uint32_t value, tusk_error*);
// The features that the map gives this id or, failing that, this name. Like every call with a
// `capacity`, it writes as many as fit, and sets `count` to how many there are.
TUSK_API tusk_result tusk_find_features(const tusk_service*, const char* name,
                                        tusk_obstacle_id* ids, size_t capacity, size_t* count,
                                        tusk_error*);

// Publishes the edits that `edits` makes as one version, which is the quick way to make many.
// `edits` must return normally, and must not tick or destroy the service.
TUSK_API tusk_result tusk_edit(tusk_service*, void (*edits)(tusk_service*, void* context),
                               void* context, tusk_error*);

// ---- Paths ----

enum {
  TUSK_GOAL_POINT = 0,      // Get within `range` of `to`.
  TUSK_GOAL_OBSTACLE = 1,   // Get within `range` of the outline of `obstacle`.
  TUSK_GOAL_ANY_OF = 2,     // Get within `range` of the cheapest of `points`.
  TUSK_GOAL_AWAY_FROM = 3,  // Get at least `range` away from `to`.
  TUSK_GOAL_WANDER = 4      // Go to a place within `range` of `to`, picked by `seed`.
};

// As tusk::PathRequest.
typedef struct tusk_request {
  size_t size;
  const tusk_body* body;
  const tusk_point* points;
  size_t point_count;
  int32_t goal, clear_line, priority;
  tusk_point from, to;
  double range, margin;
  double snap;  // 0: a tenth of the body's radius. Negative: none.
  tusk_obstacle_id obstacle;
  uint64_t seed;
  uint64_t agent;         // The game's own number for who asks, or 0. It is no tusk_agent_id.
  int64_t refine;         // Not 0: go on to the shortest path.
  const double* heights;  // One for each of `points`. Null: all are at `to_height`.
  double from_height, to_height;
} tusk_request;

// As tusk::Status. All but the first are final.
enum {
  TUSK_PARTIAL = 0,
  TUSK_FOUND = 1,
  TUSK_UNREACHABLE = 2,
  TUSK_GAVE_UP = 3,
  TUSK_START_BLOCKED = 4,
  TUSK_BACKED_OFF = 5,
  TUSK_THROTTLED = 6,
  TUSK_CANCELLED = 7,
  TUSK_BUSY = 8,
  TUSK_INVALID = 9
};

// As tusk::PathUpdate. What it points to lasts until the next tusk_tick, or as long as its path.
typedef struct tusk_update {
  size_t size;
  const tusk_point* points;
  size_t point_count;
  const size_t* links;  // Each i for which points[i] to points[i + 1] is a link.
  size_t link_count;
  size_t goal_index;
  const char* reason;  // Never null.
  int32_t status, has_closest;
  tusk_point closest;
  double length, cost;
  tusk_ticket ticket;
  uint64_t world_version;
  const double* heights;  // One for each point, or none in a flat world.
  size_t height_count;
} tusk_update;

// The answer comes from a later tusk_tick.
TUSK_API tusk_result tusk_request_path(tusk_service*, const tusk_request*, tusk_ticket* ticket,
                                       tusk_error*);
// It is no error if the request has already ended.
TUSK_API tusk_result tusk_cancel(tusk_service*, tusk_ticket, tusk_error*);
// Cancels the requests with this `agent` number, and lifts their throttle.
TUSK_API tusk_result tusk_forget_agent(tusk_service*, uint64_t agent, tusk_error*);
// Call once a frame. Collects the updates, and walks the agents for `seconds`. Either count may be
// null.
TUSK_API tusk_result tusk_tick(tusk_service*, double seconds, size_t* update_count,
                               size_t* event_count, tusk_error*);
TUSK_API tusk_result tusk_get_update(tusk_service*, size_t index, tusk_update*, tusk_error*);
// Blocks until the workers have done all that they may before the next tick.
TUSK_API tusk_result tusk_wait(tusk_service*, tusk_error*);
// Has the workers prewarm `area` for this body whenever no request is waiting.
TUSK_API tusk_result tusk_prewarm(tusk_service*, const tusk_body*, tusk_box area, tusk_error*);

// Searches on this thread, and describes the answer in `update`.
TUSK_API tusk_result tusk_find_now(const tusk_service*, const tusk_request*, tusk_path** path,
                                   tusk_update* update, tusk_error*);
TUSK_API void tusk_path_destroy(tusk_path*);
// "found", "gave_up" and so on, or "unknown".
TUSK_API const char* tusk_status_name(int32_t status);

// ---- Small queries ----

TUSK_API tusk_result tusk_fits(const tusk_service*, const tusk_body*, tusk_point at, int32_t* fits,
                               tusk_error*);
// The share of the way, 0 to 1, that the body can go.
TUSK_API tusk_result tusk_sweep(const tusk_service*, const tusk_body*, tusk_point from,
                                tusk_point to, double* share, tusk_error*);
// As tusk::SweepHit. If the way is clear, `blocked` is 0, `share` is 1 and `at` is its end.
typedef struct tusk_hit {
  size_t size;
  int32_t blocked;
  double share;
  tusk_point at;
  tusk_point normal;
  tusk_obstacle_id obstacle;
  double height;  // Of the floor at `at`.
} tusk_hit;
// A sweep that says what it hit.
TUSK_API tusk_result tusk_cast(const tusk_service*, const tusk_body*, tusk_point from,
                               tusk_point to, tusk_hit* hit, tusk_error*);
// Where the body ends if it moves toward `to` and slides along the walls that it meets.
TUSK_API tusk_result tusk_slide(const tusk_service*, const tusk_body*, tusk_point from,
                                tusk_point to, tusk_point* end, tusk_error*);

// The calls above start on the floor under height 0. These take a height, as tusk::BodyView does.
TUSK_API tusk_result tusk_cast_3d(const tusk_service*, const tusk_body*, tusk_point3 from,
                                  tusk_point to, tusk_hit* hit, tusk_error*);
TUSK_API tusk_result tusk_slide_3d(const tusk_service*, const tusk_body*, tusk_point3 from,
                                   tusk_point to, tusk_point3* end, tusk_error*);
// Puts `at` on the floor under it, if one is `found`, whether or not the body fits there.
TUSK_API tusk_result tusk_floor_at(const tusk_service*, const tusk_body*, tusk_point3* at,
                                   int32_t* found, tusk_error*);
// Moves `at` to the nearest place within `reach` where the body fits, on any floor.
TUSK_API tusk_result tusk_nearest_floor(const tusk_service*, const tusk_body*, tusk_point3* at,
                                        double reach, int32_t* found, tusk_error*);

// The outlines of what can be reached within a cost, as from tusk::Service::RegionWithin.
typedef struct tusk_region tusk_region;
TUSK_API tusk_result tusk_region_within(const tusk_service*, const tusk_body*, tusk_point from,
                                        double cost, double spacing, tusk_region** region,
                                        size_t* ring_count, tusk_error*);
// The points last as long as the region.
TUSK_API tusk_result tusk_region_ring(const tusk_region*, size_t index, const tusk_point** points,
                                      size_t* count, tusk_error*);
TUSK_API void tusk_region_destroy(tusk_region*);

// Moves `at` to the nearest place within `reach` where the body fits, if one is `found`.
TUSK_API tusk_result tusk_nearest_fit(const tusk_service*, const tusk_body*, tusk_point* at,
                                      double reach, int32_t* found, tusk_error*);
// Whether the body can still take the whole of a path. It reads the points, links and heights.
TUSK_API tusk_result tusk_is_clear(const tusk_service*, const tusk_body*, const tusk_update* path,
                                   int32_t* clear, tusk_error*);
TUSK_API tusk_result tusk_get_bounds(const tusk_service*, tusk_box* bounds, tusk_error*);
TUSK_API tusk_result tusk_has_floors(const tusk_service*, int32_t* has_floors, tusk_error*);
TUSK_API tusk_result tusk_get_world_version(const tusk_service*, uint64_t* version, tusk_error*);
// Prometheus's text format, with a final zero that counts in `count`.
TUSK_API tusk_result tusk_get_metrics(tusk_service*, char* text, size_t capacity, size_t* count,
                                      tusk_error*);

// ---- Agents, as in tusk::Crowd ----

// As tusk::CrowdOptions.
typedef struct tusk_crowd_options {
  size_t size;
  int32_t avoidance;
  int32_t requests_per_tick;  // 0: the default.
  int64_t no_squeezing;
} tusk_crowd_options;

// As tusk::AgentSpec.
typedef struct tusk_agent_spec {
  size_t size;
  const tusk_body* body;
  int32_t priority, moved_by_game, waits_at_links;
  tusk_point at;
  double speed;  // In the map's units a second. 0: one.
  double margin;
  double acceleration, turn_rate;  // 0: no limit.
  tusk_point heading;              // 0, 0: along x.
  double mass;                     // 0: one.
  int32_t team, holds_position;
  double height;
} tusk_agent_spec;

// Where to go. The fields mean what they do in tusk_request.
typedef struct tusk_order {
  size_t size;
  const tusk_point* points;
  size_t point_count;
  int32_t goal, clear_line;
  tusk_point to;
  double range;
  tusk_obstacle_id obstacle;
  uint64_t seed;
  const double* heights;
  double to_height;
} tusk_order;

// As tusk::AgentState.
enum {
  TUSK_AGENT_IDLE = 0,
  TUSK_AGENT_WAITING = 1,
  TUSK_AGENT_WALKING = 2,
  TUSK_AGENT_AT_LINK = 3,
  TUSK_AGENT_STOPPED_SHORT = 4,
  TUSK_AGENT_STUCK = 5
};

typedef struct tusk_agent_status {
  size_t size;
  int32_t state;  // A TUSK_AGENT_ value.
  tusk_point at, velocity;
  tusk_point heading;
  double height;
} tusk_agent_status;

// As tusk::AgentEventKind.
enum {
  TUSK_EVENT_ARRIVED = 0,
  TUSK_EVENT_AS_CLOSE_AS_IT_GETS = 1,
  TUSK_EVENT_REACHED_LINK = 2,
  TUSK_EVENT_DISPLACED = 3,
  TUSK_EVENT_STUCK = 4,
  TUSK_EVENT_JAMMED = 5
};

typedef struct tusk_event {
  size_t size;
  const char* reason;  // Never null. It lasts until the next tusk_tick.
  int32_t kind;        // A TUSK_EVENT_ value.
  tusk_agent_id agent;
  tusk_point at, to;
  tusk_obstacle_id link;
  double height, to_height;
} tusk_event;

TUSK_API tusk_result tusk_set_crowd_options(tusk_service*, const tusk_crowd_options*, tusk_error*);
TUSK_API tusk_result tusk_agent_add(tusk_service*, const tusk_agent_spec*, tusk_agent_id* id,
                                    tusk_error*);
TUSK_API tusk_result tusk_agent_remove(tusk_service*, tusk_agent_id, tusk_error*);
// Changes all but the agent's position and heading. A `speed` of 0 keeps the present one.
TUSK_API tusk_result tusk_agent_set_spec(tusk_service*, tusk_agent_id, const tusk_agent_spec*,
                                         tusk_error*);
// The spec's `body` lasts until the next call of this function.
TUSK_API tusk_result tusk_agent_get_spec(tusk_service*, tusk_agent_id, tusk_agent_spec*,
                                         tusk_error*);
// Fills in the order only if the agent has one. Its `points` last until the next call.
TUSK_API tusk_result tusk_agent_get_order(tusk_service*, tusk_agent_id, int32_t* has_order,
                                          tusk_order*, tusk_error*);
TUSK_API tusk_result tusk_get_agents(tusk_service*, tusk_agent_id* ids, size_t capacity,
                                     size_t* count, tusk_error*);
// Those whose bodies come within `reach` of `at`, nearest first.
TUSK_API tusk_result tusk_agents_near(tusk_service*, tusk_point at, double reach,
                                      tusk_agent_id* ids, size_t capacity, size_t* count,
                                      tusk_error*);
// Cheap enough to call on every tick, which is how to chase.
TUSK_API tusk_result tusk_agent_move_to(tusk_service*, tusk_agent_id, tusk_point to, double range,
                                        tusk_error*);
// Takes any kind of goal.
TUSK_API tusk_result tusk_agent_give(tusk_service*, tusk_agent_id, const tusk_order*, tusk_error*);
// Sends each member to its own spot round `to`.
TUSK_API tusk_result tusk_move_group(tusk_service*, const tusk_agent_id* members, size_t count,
                                     tusk_point to, tusk_error*);
// The same for any order. With a range, members fill the ring at that range.
TUSK_API tusk_result tusk_give_group(tusk_service*, const tusk_agent_id* members, size_t count,
                                     const tusk_order*, tusk_error*);
TUSK_API tusk_result tusk_agent_stop(tusk_service*, tusk_agent_id, tusk_error*);
TUSK_API tusk_result tusk_agent_set_speed(tusk_service*, tusk_agent_id, double speed, tusk_error*);
// A knockback or a teleport.
TUSK_API tusk_result tusk_agent_set_position(tusk_service*, tusk_agent_id, tusk_point, tusk_error*);
// Where the game has moved the agent since the last tick.
TUSK_API tusk_result tusk_agent_report_position(tusk_service*, tusk_agent_id, tusk_point,
                                                tusk_error*);
TUSK_API tusk_result tusk_agent_cross_link(tusk_service*, tusk_agent_id, tusk_error*);
TUSK_API tusk_result tusk_agent_get_status(tusk_service*, tusk_agent_id, tusk_agent_status*,
                                           tusk_error*);
// What it has left to walk.
TUSK_API tusk_result tusk_agent_get_path(tusk_service*, tusk_agent_id, tusk_point* points,
                                         size_t capacity, size_t* count, tusk_error*);
TUSK_API tusk_result tusk_get_event(tusk_service*, size_t index, tusk_event*, tusk_error*);

// The same calls with heights. An order takes its own, in tusk_agent_give or tusk_give_group.
TUSK_API tusk_result tusk_agents_near_3d(tusk_service*, tusk_point3 at, double reach,
                                         tusk_agent_id* ids, size_t capacity, size_t* count,
                                         tusk_error*);
TUSK_API tusk_result tusk_agent_set_position_3d(tusk_service*, tusk_agent_id, tusk_point3,
                                                tusk_error*);
TUSK_API tusk_result tusk_agent_report_position_3d(tusk_service*, tusk_agent_id, tusk_point3,
                                                   tusk_error*);
TUSK_API tusk_result tusk_agent_get_path_3d(tusk_service*, tusk_agent_id, tusk_point3* points,
                                            size_t capacity, size_t* count, tusk_error*);

// ---- Saved games, as in tusk/save.h ----

// The bytes last until the next call. They hold the game's own `extra` bytes, and a map's names,
// projection and grids. After a load, a tile layer takes only 0 and the values that it has held.
TUSK_API tusk_result tusk_save_game(tusk_service*, const void* extra, size_t extra_count,
                                    const void** bytes, size_t* byte_count, tusk_error*);
// `extra` lasts as long as the service. It and its count may be null.
TUSK_API tusk_result tusk_load_game(const void* bytes, size_t byte_count, tusk_service** service,
                                    const void** extra, size_t* extra_count, tusk_error*);

#ifdef __cplusplus
}
#endif

#endif  // TUSK_C_API_H_
