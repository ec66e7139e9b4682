// What games ask for besides a plain trip: costs, ranges, margins, links and refinement.
#include <functional>
#include <string>
#include <vector>

#include "bench/harness/race.h"
#include "bench/harness/table.h"
#include "worker/plane/plane_domain.h"

namespace tusk::bench {
namespace {

constexpr double kMudCost = 3;
constexpr double kRoadCost = 0.5;

using Furnish = std::function<void(Map&, TripSource&)>;

Point Ahead(TripSource& source, Point from, double length) {
  return from + internal::Unit(source.random().In({{-1, -1}, {1, 1}})) * length;
}

Furnish Mud(int count) {
  return [count](Map& map, TripSource& source) {
    for (int i = 0; i < count; ++i)
      map.features.push_back({Area{Circle{source.Anywhere(), 4}, {"mud"}}});
  };
}

void AddRoads(Map& map, TripSource& source) {
  for (int i = 0; i < 60; ++i) {
    const Point from = source.Anywhere();
    map.features.push_back({Area{Capsule{from, Ahead(source, from, 40), 1.5}, {"road"}}});
  }
}

// Half of them cost their length, and half are ladders and the like, which cost twice that.
void AddLinks(Map& map, TripSource& source) {
  for (int i = 0; i < 500; ++i) {
    const Point from = source.Anywhere();
    const Point to = source.Near(from, 10);
    map.features.push_back({Link{from, to, (1 + i % 2) * internal::Distance(from, to) + 1e-3}});
  }
}

void AddAll(Map& map, TripSource& source) {
  Mud(200)(map, source);
  AddRoads(map, source);
  AddLinks(map, source);
}

struct Case {
  const char* name;
  Furnish furnish{};
  PathRequest terms{};
  double detour_cost = 0;  // Of the areas. With zero, Detour sits the case out.

