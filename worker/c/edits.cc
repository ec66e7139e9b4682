// The C API's edits.
#include <functional>

#include "worker/c/boundary.h"

#ifdef TUSK_HAS_LEVEL
#include "tusk/level.h"
#endif

namespace tusk::internal::c {
namespace {

std::vector<Point> ExactPoints(const tusk_feature& feature, std::size_t count, const char* what) {
  if (feature.point_count == count) return ToPoints(feature.points, count);
  throw Refusal(std::string(what) + " needs a point_count of " + std::to_string(count) + ", not " +
                std::to_string(feature.point_count));
}

Polygon PolygonOf(const tusk_feature& feature) {
  std::span<const std::size_t> sizes = Items(feature.ring_sizes, feature.ring_count, "ring_sizes");
  if (sizes.empty()) sizes = {&feature.point_count, 1};
  std::size_t left = feature.point_count;
  for (const std::size_t size : sizes) {
    if (size > left) throw Refusal("ring_sizes add up to more than point_count");
    left -= size;
  }
  if (left > 0) throw Refusal("ring_sizes add up to less than point_count");
  Polygon polygon = ToPolygon(feature.points, sizes);
  polygon.radius = feature.radius;
  return polygon;
}

Shape ShapeOf(const tusk_feature& feature) {
  switch (feature.shape) {
    case TUSK_SHAPE_POLYGON:
      return PolygonOf(feature);
    case TUSK_SHAPE_BOX: {
      if (feature.radius != 0) throw Refusal("a box cannot have a radius; a polygon can");
      const std::vector<Point> corners = ExactPoints(feature, 2, "a box");
      return Box{corners[0], corners[1]};
    }
    case TUSK_SHAPE_WALL:
      return Wall{ToPoints(feature.points, feature.point_count), feature.radius};
    case TUSK_SHAPE_CIRCLE:
      return Circle{ExactPoints(feature, 1, "a circle")[0], feature.radius};
    case TUSK_SHAPE_CAPSULE: {
      const std::vector<Point> ends = ExactPoints(feature, 2, "a capsule");
      return Capsule{ends[0], ends[1], feature.radius};
    }
    default:
      throw Refusal("there is no shape of kind " + std::to_string(feature.shape));
  }
}

Feature ToFeature(const tusk_feature& feature) {
  const Heights heights =
      feature.has_heights != 0 ? Heights{feature.min_height, feature.max_height} : Heights{};
  std::vector<std::string> tags = ToNames(feature.tags);
  if (feature.role == TUSK_ROLE_OBSTACLE)
    return Obstacle{ShapeOf(feature), std::move(tags), heights};
  if (feature.role == TUSK_ROLE_AREA) return Area{ShapeOf(feature), std::move(tags), heights};
  if (feature.role == TUSK_ROLE_LAYER) throw Refusal("a layer cannot replace a feature");
  if (feature.role != TUSK_ROLE_LINK) {
    throw Refusal("there is no role of kind " + std::to_string(feature.role));
  }
  const std::vector<Point> ends = ExactPoints(feature, 2, "a link");
  Link link{ends[0],         ends[1],        std::nullopt,     feature.one_way != 0,
            std::move(tags), feature.height, feature.to_height};
  if (feature.cost != 0) link.cost = feature.cost;
  return link;
}

Layer ToLayer(const tusk_feature& feature) {
  if (feature.shape != TUSK_SHAPE_POLYGON) throw Refusal("a layer's shape must be a polygon");
  return {PolygonOf(feature), feature.height, FromC(feature.slope), ToNames(feature.tags)};
}

#ifdef TUSK_HAS_LEVEL

ObstacleId PlaceMesh(World& world, const tusk_mesh& given, Error* why) {
  const auto indices = Items(given.indices, given.index_count, "indices");
  Mesh mesh{{}, {indices.begin(), indices.end()}, ToNames(given.tags)};
  mesh.vertices.reserve(given.vertex_count);
  for (const auto& [x, y, z] : Items(given.vertices, given.vertex_count, "vertices")) {
    mesh.vertices.push_back({x, y, z});
  }
  return AddMesh(world, mesh, why);
}

#else

ObstacleId PlaceMesh(World&, const tusk_mesh&, Error*) {
  throw Refusal("this library was built without TUSK_BUILD_LEVEL, so it takes no meshes");
}

#endif

// Runs `edit` within the tusk_edit that is under way, or else as a version of its own.
tusk_result Change(tusk_service* service, tusk_error* error, const auto& edit) {
  return Guard(error, [&] {
    if (Need(service, "service").editing != nullptr) return edit(*service->editing);
    service->paths.Edit(std::cref(edit));
  });
}

// The same for an edit that adds something. `id` may be null.
tusk_result Insert(tusk_service* service, tusk_obstacle_id* id, tusk_error* error,
                   const auto& add) {
  return Change(service, error, [&](World& world) {
    Error why;
    const ObstacleId added = add(world, &why);
    if (!added) throw Refusal(why.message);
    if (id != nullptr) *id = added.value;
  });
}

std::span<const float> CostCellsOf(const float* multipliers, std::int32_t width,
                                   std::int32_t height) {
  if (width < 1 || height < 1) throw Refusal("a cost grid's width and height must be positive");
  if (multipliers == nullptr) throw Refusal("multipliers is null");
  return {multipliers, static_cast<std::size_t>(width) * static_cast<std::size_t>(height)};
}

}  // namespace

extern "C" {

TUSK_API tusk_result tusk_add(tusk_service* service, const tusk_feature* feature,
                              tusk_obstacle_id* id, tusk_error* error) {
  return Insert(service, id, error, [&](World& world, Error* why) {
    const tusk_feature read = Read(feature, "the feature");
    return read.role == TUSK_ROLE_LAYER ? world.AddLayer(ToLayer(read), why)
                                        : world.Add(ToFeature(read), why);
  });
}

TUSK_API tusk_result tusk_add_mesh(tusk_service* service, const tusk_mesh* mesh,
                                   tusk_obstacle_id* id, tusk_error* error) {
  return Insert(service, id, error, [&](World& world, Error* why) {
    return PlaceMesh(world, Read(mesh, "the mesh"), why);
  });
}

TUSK_API tusk_result tusk_remove(tusk_service* service, tusk_obstacle_id id, tusk_error* error) {
  return Change(service, error, [&](World& world) { Take(world.Remove({id})); });
}

TUSK_API tusk_result tusk_move(tusk_service* service, tusk_obstacle_id id, tusk_point by,
                               tusk_error* error) {
  return Change(service, error, [&](World& world) { Take(world.Move({id}, FromC(by))); });
}

TUSK_API tusk_result tusk_raise(tusk_service* service, tusk_obstacle_id id, double by,
                                tusk_error* error) {
  return Change(service, error, [&](World& world) { Take(world.Raise({id}, by)); });
}

TUSK_API tusk_result tusk_replace(tusk_service* service, tusk_obstacle_id id,
                                  const tusk_feature* feature, tusk_error* error) {
  return Change(service, error, [&](World& world) {
    Take(world.Replace({id}, ToFeature(Read(feature, "the feature"))));
  });
}

TUSK_API tusk_result tusk_set_enabled(tusk_service* service, tusk_obstacle_id id, int32_t enabled,
                                      tusk_error* error) {
  return Change(service, error, [&](World& world) { Take(world.SetEnabled({id}, enabled != 0)); });
}

TUSK_API tusk_result tusk_set_tags(tusk_service* service, tusk_obstacle_id id, tusk_names tags,
                                   tusk_error* error) {
  return Change(service, error, [&](World& world) { Take(world.SetTags({id}, ToNames(tags))); });
}

TUSK_API tusk_result tusk_add_cost_grid(tusk_service* service, tusk_box area, int32_t width,
                                        int32_t height, const float* multipliers, tusk_names tags,
                                        tusk_obstacle_id* id, tusk_error* error) {
  return Insert(service, id, error, [&](World& world, Error* why) {
    CostGrid grid{{FromC(area.min), FromC(area.max)}, width, height, {}, ToNames(tags)};
    if (multipliers != nullptr) {
      const std::span<const float> cells = CostCellsOf(multipliers, width, height);
      grid.multipliers.assign(cells.begin(), cells.end());
    }
    return world.AddCostGrid(grid, why);
  });
}

TUSK_API tusk_result tusk_set_costs(tusk_service* service, tusk_obstacle_id grid, int32_t x,
                                    int32_t y, int32_t width, int32_t height,
                                    const float* multipliers, tusk_error* error) {
  return Change(service, error, [&](World& world) {
    Take(world.SetCosts({grid}, x, y, width, CostCellsOf(multipliers, width, height)));
  });
}

TUSK_API tusk_result tusk_add_grid(tusk_service* service, const char* name, tusk_box area,
                                   int32_t width, int32_t height, const uint32_t* values,
                                   tusk_error* error) {
  return Change(service, error, [&](World& world) {
    const std::string key = Text(name, "name");
    if (service->grids.contains(key)) throw Refusal("there is a grid named '" + key + "' already");
    if (width < 1 || height < 1) throw Refusal("a grid's width and height must be positive");
    const auto cells =
        Items(values, static_cast<std::size_t>(width) * static_cast<std::size_t>(height), "values");
    Grid grid{.width = width,
              .height = height,
              .values = {cells.begin(), cells.end()},
              .cell_size = {(area.max.x - area.min.x) / width, (area.max.y - area.min.y) / height},
              .origin = FromC(area.min)};
    service->grids.emplace(
        key, tusk_service::NamedGrid{Take(PlacedGrid::Place(world, std::move(grid)))});
  });
}

TUSK_API tusk_result tusk_set_cell(tusk_service* service, const char* name, int32_t x, int32_t y,
                                   uint32_t value, tusk_error* error) {
  return Change(service, error, [&](World& world) {
    const std::string key = Text(name, "name");
    const auto grid = service->grids.find(key);
    if (grid == service->grids.end()) throw Refusal("no grid or tile layer is named '" + key + "'");
    auto& [placed, former_values, knows_no_others] = grid->second;
    if (knows_no_others && !former_values.contains(value)) {
      throw Refusal("layer '" + key + "' had never held " + std::to_string(value) +
                    " when the game was saved, so what that stands for is not known");
    }
    if (placed.grid().legend) former_values.insert(placed.Get(x, y));
    Take(placed.Set(world, x, y, value));
  });
}

TUSK_API tusk_result tusk_find_features(const tusk_service* service, const char* name,
                                        tusk_obstacle_id* ids, size_t capacity, size_t* count,
                                        tusk_error* error) {
  return Guard(error, [&] {
    const auto& named = Need(service, "service").named;
    const auto found = named.find(Text(name, "name"));
    CopyOut(found != named.end() ? found->second : std::vector<ObstacleId>(), ids, capacity, count,
            [](ObstacleId id) { return id.value; });
  });
}

TUSK_API tusk_result tusk_edit(tusk_service* service, void (*edits)(tusk_service*, void*),
                               void* context, tusk_error* error) {
  return Change(service, error, [&](World& world) {
    World* const outer = std::exchange(service->editing, &world);
    // A C++ caller's function may throw after all.
    try {
      Need(edits, "edits")(service, context);
    } catch (...) {
      service->editing = outer;
      throw;
    }
    service->editing = outer;
  });
}

}  // extern "C"
}  // namespace tusk::internal::c
