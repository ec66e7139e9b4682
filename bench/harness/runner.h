// tusk and Detour behind one interface, so that one loop times them both.
#pragma once

#include <cstddef>
#include <deque>
#include <memory>
#include <vector>

#include "bench/harness/trips.h"
#include "bench/peers/detour_peer.h"
#include "tusk/service.h"

namespace tusk::bench {

// How many added obstacles stand at a time in a benchmark of edits.
inline constexpr std::size_t kStandingBoxes = 16;

struct Answer {
  bool solved = false;
  double length = 0;
  std::vector<Point> points;
  double cost = 0;  // Only tusk gives it.
};

class Runner {
 public:
  virtual ~Runner() = default;

  // Does what a game would to get a path, and keeps it for LastAnswer, which is not timed.
  virtual void Find(const Trip& trip) = 0;
  virtual Answer LastAnswer() const = 0;
  virtual Result<> AddObstacle(const Box& box) = 0;
  virtual Result<> RemoveOldestObstacle() = 0;
  // The memory that it held. It takes no further calls.
  virtual std::size_t Retire() = 0;
};

class TuskRunner : public Runner {
 public:
  // Each trip is asked with `terms`.
  static Result<std::unique_ptr<TuskRunner>> Open(const Map& map, const Config& config,
                                                  const PathRequest& terms = {});

  void Find(const Trip& trip) override;
  Answer LastAnswer() const override;
  Result<> AddObstacle(const Box& box) override;
  Result<> RemoveOldestObstacle() override;
  // All that the heap gets back when the service is destroyed: world, tile costs, cache and queues.
  std::size_t Retire() override;

  Service& service() { return *service_; }

 private:
  std::unique_ptr<Service> service_;
  PathRequest request_;
  PathUpdate last_;
  std::deque<ObstacleId> added_;
};

class DetourRunner : public Runner {
 public:
  static Result<std::unique_ptr<DetourRunner>> Bake(const Map& map, double radius, MeshKind kind,
                                                    int tile = 64);

  void Find(const Trip& trip) override;
  // Its length counts the steps onto and off the mesh.
  Answer LastAnswer() const override;
  Result<> AddObstacle(const Box& box) override;
  Result<> RemoveOldestObstacle() override;
  std::size_t Retire() override { return peer_->Bytes(); }
  void SetAreaCost(double cost) { peer_->SetAreaCost(cost); }

 private:
  std::unique_ptr<DetourPeer> peer_;
  Point from_;
  Point to_;
  std::deque<dtObstacleRef> added_;
};

}  // namespace tusk::bench
