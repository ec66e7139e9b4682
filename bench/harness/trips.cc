#include "bench/harness/trips.h"

#include <string>
#include <utility>

#include "core/geometry/vec.h"
#include "tools/common/numbers.h"
#include "tools/common/query_file.h"

namespace tusk::bench {
namespace {

// No file gives no trips.
Result<std::vector<Trip>> ReadAnswers(const NamedMap& map, double radius) {
  const std::string kind = ".r" + tools::Exact(radius) + ".tsv";
  const auto file = std::filesystem::path(map.file).replace_extension(kind);
  std::vector<Trip> trips;
  std::error_code ignored;
  if (map.file.empty() || !std::filesystem::exists(file, ignored)) return trips;
  const auto lines = tools::ReadQueryFile(file.string(), {"sx", "sy", "gx", "gy", "shortest"});
  if (!lines) return lines.error();
  for (const tools::QueryLine& line : *lines) {
    const std::vector<double>& v = line.numbers;
    trips.push_back({{v[0], v[1]}, {v[2], v[3]}, Disc{radius}, v[4]});
  }
  return trips;
}

Result<std::vector<Trip>> SearchAnswers(const Map& map, std::vector<Trip> trips) {
  Result<MapWorld> built = BuildWorld(map);
  if (!built) return built.error();
  const Service plain(std::move(built->world),
                      {.hierarchy = {.enabled = false}, .cache = {.enabled = false}});
  for (Trip& trip : trips) {
    const PathUpdate path = plain.FindNow({.from = trip.from, .to = trip.to, .body = trip.body});
    if (path.status == Status::kFound) trip.shortest = path.length;
    if (path.status == Status::kUnreachable) trip.shortest = -1;
  }
  return trips;
}

}  // namespace

TripSource::TripSource(BodyView view, Body body, const Box& bounds, std::uint64_t seed)
    : view_(std::move(view)), body_(std::move(body)), bounds_(bounds), random_(seed) {}

Result<TripSource> TripSource::On(const Map& map, const Body& body, std::uint64_t seed) {
  Result<MapWorld> built = BuildWorld(map);
  if (!built) return built.error();
  Result<BodyView> view = Service(std::move(built->world)).ViewFor(body);
  if (!view) return view.error();
  // Apart from the map's own numbers, or trips would start where its obstacles were put.
  TripSource source(*std::move(view), body, map.bounds, internal::MixText(seed, "trips"));
  for (int tries = 0; tries < 10000; ++tries) {
    if (source.view_.Fits(source.random_.In(map.bounds))) return source;
  }
  return Error{"the body fits almost nowhere on the map"};
}

Point TripSource::Anywhere() {
  while (true) {
    const Point p = random_.In(bounds_);
    if (view_.Fits(p)) return p;
  }
}

Point TripSource::Near(Point place, double reach) {
  while (true) {
    const Point p = random_.In(internal::Around(place, reach));
    if (internal::Distance(p, place) <= reach && view_.Fits(p)) return p;
  }
}

std::vector<Trip> TripSource::Uniform(std::size_t count) {
  std::vector<Trip> trips;
  while (trips.size() < count) trips.push_back({Anywhere(), Anywhere(), body_});
  return trips;
}

Result<std::vector<Trip>> TripsWithAnswers(const NamedMap& map, double radius, TripSource& source,
                                           std::size_t count, std::size_t searched) {
  Result<std::vector<Trip>> trips = ReadAnswers(map, radius);
  if (trips && trips->empty()) trips = SearchAnswers(map.map, source.Uniform(searched));
  if (!trips) return trips;
  if (trips->size() > count) trips->resize(count);
  for (Trip& trip : source.Uniform(count - trips->size())) trips->push_back(std::move(trip));
  return trips;
}

}  // namespace tusk::bench
