// The C API, from C99.
#include "tusk/c_api.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(condition) Check(condition, #condition, __LINE__)
#define OK(call) CHECK((call) == TUSK_OK)
#define REFUSED(call, cause) CHECK((call) == TUSK_REFUSED && strstr(error.message, cause) != NULL)
#define NEAR(a, b) CHECK((a) - (b) < 0.01 && (b) - (a) < 0.01)
#define NAMES(name) ((tusk_names){(const char*[]){name}, 1})

static tusk_error error;
static const tusk_box kBounds = {{0, 0}, {20, 10}};
static const tusk_point kWest = {2, 5}, kEast = {18, 5};

static void Check(int holds, const char* text, int line) {
  if (holds) return;
  fprintf(stderr, "line %d: %s\nlast error: %s\n", line, text, error.message);
  exit(1);
}

static tusk_service* NewService(const tusk_config* config) {
  tusk_service* service = NULL;
  OK(tusk_service_create(kBounds, config, &service, &error));
  return service;
}

static tusk_body* NewDisc(double radius, tusk_names profiles) {
  const tusk_body_spec spec = {.size = sizeof spec, .radius = radius, .profiles = profiles};
  tusk_body* body = NULL;
  OK(tusk_body_create(&spec, &body, &error));
  return body;
}

// A box from x = 8 to 12, up to `top`.
static tusk_obstacle_id AddBlock(tusk_service* service, int32_t role, double top, const char* tag) {
  const tusk_feature box = {.size = sizeof box,
                            .role = role,
                            .shape = TUSK_SHAPE_BOX,
                            .points = (tusk_point[]){{8, 0}, {12, top}},
                            .point_count = 2,
                            .tags = NAMES(tag)};
  tusk_obstacle_id id = 0;
  OK(tusk_add(service, &box, &id, &error));
  return id;
}

static tusk_request Across(const tusk_body* body) {
  return (tusk_request){.size = sizeof(tusk_request), .body = body, .from = kWest, .to = kEast};
}

// Only the answer's numbers outlive this.
static tusk_update Find(const tusk_service* service, tusk_request request) {
  tusk_update update = {.size = sizeof update};
  tusk_path* path = NULL;
  OK(tusk_find_now(service, &request, &path, &update, &error));
  tusk_path_destroy(path);
  return update;
}

static int Fits(const tusk_service* service, double x, double y) {
  int32_t fits = 0;
  OK(tusk_fits(service, NULL, (tusk_point){x, y}, &fits, &error));
  return fits;
}

static tusk_update AwaitFinal(tusk_service* service) {
  tusk_update update = {.size = sizeof update};
  for (int tick = 0; tick < 100 && update.status == TUSK_PARTIAL; ++tick) {
    size_t count = 0;
    OK(tusk_wait(service, &error));
    OK(tusk_tick(service, 0, &count, NULL, &error));
    if (count > 0) OK(tusk_get_update(service, count - 1, &update, &error));
  }
  return update;
}

static void TestRequests(void) {
  tusk_service* service = NewService(NULL);
  const tusk_obstacle_id block = AddBlock(service, TUSK_ROLE_OBSTACLE, 7, "rock");
  const tusk_request request = Across(NULL);
  tusk_ticket ticket = 0;
  OK(tusk_prewarm(service, NULL, kBounds, &error));
  OK(tusk_request_path(service, &request, &ticket, &error));
  tusk_update update = AwaitFinal(service);
  CHECK(update.ticket == ticket && strcmp(tusk_status_name(update.status), "found") == 0);
  NEAR(update.length, 16.649);
  CHECK(update.points[0].x == 2 && update.points[update.point_count - 1].x == 18);

  int32_t clear = 0;
  OK(tusk_is_clear(service, NULL, &update, &clear, &error));
  CHECK(clear);
  OK(tusk_move(service, block, (tusk_point){0, 1}, &error));
  OK(tusk_is_clear(service, NULL, &update, &clear, &error));
  CHECK(!clear);

  OK(tusk_request_path(service, &request, &ticket, &error));
  OK(tusk_cancel(service, ticket, &error));
  CHECK(AwaitFinal(service).status == TUSK_CANCELLED);
  REFUSED(tusk_get_update(service, 1, &update, &error), "count of 1");

  char metrics[16384];
  size_t count = 0;
  OK(tusk_get_metrics(service, metrics, 8, &count, &error));
  CHECK(strlen(metrics) == 7 && count > 8);
  OK(tusk_get_metrics(service, metrics, sizeof metrics, &count, &error));
  CHECK(strlen(metrics) + 1 == count && strstr(metrics, "tusk_requests_total 2\n") != NULL);
  tusk_service_destroy(service);
}

