#include "bench/peers/detour_crowd.h"

#include <algorithm>

namespace tusk::bench {

DetourCrowdPeer::DetourCrowdPeer(dtNavMesh& mesh, std::span<const AgentSpec> agents,
                                 Avoidance avoidance) {
  const bool high_quality = avoidance == Avoidance::kHigh;
  const auto radius_of = [](const AgentSpec& agent) {
    return static_cast<float>(std::get<Disc>(agent.body).radius);
  };
  float largest = 0;
  for (const AgentSpec& agent : agents) largest = std::max(largest, radius_of(agent));
  crowd_->init(static_cast<int>(agents.size()), largest, &mesh);
  dtObstacleAvoidanceParams sampling = *crowd_->getObstacleAvoidanceParams(0);
  sampling.velBias = 0.5F;
  sampling.adaptiveDivs = high_quality ? 7 : 5;
  sampling.adaptiveRings = high_quality ? 3 : 2;
  sampling.adaptiveDepth = high_quality ? 3 : 1;
  crowd_->setObstacleAvoidanceParams(0, &sampling);
  for (const AgentSpec& agent : agents) {
    dtCrowdAgentParams params{};
    params.radius = radius_of(agent);
    params.height = 2 * kFloorHeight;
    params.maxSpeed = static_cast<float>(agent.speed);
    params.maxAcceleration = 10 * params.maxSpeed;  // By default tusk's agents have no inertia.
    params.collisionQueryRange = 12 * params.radius;
    params.pathOptimizationRange = 30 * params.radius;
    params.updateFlags = DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OPTIMIZE_VIS | DT_CROWD_OPTIMIZE_TOPO;
    if (avoidance != Avoidance::kNone) params.updateFlags |= DT_CROWD_OBSTACLE_AVOIDANCE;
    crowd_->addAgent(ToDetour(agent.at).data(), &params);
  }
}

void DetourCrowdPeer::Send(std::size_t agent, Point to) {
  dtPolyRef polygon = 0;
  Vector3 on_mesh{};
  crowd_->getNavMeshQuery()->findNearestPoly(ToDetour(to).data(), crowd_->getQueryExtents(),
                                             crowd_->getFilter(0), &polygon, on_mesh.data());
  crowd_->requestMoveTarget(static_cast<int>(agent), polygon, on_mesh.data());
}

}  // namespace tusk::bench
