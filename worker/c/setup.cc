// The C API's configs and bodies, and the making of a service.
#include <absl/strings/match.h>

#include <array>
#include <memory>
#include <numeric>
#include <string_view>

#include "core/base/utf8.h"
#include "core/geometry/vec.h"
#include "worker/c/boundary.h"

#ifdef TUSK_HAS_IO
#include "tusk/map.h"
#endif
#ifdef TUSK_HAS_LEVEL_IO
#include "tusk/level_file.h"
#endif

namespace tusk::internal::c {
namespace {

Config ConfigOf(const tusk_config* config) { return config != nullptr ? config->config : Config{}; }

void AddRule(Profile& profile, const std::string& tag, std::int32_t rule, double value) {
  if (rule == TUSK_RULE_FORBID) {
    profile.forbid.push_back(tag);
  } else if (rule == TUSK_RULE_ALLOW) {
    profile.allow.push_back(tag);
  } else if (rule == TUSK_RULE_COST) {
    profile.cost[tag] = value;
  } else if (rule == TUSK_RULE_TOLL) {
    profile.toll[tag] = value;
  } else {
    throw Refusal("there is no rule of kind " + std::to_string(rule));
  }
}

Walker WalkerOf(const tusk_body_spec& spec) {
  Walker walker{.cell = spec.cell};
  if (spec.height != 0) walker.height = spec.height;
  if (spec.step != 0) walker.step = std::max(spec.step, 0.0);
  if (spec.slope != 0) walker.slope = std::max(spec.slope, 0.0);
  return walker;
}

#ifdef TUSK_HAS_IO

static_assert(TUSK_COORDS_PLANAR == static_cast<int>(Coords::kPlanar) &&
              TUSK_COORDS_DEGREES == static_cast<int>(Coords::kDegrees));

MapOptions ToOptions(const tusk_map_options* given) {
  if (given == nullptr) return {};
  const tusk_map_options options = Read(given, "the map options");
  if (options.coords < TUSK_COORDS_AUTO || options.coords > TUSK_COORDS_DEGREES) {
    throw Refusal("there are no coords of kind " + std::to_string(options.coords));
  }
  return {static_cast<Coords>(options.coords),
          ToNames(options.layers),
          ToNames(options.area_layers),
          ToNames(options.skipped_layers),
          options.solid_property != nullptr ? options.solid_property : "",
          ToNames(options.where),
          ToNames(options.levels),
          options.fixed_tiles != 0};
}

tusk_service* Load(const std::filesystem::path& file, std::string_view bytes,
                   const tusk_map_options* given, const Config& config) {
  const MapOptions options = ToOptions(given);
  const Map map =
      Take(bytes.data() != nullptr ? ParseMap(bytes, file, options) : ReadMap(file, options));
  MapWorld built = Take(BuildWorld(map));
  auto service = std::make_unique<tusk_service>(std::move(built.world), config);
  for (auto& [name, layer] : built.layers) {
    service->grids.emplace(name, tusk_service::NamedGrid{std::move(layer)});
  }
  service->named = std::move(built.by_id);
  service->named.merge(built.by_name);
  if (map.projection) service->origin = map.projection->origin;
  return service.release();
}

void Project(const tusk_service& service, tusk_point& at, bool to_metres) {
  if (!service.origin) throw Refusal("the service's map was not in degrees");
  const Projection projection{*service.origin};
  at = ToC(to_metres ? projection.ToMetres(FromC(at)) : projection.ToDegrees(FromC(at)));
}

#else

tusk_service* Load(const std::filesystem::path&, std::string_view, const tusk_map_options*,
                   const Config&) {
  throw Refusal("this library was built without TUSK_BUILD_IO, so it reads no maps");
}

void Project(const tusk_service&, tusk_point&, bool) {
  throw Refusal("this library was built without TUSK_BUILD_IO, so it knows no degrees");
}

#endif

#ifdef TUSK_HAS_LEVEL_IO

std::vector<std::string> TagsIn(const Config& config) {
  std::set<std::string> tags(config.tags.restricted.begin(), config.tags.restricted.end());
  for (const auto& [name, profile] : config.profiles) {
    tags.insert(profile.forbid.begin(), profile.forbid.end());
    tags.insert(profile.allow.begin(), profile.allow.end());
    for (const auto& [tag, factor] : profile.cost) tags.insert(tag);
    for (const auto& [tag, toll] : profile.toll) tags.insert(tag);
  }
  return {tags.begin(), tags.end()};
}

tusk_service* LoadLevel(const std::filesystem::path& file, std::string_view bytes,
                        const tusk_map_options* given, const Config& config) {
  const bool z_up = given != nullptr && Read(given, "the map options").z_up != 0;
  const LevelOptions options{z_up ? Up::kZ : Up::kY, TagsIn(config)};
  const Level level =
      Take(bytes.data() != nullptr ? ParseLevel(bytes, file, options) : ReadLevel(file, options));
  World world = Take(World::WithNoGround(Grown(level.bounds, LongerSide(level.bounds))));
  decltype(tusk_service::named) named;
  for (const Mesh& mesh : level.meshes) {
    Error why;
    const ObstacleId id = AddMesh(world, mesh, &why);
    if (!id) throw Refusal(why.message);
    named["level"].push_back(id);
    for (const std::string& tag : mesh.tags) {
      if (tag != "level") named[tag].push_back(id);
    }
  }
  auto service = std::make_unique<tusk_service>(std::move(world), config);
  service->named = std::move(named);
  return service.release();
}

#else

tusk_service* LoadLevel(const std::filesystem::path&, std::string_view, const tusk_map_options*,
                        const Config&) {
  throw Refusal("this library was built without TUSK_BUILD_LEVEL_IO, so it reads no 3D levels");
}

#endif

}  // namespace

extern "C" {

TUSK_API const char* tusk_version() { return TUSK_VERSION; }

TUSK_API tusk_result tusk_config_create(const char* toml, tusk_config** config, tusk_error* error) {
  return Guard(error, [&] {
    tusk_config*& out = Need(config, "config");
    out = new tusk_config{toml != nullptr ? Take(ParseConfig(toml)) : Config{}};
  });
}

TUSK_API tusk_result tusk_config_load(const char* file, tusk_config** config, tusk_error* error) {
  return Guard(error, [&] {
    tusk_config*& out = Need(config, "config");
    out = new tusk_config{Take(LoadConfig(PathFromUtf8(Text(file, "file"))))};
  });
}

TUSK_API void tusk_config_destroy(tusk_config* config) { delete config; }

TUSK_API tusk_result tusk_config_set(tusk_config* config, const char* assignment,
                                     tusk_error* error) {
  return Guard(error, [&] {
    Take(SetOption(Need(config, "config").config, Text(assignment, "assignment")));
  });
}

TUSK_API tusk_result tusk_config_add_rule(tusk_config* config, const char* profile, const char* tag,
                                          int32_t rule, double value, tusk_error* error) {
  return Guard(error, [&] {
    Config changed = Need(config, "config").config;
    AddRule(changed.profiles[Text(profile, "profile")], Text(tag, "tag"), rule, value);
    Take(CheckConfig(changed));
    config->config = std::move(changed);
  });
}

TUSK_API tusk_result tusk_body_create(const tusk_body_spec* given, tusk_body** body,
                                      tusk_error* error) {
  return Guard(error, [&] {
    tusk_body*& out = Need(body, "body");
    const tusk_body_spec spec = Read(given, "the body's spec");
    tusk_body made{Disc{spec.radius}, ToNames(spec.profiles), WalkerOf(spec)};
    if (spec.corner_count > 0) {
      if (spec.radius != 0) throw Refusal("a body has either a radius or corners");
      made.body = Convex{ToPoints(spec.corners, spec.corner_count)};
    }
    out = new tusk_body(std::move(made));
  });
}

TUSK_API void tusk_body_destroy(tusk_body* body) { delete body; }

TUSK_API tusk_result tusk_service_create(tusk_box bounds, const tusk_config* config,
                                         tusk_service** service, tusk_error* error) {
  return Guard(error, [&] {
    tusk_service*& out = Need(service, "service");
    out = new tusk_service(Take(World::InBounds(FromC(bounds))), ConfigOf(config));
  });
}

TUSK_API tusk_result tusk_service_create_on_floor(const tusk_point* points,
                                                  const size_t* ring_sizes,
                                                  const size_t* ring_counts, size_t polygon_count,
                                                  const tusk_config* config, tusk_service** service,
                                                  tusk_error* error) {
  return Guard(error, [&] {
    tusk_service*& out = Need(service, "service");
    std::vector<Polygon> floor;
    for (const std::size_t rings : Items(ring_counts, polygon_count, "ring_counts")) {
      const std::span<const std::size_t> sizes = Items(ring_sizes, rings, "ring_sizes");
      floor.push_back(ToPolygon(points, sizes));
      points += std::accumulate(sizes.begin(), sizes.end(), std::size_t{0});
      ring_sizes += rings;
    }
    out = new tusk_service(Take(World::OnFloor(floor)), ConfigOf(config));
  });
}

TUSK_API tusk_result tusk_service_create_with_no_ground(tusk_box bounds, const tusk_config* config,
                                                        tusk_service** service, tusk_error* error) {
  return Guard(error, [&] {
    tusk_service*& out = Need(service, "service");
    out = new tusk_service(Take(World::WithNoGround(FromC(bounds))), ConfigOf(config));
  });
}

TUSK_API tusk_result tusk_service_load(const char* file, const void* bytes, size_t byte_count,
                                       const tusk_map_options* options, const tusk_config* config,
                                       tusk_service** service, tusk_error* error) {
  return Guard(error, [&] {
    tusk_service*& out = Need(service, "service");
    std::string_view text;
    if (bytes != nullptr) text = {static_cast<const char*>(bytes), byte_count};
    const std::string name = Text(file, "file");
    const bool is_level = std::ranges::any_of(
        std::array{".obj", ".gltf", ".glb"},
        [&](const char* ending) { return absl::EndsWithIgnoreCase(name, ending); });
    out = (is_level ? LoadLevel : Load)(PathFromUtf8(name), text, options, ConfigOf(config));
  });
}

TUSK_API void tusk_service_destroy(tusk_service* service) { delete service; }

TUSK_API tusk_result tusk_reconfigure(tusk_service* service, const tusk_config* config,
                                      tusk_error* error) {
  return Guard(error, [&] { Take(Need(service, "service").paths.Reconfigure(ConfigOf(config))); });
}

TUSK_API tusk_result tusk_reset(tusk_service* service, tusk_error* error) {
  return Guard(error, [&] { Need(service, "service").paths.Reset(); });
}

TUSK_API tusk_result tusk_to_metres(const tusk_service* service, tusk_point* point,
                                    tusk_error* error) {
  return Guard(error, [&] { Project(Need(service, "service"), Need(point, "point"), true); });
}

TUSK_API tusk_result tusk_to_degrees(const tusk_service* service, tusk_point* point,
                                     tusk_error* error) {
  return Guard(error, [&] { Project(Need(service, "service"), Need(point, "point"), false); });
}

}  // extern "C"
}  // namespace tusk::internal::c