static void TestGoalsAndSmallQueries(void) {
  tusk_service* service = NewService(NULL);
  tusk_request request = Across(NULL);
  request.goal = TUSK_GOAL_OBSTACLE;
  request.obstacle = AddBlock(service, TUSK_ROLE_OBSTACLE, 10, "rock");
  request.range = 1;
  NEAR(Find(service, request).length, 5);
  request.goal = TUSK_GOAL_ANY_OF;
  request.points = (tusk_point[]){{18, 5}, {2, 9}};
  request.point_count = 2;
  CHECK(Find(service, request).goal_index == 1);
  const tusk_update shut = Find(service, Across(NULL));
  CHECK(shut.status == TUSK_UNREACHABLE && shut.has_closest);
  NEAR(shut.closest.x, 8);

  const tusk_body_spec spec = {.size = sizeof spec,
                               .corners = (tusk_point[]){{-1, -1}, {2, -1}, {2, 1}, {-1, 1}},
                               .corner_count = 4};
  tusk_body* cart = NULL;
  OK(tusk_body_create(&spec, &cart, &error));
  double share = 0;
  OK(tusk_sweep(service, cart, kWest, kEast, &share, &error));
  NEAR(share, 0.25);
  tusk_point at = {7, 5};
  int32_t found = 0;
  OK(tusk_nearest_fit(service, cart, &at, 3, &found, &error));
  CHECK(found);
  NEAR(at.x, 6);
  tusk_body_destroy(cart);
  tusk_service_destroy(service);
}

static void TestCastsSlidesAndRegions(void) {
  tusk_service* service = NewService(NULL);
  const tusk_obstacle_id wall = AddBlock(service, TUSK_ROLE_OBSTACLE, 10, "wall");
  tusk_body* disc = NewDisc(1, (tusk_names){0});
  tusk_hit hit = {.size = sizeof hit};
  OK(tusk_cast(service, disc, kWest, kEast, &hit, &error));
  CHECK(hit.blocked && hit.obstacle == wall);
  NEAR(hit.at.x, 7);
  NEAR(hit.normal.x, -1);
  OK(tusk_cast(service, disc, kWest, (tusk_point){3, 5}, &hit, &error));
  CHECK(!hit.blocked && hit.share == 1 && hit.at.x == 3 && hit.obstacle == 0);
  tusk_point end;
  OK(tusk_slide(service, disc, kWest, (tusk_point){18, 7}, &end, &error));
  NEAR(end.x, 7);
  NEAR(end.y, 7);

  tusk_region* region = NULL;
  size_t count = 0;
  REFUSED(tusk_region_within(service, disc, kWest, -1, 0, &region, &count, &error), "the cost");
  OK(tusk_region_within(service, disc, kWest, 50, 0.1, &region, &count, &error));
  CHECK(count == 1);
  const tusk_point* points = NULL;
  REFUSED(tusk_region_ring(region, 1, &points, &count, &error), "no such ring");
  OK(tusk_region_ring(region, 0, &points, &count, &error));
  double east = 0;
  for (size_t i = 0; i < count; ++i) east = points[i].x > east ? points[i].x : east;
  NEAR(east, 7);
  tusk_region_destroy(region);
  tusk_body_destroy(disc);
  tusk_service_destroy(service);
}

static void TestProfiles(void) {
  tusk_config* config = NULL;
  REFUSED(tusk_config_create("[service]\nworkerz = 1", &config, &error), "workers");
  OK(tusk_config_create("[profiles.swimmer]\nallow = ['water']", &config, &error));
  tusk_service* service = NewService(config);
  const tusk_obstacle_id river = AddBlock(service, TUSK_ROLE_OBSTACLE, 10, "water");
  AddBlock(service, TUSK_ROLE_AREA, 10, "mud");
  tusk_body* otter = NewDisc(0.5, NAMES("swimmer"));
  tusk_body* stranger = NewDisc(0.5, NAMES("nobody"));
  CHECK(Find(service, Across(NULL)).status == TUSK_UNREACHABLE);
  CHECK(Find(service, Across(stranger)).status == TUSK_INVALID);
  NEAR(Find(service, Across(otter)).cost, 16);

  REFUSED(tusk_config_add_rule(config, "swimmer", "mud", TUSK_RULE_COST, -1, &error), "mud");
  OK(tusk_config_add_rule(config, "swimmer", "mud", TUSK_RULE_COST, 2, &error));
  OK(tusk_config_set(config, "profiles.swimmer.toll.mud=10", &error));
  OK(tusk_reconfigure(service, config, &error));
  NEAR(Find(service, Across(otter)).cost, 30);
  OK(tusk_set_tags(service, river, NAMES("lava"), &error));
  CHECK(Find(service, Across(otter)).status == TUSK_UNREACHABLE);
  tusk_config_destroy(config);
  tusk_body_destroy(otter);
  tusk_body_destroy(stranger);
  tusk_service_destroy(service);
}

