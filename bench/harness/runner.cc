#include "bench/harness/runner.h"

#include <utility>

#include "bench/harness/meters.h"
#include "core/geometry/vec.h"

namespace tusk::bench {

Result<std::unique_ptr<TuskRunner>> TuskRunner::Open(const Map& map, const Config& config,
                                                     const PathRequest& terms) {
  Result<MapWorld> built = BuildWorld(map);
  if (!built) return built.error();
  auto runner = std::make_unique<TuskRunner>();
  runner->request_ = terms;
  runner->service_ = std::make_unique<Service>(std::move(built->world), config);
  return runner;
}

void TuskRunner::Find(const Trip& trip) {
  request_.from = trip.from;
  request_.to = trip.to;
  request_.body = trip.body;
  last_ = service_->FindNow(request_);
}

Answer TuskRunner::LastAnswer() const {
  return {last_.status == Status::kFound, last_.length, last_.points, last_.cost};
}

Result<> TuskRunner::AddObstacle(const Box& box) {
  Error why;
  added_.push_back(service_->Add(box, &why));
  if (!added_.back()) return why;
  return {};
}

Result<> TuskRunner::RemoveOldestObstacle() {
  const ObstacleId oldest = added_.front();
  added_.pop_front();
  return service_->Remove(oldest);
}

std::size_t TuskRunner::Retire() {
  const std::size_t before = HeapBytes();
  service_.reset();
  return before - std::min(before, HeapBytes());
}

Result<std::unique_ptr<DetourRunner>> DetourRunner::Bake(const Map& map, double radius,
                                                         MeshKind kind, int tile) {
  Result<std::unique_ptr<DetourPeer>> peer = DetourPeer::Bake(map, radius, kind, tile);
  if (!peer) return peer.error();
  auto runner = std::make_unique<DetourRunner>();
  runner->peer_ = *std::move(peer);
  return runner;
}

void DetourRunner::Find(const Trip& trip) {
  from_ = trip.from;
  to_ = trip.to;
  peer_->Find(from_, to_);
}

Answer DetourRunner::LastAnswer() const {
  Answer answer{peer_->Solved(), 0, peer_->Path()};
  Point at = from_;
  for (const Point p : answer.points) answer.length += internal::Distance(std::exchange(at, p), p);
  answer.length += internal::Distance(at, to_);
  return answer;
}

Result<> DetourRunner::AddObstacle(const Box& box) {
  const Result<dtObstacleRef> added = peer_->Add(box);
  if (!added) return added.error();
  added_.push_back(*added);
  return {};
}

Result<> DetourRunner::RemoveOldestObstacle() {
  const dtObstacleRef oldest = added_.front();
  added_.pop_front();
  return peer_->Remove(oldest);
}

}  // namespace tusk::bench
