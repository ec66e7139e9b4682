// The pathfinding service for a world on the plane.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "tusk/basic_service.h"
#include "tusk/body_view.h"
#include "tusk/config.h"
#include "tusk/executor.h"
#include "tusk/path.h"
#include "tusk/world.h"

namespace tusk {

namespace internal {
class PlaneInspector;
}

// Where an edit took place. Grow the box by a body's radius to find whom it concerns.
struct WorldChange {
  Box box{};
  bool opens = false;       // It may have opened a way, or made one cheaper.
  bool price_only = false;  // Cells of a cost grid were rewritten, so no path has been blocked.
};

// Follows a call of Prewarm, from any thread. Dropping it does not stop the work.
class PrewarmProgress {
 public:
  double fraction() const { return *fraction_; }  // From 0 to 1.
  bool done() const { return fraction() >= 1; }

 private:
  friend class Service;
  PrewarmProgress() = default;

  std::shared_ptr<std::atomic<double>> fraction_ = std::make_shared<std::atomic<double>>(0);
};

// The const calls declared here are safe from any thread, at any time, and see every edit that
// has returned. All others belong to one thread at a time, and outside lockstep never wait for a
// search.
class Service final : public BasicService {
 public:
  // With no executor, the service makes its own on first need. While `config` has a bad value,
  // the requests that it concerns are kInvalid, with the reason.
  explicit Service(World world, const Config& config = {},
                   std::shared_ptr<Executor> executor = nullptr);

  // The answer comes from a later Tick, and sees every edit made before this call.
  Ticket Request(const PathRequest& request);
  // Call once a frame. The updates stay valid until the next call.
  const std::vector<PathUpdate>& Tick();
  // The final update, searched for on this thread. It is never throttled or backed off.
  PathUpdate FindNow(const PathRequest& request) const;

  // As on World. Each makes one version. Running searches keep the one that they began with.
  ObstacleId Add(const Feature& feature, Error* why = nullptr);
  ObstacleId Add(const Shape& shape, Error* why = nullptr);
  Result<> Remove(ObstacleId id);
  Result<> Move(ObstacleId id, Point by);
  Result<> Raise(ObstacleId id, double by);
  Result<> Replace(ObstacleId id, const Feature& feature);
  Result<> SetEnabled(ObstacleId id, bool enabled);
  Result<> SetTags(ObstacleId id, const std::vector<std::string>& tags);
  ObstacleId AddLayer(const Layer& layer, Error* why = nullptr);
  ObstacleId AddCostGrid(const CostGrid& grid, Error* why = nullptr);
  Result<> SetCosts(ObstacleId grid, int x, int y, int width, std::span<const float> multipliers);
  // Publishes all that `edits` does as one version, which is also the quick way to make many. The
  // World is lent for this call alone.
  void Edit(const std::function<void(World&)>& edits);

  // Has the workers prewarm `area` for this body whenever no request is waiting.
  Result<PrewarmProgress> Prewarm(const Body& body, const Box& area,
                                  const std::vector<std::string>& profiles = {},
                                  const Walker& walker = {});

  // For many small queries. Fails on a bad body or an unknown profile.
  Result<BodyView> ViewFor(const Body& body, const std::vector<std::string>& profiles = {},
                           const Walker& walker = {}) const;

  // Single small queries, as on a new BodyView. A body that ViewFor would refuse fits nowhere.
  bool Fits(const Body& body, Point at, const std::vector<std::string>& profiles = {}) const;
  double Sweep(const Body& body, Point from, Point to,
               const std::vector<std::string>& profiles = {}) const;
  std::optional<Point> NearestFit(const Body& body, Point at, double reach,
                                  const std::vector<std::string>& profiles = {}) const;
  // Whether the body can still take the whole of a path.
  bool IsClear(const Body& body, const PathUpdate& path,
               const std::vector<std::string>& profiles = {}, const Walker& walker = {}) const;

  // The outlines of all the positions that the body can reach from `from` for at most `cost`,
  // worked out on this thread. Outer rings go counter-clockwise and holes clockwise. They are
  // traced from samples `spacing` apart; 0 is about a 32nd of `cost`. Fails if the body does not
  // fit at `from`, or the world has floors.
  Result<std::vector<std::vector<Point>>> RegionWithin(
      const Body& body, Point from, double cost, const std::vector<std::string>& profiles = {},
      double spacing = 0) const;

  Box bounds() const;
  // Whether heights matter: it has a layer, a mesh or a feature with heights, or no ground.
  bool has_floors() const;
  // A typical length of an obstacle's edge, for defaults that follow the map's scale.
  double grain() const;
  // Grows with every edit that changes the world.
  std::uint64_t world_version() const;
  // May overstate what changed, the more so the older `version` is, and never understates it.
  std::vector<WorldChange> ChangesSince(std::uint64_t version) const;

 private:
  friend class internal::PlaneInspector;
};

}  // namespace tusk