static void AddGridAndOpenACell(tusk_service* service, void* context) {
  OK(tusk_add_grid(service, "walls", kBounds, 4, 2, context, &error));
  OK(tusk_set_cell(service, "walls", 1, 1, 0, &error));
  REFUSED(tusk_set_cell(service, "walls", 4, 0, 0, &error), "outside");
  REFUSED(tusk_tick(service, 0, NULL, NULL, &error), "inside tusk_edit");
}

static void TestCostGridsAndRefinement(void) {
  tusk_config* config = NULL;
  OK(tusk_config_create("[profiles.wary]\ncost = { danger = 1.0 }\n", &config, &error));
  tusk_service* service = NewService(config);
  tusk_body* body = NewDisc(0.5, NAMES("wary"));
  tusk_obstacle_id grid = 0;
  OK(tusk_add_cost_grid(service, kBounds, 2, 1, NULL, NAMES("danger"), &grid, &error));
  NEAR(Find(service, Across(body)).cost, 16);
  OK(tusk_set_costs(service, grid, 1, 0, 1, 1, (float[]){3}, &error));
  REFUSED(tusk_set_costs(service, grid, 1, 0, 1, 1, (float[]){-3}, &error), "positive");
  REFUSED(tusk_set_costs(service, grid, 1, 0, 1, 1, NULL, &error), "null");
  tusk_request request = Across(body);
  request.refine = 1;
  NEAR(Find(service, request).cost, 8 + 3 * 8);
  tusk_body_destroy(body);
  tusk_service_destroy(service);
  tusk_config_destroy(config);
}

static void TestEdits(void) {
  tusk_service* service = NewService(NULL);
  uint64_t before = 0, after = 0;
  OK(tusk_get_world_version(service, &before, &error));
  OK(tusk_edit(service, AddGridAndOpenACell, (uint32_t[]){0, 1, 0, 0, 0, 1, 0, 0}, &error));
  OK(tusk_get_world_version(service, &after, &error));
  CHECK(after == before + 1 && !Fits(service, 7, 2) && Fits(service, 7, 7));

  const tusk_point rings[] = {{12, 1}, {18, 1}, {18, 9}, {12, 9}, {14, 3}, {16, 3}, {15, 7}};
  tusk_feature feature = {.size = sizeof feature, .points = rings, .point_count = 7};
  feature.ring_sizes = (size_t[]){4, 4};
  feature.ring_count = 2;
  tusk_obstacle_id id = 0;
  REFUSED(tusk_add(service, &feature, &id, &error), "more than point_count");
  feature.ring_sizes = (size_t[]){4, 3};
  OK(tusk_add(service, &feature, &id, &error));
  CHECK(!Fits(service, 13, 5) && Fits(service, 15, 4));
  OK(tusk_set_enabled(service, id, 0, &error));
  CHECK(Fits(service, 13, 5));
  OK(tusk_set_enabled(service, id, 1, &error));

  const tusk_feature link = {.size = sizeof link,
                             .role = TUSK_ROLE_LINK,
                             .points = (tusk_point[]){kWest, kEast},
                             .point_count = 2,
                             .cost = 3};
  OK(tusk_replace(service, id, &link, &error));
  const tusk_update jump = Find(service, Across(NULL));
  CHECK(jump.link_count == 1 && jump.cost == 3);
  OK(tusk_remove(service, id, &error));
  REFUSED(tusk_remove(service, id, &error), "removed");
  tusk_service_destroy(service);
}