  // With a value for each map,
  Samples micros{};
  Samples detour_micros{};
  std::array<Samples, internal::kPhases> phase_micros{};
  Samples stretch{};  // and for each trip.
  Samples cost{};
};

std::vector<Case> Cases() {
  return {{"plain", {}, {}, 1},
          {"one priced area", Mud(1), {.profiles = {"cart"}}, kMudCost},
          {"200 costly circles", Mud(200), {.profiles = {"cart"}}, kMudCost},
          {"60 cheap roads", AddRoads, {.profiles = {"cart"}}, kRoadCost},
          {"range 8", {}, {.range = 8}},
          {"range 8, clear line", {}, {.range = 8, .clear_line = true}},
          {"margin 0.5", {}, {.margin = 0.5}},
          {"500 links", AddLinks, {}, 1},
          {"refined", {}, {.refine = true}},
          {"all but refinement",
           AddAll,
           {.profiles = {"cart"}, .range = 8, .clear_line = true, .margin = 0.5}}};
}

// On a domain of its own, since reading the clock between phases slows a query.
Result<> TimePhases(const Map& map, const Config& config, std::span<const Trip> trips, Case& each) {
  Result<MapWorld> built = BuildWorld(map);
  if (!built) return built.error();
  internal::PlaneDomain domain(std::move(built->world));
  domain.Configure(config);
  internal::PhaseClock clock;
  PathRequest request = each.terms;
  for (std::size_t i = 0; i < trips.size(); ++i) {
    if (i == trips.size() / 2) clock = {};
    std::tie(request.from, request.to, request.body) =
        std::tie(trips[i].from, trips[i].to, trips[i].body);
    Result<internal::PlaneQuery> query = domain.Prepare(request);
    if (!query) return query.error();
    query->clock = &clock;
    const auto search = domain.Begin(*std::move(query));
    for (bool is_over = false; !is_over;) {
      internal::Budget unlimited;
      is_over = search->Run(unlimited);
    }
  }
  const std::size_t timed = trips.size() - trips.size() / 2;
  for (std::size_t phase = 0; phase < internal::kPhases; ++phase)
    each.phase_micros[phase].Add(clock.micros[phase] / static_cast<double>(timed));
  return {};
}

Result<> MeasureFeatures(const NamedMap& named, const Settings& settings,
                         std::vector<Case>& cases) {
  Result<TripSource> source = TripSource::On(named.map, Disc{settings.radius}, settings.seed);
  if (!source) return source.error();
  Config config = settings.config;
  config.profiles["cart"].cost = {{"mud", kMudCost}, {"road", kRoadCost}};
  const std::vector<Trip> warm_up = source->Uniform(settings.Scaled(3000));
  const auto trips = TripsWithAnswers(named, settings.radius, *source, settings.queries, 0);
  if (!trips) return trips.error();
  std::vector<std::unique_ptr<Runner>> runners;
  std::vector<Samples*> scores;
  for (Case& each : cases) {
    Map map = named.map;
    if (each.furnish) each.furnish(map, *source);
    auto tusk = TuskRunner::Open(map, config, each.terms);
    if (!tusk) return tusk.error();
    Warm(**tusk, std::span(warm_up).first(warm_up.size() / (each.terms.refine ? 4 : 1)));
    runners.push_back(*std::move(tusk));
    scores.push_back(&each.micros);
    if (settings.alone) continue;
    if (Result<> timed =
            TimePhases(map, config, std::span(warm_up).first(warm_up.size() / 2), each);
        !timed)
      return timed;
    if (each.detour_cost == 0) continue;
    auto peer = DetourRunner::Bake(map, settings.radius, MeshKind::kStatic);
    if (!peer) return peer.error();
    (*peer)->SetAreaCost(each.detour_cost);
    Warm(**peer, std::span(warm_up).first(warm_up.size() / 10));
    runners.push_back(*std::move(peer));
    scores.push_back(&each.detour_micros);
  }
  std::vector<Lane> lanes;
  lanes.reserve(runners.size());
  for (const std::unique_ptr<Runner>& runner : runners) lanes.push_back({runner.get(), *trips});
  Race(lanes);
  for (std::size_t i = 0; i < lanes.size(); ++i) {
    scores[i]->Add(lanes[i].micros.Mean());
    for (Case& each : cases) {
      if (scores[i] != &each.micros) continue;
      for (const Answer& answer : lanes[i].answers) each.cost.Add(answer.cost);
      if (!each.furnish && each.terms.range == 0) each.stretch.Add(lanes[i].Stretch());
    }
  }
  return {};
}

Result<> RunFeatures(const Settings& settings) {
  const Result<std::vector<NamedMap>> maps = LoadMaps(settings, 2);
  if (!maps) return maps.error();
  std::vector<Case> cases = Cases();
  std::erase_if(cases, [&](const Case& each) {
    return std::string_view(each.name).find(settings.only) == std::string_view::npos;
  });
  for (const NamedMap& map : *maps) {
    if (Result<> done = MeasureFeatures(map, settings, cases); !done)
      return Error{map.name + ": " + done.error().message};
  }
  Table table({"case", "mean µs", "times the first", "Detour µs", "cost", "length", "worst",
               "ends µs", "search", "smoothing", "second look", "refinement"});
  for (const Case& each : cases) {
    const double mean = each.micros.GeometricMean();
    std::vector<std::string> row{each.name,
                                 Figure(mean),
                                 Times(mean / cases[0].micros.GeometricMean()),
                                 Figure(each.detour_micros.GeometricMean()),
                                 Fixed(each.cost.Mean(), 2),
                                 Fixed(each.stretch.Mean(), 4),
                                 Fixed(each.stretch.Max(), 4)};
    for (const Samples& phase : each.phase_micros) row.push_back(Fixed(phase.Mean(), 1));
    table.Add(std::move(row));
  }
  table.Print("Warm queries on the same uniform pairs: geometric means over " +
              std::to_string(maps->size()) +
              " maps. Lengths are over the\nshortest. The phases are plain means, from a run of "
              "their own with no cache.");
  return {};
}

const Benchmark kFeatures("features", "Costs, ranges, margins, links and refinement, beside Detour",
                          &RunFeatures);

}  // namespace
}  // namespace tusk::bench
