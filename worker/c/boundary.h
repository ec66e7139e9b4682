// Crossing between C and C++: arguments are checked on the way in, and exceptions become results on
// the way out.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "tusk/c_api.h"
#include "tusk/crowd.h"
#include "tusk/grid.h"
#include "tusk/service.h"

// What the opaque handles hold.
struct tusk_config {
  tusk::Config config{};
};

struct tusk_body {
  tusk::Body body = tusk::Disc{};
  std::vector<std::string> profiles{};
  tusk::Walker walker{};
};

struct tusk_path {
  tusk::PathUpdate update{};
};

struct tusk_region {
  std::vector<std::vector<tusk::Point>> rings;
};

struct tusk_service {
  struct NamedGrid {
    tusk::PlacedGrid placed;
    // What its cells have held, besides what they hold now. A save records the meaning of each.
    std::set<std::uint32_t> former_values{0};
    bool knows_no_others = false;  // Its legend came from a save.
  };

  tusk_service(tusk::World world, const tusk::Config& config)
      : tusk_service(std::make_unique<tusk::Service>(std::move(world), config)) {}
  explicit tusk_service(std::unique_ptr<tusk::Service> service) : owned(std::move(service)) {}

  std::unique_ptr<tusk::Service> owned;  // A loaded crowd already knows where it is.
  tusk::Service& paths = *owned;
  std::optional<tusk::Crowd> crowd;  // Made on first need.
  tusk::World* editing = nullptr;    // Set inside tusk_edit.
  std::map<std::string, NamedGrid> grids;

  // What calls have lent to the caller.
  tusk_body lent_body;
  tusk::Order lent_order;
  std::string lent_save;
  std::string loaded_extra;

  // Of the last tick.
  std::span<const tusk::PathUpdate> updates;
  std::span<const tusk::AgentEvent> events;

  // From the map, and constant from then on.
  std::map<std::string, std::vector<tusk::ObstacleId>> named;
  std::optional<tusk::Point> origin;  // Of its projection, if it was in degrees.
};

namespace tusk::internal::c {

// Unwinds to Guard, which gives TUSK_REFUSED.
struct Refusal : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// Turns the exception in flight into a result. Call it from a handler.
tusk_result Report(tusk_error* error) noexcept;

template <class Call>
tusk_result Guard(tusk_error* error, const Call& call) noexcept {
  try {
    call();
    return TUSK_OK;
  } catch (...) {
    return Report(error);
  }
}

inline void Take(const Result<>& result) {
  if (!result) throw Refusal(result.error().message);
}

template <class T>
T Take(Result<T> result) {
  if (!result) throw Refusal(result.error().message);
  return *std::move(result);
}

template <class T>
T& Need(T* pointer, const char* name) {
  if (pointer == nullptr) throw Refusal(std::string(name) + " is null");
  return *pointer;
}

inline std::string Text(const char* text, const char* name) { return &Need(text, name); }

template <class T>
std::span<T> Items(T* items, std::size_t count, const char* name) {
  return count == 0 ? std::span<T>() : std::span<T>(&Need(items, name), count);
}

template <class T>
const T& At(std::span<const T> items, std::size_t index) {
  if (index < items.size()) return items[index];
  throw Refusal("index " + std::to_string(index) + " is not below the last tick's count of " +
                std::to_string(items.size()));
}

inline Point FromC(tusk_point point) { return {point.x, point.y}; }
inline Box FromC(const tusk_box& box) { return {FromC(box.min), FromC(box.max)}; }
inline tusk_point ToC(Point point) { return {point.x, point.y}; }
inline Point PlanOf(const tusk_point3& point) { return {point.x, point.y}; }
std::vector<Point> ToPoints(const tusk_point* points, std::size_t count);
// The rings follow one another in `points`, outline first.
Polygon ToPolygon(const tusk_point* points, std::span<const std::size_t> ring_sizes);
std::vector<std::string> ToNames(tusk_names names);
const tusk_body& BodyOf(const tusk_body* body);
Order ToOrder(const tusk_order& order);

// Writes as many of `items` as fit.
template <class Range, class Out, class Convert>
void CopyOut(const Range& items, Out* out, std::size_t capacity, std::size_t* count,
             Convert convert) {
  const std::span<Out> room = Items(out, std::min(capacity, items.size()), "the buffer");
  Need(count, "count") = items.size();
  for (std::size_t i = 0; i < room.size(); ++i) room[i] = convert(items[i]);
}

// A struct's size in the release that brought it, which is the least that a caller may pass. These
// never change: later fields go at the end and leave no padding, and their zero means what their
// absence did.
template <class T>
inline constexpr std::size_t kFirstSize = 0;

// With no padding at the end, a later field cannot land on bytes that an old caller never set.
#define TUSK_FIRST_ENDED_WITH(Struct, field)           \
  template <>                                          \
  inline constexpr std::size_t kFirstSize<Struct> =    \
      offsetof(Struct, field) + sizeof(Struct::field); \
  static_assert(kFirstSize<Struct> % alignof(Struct) == 0)
TUSK_FIRST_ENDED_WITH(tusk_agent_spec, margin);
TUSK_FIRST_ENDED_WITH(tusk_agent_status, velocity);
TUSK_FIRST_ENDED_WITH(tusk_body_spec, radius);
TUSK_FIRST_ENDED_WITH(tusk_event, to);
TUSK_FIRST_ENDED_WITH(tusk_feature, cost);
TUSK_FIRST_ENDED_WITH(tusk_hit, obstacle);
TUSK_FIRST_ENDED_WITH(tusk_map_options, coords);
TUSK_FIRST_ENDED_WITH(tusk_mesh, tags);
TUSK_FIRST_ENDED_WITH(tusk_order, seed);
TUSK_FIRST_ENDED_WITH(tusk_request, agent);
TUSK_FIRST_ENDED_WITH(tusk_update, world_version);
#undef TUSK_FIRST_ENDED_WITH
// On 32 bits, a later field has raised this one's alignment.
template <>
inline constexpr std::size_t kFirstSize<tusk_crowd_options> = offsetof(tusk_crowd_options,
                                                                       requests_per_tick) +
                                                              sizeof(std::int32_t);

void CheckSize(std::size_t size, std::size_t least, const char* name);
// Refuses a struct from a later release that asks for something which this one would ignore.
void CheckUnknownIsZero(const void* bytes, std::size_t known, std::size_t size, const char* name);

// The caller's struct, of whichever release, as this release's.
template <class T>
T Read(const T* given, const char* name) {
  static_assert(kFirstSize<T> > 0);
  const std::size_t size = Need(given, name).size;
  CheckSize(size, kFirstSize<T>, name);
  CheckUnknownIsZero(given, sizeof(T), size, name);
  T known{};
  std::memcpy(&known, given, std::min(size, sizeof(T)));
  return known;
}

// Fills in the fields that the caller has, and zeroes any that this release does not.
template <class T>
void Write(T value, T* out, const char* name) {
  static_assert(kFirstSize<T> > 0);
  value.size = Need(out, name).size;
  CheckSize(value.size, kFirstSize<T>, name);
  std::memset(out, 0, value.size);
  std::memcpy(out, &value, std::min(value.size, sizeof(T)));
}

}  // namespace tusk::internal::c