// Destroys `saver`, and returns what its save loads as.
static tusk_service* Reloaded(tusk_service* saver) {
  const void *bytes = NULL, *extra = NULL;
  size_t count = 0, extra_count = 0;
  tusk_service* service = NULL;
  OK(tusk_save_game(saver, "a\0b", 3, &bytes, &count, &error));
  OK(tusk_load_game(bytes, count, &service, &extra, &extra_count, &error));
  tusk_service_destroy(saver);
  CHECK(extra_count == 3 && memcmp(extra, "a\0b", 3) == 0);
  return service;
}

static void TestMaps(void) {
  tusk_service* service = NULL;
  REFUSED(tusk_service_load("nowhere.tmx", NULL, 0, NULL, NULL, &service, &error), "nowhere.tmx");
  OK(tusk_service_load(TOWN, NULL, 0, NULL, NULL, &service, &error));
  tusk_box bounds;
  OK(tusk_get_bounds(service, &bounds, &error));
  CHECK(bounds.max.x == 118);
  REFUSED(tusk_to_metres(service, &bounds.max, &error), "degrees");
  tusk_service_destroy(service);

  const char json[] =
      "{\"type\":\"FeatureCollection\",\"bbox\":[1,50,1.01,50.01],\"features\":["
      "{\"type\":\"Feature\",\"id\":\"well\",\"properties\":{\"radius\":5},"
      "\"geometry\":{\"type\":\"Point\",\"coordinates\":[1.002,50.003]}}]}";
  const tusk_map_options options = {.size = sizeof options, .coords = TUSK_COORDS_DEGREES};
  const char* absent = "building";
  const tusk_map_options choosy = {.size = sizeof choosy, .where = {&absent, 1}};
  CHECK(tusk_service_load("a.geojson", json, strlen(json), &choosy, NULL, &service, &error) !=
        TUSK_OK);
  CHECK(strstr(error.message, "no feature has") != NULL);
  OK(tusk_service_load("a.geojson", json, strlen(json), &options, NULL, &service, &error));
  service = Reloaded(service);
  tusk_point at = {1.002, 50.003};
  tusk_obstacle_id well = 0;
  size_t count = 0;
  OK(tusk_to_metres(service, &at, &error));
  CHECK(!Fits(service, at.x + 4, at.y));
  OK(tusk_find_features(service, "well", &well, 1, &count, &error));
  OK(tusk_remove(service, well, &error));
  CHECK(count == 1 && Fits(service, at.x + 4, at.y));
  OK(tusk_to_degrees(service, &at, &error));
  NEAR(at.y * 1000, 50003);
  tusk_service_destroy(service);

  const tusk_point points[] = {{0, 0}, {9, 0}, {0, 9}, {1, 1}, {3, 1},
                               {1, 3}, {9, 9}, {9, 5}, {5, 9}};
  OK(tusk_service_create_on_floor(points, (size_t[]){3, 3, 3}, (size_t[]){2, 1}, 2, NULL, &service,
                                  &error));
  CHECK(Fits(service, 4, 2) && Fits(service, 8, 8));
  CHECK(!Fits(service, 1.5, 1.5) && !Fits(service, 6, 6));
  tusk_service_destroy(service);
}

static void TestAgents(void) {
  tusk_service* service = NewService(NULL);
  AddBlock(service, TUSK_ROLE_OBSTACLE, 7, "rock");
  tusk_body* body = NewDisc(0.5, (tusk_names){NULL, 0});
  const tusk_agent_spec spec = {.size = sizeof spec, .body = body, .at = kWest, .speed = 4};
  tusk_agent_id agent = 0;
  OK(tusk_agent_add(service, &spec, &agent, &error));
  tusk_body_destroy(body);
  OK(tusk_agent_move_to(service, agent, kEast, 0, &error));

  size_t updates = 0, events = 0, longest = 0;
  for (int tick = 0; tick < 100 && events == 0; ++tick) {
    size_t left = 0;
    OK(tusk_wait(service, &error));
    OK(tusk_tick(service, 0.1, &updates, &events, &error));
    OK(tusk_agent_get_path(service, agent, NULL, 0, &left, &error));
    if (left > longest) longest = left;
    CHECK(updates == 0);  // Agents' answers are not the game's.
  }
  tusk_event event = {.size = sizeof event};
  tusk_agent_status status = {.size = sizeof status};
  OK(tusk_get_event(service, 0, &event, &error));
  CHECK(event.kind == TUSK_EVENT_ARRIVED && event.agent == agent && longest > 2);
  OK(tusk_agent_set_position(service, agent, (tusk_point){15, 2}, &error));
  OK(tusk_agent_get_status(service, agent, &status, &error));
  CHECK(status.at.x == 15 && status.at.y == 2 && status.state == TUSK_AGENT_IDLE);
  const tusk_order flee = {
      .size = sizeof flee, .goal = TUSK_GOAL_AWAY_FROM, .to = {14, 2}, .range = 3};
  OK(tusk_agent_give(service, agent, &flee, &error));
  events = 0;
  for (int tick = 0; tick < 100 && events == 0; ++tick) {
    OK(tusk_wait(service, &error));
    OK(tusk_tick(service, 0.1, NULL, &events, &error));
  }
  OK(tusk_agent_get_status(service, agent, &status, &error));
  NEAR(status.at.x, 17);
  OK(tusk_agent_remove(service, agent, &error));
  CHECK(tusk_agent_stop(service, agent, &error) == TUSK_REFUSED);
  tusk_service_destroy(service);
}

