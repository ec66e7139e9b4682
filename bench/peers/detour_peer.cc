#include "bench/peers/detour_peer.h"

#include <utility>

#include "core/geometry/vec.h"

namespace tusk::bench {
namespace {

constexpr int kMostNodes = 65535;  // All that Detour allows, so that it gives up as late as it can.
constexpr double kMostCellsASide = 40000;

}  // namespace

Result<std::unique_ptr<DetourPeer>> DetourPeer::Bake(const Map& map, double radius, MeshKind kind,
                                                     int tile) {
  const double cell = radius / 2;
  if (!(internal::LongerSide(map.bounds) < kMostCellsASide * cell)) {
    return Error{"the map is too large for Recast's cells at this radius"};
  }
  const Raster raster(map, cell);
  Tiling tiling(raster, radius, kind == MeshKind::kStatic ? 0 : tile);
  if (kind == MeshKind::kStatic) tiling.features = map.features;
  auto peer = std::make_unique<DetourPeer>();
  if (kind == MeshKind::kTileCache) peer->cache_ = std::make_unique<TileCache>();
  Result<NavMeshPtr> mesh = peer->cache_ ? peer->cache_->Bake(tiling, tile) : BakeWatershed(tiling);
  if (!mesh) return mesh.error();
  peer->mesh_ = *std::move(mesh);
  if (dtStatusFailed(peer->query_.init(peer->mesh_.get(), kMostNodes))) {
    return Error{"Detour has no memory for its search"};
  }
  peer->snap_ = static_cast<float>(radius + 2 * cell);
  peer->corridor_.resize(kMostNodes);
  peer->corners_.resize(std::size_t{3} * kMostNodes);
  return peer;
}

// Detour's heuristic takes nothing to cost less than 1, so beside cheap areas the rest costs more.
void DetourPeer::SetAreaCost(double cost) {
  filter_.setAreaCost(kPricedArea, static_cast<float>(std::max(cost, 1.0)));
  filter_.setAreaCost(RC_WALKABLE_AREA, static_cast<float>(std::max(1 / cost, 1.0)));
}

DetourPeer::End DetourPeer::Locate(Point p) const {
  End end{.asked = p};
  const Vector3 reach{snap_, 2 * kFloorHeight, snap_};
  query_.findNearestPoly(ToDetour(p).data(), reach.data(), &filter_, &end.polygon,
                         end.on_mesh.data());
  return end;
}

void DetourPeer::Find(Point from, Point to) {
  from_ = Locate(from);
  to_ = Locate(to);
  corridor_size_ = 0;
  corner_count_ = 0;
  if (from_.polygon == 0 || to_.polygon == 0) return;
  query_.findPath(from_.polygon, to_.polygon, from_.on_mesh.data(), to_.on_mesh.data(), &filter_,
                  corridor_.data(), &corridor_size_, kMostNodes);
  if (corridor_size_ == 0) return;
  query_.findStraightPath(from_.on_mesh.data(), to_.on_mesh.data(), corridor_.data(),
                          corridor_size_, corners_.data(), nullptr, nullptr, &corner_count_,
                          kMostNodes);
}

bool DetourPeer::Solved() const {
  // The nearest polygon is picked among bounding boxes, so it may be far away.
  const auto is_near = [this](const End& end) {
    return internal::Distance(end.asked, FromDetour(end.on_mesh.data())) <= snap_;
  };
  return corner_count_ > 0 &&
         corridor_[static_cast<std::size_t>(corridor_size_ - 1)] == to_.polygon && is_near(from_) &&
         is_near(to_);
}

std::vector<Point> DetourPeer::Path() const {
  std::vector<Point> path(static_cast<std::size_t>(corner_count_));
  for (std::size_t i = 0; i < path.size(); ++i) path[i] = FromDetour(&corners_[3 * i]);
  return path;
}

Result<dtObstacleRef> DetourPeer::Add(const Box& obstacle) {
  if (!cache_) return Error{"only a tile cache takes obstacles"};
  return cache_->Add(obstacle, *mesh_);
}

Result<> DetourPeer::Remove(dtObstacleRef obstacle) {
  if (!cache_) return Error{"only a tile cache has obstacles"};
  return cache_->Remove(obstacle, *mesh_);
}

std::size_t DetourPeer::Bytes() const {
  return TileBytes(*mesh_) + (cache_ ? cache_->layer_bytes() : 0);
}

}  // namespace tusk::bench
