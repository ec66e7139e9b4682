#include "tusk/service.h"

#include <utility>

#include "core/geometry/vec.h"
#include "worker/plane/body_view_state.h"
#include "worker/plane/plane_dispatcher.h"

namespace tusk {
namespace {

using internal::Plane;
using internal::PlaneDomain;

using Names = std::vector<std::string>;

PlaneDomain& DomainOf(internal::DispatcherBase& dispatcher) { return Plane(dispatcher).domain(); }

// A body or profile that is refused gets the empty answer.
template <class Ask>
auto AskView(Result<BodyView> view, const Ask& ask) {
  return view ? ask(*view) : decltype(ask(*view)){};
}

// Workers finish their shares in any order.
void RaiseTo(std::atomic<double>& value, double to) {
  for (double seen = value; seen < to && !value.compare_exchange_weak(seen, to);) {
  }
}

}  // namespace

Service::Service(World world, const Config& config, std::shared_ptr<Executor> executor)
    : BasicService(std::make_unique<internal::PlaneDispatcher>(config, std::move(executor),
                                                               std::move(world))) {}

Ticket Service::Request(const PathRequest& request) { return Plane(dispatcher()).Request(request); }

const std::vector<PathUpdate>& Service::Tick() { return Plane(dispatcher()).Tick(); }

PathUpdate Service::FindNow(const PathRequest& request) const {
  return Plane(dispatcher()).FindNow(request);
}

ObstacleId Service::Add(const Feature& feature, Error* why) {
  return DomainOf(dispatcher()).Edit([&](World& world) { return world.Add(feature, why); });
}

ObstacleId Service::Add(const Shape& shape, Error* why) {
  return DomainOf(dispatcher()).Edit([&](World& world) { return world.Add(shape, why); });
}

Result<> Service::Remove(ObstacleId id) {
  return DomainOf(dispatcher()).Edit([&](World& world) { return world.Remove(id); });
}

Result<> Service::Move(ObstacleId id, Point by) {
  return DomainOf(dispatcher()).Edit([&](World& world) { return world.Move(id, by); });
}

Result<> Service::Raise(ObstacleId id, double by) {
  return DomainOf(dispatcher()).Edit([&](World& world) { return world.Raise(id, by); });
}

Result<> Service::Replace(ObstacleId id, const Feature& feature) {
  return DomainOf(dispatcher()).Edit([&](World& world) { return world.Replace(id, feature); });
}

Result<> Service::SetEnabled(ObstacleId id, bool enabled) {
  return DomainOf(dispatcher()).Edit([&](World& world) { return world.SetEnabled(id, enabled); });
}

Result<> Service::SetTags(ObstacleId id, const Names& tags) {
  return DomainOf(dispatcher()).Edit([&](World& world) { return world.SetTags(id, tags); });
}

ObstacleId Service::AddLayer(const Layer& layer, Error* why) {
  return DomainOf(dispatcher()).Edit([&](World& world) { return world.AddLayer(layer, why); });
}

ObstacleId Service::AddCostGrid(const CostGrid& grid, Error* why) {
  return DomainOf(dispatcher()).Edit([&](World& world) { return world.AddCostGrid(grid, why); });
}

Result<> Service::SetCosts(ObstacleId grid, int x, int y, int width,
                           std::span<const float> multipliers) {
  return DomainOf(dispatcher()).Edit([&](World& world) {
    return world.SetCosts(grid, x, y, width, multipliers);
  });
}

void Service::Edit(const std::function<void(World&)>& edits) {
  DomainOf(dispatcher()).Edit([&](World& world) {
    if (edits) edits(world);
    return true;
  });
}

Result<PrewarmProgress> Service::Prewarm(const Body& body, const Box& area, const Names& profiles,
                                         const Walker& walker) {
  if (!(area.min.x <= area.max.x && area.min.y <= area.max.y)) {
    return Error{"the area's min must not lie beyond its max"};
  }
  const Result<internal::PlaneQuery> query =
      DomainOf(dispatcher()).QueryFor(body, profiles, walker);
  if (!query) return query.error();
  PrewarmProgress progress;
  if ((!query->options.hierarchy && !query->floors.atlas) || !internal::Overlap(area, bounds())) {
    *progress.fraction_ = 1;
    return progress;
  }
  dispatcher().scheduler().AddBackgroundTask(
      [work = DomainOf(dispatcher()).Prewarm(*query, internal::Intersection(area, bounds())),
       fraction = progress.fraction_](internal::Budget& budget) {
        try {
          const auto [done, share] = work(budget);
          RaiseTo(*fraction, share);
          return done;
        } catch (...) {
          *fraction = 1;  // No more will be done, and a loading screen must not wait for it.
          throw;
        }
      });
  return progress;
}

Result<BodyView> Service::ViewFor(const Body& body, const Names& profiles,
                                  const Walker& walker) const {
  Result<internal::PlaneQuery> query = DomainOf(dispatcher()).QueryFor(body, profiles, walker);
  if (!query) return query.error();
  if (!query->floors.atlas) return BodyView(std::make_unique<BodyView::State>(*std::move(query)));
  internal::AtlasRef ref = query->floors;
  auto atlas = ref.CoverExactly(query->snapshot, internal::PlanRegion::None());
  if (!atlas) return atlas.error();
  return BodyView(
      std::make_unique<BodyView::State>(*std::move(query), std::move(ref), *std::move(atlas)));
}

bool Service::Fits(const Body& body, Point at, const Names& profiles) const {
  return AskView(ViewFor(body, profiles), [&](BodyView& view) { return view.Fits(at); });
}

double Service::Sweep(const Body& body, Point from, Point to, const Names& profiles) const {
  return AskView(ViewFor(body, profiles), [&](BodyView& view) { return view.Sweep(from, to); });
}

std::optional<Point> Service::NearestFit(const Body& body, Point at, double reach,
                                         const Names& profiles) const {
  return AskView(ViewFor(body, profiles),
                 [&](BodyView& view) { return view.NearestFit(at, reach); });
}

bool Service::IsClear(const Body& body, const PathUpdate& path, const Names& profiles,
                      const Walker& walker) const {
  return AskView(ViewFor(body, profiles, walker), [&](BodyView& view) {
    return !path.points.empty() && !view.FirstBlocked(path.points, path.links, path.heights);
  });
}

Result<std::vector<std::vector<Point>>> Service::RegionWithin(const Body& body, Point from,
                                                              double cost, const Names& profiles,
                                                              double spacing) const {
  if (has_floors()) return Error{"a region within a cost has no outline in a world with floors"};
  const Result<internal::PlaneQuery> query = DomainOf(dispatcher()).QueryFor(body, profiles);
  if (!query) return query.error();
  return DomainOf(dispatcher()).planner().Region(*query, from, cost, spacing);
}

Box Service::bounds() const { return DomainOf(dispatcher()).snapshot()->bounds(); }
bool Service::has_floors() const { return DomainOf(dispatcher()).snapshot()->has_floors(); }
double Service::grain() const { return DomainOf(dispatcher()).snapshot()->grain(); }
std::uint64_t Service::world_version() const { return DomainOf(dispatcher()).version(); }

std::vector<WorldChange> Service::ChangesSince(std::uint64_t version) const {
  std::vector<WorldChange> changes;
  const std::shared_ptr<const internal::Snapshot> snapshot = DomainOf(dispatcher()).snapshot();
  for (const internal::Change& change : snapshot->ChangesSince(version))
    changes.push_back({change.box, change.opens});
  for (const Box& box : snapshot->RepricingsSince(version)) changes.push_back({box, true, true});
  return changes;
}

}  // namespace tusk