static void TestGroupsAndSaves(void) {
  tusk_service* saver = NewService(NULL);
  const tusk_crowd_options options = {.size = sizeof options, .avoidance = 1, .no_squeezing = 1};
  OK(tusk_set_crowd_options(saver, &options, &error));
  tusk_body* body = NewDisc(0.5, (tusk_names){NULL, 0});
  tusk_agent_spec spec = {.size = sizeof spec, .body = body, .at = kWest, .speed = 4, .team = 3};
  tusk_agent_id ids[2] = {0, 0};
  OK(tusk_agent_add(saver, &spec, &ids[0], &error));
  spec.at.y += 2;
  OK(tusk_agent_add(saver, &spec, &ids[1], &error));
  spec.mass = 5;
  OK(tusk_agent_set_spec(saver, ids[1], &spec, &error));
  tusk_body_destroy(body);
  const tusk_order attack = {.size = sizeof attack, .to = kEast, .range = 2};
  OK(tusk_give_group(saver, ids, 2, &attack, &error));

  const void* bytes = NULL;
  size_t count = 0;
  tusk_service* service = NULL;
  OK(tusk_save_game(saver, NULL, 0, &bytes, &count, &error));
  REFUSED(tusk_load_game(bytes, count - 1, &service, NULL, NULL, &error), "cut short");
  OK(tusk_load_game(bytes, count, &service, NULL, NULL, &error));
  tusk_service_destroy(saver);
  tusk_agent_id listed[3];
  OK(tusk_get_agents(service, listed, 3, &count, &error));
  CHECK(count == 2 && listed[0] == ids[0] && listed[1] == ids[1]);

  tusk_order order = {.size = sizeof order};
  int32_t has_order = 0;
  OK(tusk_agent_get_order(service, ids[1], &has_order, &order, &error));
  CHECK(has_order && order.range == 2 && order.to.x == kEast.x);
  OK(tusk_agent_get_spec(service, ids[1], &spec, &error));
  CHECK(spec.mass == 5 && spec.team == 3 && spec.heading.x == 1);
  OK(tusk_agent_set_speed(service, ids[1], 0, &error));
  OK(tusk_agent_get_spec(service, ids[1], &spec, &error));
  OK(tusk_agent_set_spec(service, ids[1], &spec, &error));
  OK(tusk_agent_get_spec(service, ids[1], &spec, &error));
  CHECK(spec.speed == 0);
  OK(tusk_agent_set_speed(service, ids[1], 4, &error));
  for (int tick = 0; tick < 100; ++tick) {
    OK(tusk_wait(service, &error));
    OK(tusk_tick(service, 0.1, NULL, NULL, &error));
  }
  OK(tusk_agents_near(service, kEast, 1.6, ids, 2, &count, &error));
  CHECK(count == 2);
  tusk_service_destroy(service);
}

static void TestWhatASaveKeepsOfAMap(void) {
  tusk_service* service = Reloaded(NewService(NULL));
  OK(tusk_add_grid(service, "walls", kBounds, 2, 1, (uint32_t[]){1, 0}, &error));
  service = Reloaded(service);
  CHECK(!Fits(service, 5, 5) && Fits(service, 15, 5));
  OK(tusk_set_cell(service, "walls", 0, 0, 0, &error));
  OK(tusk_set_cell(service, "walls", 1, 0, 7, &error));
  CHECK(Fits(service, 5, 5) && !Fits(service, 15, 5));
  tusk_service_destroy(service);

  // Tile 2 is solid in its upper half alone.
  const char tiled[] =
      "<map orientation='orthogonal' width='3' height='1' tilewidth='8' tileheight='8'>"
      "<tileset firstgid='1' tilewidth='8' tileheight='8' tilecount='3'><tile id='1'><objectgroup>"
      "<object x='0' y='0' width='8' height='4'/></objectgroup></tile></tileset>"
      "<layer name='Walls' width='3' height='1'><data encoding='csv'>1,2,0</data></layer></map>";
  OK(tusk_service_load("yard.tmx", tiled, strlen(tiled), NULL, NULL, &service, &error));
  OK(tusk_set_cell(service, "Walls", 1, 0, 0, &error));
  service = Reloaded(Reloaded(service));
  CHECK(!Fits(service, 4, 6) && Fits(service, 20, 2));
  OK(tusk_set_cell(service, "Walls", 0, 0, 0, &error));
  OK(tusk_set_cell(service, "Walls", 2, 0, 2, &error));
  CHECK(Fits(service, 4, 6) && !Fits(service, 20, 2) && Fits(service, 20, 6));
  REFUSED(tusk_set_cell(service, "Walls", 0, 0, 3, &error), "never held 3");
  tusk_service_destroy(service);

  // A stored save of that map, as it was loaded.
  static char stored[16384];
  FILE* file = fopen(FIXTURES "/version-2-tiles.tusk", "rb");
  CHECK(file != NULL);
  const size_t count = fread(stored, 1, sizeof stored, file);
  fclose(file);
  OK(tusk_load_game(stored, count, &service, NULL, NULL, &error));
  CHECK(Fits(service, 20, 2));
  OK(tusk_set_cell(service, "Walls", 2, 0, 2, &error));
  CHECK(!Fits(service, 20, 2) && Fits(service, 20, 6));
  tusk_service_destroy(service);
}

static tusk_obstacle_id AddLayer(tusk_service* service, double west, double east, double height,
                                 double slope) {
  const tusk_feature layer = {.size = sizeof layer,
                              .role = TUSK_ROLE_LAYER,
                              .points = (tusk_point[]){{west, 3}, {east, 3}, {east, 7}, {west, 7}},
                              .point_count = 4,
                              .height = height,
                              .slope = {slope, 0}};
  tusk_obstacle_id id = 0;
  OK(tusk_add(service, &layer, &id, &error));
  return id;
}

// A ramp from x = 4 leads up to a deck, which is 3 high from x = 10 to 19.
static void TestLayers(void) {
  tusk_service* service = NewService(NULL);
  int32_t flag = 1;
  OK(tusk_has_floors(service, &flag, &error));
  CHECK(!flag);
  AddLayer(service, 4, 10, 0, 0.5);
  const tusk_obstacle_id deck = AddLayer(service, 10, 19, 3, 0);
  tusk_feature crate = {.size = sizeof crate,
                        .shape = TUSK_SHAPE_BOX,
                        .points = (tusk_point[]){{14, 4}, {15, 6}},
                        .point_count = 2,
                        .has_heights = 1,
                        .max_height = 1};
  tusk_obstacle_id crate_id = 0;
  OK(tusk_add(service, &crate, &crate_id, &error));
  OK(tusk_has_floors(service, &flag, &error));
  CHECK(flag);

  tusk_body* body = NewDisc(0.4, (tusk_names){0});
  tusk_request request = Across(body);
  request.to_height = 3;
  tusk_update update = {.size = sizeof update};
  tusk_path* path = NULL;
  OK(tusk_find_now(service, &request, &path, &update, &error));
  CHECK(update.status == TUSK_FOUND && update.height_count == update.point_count);
  CHECK(update.heights[0] == 0 && update.heights[update.height_count - 1] == 3);
  OK(tusk_is_clear(service, body, &update, &flag, &error));
  CHECK(flag);

  tusk_hit hit = {.size = sizeof hit};
  OK(tusk_cast_3d(service, body, (tusk_point3){12, 5, 0}, kEast, &hit, &error));
  CHECK(hit.blocked && hit.obstacle == crate_id && hit.height == 0);
  OK(tusk_cast_3d(service, body, (tusk_point3){2, 5, 0}, kEast, &hit, &error));
  CHECK(!hit.blocked && hit.height == 3);
  tusk_point3 at = {0, 0, 0};
  OK(tusk_slide_3d(service, body, (tusk_point3){5, 5, 1}, (tusk_point){17, 9}, &at, &error));
  CHECK(at.x > 16 && at.y < 7 && at.z == 3);
  at = (tusk_point3){12, 5, 9};
  OK(tusk_floor_at(service, body, &at, &flag, &error));
  CHECK(flag && at.z == 3);
  at = (tusk_point3){12, 7.5, 3};
  OK(tusk_nearest_floor(service, body, &at, 2, &flag, &error));
  CHECK(flag && at.y < 7 && at.z == 3);

  // A walker that cannot take the slope stays below.
  const tusk_body_spec cart_spec = {
      .size = sizeof cart_spec, .radius = 0.4, .step = 0.05, .slope = 10};
  tusk_body* cart = NULL;
  OK(tusk_body_create(&cart_spec, &cart, &error));
  request.body = cart;
  CHECK(Find(service, request).status == TUSK_UNREACHABLE);
  const tusk_feature lift = {.size = sizeof lift,
                             .role = TUSK_ROLE_LINK,
                             .points = (tusk_point[]){{12, 5}, {12, 5}},
                             .point_count = 2,
                             .to_height = 3};
  OK(tusk_add(service, &lift, NULL, &error));
  CHECK(Find(service, request).link_count == 1);

  const tusk_agent_spec spec = {
      .size = sizeof spec, .body = cart, .at = {17, 5}, .speed = 9, .height = 3};
  const tusk_order down = {.size = sizeof down, .to = {11, 5}};
  tusk_agent_id agent = 0;
  size_t count = 0;
  OK(tusk_agent_add(service, &spec, &agent, &error));
  OK(tusk_agents_near_3d(service, (tusk_point3){17, 5, 0}, 2, NULL, 0, &count, &error));
  CHECK(count == 0);
  OK(tusk_agents_near_3d(service, (tusk_point3){17, 5, 3}, 2, NULL, 0, &count, &error));
  CHECK(count == 1);
  OK(tusk_agent_give(service, agent, &down, &error));
  tusk_event event = {.size = sizeof event};
  for (int tick = 0; tick < 200 && event.kind != TUSK_EVENT_REACHED_LINK; ++tick) {
    OK(tusk_wait(service, &error));
    OK(tusk_tick(service, 0.05, NULL, &count, &error));
    if (count > 0) OK(tusk_get_event(service, 0, &event, &error));
  }
  CHECK(event.kind == TUSK_EVENT_REACHED_LINK && event.height == 3 && event.to_height == 0);
  OK(tusk_agent_set_position_3d(service, agent, (tusk_point3){16, 5, 3}, &error));
  OK(tusk_agent_report_position_3d(service, agent, (tusk_point3){17, 5, 3.2}, &error));
  OK(tusk_raise(service, deck, 0.25, &error));
  OK(tusk_tick(service, 0, NULL, NULL, &error));
  tusk_agent_status status = {.size = sizeof status};
  OK(tusk_agent_get_status(service, agent, &status, &error));
  OK(tusk_agent_get_path_3d(service, agent, &at, 1, &count, &error));
  CHECK(status.height == 3.25 && at.x == 17 && at.z == 3.25);

  crate.role = TUSK_ROLE_LAYER;
  REFUSED(tusk_add(service, &crate, NULL, &error), "polygon");
  REFUSED(tusk_replace(service, deck, &crate, &error), "cannot replace");
  tusk_path_destroy(path);
  tusk_body_destroy(cart);
  tusk_body_destroy(body);
  tusk_service_destroy(service);
}

static double FloorUnder(const tusk_service* service, tusk_point3 at) {
  int32_t found = 0;
  OK(tusk_floor_at(service, NULL, &at, &found, &error));
  return found ? at.z : -1;
}

static void TestMeshes(void) {
  tusk_service* service = NULL;
  OK(tusk_service_create_with_no_ground(kBounds, NULL, &service, &error));
  uint32_t indices[] = {0, 1, 2, 0, 2, 4};
  const tusk_mesh mesh = {
      .size = sizeof mesh,
      .vertices = (tusk_point3[]){{0, 0, 5}, {20, 0, 5}, {20, 10, 5}, {0, 10, 5}},
      .vertex_count = 4,
      .indices = indices,
      .index_count = 6};
  const tusk_point3 above = {2, 5, 9};
  if (tusk_add_mesh(service, &mesh, NULL, &error) && strstr(error.message, "TUSK_BUILD_LEVEL")) {
    tusk_service_destroy(service);
    return;
  }
  REFUSED(tusk_add_mesh(service, &mesh, NULL, &error), "vertex 4");
  CHECK(FloorUnder(service, above) == -1);
  indices[5] = 3;
  OK(tusk_add_mesh(service, &mesh, NULL, &error));
  const void* bytes = NULL;
  size_t count = 0;
  tusk_service* loaded = NULL;
  OK(tusk_save_game(service, NULL, 0, &bytes, &count, &error));
  OK(tusk_load_game(bytes, count, &loaded, NULL, NULL, &error));
  CHECK(FloorUnder(loaded, above) >= 5 && FloorUnder(loaded, above) < 5.1);
  tusk_service_destroy(loaded);
  tusk_service_destroy(service);

  const char obj[] = "v 0 0 0\nv 9 0 0\nv 9 8 -7\nv 0 8 -7\nf 1 2 3 4\n";
  const tusk_map_options z_up = {.size = sizeof z_up, .z_up = 1};
  const tusk_result result =
      tusk_service_load("ramp.OBJ", obj, strlen(obj), &z_up, NULL, &loaded, &error);
  if (result != TUSK_OK && strstr(error.message, "TUSK_BUILD_LEVEL_IO")) return;
  OK(result);
  CHECK(FloorUnder(loaded, above) < -4 && FloorUnder(loaded, above) > -4.5);
  OK(tusk_find_features(loaded, "level", NULL, 0, &count, &error));
  CHECK(count == 1);
  tusk_service_destroy(loaded);
}

// As a caller that was built against a later release's header.
static void TestStructsThatHaveGrown(void) {
  tusk_service* service = NewService(NULL);
  struct {
    tusk_request known;
    double later;
  } request = {Across(NULL), 0};
  struct {
    tusk_update known;
    double later, beyond;
  } update = {.later = 7, .beyond = 7};
  request.known.size = sizeof request;
  update.known.size = sizeof update - sizeof update.beyond;
  tusk_path* path = NULL;
  OK(tusk_find_now(service, &request.known, &path, &update.known, &error));
  CHECK(update.known.length == 16 && update.later == 0 && update.beyond == 7);
  tusk_path_destroy(path);

  request.later = 1;
  REFUSED(tusk_find_now(service, &request.known, &path, &update.known, &error), "does not have");
  request.known.size = 0;
  REFUSED(tusk_find_now(service, &request.known, &path, &update.known, &error), "sizeof");
  tusk_service_destroy(service);
}

static void TestMisuse(void) {
  tusk_service* service = NULL;
  REFUSED(tusk_service_create((tusk_box){{1, 1}, {0, 0}}, NULL, &service, &error), "min");
  REFUSED(tusk_tick(service, 0, NULL, NULL, &error), "service is null");
  CHECK(tusk_remove(service, 1, NULL) == TUSK_REFUSED);
  tusk_service_destroy(service);

  service = NewService(NULL);
  tusk_feature feature = {.size = sizeof feature, .point_count = 3};
  REFUSED(tusk_add(service, &feature, NULL, &error), "points is null");
  feature.shape = 99;
  REFUSED(tusk_add(service, &feature, NULL, &error), "99");
  // The standard library throws at this.
  feature = (tusk_feature){.size = sizeof feature, .points = &kWest, .point_count = SIZE_MAX};
  CHECK(tusk_add(service, &feature, NULL, &error) == TUSK_OUT_OF_MEMORY);
  CHECK(Find(service, Across(NULL)).status == TUSK_FOUND);

  // A message that is too long is cut between characters, wherever those begin.
  for (int start = 0; start < 2; ++start) {
    char name[1024] = "a";
    for (int i = 0; i < 400; ++i) strcat(name, "\xC3\xA9");
    REFUSED(tusk_set_cell(service, name + start, 0, 0, 0, &error), "no grid");
    CHECK(strlen(error.message) >= 510 && error.message[strlen(error.message) - 1] == '\xA9');
  }
  tusk_service_destroy(service);
}

int main(void) {
  TestRequests();
  TestGoalsAndSmallQueries();
  TestCastsSlidesAndRegions();
  TestProfiles();
  TestEdits();
  TestCostGridsAndRefinement();
  TestMaps();
  TestAgents();
  TestGroupsAndSaves();
  TestWhatASaveKeepsOfAMap();
  TestLayers();
  TestMeshes();
  TestStructsThatHaveGrown();
  TestMisuse();
  printf("the C API of tusk %s holds\n", tusk_version());
  return 0;
}
